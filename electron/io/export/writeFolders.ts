import { rmdir } from 'node:fs/promises'
import { isEqual, uniqBy } from 'es-toolkit'
import { dirname, join } from 'pathe'
import type { Progress } from '#shared/base/problems'
import { MANIFEST_NAME } from '#shared/document/exportTarget'
import type { OutputFile } from '#shared/host/host'
import { bytesOf } from '../readInput'
import { claimFolder, sweepPartialFiles, writeTogether, type FileToWrite } from '../writeAtomically'
import type { FolderChanges } from './compareFolder'
import { formatManifest, hashesByName, holds, type ManifestEntry } from './manifest'

/** Resolves to false, having changed nothing, if another export has written to one of the folders since it was read. */
export async function writeFolders(changes: FolderChanges[], progress: Progress): Promise<boolean> {
  const steps = changes.flatMap(stepsFor)
  const folders = changes.map(({ plan }) => plan.folder)
  // Also where nothing has changed, and no write would sweep.
  for (const { path } of folders) sweepPartialFiles(path)
  if (steps.length === 0) return true

  const releases: (() => Promise<void>)[] = []
  try {
    // In one order, so that two exports never wait for each other.
    for (const path of [...new Set(folders.map(({ realPath }) => realPath))].sort())
      releases.push(await claimFolder(path))
    for (const { path, stored } of folders) if (!isEqual(await bytesOf(join(path, MANIFEST_NAME)), stored)) return false
    await writeTogether(steps, progress)
  } finally {
    for (const release of releases) await release()
  }
  const emptied = steps.flatMap(({ path, content }) => (content === null ? dirname(path) : []))
  for (const folder of new Set(emptied))
    if (folders.every(({ path }) => path !== folder)) await rmdir(folder).catch(() => undefined)
  return true
}

/**
 * After any of these steps, every file fits the images that it names, and the manifest knows every file. A page and its
 * JSON cannot be replaced in one step, so for a moment the new JSON names a copy of the new page.
 */
export function stepsFor({ plan, files, leftovers, manifest }: FolderChanges): FileToWrite[] {
  const { folder, outputs, runtime } = plan
  const stateOf = ({ name }: OutputFile): string | undefined => files.get(name)?.state
  const isDue = (file: OutputFile): boolean => stateOf(file) !== 'unchanged'
  const copies = new Map<string, OutputFile>()
  const first = new Map<string, OutputFile>()
  const again = new Map<string, OutputFile>()
  const interim: ManifestEntry[] = []

  for (const { entry, assets, files: final, filesNaming } of outputs) {
    const replaced = final.some(isDue) ? assets.filter((asset) => stateOf(asset) === 'changed') : []
    const names = new Map(replaced.map(({ name }) => [name, name.replace(/(?=\.[^.]+$)/, `.${entry.assets[name]}`)]))
    const standIns = replaced.map((asset) => ({ ...asset, name: names.get(asset.name) ?? asset.name }))
    const naming = replaced.length > 0 ? filesNaming((name) => names.get(name) ?? name) : final
    for (const file of standIns) copies.set(file.name, file)
    for (const [index, file] of final.entries()) {
      const early = naming[index] ?? file
      if (isDue(file)) first.set(file.name, early)
      if (isDue(file) && early.content !== file.content) again.set(file.name, file)
    }
    if (replaced.length > 0) interim.push({ ...entry, files: hashesByName(naming), assets: hashesByName(standIns) })
  }

  const everyAsset = outputs.flatMap((output) => output.assets)
  const assets = uniqBy(everyAsset, ({ name }) => name)
  const steps = [
    ...assets.filter((asset) => stateOf(asset) === 'new'),
    ...copies.values(),
    ...runtime.filter(isDue),
    ...first.values(),
    ...leftovers.files.map(removal),
    ...assets.filter((asset) => stateOf(asset) === 'changed'),
    ...again.values(),
    ...[...leftovers.assets, ...copies.keys()].map(removal),
  ]
  const before = folder.manifest
  const during = formatManifest({
    exports: [...before.exports, ...manifest.exports, ...interim],
    others: [...before.others, ...manifest.others],
  })
  const after = formatManifest(manifest)
  const isCurrent = folder.stored ? holds(folder.stored, after) : outputs.length === 0
  const opening = steps.length > 0 ? [{ name: MANIFEST_NAME, content: during }] : []
  const closing = (steps.length > 0 ? during === after : isCurrent) ? [] : [{ name: MANIFEST_NAME, content: after }]
  return [...opening, ...steps, ...closing].map(({ name, content }) => ({ path: join(folder.path, name), content }))
}

function removal(name: string): { name: string; content: null } {
  return { name, content: null }
}
