import { existsSync } from 'node:fs'
import { cp, rm, writeFile } from 'node:fs/promises'
import { basename, dirname, join } from 'pathe'
import { stemOf, uniqueName } from '#shared/base/names'
import { isWithin, relative } from '#shared/base/paths'
import { InputError } from '#shared/base/problems'
import type { Host } from '#shared/host/host'
import type { Argument } from '#shared/ipc/requests'
import {
  documentKindOf,
  partFilesOf,
  serializeDocument,
  type Content,
  type SavedDocument,
} from '#shared/project/documents'
import { pathsAfter, withMovedPaths, type FileMove } from '#shared/project/moves'
import { onDisk } from '../diskError'
import { surveyOf } from '../workspaceDocuments'
import { partialFileIn, renamePatiently, writeTogether } from '../writeAtomically'
import { refuseOutside } from './refusals'

/**
 * Copies a file or a folder into a folder, whole or not at all, and resolves to the copy. Links within a folder lead
 * within its copy, and the others where they did. Documents get names of their own, as their exports must have.
 */
export async function duplicate({ folder, path, into }: Argument<'duplicateFile'>, host: Host): Promise<string> {
  refuseOutside([path, join(into, basename(path))], folder)
  if (!existsSync(path)) throw new InputError(path, 'files.missing')
  if (isWithin(path, into)) throw new InputError(path, 'move.intoItself')
  const { files, documents } = await surveyOf(folder, host)
  const [documentNames, siblings] = [files.filter(documentKindOf).map(stemOf), host.namesIn(into)]
  const copy =
    (await host.kindOf(path)) === 'folder'
      ? join(into, freeName(basename(path), siblings))
      : withFreeStem(join(into, basename(path)), [
          ...siblings.map(stemOf),
          ...(documentKindOf(path) ? documentNames : []),
        ])

  const copied = documents.filter(({ file }) => isWithin(path, file))
  const moves: FileMove[] = [{ from: path, to: copy }]
  for (const { file } of copied.filter((each) => each.file !== path)) {
    const to = withFreeStem(join(copy, relative(path, file)), documentNames)
    documentNames.push(stemOf(to))
    moves.push({ from: file, to })
  }

  // A map is a room of one world only, so a world's copy has copies of its rooms.
  const listed = new Set(copied.flatMap(({ content }) => (content.kind === 'world' ? partFilesOf(content) : [])))
  const rooms = documents.filter(({ file }) => listed.has(file) && !isWithin(path, file))
  documentNames.push(stemOf(copy))
  for (const { file } of rooms) {
    const to = withFreeStem(file, documentNames)
    documentNames.push(stemOf(to))
    moves.push({ from: file, to })
  }

  const [moved, partial] = [pathsAfter(moves), partialFileIn(into)]
  try {
    const filter = (source: string): boolean => copied.every(({ file }) => file !== join(source))
    await onDisk(path, () => cp(path, partial, { recursive: true, verbatimSymlinks: true, filter }))
    const textOf = ({ file, content }: SavedDocument): string =>
      serializeDocument(withMovedPaths(outOfWorld(content, path), moved), moved(file))
    for (const document of copied)
      await onDisk(copy, () => writeFile(join(partial, relative(copy, moved(document.file))), textOf(document)))
    await writeTogether(rooms.map((room) => ({ path: moved(room.file), content: textOf(room) })))
    await onDisk(copy, () => renamePatiently(partial, copy))
  } finally {
    await rm(partial, { recursive: true, force: true })
  }
  return copy
}

/** A room's copy is no room, unless its world is copied too. */
function outOfWorld(content: Content, copied: string): Content {
  const isLeft = content.kind === 'map' && content.world !== undefined && !isWithin(copied, content.world)
  return isLeft ? { ...content, world: undefined } : content
}

function withFreeStem(file: string, takenStems: string[]): string {
  const stem = stemOf(file)
  return join(dirname(file), freeName(stem, takenStems) + basename(file).normalize().slice(stem.length))
}

/** A copy of `hero 2` is `hero 3`. */
function freeName(name: string, taken: string[]): string {
  if (uniqueName(name, taken) === name) return name
  const base = name.normalize().replace(/(?<=.) \d+$/, '')
  return uniqueName(base, [base, ...taken])
}
