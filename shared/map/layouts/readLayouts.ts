import { minBy, sortBy, uniqBy, unzip } from 'es-toolkit'
import type { RgbaImage } from '../../imaging/image'
import type { TileKey } from '../cell'
import type { Tileset } from '../model'
import { tileSource } from '../tiles'
import { fitMasks, misfitOf } from './fit'
import { CORNERS, MASKS, SIDES, WHOLE, withCorners, type Layout, type Mask } from './layout'
import { blockLayout, knownLayouts } from './orders'
import { distance, looksOf, MIDDLE, type TileLooks } from './tileLooks'

/** No layout has more, and a larger rectangle would take long to read. */
export const MOST_LAYOUT_TILES = 144

/** Added to a misfit: for an order that nobody is known to use, and times the share of tiles that are blank or left over. */
const PENALTY = { unknownOrder: 0.08, wasted: 2 }

/** What a rectangle of tiles may be, likeliest first. None if it is blank, or too large. */
export function readLayouts(tileset: Tileset, image: RgbaImage, keys: TileKey[][]): Layout[] {
  if (keys.flat().length > MOST_LAYOUT_TILES) return []
  const looksAt = (key: TileKey): TileLooks[] => {
    const rect = tileSource(tileset, key)?.rect
    return rect ? [looksOf(image, rect, key)] : []
  }
  const whole = keys.map((row) => row.flatMap(looksAt))
  // Some artists leave a blank tile between each two.
  const packed = withoutBlankRows(unzip(withoutBlankRows(unzip(whole))))
  const drawn = packed.flat().filter(({ isBlank }) => !isBlank)
  if (drawn.length === 0) return []
  const looks = new Map(whole.flat().map((tile) => [tile.key, tile]))
  const isDrawn = ({ key }: { key: TileKey }): boolean => looks.get(key)?.isBlank === false

  function scoreOf({ kind, order, tiles }: Layout): number {
    const masked = tiles.flatMap(({ key, mask }) => [looks.get(key) ?? []].flat().map((looks) => ({ looks, mask })))
    const blank = tiles.filter((tile) => !isDrawn(tile) && !(kind === 'dual' && tile.mask === 0))
    const wasted = blank.length + drawn.length - tiles.filter(isDrawn).length
    const penalty = (PENALTY.wasted * wasted) / drawn.length + (order === 'pixels' ? PENALTY.unknownOrder : 0)
    const asPaths =
      kind === 'sides'
        ? misfitOf(
            masked.map((tile) => ({ ...tile, mask: pathOf(tile.mask) })),
            false,
          )
        : Infinity
    return Math.min(misfitOf(masked, kind === 'dual'), asPaths) + penalty
  }

  const rows = packed.map((row) => row.map(({ key }) => key))
  const fitted = (['sides', 'dual', 'blob'] as const).flatMap(
    (kind) => minBy(fittedLayouts(packed.flat(), drawn.length, kind), scoreOf) ?? [],
  )
  const ranked = sortBy([...knownLayouts(rows), blockLayout(rows), ...fitted], [scoreOf])
  const random: Layout = { kind: 'random', tiles: drawn.map(({ key }) => ({ key, mask: WHOLE })) }
  const hasEdges = ({ tiles }: Layout): boolean => tiles.some(({ mask }) => mask !== WHOLE)
  const layouts = [...withInverse(ranked, isDrawn).filter(hasEdges), random].map((layout) => ({
    ...layout,
    tiles: sortBy(layout.tiles.filter(isDrawn), ['key']),
    hasThickSides: hasThickSides(layout, looks),
  }))
  return uniqBy(layouts, ({ kind, tiles }) => JSON.stringify([kind === 'dual', tiles]))
}

/** 16 tiles may be drawn as paths or pipes, whose corners are outside even between two sides. */
const pathOf = (mask: Mask): Mask => mask & SIDES

function withoutBlankRows(rows: TileLooks[][]): TileLooks[][] {
  return rows.filter((row) => row.some(({ isBlank }) => !isBlank))
}

/** A set may have one blank tile, and a few to spare. */
function fittedLayouts(tiles: TileLooks[], drawn: number, kind: keyof typeof MASKS): Layout[] {
  const masks = MASKS[kind]
  if (tiles.length < masks.length || drawn < masks.length - 1 || drawn > masks.length * 1.3) return []
  const styles = kind === 'sides' ? [masks, masks.map(pathOf)] : [masks]
  return styles
    .flatMap((style) => fitMasks(tiles, style, kind === 'dual'))
    .map((fit) => ({
      kind,
      order: 'pixels',
      tiles: fit.map(({ looks, mask }) => ({ key: looks.key, mask: kind === 'sides' ? withCorners(mask) : mask })),
    }))
}

/** Where a dual grid shows two terrains, the pixels cannot say which is the one to paint. */
function withInverse(ranked: Layout[], isDrawn: (tile: { key: TileKey }) => boolean): Layout[] {
  const [best] = ranked
  if (best?.kind !== 'dual' || !best.tiles.some((tile) => tile.mask === 0 && isDrawn(tile))) return ranked
  const tiles = best.tiles.map(({ key, mask }) => ({ key, mask: CORNERS - mask }))
  return ranked.toSpliced(1, 0, { kind: 'dual', order: 'inverse', tiles })
}

const [LEFT_EDGE, LEFT_RIM] = [31, 6]

/** The middle of the left edge's tile is still more like its rim than like the inside. */
function hasThickSides({ tiles }: Layout, looks: Map<TileKey, TileLooks>): boolean {
  const [edge, inside] = [LEFT_EDGE, WHOLE].map((mask) =>
    looks.get(tiles.find((tile) => tile.mask === mask)?.key ?? -1),
  )
  if (!edge || !inside) return false
  return distance(edge.colors[MIDDLE], edge.colors[LEFT_RIM]) < distance(edge.colors[MIDDLE], inside.colors[MIDDLE])
}
