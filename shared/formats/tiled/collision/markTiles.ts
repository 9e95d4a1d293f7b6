import type { Size } from '../../../geometry'
import type { TileKey } from '../../../map/cell'
import type { CollisionKind, Tile, Tileset } from '../../../map/model'
import { tileIdOf } from '../../../map/tiles'
import type { Notes } from '../notes'
import { outlineOf } from './outline'
import { boxAround } from './snapToCells'
import { kindFor, meaningsOf, strongest } from './verdict'
import { meaningOf, type Meaning } from './vocabulary'

const NOTED = { slope: 'tiled.slopes', ladder: 'tiled.ladders', hazard: 'tiled.hazards' } as const

/** Says what became of a slope, a ladder or a hazard, none of which is a kind of cell here. */
export function noteSubstitute(meaning: Meaning | undefined, item: string, notes: Notes): void {
  if (meaning === 'slope' || meaning === 'ladder' || meaning === 'hazard') notes.add(NOTED[meaning], item)
}

/** What a tile says of itself, or of its collision shapes. */
export function meaningOfTile(tile: Tile | undefined): Meaning | undefined {
  if (!tile) return undefined
  const ofShapes = (tile.shapes ?? []).flatMap((shape) => [meaningOf(shape.name), ...meaningsOf(shape)])
  return strongest([...meaningsOf(tile), ...ofShapes])
}

export function guessMark(tile: Tile, tileset: Tileset): CollisionKind {
  const size = tile.rect ?? tile.image ?? { width: tileset.tileWidth, height: tileset.tileHeight }
  return kindFor(meaningOfTile(tile)) ?? (hasSolidShapes(tile, size) ? 'blocked' : 'empty')
}

/** Marks the tiles whose class, properties or collision shapes say that they stop a body. */
export function markTiles(tileset: Tileset, notes: Notes): Tileset {
  const marks = new Map<TileKey, CollisionKind>()
  for (const [key, tile] of tileset.tiles) {
    const meaning = meaningOfTile(tile)
    const kind = guessMark(tile, tileset)
    noteSubstitute(meaning, `${tileset.name} ${tileIdOf(tileset, key) ?? ''}`, notes)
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
function hasSolidShapes({ shapes = [] }: Tile, size: Size): boolean {
  const box = boxAround(shapes.flatMap((shape) => outlineOf(shape, { ...shape, x: 0, y: 0 })?.points ?? []))
  return box.width >= size.width / 2 || box.height >= size.height / 2
}
