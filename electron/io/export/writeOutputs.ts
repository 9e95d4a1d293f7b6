import { readFile, rm } from 'node:fs/promises'
import { basename, dirname, join } from 'pathe'
import { foldName } from '#shared/base/names'
import { isWithin } from '#shared/base/paths'
import { InputError, type Progress } from '#shared/base/problems'
import type { OutputFile } from '#shared/host/host'
import type { ExportSummary } from '#shared/pipeline/export/exportJobs'
import type { OutputState } from '#shared/pipeline/export/exportPreview'
import { documentKindOf } from '#shared/project/documents'
import { CONFIG_NAME } from '#shared/project/workspace/config'
import { onDisk } from '../diskError'
import { kindOf } from '../listFiles'
import { sweepPartialFiles } from '../partialFiles'
import { realPathOf, refuseLinksOut } from '../realPath'
import { writeTogether } from '../writeAtomically'
import { alsoAmong } from './alsoAmong'
import { leftoverPages } from './leftoverPages'
import { refuseNamesakes, type Replaced } from './refuseNamesakes'

export interface PlannedOutput extends OutputFile {
  path: string
  state: OutputState
}

export interface WritePlan {
  outputs: PlannedOutput[]
  /** Pages of an earlier export that nothing will name any more. */
  leftovers: string[]
}

/** Says what an export would do to a folder, or refuses it. `protectedPaths` are the files that it was made from. */
export async function planOutputs(files: OutputFile[], folder: string, protectedPaths: string[]): Promise<WritePlan> {
  const paths = files.map(({ name }) => join(folder, name))
  refuseCollisions(paths)
  const outside = paths.find((path) => !isWithin(join(folder), path))
  if (outside !== undefined) throw new InputError(outside, 'export.outsideFolder')
  await refuseOverwriting(paths, protectedPaths)
  refuseLinksOut(paths, folder)

  const outputs: PlannedOutput[] = []
  const replaced: Replaced[] = []
  for (const file of files) {
    const path = join(folder, file.name)
    const bytes = await bytesOf(path)
    const state = bytes === null ? 'new' : bytes.equals(asBytes(file.content)) ? 'unchanged' : 'changed'
    outputs.push({ ...file, path, state })
    if (bytes && state === 'changed') replaced.push({ path, bytes, content: file.content })
  }
  await refuseNamesakes(replaced, join(folder), protectedPaths)
  const leftovers = await leftoverPages(join(folder), replaced, paths)
  const inUse = alsoAmong(leftovers, protectedPaths)
  return { outputs, leftovers: leftovers.filter((page) => !inUse.includes(page)) }
}

/** Writes in order, and removes last, so that no file ever names a page that is not there. */
export async function writeOutputs({ outputs, leftovers }: WritePlan, progress?: Progress): Promise<ExportSummary> {
  // Also where nothing has changed, and no write would sweep.
  for (const folder of new Set(outputs.map(({ path }) => dirname(path)))) sweepPartialFiles(folder)
  const changed = outputs.filter(({ state }) => state !== 'unchanged')
  await writeTogether(changed, progress)
  for (const page of leftovers) await onDisk(page, () => rm(page, { force: true }))
  return { files: outputs.map(({ path }) => path), written: changed.map(({ path }) => path), removed: leftovers }
}

/** Names that differ only in case are one file on Windows and macOS, so they are refused everywhere. */
export function refuseCollisions(paths: string[]): void {
  const seen = new Map<string, string>()
  for (const path of paths) {
    const other = seen.get(foldName(path))
    if (other !== undefined) throw new InputError(path, 'export.collision', { other })
    seen.set(foldName(path), path)
  }
}

/** Whether the file is there with exactly this content. */
export async function holds(file: string, content: OutputFile['content']): Promise<boolean> {
  const bytes = await bytesOf(file)
  return bytes?.equals(asBytes(content)) ?? false
}

async function bytesOf(file: string): Promise<Buffer | null> {
  return (await kindOf(file)) === 'file' ? readFile(file).catch(() => null) : null
}

function asBytes(content: OutputFile['content']): Uint8Array {
  return typeof content === 'string' ? Buffer.from(content) : content
}

async function refuseOverwriting(paths: string[], protectedPaths: string[]): Promise<void> {
  const present: string[] = []
  for (const path of paths) {
    // Written under a document's name, an export would later be opened as one.
    if (isDocument(path)) throw new InputError(path, 'export.overwritesDocument')
    const kind = await kindOf(path)
    if (kind === 'folder') throw new InputError(path, 'files.isFolder')
    if (kind !== null) present.push(path)
  }
  const [source] = alsoAmong(present, protectedPaths)
  if (source !== undefined) throw new InputError(source, 'export.overwritesSource')
  const linkToDocument = present.find((path) => isDocument(realPathOf(path)))
  if (linkToDocument !== undefined) throw new InputError(linkToDocument, 'export.overwritesDocument')
}

function isDocument(path: string): boolean {
  return documentKindOf(path) !== undefined || foldName(basename(path)) === CONFIG_NAME
}
