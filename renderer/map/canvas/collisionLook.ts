import type { Rect, Size } from '#shared/geometry'
import { collisionCode, collisionKindOf } from '#shared/map/cell'
import { CHUNK_CELLS, CHUNK_SIDE, chunkKeysIn, chunkRect, type Chunk } from '#shared/map/cellGrid'
import { resolveCollision } from '#shared/map/collision'
import type { CollisionKind, GameMap } from '#shared/map/model'
import { patternGlyph, pixelOf } from './pieces/glyphs'
import { cellsBehind, type Cells, type Glyph, type Look } from './pieces/paintPiece'

/** Added to the code of a cell that was painted by hand, rather than marked by a tile. */
const PAINTED = 0x10
const CODE_BITS = PAINTED - 1

export const COLLISION_COLORS: Record<CollisionKind, string> = {
  blocked: '#ff4d5e',
  oneWay: '#ffc531',
  empty: '#4fe0d0',
}
const SHADE = pixelOf('#14151a59')
const SMALLEST_PATTERN_PIXELS = 6

/** What the export will hold, chunk by chunk. */
export function collisionCells(map: GameMap): Cells {
  const collision = resolveCollision(map)
  function chunkAt(key: number): Chunk | undefined {
    const area = chunkRect(key)
    const near = chunkKeysIn(cellsBehind(collision, area))
    if (!collision.grids.some((grid) => near.some((each) => grid.has(each)))) return undefined
    const painted = map.collision.get(key)
    return new Uint32Array(CHUNK_CELLS).map((_, index) => {
      const kind = collision.at(area.x + (index % CHUNK_SIDE), area.y + Math.floor(index / CHUNK_SIDE))
      if (painted?.[index]) return collisionCode(kind) + PAINTED
      return kind === 'empty' ? 0 : collisionCode(kind)
    })
  }
  return { grids: collision.grids, chunkAt }
}

export function collisionLook(tile: Size, bounds: Rect, reach: Rect): Look {
  // Patterns are not art: when zoomed in they are painted finer, up to this many pixels a cell.
  const finestLevel = Math.ceil(Math.log2(Math.max(tile.width, tile.height) / 64))
  return { tile, bounds, reach, order: 'right-down', finestLevel, glyph: (value, { block }) => glyphOf(value, block) }
}

/** Blocked is hatched, one-way has a bar on top, and painted empty is crossed out. A painted cell also has a frame. */
function glyphOf(value: number, block: Size): Glyph {
  const kind = collisionKindOf(value & CODE_BITS) ?? 'empty'
  const [ink, wash] = [
    pixelOf(`${COLLISION_COLORS[kind]}e6`),
    kind === 'blocked' ? pixelOf(`${COLLISION_COLORS[kind]}47`) : SHADE,
  ]
  const { width, height } = block
  const side = Math.min(width, height)
  if (side < SMALLEST_PATTERN_PIXELS) return patternGlyph(block, () => pixelOf(`${COLLISION_COLORS[kind]}a0`))
  const pen = Math.max(1, Math.round(side / 20))
  const period = width / (side < 24 ? 2 : 3)
  const isInked = {
    blocked: (x: number, y: number) => (x + y) % period < pen,
    oneWay: (x: number, y: number) => y < height / 5 || (y < height / 2 && (x + period / 2) % period < pen),
    empty: (x: number, y: number) => Math.abs(Math.min(x, width - 1 - x) - Math.min(y, height - 1 - y)) < pen,
  }[kind]
  const isFrame = (x: number, y: number): boolean => Math.min(x, y, width - 1 - x, height - 1 - y) < pen
  return patternGlyph(block, (x, y) => (isInked(x, y) || (value & PAINTED && isFrame(x, y)) ? ink : wash))
}
