import { existsSync } from 'node:fs'
import { cp, rm } from 'node:fs/promises'
import { basename, dirname, join } from 'pathe'
import { stemOf, uniqueName } from '#shared/base/names'
import { InputError } from '#shared/base/problems'
import type { Host } from '#shared/host/host'
import { documentKindOf } from '#shared/project/documents'
import { onDisk } from '../diskError'
import { partialFileIn, renamePatiently } from '../writeAtomically'
import { moveFiles } from './moveFiles'
import { refuseOutside } from './refusals'

/**
 * Copies a file or a folder beside itself, and resolves to the copy. Links are relative, so those within a folder lead
 * within its copy, and the others where they did. Documents get names of their own, as their exports must have.
 */
export async function duplicate(workspace: string, path: string, host: Host): Promise<string> {
  refuseOutside([path], workspace)
  if (!existsSync(path)) throw new InputError(path, 'files.missing')
  const isFolder = (await host.kindOf(path)) === 'folder'
  const documentNames = (await host.listFiles(workspace)).filter(documentKindOf).map(stemOf)
  const siblings = host.namesIn(dirname(path))
  const copy = isFolder
    ? join(dirname(path), nextName(basename(path), siblings))
    : renamed(path, [...siblings.map(stemOf), ...(documentKindOf(path) ? documentNames : [])])

  const partial = partialFileIn(dirname(path))
  try {
    await onDisk(path, () => cp(path, partial, { recursive: true, verbatimSymlinks: true }))
    await onDisk(copy, () => renamePatiently(partial, copy))
  } finally {
    await rm(partial, { recursive: true, force: true })
  }

  const documents = isFolder ? (await host.listFiles(copy)).filter(documentKindOf) : []
  const moves = documents.map((from) => {
    const to = renamed(from, documentNames)
    documentNames.push(stemOf(to))
    return { from, to }
  })
  if (moves.length > 0) await moveFiles(workspace, moves, host)
  return copy
}

function renamed(file: string, takenStems: string[]): string {
  const stem = stemOf(file)
  return join(dirname(file), nextName(stem, takenStems) + basename(file).normalize().slice(stem.length))
}

/** A copy of `hero 2` is `hero 3`. */
function nextName(name: string, taken: string[]): string {
  const base = name.normalize().replace(/(?<=.) \d+$/, '')
  return uniqueName(base, [base, ...taken])
}
