export interface LegendEntry {
  oneWay?: boolean
  /** A slope's left and right heights, in tiles. */
  floor?: [number, number]
  /** The part of the cell that counts, in tiles from its top left. It is blocked, unless it is one-way or a hazard. */
  rect?: [left: number, top: number, right: number, bottom: number]
  ladder?: boolean
  hazard?: boolean
}

/** The kinds that an export defines in its legend. Slopes go up or down as they are read, from the left. */
export const LEGEND_KINDS = {
  slopeUp: { floor: [0, 1] },
  slopeDown: { floor: [1, 0] },
  slopeUpLow: { floor: [0, 0.5] },
  slopeUpHigh: { floor: [0.5, 1] },
  slopeDownHigh: { floor: [1, 0.5] },
  slopeDownLow: { floor: [0.5, 0] },
  ladder: { ladder: true },
  ladderTop: { oneWay: true, ladder: true },
  hazard: { hazard: true },
} satisfies Record<string, LegendEntry>

export type LegendKind = keyof typeof LEGEND_KINDS

/** `unknown` is a cell of a chunk that is not loaded. A legend's entry that has no name stands for itself. */
export type CellKind = 'empty' | 'blocked' | 'oneWay' | 'unknown' | LegendKind | LegendEntry

// What a cell does, as bits, so that one number tells of a whole area.
export const BLOCKED = 1
export const ONE_WAY = 2
/** An obstacle whose faces are not those of its cell: a slope or a `rect`. `BLOCKED` is for whole cells alone. */
export const PARTIAL = 4
export const LADDER = 8
export const HAZARD = 16
export const UNKNOWN = 32
export const OBSTACLE = BLOCKED | ONE_WAY | PARTIAL | UNKNOWN

export interface CellShape {
  kind: CellKind
  traits: number
  /** The heights of its top, in tiles. */
  left: number
  right: number
  /** Where its sides and its underside are, in tiles from the cell's top left. */
  from: number
  to: number
  bottom: number
}

function square(kind: CellKind, traits: number): CellShape {
  return { kind, traits, left: 1, right: 1, from: 0, to: 1, bottom: 1 }
}

export const EMPTY_SHAPE = square('empty', 0)

const NAMED = new Map<CellKind, CellShape>(
  [
    EMPTY_SHAPE,
    square('blocked', BLOCKED),
    square('oneWay', ONE_WAY),
    square('unknown', UNKNOWN),
    ...Object.entries(LEGEND_KINDS).map(([kind, entry]) => readEntry(entry, kind as LegendKind)),
  ].map((shape) => [shape.kind, shape]),
)

const entryShapes = new WeakMap<LegendEntry, CellShape>()

export function shapeOf(kind: CellKind): CellShape {
  if (typeof kind !== 'object') return NAMED.get(kind) ?? EMPTY_SHAPE
  let shape = entryShapes.get(kind)
  if (!shape) entryShapes.set(kind, (shape = named(readEntry(kind, kind))))
  return shape
}

function named(shape: CellShape): CellShape {
  const keys = ['traits', 'left', 'right', 'from', 'to', 'bottom'] as const
  return [...NAMED.values()].find((known) => keys.every((key) => known[key] === shape[key])) ?? shape
}

function readEntry({ floor, rect, oneWay, ladder, hazard }: LegendEntry, kind: CellKind): CellShape {
  const [from, top, to, bottom] = rect ?? [0, 0, 1, 1]
  if (rect && (floor || rect.length !== 4 || !rect.every(isInCell) || !(from <= to && top <= bottom))) {
    const rule = 'It must be the left, top, right and bottom, from 0 to 1, of an entry with no floor.'
    throw new RangeError(`A legend's rect is ${JSON.stringify(rect)}. ${rule}`)
  }
  const [left, right] = floor ?? [1 - top, 1 - top]
  if (![left, right].every(isInCell)) {
    throw new RangeError(`A legend's floor is ${JSON.stringify(floor)}. It must be two heights from 0 to 1.`)
  }
  const isPartial = floor !== undefined || (rect !== undefined && (oneWay || !hazard))
  const traits = (isPartial ? PARTIAL : 0) | (oneWay ? ONE_WAY : 0) | (ladder ? LADDER : 0) | (hazard ? HAZARD : 0)
  return { kind, traits, left, right, from, to, bottom }
}

function isInCell(tiles: number): boolean {
  return tiles >= 0 && tiles <= 1
}
