import { contains, type Edge, type Point, type Rect, type Size } from '../../../base/geometry'
import type { TileKey } from '../../../map/cell'
import { floorOf, kindOfFloor, mirrorKind } from '../../../map/collisionKinds'
import type { CollisionKind, Tile, Tileset } from '../../../map/model'
import { meaningOf } from './meanings'

/** A cell that a slanted edge has become. */
export interface SlopeCell extends Point {
  kind: CollisionKind
}

/**
 * A property such as `slope = "0_1"`: the left and right heights. With a fraction they are in tiles, and above 2 in
 * pixels. Otherwise 0 is the bottom, and one of 1 and 2 is the top and the other halfway.
 */
export function slopeFromProperties(tile: Tile, tileset: Tileset, tileHeight: number): CollisionKind | undefined {
  const words = slopeWords(tile)
  if (!words) return undefined
  const [left = 0, right = 0] = words.map(Number)
  if (Math.max(left, right) > 2) return kindOfFloor(left / tileHeight, right / tileHeight)
  if (words.some((word) => word.includes('.'))) return kindOfFloor(left, right)
  const heights = countsInHalves(tileset) ? [0, 0.5, 1] : [0, 1, 0.5]
  return kindOfFloor(heights[left] ?? 0, heights[right] ?? 0)
}

function slopeWords(tile: Tile | undefined): string[] | undefined {
  const property = tile?.properties?.find(({ name, type }) => type === 'string' && meaningOf(name) === 'slope')
  return property?.type === 'string'
    ? /^\s*(\d*\.?\d+)[\s_,:;/-]+(\d*\.?\d+)\s*$/.exec(property.value)?.slice(1)
    : undefined
}

/** The two halves of a gentle slope are drawn side by side, so the number that they share means halfway. */
function countsInHalves({ tiles }: Tileset): boolean {
  const pairAt = (key: TileKey): string => [key, key + 1].flatMap((each) => slopeWords(tiles.get(each)) ?? []).join('')
  const pairs = Array.from(tiles.keys(), pairAt)
  const count = (...wanted: string[]): number => pairs.filter((pair) => wanted.includes(pair)).length
  return count('0112', '2110') > count('0221', '1220')
}

/** The slope that the top of a tile's collision shapes runs along, if it is one straight, slanted line. */
export function slopeFromEdges(edges: Edge[], { width, height }: Size): CollisionKind | undefined {
  const [left = NaN, middle = NaN, right = NaN] = [0.25, 0.5, 0.75].map((at) => 1 - topAt(edges, at * width) / height)
  const isStraight = Math.abs(right - middle - (middle - left)) < 0.15
  const kind = isStraight ? kindOfFloor(left - (right - left) / 2, right + (right - left) / 2) : undefined
  return kind && floorOf(kind) && Math.abs(right - left) > 0.1 ? kind : undefined
}

function topAt(edges: Edge[], x: number): number {
  const crossing = edges.filter(([a, b]) => a.x <= x !== b.x <= x)
  return crossing.reduce((top, [a, b]) => Math.min(top, a.y + ((x - a.x) / (b.x - a.x)) * (b.y - a.y)), Infinity)
}

/**
 * An edge, in cells, as slopes between the grid corners nearest to its ends, with the stair that they rest on. Each row
 * of its rise gets one cell of 45° or two of half that. Undefined for an edge that is level, or too steep.
 */
export function slopesAlong([from, to]: Edge, bounds: Rect): { cells: SlopeCell[]; stair: Point[] } | undefined {
  const [foot, top] =
    from.y > to.y ? [nearestCorner(from), nearestCorner(to)] : [nearestCorner(to), nearestCorner(from)]
  const [rise, run, heading] = [foot.y - top.y, Math.abs(top.x - foot.x), Math.sign(top.x - foot.x)]
  if (rise === 0 || run < rise || Math.abs(from.y - to.y) < 0.5) return undefined

  const cells: SlopeCell[] = []
  const stair = [foot]
  const lastStep = Math.min(rise, foot.y - bounds.y)
  for (let step = Math.max(foot.y - bounds.y - bounds.height, 0); step < lastStep; step++) {
    const [start, end] = [Math.round((step * run) / rise), Math.round(((step + 1) * run) / rise)]
    const kinds: CollisionKind[] = end - start === 1 ? ['slopeUp'] : ['slopeUpLow', 'slopeUpHigh']
    const y = foot.y - step - 1
    kinds.forEach((kind, index) => {
      const along = end - kinds.length + index
      cells.push(heading > 0 ? { x: foot.x + along, y, kind } : { x: foot.x - along - 1, y, kind: mirrorKind(kind) })
    })
    stair.push({ x: foot.x + heading * end, y: y + 1 }, { x: foot.x + heading * end, y })
  }
  stair.push(top)
  return { cells: cells.filter((cell) => contains(bounds, cell)), stair: from.y > to.y ? stair : stair.toReversed() }
}

function nearestCorner({ x, y }: Point): Point {
  return { x: Math.round(x), y: Math.round(y) }
}
