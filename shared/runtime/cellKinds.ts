export interface LegendEntry {
  oneWay?: boolean
  /** A slope's left and right heights, in tiles. */
  floor?: [number, number]
  /** The part of the cell that is filled: its left, top, right and bottom, in tiles. */
  rect?: [number, number, number, number]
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
export const SLOPE = 4
export const LADDER = 8
export const HAZARD = 16
export const UNKNOWN = 32
export const OBSTACLE = BLOCKED | ONE_WAY | SLOPE | UNKNOWN

export interface CellShape {
  kind: CellKind
  traits: number
  /** The heights of its top, in tiles. */
  left: number
  right: number
}

const square = (kind: CellKind, traits: number): CellShape => ({ kind, traits, left: 1, right: 1 })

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
  const isSame = ({ traits, left, right }: CellShape): boolean =>
    traits === shape.traits && left === shape.left && right === shape.right
  return [...NAMED.values()].find(isSame) ?? shape
}

function readEntry({ floor, oneWay, ladder, hazard }: LegendEntry, kind: CellKind): CellShape {
  const [left, right] = floor ?? [1, 1]
  if (![left, right].every((height) => height >= 0 && height <= 1)) {
    throw new RangeError(`A legend's floor is ${JSON.stringify(floor)}. It must be two heights from 0 to 1.`)
  }
  const traits = (floor ? SLOPE : 0) | (oneWay ? ONE_WAY : 0) | (ladder ? LADDER : 0) | (hazard ? HAZARD : 0)
  return { kind, traits, left, right }
}
