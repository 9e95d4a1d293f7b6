import { dirname, join } from 'pathe'
import { foldName, stemOf } from '#shared/base/names'
import { MANIFEST_NAME } from '#shared/document/exportTarget'
import { pathsAfter, type FileMove } from '#shared/project/moves'
import { formatManifest, locateSources, parseManifest, toSourcePath } from '../export/manifest'
import { realPathOf } from '../realPath'
import { projectOf } from '../workspace'

/**
 * A manifest whose exports still know their documents, or undefined if it needs no change. An export under a name that
 * its document has given up is left with none, so that exporting the whole workspace removes it.
 */
export function withMovedSources(
  bytes: Buffer,
  place: FileMove,
  moves: FileMove[],
  workspace: string,
): string | undefined {
  const manifest = parseManifest(bytes, place.from)
  const [folder, newFolder] = [realPathOf(dirname(place.from)), realPathOf(dirname(place.to))]
  const moved = pathsAfter(moves.map(({ from, to }) => ({ from: realPathOf(from), to: realPathOf(to) })))
  const project = realPathOf(projectOf(join(workspace, MANIFEST_NAME)) ?? workspace)
  const located = locateSources(
    manifest.exports.flatMap(({ source }) => source ?? []),
    folder,
    [project],
  )
  const exports = manifest.exports.map((entry) => {
    const old = entry.source && located.get(entry.source)
    if (!old) return entry
    const source = foldName(stemOf(moved(old))) === foldName(stemOf(old)) ? moved(old) : old
    return source === old && folder === newFolder ? entry : { ...entry, source: toSourcePath(source, newFolder) }
  })
  return exports.every((entry, index) => entry === manifest.exports[index])
    ? undefined
    : formatManifest({ ...manifest, exports })
}
