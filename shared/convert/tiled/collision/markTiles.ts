import { boundsOfPoints, type Size } from '../../../base/geometry'
import { flipsOf, keyOf, type Cell, type TileKey } from '../../../map/cell'
import { flipKind, floorOf, kindOfFloor } from '../../../map/collisionKinds'
import { markOfShapes, shapesOf } from '../../../map/compile/collisionOutlines'
import type { CollisionKind, GameMap, Tile, Tileset } from '../../../map/model'
import { sizeOfTile, tileIdOf, tilesetOf } from '../../../map/tiles'
import type { Notes } from '../../notes'
import { kindFor, meaningOf, meaningsOf, strongest, type Meaning } from './meanings'

/** The meanings in a tile's class and properties, and in those of its collision shapes. */
function meaningsOfTile(tile: Tile): (Meaning | undefined)[] {
  const ofShapes = (tile.shapes ?? []).flatMap((shape) => [meaningOf(shape.name), ...meaningsOf(shape)])
  return [...meaningsOf(tile), ...ofShapes]
}

/** The kind that a tile's names, properties or slanted shape give it, if any. */
function statedKind(tile: Tile, tileset: Tileset): CollisionKind | undefined {
  const kind = kindFor(meaningsOfTile(tile))
  if (kind !== undefined && kind !== 'blocked') return shapedKind(tile, tileset, kind)
  const drawn = shapedKind(tile, tileset, 'blocked')
  return (
    slopeFromProperties(tile, tileset, sizeOfTile(tile, tileset).height) ?? (kind || floorOf(drawn) ? drawn : undefined)
  )
}

/** A kind, cut to the tile's shapes if it has any. */
export function shapedKind(tile: Tile, tileset: Tileset, kind: CollisionKind): CollisionKind {
  if (!tile.shapes || (kind !== 'blocked' && kind !== 'oneWay' && kind !== 'hazard')) return kind
  const drawn = markOfShapes(tile, sizeOfTile(tile, tileset), kind)
  return drawn === 'empty' ? kind : drawn
}

/** The same for a cell's tile, with the cell's flips applied. */
export function statedKindOfCell(map: GameMap, cell: Cell): CollisionKind | undefined {
  const tileset = tilesetOf(map, cell)?.tileset
  const tile = tileset?.tiles.get(keyOf(cell))
  const kind = tileset && tile && statedKind(tile, tileset)
  return kind && flipKind(kind, flipsOf(cell))
}

export function guessMark(tile: Tile, tileset: Tileset): CollisionKind {
  return (
    statedKind(tile, tileset) ??
    (hasSolidShapes(tile, sizeOfTile(tile, tileset)) ? shapedKind(tile, tileset, 'blocked') : 'empty')
  )
}

/** Marks the tiles whose class, properties or collision shapes say what they do to a body. */
export function markTiles(tileset: Tileset, notes: Notes): Tileset {
  const marks = new Map<TileKey, CollisionKind>()
  for (const [key, tile] of tileset.tiles) {
    const meaning = strongest(meaningsOfTile(tile))
    const kind = guessMark(tile, tileset)
    if (meaning === 'slope' && kind === 'blocked')
      notes.add('tiled.slopes', `${tileset.name} ${tileIdOf(tileset, key) ?? ''}`)
    if (kind === 'empty') continue
    marks.set(key, kind)
    notes.add(meaning ? 'tiled.markedByProperties' : 'tiled.markedByShapes', tileset.name)
  }
  return withMarks(tileset, marks)
}

export function mapTilesets(map: GameMap, change: (tileset: Tileset, slot: number) => Tileset): GameMap {
  return { ...map, tilesets: map.tilesets.map((use) => ({ ...use, tileset: change(use.tileset, use.slot) })) }
}

export function withMarks(tileset: Tileset, marks: Iterable<[TileKey, CollisionKind]>): Tileset {
  const tiles = new Map(tileset.tiles)
  for (const [key, collision] of marks) tiles.set(key, { ...tiles.get(key), collision })
  return { ...tileset, tiles }
}

/** Shapes that span less than half of the tile both ways are a pickup's hitbox more often than a wall. */
function hasSolidShapes(tile: Tile, size: Size): boolean {
  const box = boundsOfPoints(shapesOf(tile, size).flatMap(({ points }) => points))
  return box.width >= size.width / 2 || box.height >= size.height / 2
}

/**
 * A property such as `slope = "0_1"`: the left and right heights. With a fraction they are in tiles, and above 2 in
 * pixels. Otherwise 0 is the bottom, and one of 1 and 2 is the top and the other halfway.
 */
function slopeFromProperties(tile: Tile, tileset: Tileset, tileHeight: number): CollisionKind | undefined {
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
  return /^\s*(\d*\.?\d+)[\s_,:;/-]+(\d*\.?\d+)\s*$/.exec(property?.type === 'string' ? property.value : '')?.slice(1)
}

/** The two halves of a gentle slope are drawn side by side, so the number that they share means halfway. */
function countsInHalves({ tiles }: Tileset): boolean {
  const pairAt = (key: TileKey): string => [key, key + 1].flatMap((each) => slopeWords(tiles.get(each)) ?? []).join('')
  const pairs = Array.from(tiles.keys(), pairAt)
  const count = (...wanted: string[]): number => pairs.filter((pair) => wanted.includes(pair)).length
  return count('0112', '2110') > count('0221', '1220')
}
