// What the move of a file or a folder does to paths, and to the documents that hold them.

import { memoize, uniqBy } from 'es-toolkit'
import { basename, dirname } from 'pathe'
import { groupBy } from '../base/collections'
import type { Size } from '../base/geometry'
import { foldName } from '../base/names'
import { mapKeeping, patched } from '../base/patching'
import { commonFolder, relative, resolve } from '../base/paths'
import type { Slice, Source } from '../sprite/model'
import { referencesOf, withPaths, type Content } from './documents'

/** Of a file, or of a folder with all that is in it. */
export interface FileMove {
  from: string
  to: string
}

/** Where a path is after some moves. */
export type MovePath = (path: string) => string

/** Where one move lies within another, the inner one counts. How Hangul is composed makes no difference. */
export function pathsAfter(moves: FileMove[]): MovePath {
  const destinations = new Map(moves.map(({ from, to }) => [from.normalize(), to]))
  return memoize((path: string) => {
    for (let end = path.length; end > 0; end = path.lastIndexOf('/', end - 1)) {
      const to = destinations.get(path.slice(0, end).normalize())
      if (to !== undefined) return to + path.slice(end)
    }
    return path
  })
}

export function reversed(moves: FileMove[]): FileMove[] {
  return moves.map(({ from, to }) => ({ from: to, to: from }))
}

/** The move itself, and those of the folders above that would explain it, from the innermost out. */
export function foldersOf(move: FileMove): FileMove[] {
  const above = { from: dirname(move.from), to: dirname(move.to) }
  const isKept = foldName(basename(move.from)) === foldName(basename(move.to))
  return isKept && above.from !== move.from && above.to !== move.to ? [move, ...foldersOf(above)] : [move]
}

/** The user has said where one missing file is. Those of `paths` that are missing too may have gone the same way. */
export function movesAlike(given: FileMove, paths: string[], exists: (path: string) => boolean): FileMove[] {
  if (exists(given.from)) return []
  const beside = { from: dirname(given.from), to: dirname(given.to) }
  const ways = [...foldersOf(given), ...foldersOf(beside)].map((way) => pathsAfter([way]))
  const others = paths.flatMap((from) => {
    const to = exists(from) ? undefined : ways.map((moved) => moved(from)).find((place) => exists(place))
    return to === undefined ? [] : { from, to }
  })
  return [...others, given]
}

/** With its links following. The very same document when none does. */
export function withMovedPaths<Of extends Content>(content: Of, moved: MovePath): Of {
  const followed = withPaths(content, (path) => moved(path))
  if (content.kind !== 'sprite' || followed.kind !== 'sprite' || followed === content) return followed
  return { ...followed, sources: mapKeeping(content.sources, (source) => movedSource(source, moved)) }
}

/** A list of frames is relative to its folder, which its files may leave. */
function movedSource(source: Source, moved: MovePath): Source {
  if (source.kind !== 'linked' || !source.files) return patched(source, { path: moved(source.path) })
  const before = source.files.map((file) => resolve(source.path, file))
  const after = before.map((file) => moved(file))
  if (after.every((file, index) => file === before[index])) return source
  const path = commonFolder(after)
  return { ...source, path, files: after.map((file) => relative(path, file).normalize()) }
}

/** A file or a folder that a document needs, with what the document knows of it. */
export interface FileLink {
  path: string
  fingerprint?: string
  size?: Size
  slices?: Slice[]
}

/** A sprite's frames are left out: one that has gone from its folder was removed by the artist. */
export function linksOf(content: Content): FileLink[] {
  const sources = content.kind === 'sprite' ? content.sources : []
  const slices = groupBy(content.kind === 'sprite' ? content.slices : [], ({ source }) => source)
  const others = referencesOf(content).filter(({ role }) =>
    role === 'art' ? sources.length === 0 : role !== 'object' && role !== 'origin' && role !== 'target',
  )
  const links: FileLink[] = [
    ...sources.map(({ id, path }) => ({ path, slices: slices.get(id) ?? [] })),
    ...others.map(({ to, size }) => ({ path: to, size })),
  ]
  return uniqBy(links, ({ path }) => path)
}
