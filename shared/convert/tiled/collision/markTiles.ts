import { boundsOfPoints, type Size } from '../../../base/geometry'
import { flipsOf, keyOf, type Cell, type TileKey } from '../../../map/cell'
import { flipKind } from '../../../map/collisionKinds'
import type { CollisionKind, GameMap, Tile, Tileset } from '../../../map/model'
import { tileIdOf, tilesetOf } from '../../../map/tiles'
import type { Notes } from '../../notes'
import { kindFor, meaningOf, meaningsOf, strongest, type Meaning } from './meanings'
import { slopeFromEdges, slopeFromProperties } from './slopes'
import { edgesOf, outlineOf, type ShapeOutline } from './snapToCells'

/** The meanings in a tile's class and properties, and in those of its collision shapes. */
function meaningsOfTile(tile: Tile): (Meaning | undefined)[] {
  const ofShapes = (tile.shapes ?? []).flatMap((shape) => [meaningOf(shape.name), ...meaningsOf(shape)])
  return [...meaningsOf(tile), ...ofShapes]
}

/** The kind that a tile's names, properties or slanted shape give it, if any. */
function statedKind(tile: Tile, tileset: Tileset): CollisionKind | undefined {
  const kind = kindFor(meaningsOfTile(tile))
  if (kind !== undefined && kind !== 'blocked') return kind
  const size = sizeOf(tile, tileset)
  const edges = outlinesOf(tile).flatMap(({ points, closed }) => edgesOf(points, closed))
  return slopeFromProperties(tile, tileset, size.height) ?? slopeFromEdges(edges, size) ?? kind
}

/** The same for a cell's tile, with the cell's flips applied. */
export function statedKindOfCell(map: GameMap, cell: Cell): CollisionKind | undefined {
  const tileset = tilesetOf(map, cell)?.tileset
  const tile = tileset?.tiles.get(keyOf(cell))
  const kind = tileset && tile && statedKind(tile, tileset)
  return kind && flipKind(kind, flipsOf(cell))
}

export function guessMark(tile: Tile, tileset: Tileset): CollisionKind {
  return statedKind(tile, tileset) ?? (hasSolidShapes(tile, sizeOf(tile, tileset)) ? 'blocked' : 'empty')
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

export function withMarks(tileset: Tileset, marks: Iterable<[TileKey, CollisionKind]>): Tileset {
  const tiles = new Map(tileset.tiles)
  for (const [key, collision] of marks) tiles.set(key, { ...tiles.get(key), collision })
  return { ...tileset, tiles }
}

/** Shapes that span less than half of the tile both ways are a pickup's hitbox more often than a wall. */
function hasSolidShapes(tile: Tile, size: Size): boolean {
  const box = boundsOfPoints(outlinesOf(tile).flatMap(({ points }) => points))
  return box.width >= size.width / 2 || box.height >= size.height / 2
}

function outlinesOf({ shapes = [] }: Tile): ShapeOutline[] {
  return shapes.flatMap((shape) => outlineOf(shape, { ...shape, x: 0, y: 0 }) ?? [])
}

function sizeOf(tile: Tile, tileset: Tileset): Size {
  return tile.rect ?? tile.image ?? { width: tileset.tileWidth, height: tileset.tileHeight }
}
