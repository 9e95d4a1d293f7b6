// A sprite that links a folder, an atlas or a GIF reads names and frames from the files themselves, so repairing its
// paths may not be enough.

import { differenceBy } from 'es-toolkit'
import { basename, dirname } from 'pathe'
import { byId } from '#shared/base/collections'
import { compareNaturally } from '#shared/base/names'
import { isWithin, relative } from '#shared/base/paths'
import { InputError, isError } from '#shared/base/problems'
import type { Host } from '#shared/host/host'
import { refreshDocument } from '#shared/pipeline/refresh/refreshDocument'
import type { Content, NamedDocument } from '#shared/project/documents'
import { pathsAfter, reversed, withMovedPaths, type FileMove, type MovePath } from '#shared/project/moves'
import type { Sprite } from '#shared/sprite/model'
import { openReviews, withoutReviews } from '#shared/sprite/reconcile/reviews'

/**
 * What a document is to hold after moves that are yet to be made. A sprite keeps its animations' names, and a move
 * that would take frames from it is refused.
 */
export async function contentAfter(
  document: NamedDocument,
  moves: FileMove[],
  moved: MovePath,
  host: Host,
): Promise<Content> {
  const { content, name } = document
  const [disturbed] = content.kind === 'sprite' ? disturbedFiles(content, moved) : []
  if (disturbed === undefined) return withMovedPaths(content, moved)

  const before = await refreshDocument(document, host, { toBeSaved: true })
  const expected = withMovedPaths(before.content, moved)
  const after = await refreshDocument({ name, file: null, content: expected }, hostAfter(moves, host))
  if (after.content === expected && after.problems.length <= before.problems.length)
    return withMovedPaths(content, moved)
  if (expected.kind !== 'sprite' || after.content.kind !== 'sprite') return expected

  const kept = byId(after.content.slices)
  const lost = expected.slices.find(({ id }) => !kept.has(id))
  const blamed = (path: string): string => moves.find(({ from }) => isWithin(from, path))?.from ?? path
  if (lost) throw new InputError(blamed(disturbed), 'move.losesFrames', { sprite: name })
  const [error] = before.problems.some(isError) ? [] : after.problems.filter(isError)
  if (error)
    throw new InputError(blamed(disturbed), 'move.breaksSource', { sprite: name, source: basename(error.file) })

  // Whoever moves a folder here has not asked for its animation to be renamed.
  const offers = differenceBy(openReviews(after.content), openReviews(expected), ({ id }) => id)
  return withoutReviews(
    after.content,
    offers.filter(({ kind }) => kind === 'renamed'),
  )
}

/** Those of its linked sources' files that get another name, or another place beside their source. */
function disturbedFiles({ sources, slices }: Sprite, moved: MovePath): string[] {
  return sources.flatMap(({ id, kind, path }) => {
    if (kind === 'sheet') return []
    const files = [...new Set([path, ...slices.flatMap(({ source, picture }) => (source === id ? picture.file : []))])]
    const [folder, newFolder] = [dirname(path), dirname(moved(path))]
    const changed = files.filter((file) => file !== moved(file))
    const isDisturbed = (file: string): boolean => relative(folder, file) !== relative(newFolder, moved(file))
    return changed.length > 0 && files.some(isDisturbed) ? changed : []
  })
}

/** The disk as it will be. */
function hostAfter(moves: FileMove[], host: Host): Host {
  const [moved, back] = [pathsAfter(moves), pathsAfter(reversed(moves))]
  const isLeft = (path: string): boolean => back(path) === path && moved(path) !== path
  const arrivalsIn = (folder: string): FileMove[] => moves.filter(({ to }) => to !== folder && isWithin(folder, to))
  async function filesAt(path: string): Promise<string[]> {
    const kind = await host.kindOf(path)
    return kind === 'folder' ? host.listFiles(path) : kind ? [path] : []
  }
  return {
    ...host,
    read: async (file) =>
      isLeft(file) ? Promise.reject(new InputError(file, 'files.missing')) : host.read(back(file)),
    kindOf: async (path) => (isLeft(path) ? null : arrivalsIn(path).length > 0 ? 'folder' : host.kindOf(back(path))),
    namesIn: (folder) => [
      ...host.namesIn(back(folder)).filter((name) => !isLeft(`${folder}/${name}`)),
      ...arrivalsIn(folder).flatMap(({ to }) => relative(folder, to).split('/', 1)),
    ],
    async listFiles(folder) {
      const listed = await Promise.all([back(folder), ...arrivalsIn(folder).map(({ from }) => from)].map(filesAt))
      const files = new Set(listed.flat().map((file) => moved(file)))
      return [...files].filter((file) => isWithin(folder, file)).sort(compareNaturally)
    },
  }
}
