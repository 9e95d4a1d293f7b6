import { basename, join } from 'pathe'
import { groupBy } from '#shared/base/collections'
import { foldName } from '#shared/base/names'
import { InputError, warning, type Problem } from '#shared/base/problems'
import { MANIFEST_NAME } from '#shared/document/exportTarget'
import type { OutputFile } from '#shared/host/host'
import type { OutputState } from '#shared/pipeline/export/results'
import { documentKindOf } from '#shared/project/documents'
import { isConfigFile } from '#shared/project/workspace/config'
import { kindOf } from '../listFiles'
import { bytesOf } from '../readInput'
import { realPathOf, refuseLinksOut } from '../realPath'
import { importSettingsName } from './godotImports'
import { filesOf, hashesOf, hashOf, holds, NOT_OURS, type Manifest } from './manifest'
import type { FolderPlan } from './planFolder'
import type { SourceFiles } from './SourceFiles'

interface ComparedFile extends OutputFile {
  path: string
  state: OutputState
}

/** What carrying out a plan does to the disk. */
export interface FolderChanges {
  plan: FolderPlan
  /** By name, each after those that it names. */
  files: Map<string, ComparedFile>
  /** By name. Those that name others are listed apart, since they must go first. */
  leftovers: { files: string[]; assets: string[] }
  manifest: Manifest
  problems: Problem[]
}

/** Refuses a plan that would change a file which is not ours. `replace` allows that, unless it is a source. */
export async function compareFolder(plan: FolderPlan, sources: SourceFiles, replace: boolean): Promise<FolderChanges> {
  const { folder, outputs, runtime, staying, going } = plan
  const { exports, others } = folder.manifest
  const records = [...exports.flatMap(filesOf), ...others.map(({ file, hash }) => [file, hash] as const)]
  const recorded = groupBy(records, ([name]) => foldName(name))
  const recordsOf = (name: string): string[] =>
    recorded.get(foldName(name))?.flatMap(([, hash]) => (hash === NOT_OURS ? [] : hash)) ?? []
  const isOurs = (name: string, bytes: Buffer): boolean =>
    hashesOf(bytes).some((hash) => recordsOf(name).includes(hash))
  // A takeover records files as it finds them, and a starter that was changed by hand still has our signature.
  const isAsWritten = (name: string, bytes: Buffer): boolean =>
    hashesOf(bytes).some((hash) => exports.some((entry) => !entry.takenOver && entry.files[name] === hash))

  const wanted = [...outputs.flatMap(({ assets }) => assets), ...outputs.flatMap(({ files }) => files), ...runtime]
  const files = new Map<string, ComparedFile>()
  const foreign: string[] = []
  const touched = [MANIFEST_NAME, ...new Set(wanted.map(({ name }) => name))].map((name) => join(folder.path, name))
  refuseLinksOut(touched, folder.path)
  for (const file of wanted) {
    if (files.has(file.name)) continue
    const path = join(folder.path, file.name)
    const bytes = await readOutput(path)
    const state = bytes === null ? 'new' : holds(bytes, file.content) ? 'unchanged' : 'changed'
    const mayReplace = file.isStarter ? isAsWritten : isOurs
    const isTheirs = bytes !== null && state === 'changed' && !mayReplace(file.name, bytes)
    files.set(file.name, { ...file, path, state: isTheirs && file.isStarter ? 'unchanged' : state })
    if (isTheirs && !file.isStarter) foreign.push(file.name)
  }

  const pathsIn = (...states: OutputState[]): string[] =>
    [...files.values()].flatMap(({ path, state }) => (states.includes(state) ? path : []))
  const [source] = [
    ...sources.exportedFrom(pathsIn('changed', 'unchanged')),
    ...(await sources.among(pathsIn('changed'))),
  ]
  if (source !== undefined) throw new InputError(source, 'export.overwritesSource')
  const [theirs] = replace ? [] : foreign
  if (theirs !== undefined) {
    throw new InputError(join(folder.path, theirs), recordsOf(theirs).length > 0 ? 'export.edited' : 'export.notOurs')
  }

  // A game's own copy of an image does not become ours by being the same.
  for (const { entry, assets } of outputs) {
    for (const { name, page } of assets) {
      if (!page && files.get(name)?.state === 'unchanged' && recordsOf(name).length === 0) entry.assets[name] = NOT_OURS
    }
  }

  const written = groupBy(files.values(), ({ name }) => foldName(name))
  const held = new Set(staying.flatMap(filesOf).map(([name]) => foldName(name)))
  // On a disk that tells `Hero.json` from `hero.json`, the one is new beside the other.
  const isUsed = (name: string): boolean =>
    held.has(foldName(name)) ||
    (written.get(foldName(name))?.some((file) => file.name === name || file.state !== 'new') ?? false)
  const problems: Problem[] = []

  async function removable(part: 'files' | 'assets'): Promise<string[]> {
    const unused = new Set(
      going.flatMap((entry) => (entry.takenOver ? [] : Object.keys(entry[part]))).filter((name) => !isUsed(name)),
    )
    const paths = new Map<string, string>()
    for (const name of unused) {
      const path = join(folder.path, name)
      const bytes = realPathOf(path) === join(folder.realPath, name) && !isReserved(path) && (await bytesOf(path))
      if (bytes && isOurs(name, bytes)) paths.set(path, name)
      else if (bytes && recordsOf(name).length > 0) problems.push(warning(path, 'export.editedLeftover'))
    }
    for (const path of await sources.among([...paths.keys()])) paths.delete(path)
    return [...paths.values()]
  }

  const leftovers = { files: await removable('files'), assets: await removable('assets') }
  // Once Godot has rewritten an image's import settings, it is for Godot to remove them.
  for (const name of leftovers.assets.map(importSettingsName)) {
    const bytes = await bytesOf(join(folder.path, name))
    if (bytes && isOurs(name, bytes)) leftovers.assets.push(name)
  }

  // Taking a folder over removes nothing.
  const spare = going
    .flatMap((entry) => (entry.takenOver ? filesOf(entry) : []))
    .map(([file, hash]) => ({ file, hash }))
  const manifest = {
    exports: [...staying, ...outputs.map(({ entry }) => entry)],
    others: [
      ...[...others, ...spare].filter(
        ({ file }) => !isUsed(file) && folder.has(file) && !leftovers.assets.includes(file),
      ),
      ...runtime.map(({ name, content }) => ({ file: name, hash: hashOf(content) })),
    ],
  }
  return { plan, files, leftovers, manifest, problems }
}

async function readOutput(path: string): Promise<Buffer | null> {
  if (isReserved(path) || isReserved(realPathOf(path))) throw new InputError(path, 'export.overwritesDocument')
  if ((await kindOf(path)) === 'folder') throw new InputError(path, 'files.isFolder')
  return bytesOf(path)
}

/** Written under such a name, an export would later be opened as something else. */
function isReserved(path: string): boolean {
  return documentKindOf(path) !== undefined || isConfigFile(path) || foldName(basename(path)) === MANIFEST_NAME
}
