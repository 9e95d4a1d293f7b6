import { floorOf } from '#shared/map/collisionKinds'
import type { CollisionKind } from '#shared/map/model'
import { hanging, PAINT, ROCK_FACE, standing, TILE } from './brushes'
import { Drawing } from './Drawing'

const RUNGS = ['..hu........hu..', '..hthhhhhhhhhu..', '..htuuuuuuuutu..', '..hu........hu..']
const LADDER = [...RUNGS, ...RUNGS, ...RUNGS, ...RUNGS]
const SPIKE = ['.r.', '.r.', '.w.', '.w.', '.ws', '.ws', 'wws', 'wsk', 'wsk', 'wsk']
const MOSS = [PAINT.l, PAINT.g, PAINT.g, PAINT.d]

function slope(kind: CollisionKind): Drawing {
  const [left, right] = floorOf(kind) ?? [1, 1]
  return new Drawing(TILE, TILE).shade((x, y) => {
    const depth = Math.floor(y + 0.5 - TILE * (1 - left) + (right - left) * (x + 0.5))
    return depth < 0 ? undefined : (MOSS[depth] ?? ROCK_FACE(x, y))
  })
}

const SLOPES = ['slopeUp', 'slopeUpLow', 'slopeUpHigh', 'slopeDown', 'slopeDownHigh', 'slopeDownLow'] as const

/** A tile for each of these kinds, in reading order. */
export const LEVEL_TILES = new Map<CollisionKind, Drawing>([
  ...SLOPES.map((kind) => [kind, slope(kind)] as const),
  ['ladder', hanging(LADDER)],
  ['ladderTop', hanging(['hhhhhhhuhhhhhhhu', 'tttuttteutttttte', 'uuuuuuueuuuuuuue', ...LADDER.slice(3)])],
  ['hazard', standing(SPIKE.map((row) => [row, row, row].join('..'))).outline()],
])
