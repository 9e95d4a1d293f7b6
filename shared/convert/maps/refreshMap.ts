import type { Size } from '../../base/geometry'
import { toProblem, warning, type Problem } from '../../base/problems'
import { ImageLoader } from '../../codecs/imageLoader'
import { readStillHeader, stillFormatOf } from '../../codecs/stillImage'
import type { Host } from '../../host/host'
import type { GameMap, Tileset } from '../../map/model'
import { SHARED_TILESETS } from '../../map/sharedTilesets'
import { descriptorOf, referencesOf, type Content } from '../../project/documents'
import { readDocument } from '../../project/readDocument'
import type { Refreshed } from '../format'

/** Only the reading that finds an image's new size gives this warning, since the document then has that size. */
export const NEW_LAYOUT = 'tileset.newLayout'

/**
 * Reads the sizes of its images, and the shared tilesets that it does not hold yet. Those that it holds may have unsaved
 * changes, so they stay. What cannot be read stays as it was, with a warning.
 */
export async function refreshMap(map: GameMap, host: Host): Promise<Refreshed<GameMap>> {
  const problems: Problem[] = []
  const tilesets = new Map<string, Tileset | undefined>()
  for (const { shared, tileset } of map.tilesets) {
    if (!shared) continue
    const { file, isMissing } = shared
    tilesets.set(file, isMissing ? await readDocument('tileset', file, host).catch(warn(file, problems)) : tileset)
  }
  const resolved = SHARED_TILESETS.resolve(map, (file) => tilesets.get(file))
  return measureImages(resolved, host, problems)
}

/** Reads the sizes of its images. A warning joins `problems` for each that cannot be read, or was laid out anew. */
export async function measureImages<Of extends Content>(
  content: Of,
  host: Host,
  problems: Problem[] = [],
): Promise<Refreshed<Of>> {
  const sizes = new Map<string, Size | undefined>()
  for (const { to, size } of referencesOf(content))
    if (size && !sizes.has(to)) sizes.set(to, await readSize(to, host).catch(warn(to, problems)))
  for (const tileset of tilesetsIn(content)) {
    const { image } = tileset
    const size = image && sizes.get(image.file)
    if (!size || keepsLayout(tileset, image, size)) continue
    problems.push(warning(image.file, NEW_LAYOUT, { before: describeSize(image), now: describeSize(size) }))
  }
  const measured = descriptorOf(content.kind).visitReferences(content, (each) =>
    each.size ? { ...each, size: sizes.get(each.to) ?? each.size } : each,
  )
  return { content: measured as Of, problems }
}

function tilesetsIn(content: Content): Tileset[] {
  if (content.kind === 'map') return content.tilesets.map(({ tileset }) => tileset)
  return content.kind === 'tileset' ? [content] : []
}

/** Whether whole columns and rows of its cut explain an image's new size. */
function keepsLayout({ tileWidth, tileHeight, margin, spacing }: Tileset, before: Size, now: Size): boolean {
  function along(side: keyof Size, tile: number): boolean {
    // The far edge may have no margin, the margin, or the spare pixels that it had.
    const ends = [margin - spacing, 2 * margin - spacing, before[side]]
    return before[side] === 0 || ends.some((end) => (now[side] - end) % (tile + spacing) === 0)
  }
  return along('width', tileWidth) && along('height', tileHeight)
}

function describeSize({ width, height }: Size): string {
  return `${width}×${height}`
}

export async function readSize(file: string, host: Host): Promise<Size> {
  const bytes = await host.read(file)
  const format = stillFormatOf(bytes)
  const { width, height } = format ? readStillHeader(format, bytes, file) : await new ImageLoader(host).image({ file })
  return { width, height }
}

function warn(file: string, problems: Problem[]): (error: unknown) => undefined {
  return (error) => void problems.push({ ...toProblem(error, file), severity: 'warning' })
}
