import { clamp, minBy, sumBy } from 'es-toolkit'
import { LRUCache } from 'lru-cache'
import { LEGEND_KINDS, type LegendEntry } from '../runtime/cellKinds'
import { COLLISION_KINDS, PART_ROLES, type CollisionKind, type NamedKind } from './model'

/** In tiles, from a cell's top left. */
export type PartRect = [left: number, top: number, right: number, bottom: number]
/** A slope's heights, in tiles above a cell's bottom. */
export type SlopeHeights = [left: number, right: number]

export type RectRole = 'blocked' | 'oneWay' | 'hazard'
export type SlopeRole = 'slope' | 'oneWaySlope'

/** What a `PartKind` spells. */
export type CellPart = { role: RectRole; rect: PartRect } | { role: SlopeRole; floor: SlopeHeights }

const NAMES = new Set<unknown>(COLLISION_KINDS)

export const isNamedKind = (kind: unknown): kind is NamedKind => NAMES.has(kind)

/** A multiple of every usual tile size, so that a whole pixel stays exact while the dust of arithmetic goes. */
const FINEST_STEPS = 2 ** 8 * 3 ** 2 * 5 ** 3 * 7 * 11 * 13

/** Within a cell, and the same number however it was worked out. */
export function tidyShare(share: number): number {
  return Math.round(clamp(share, 0, 1) * FINEST_STEPS) / FINEST_STEPS + 0
}

const ENTRIES: Partial<Record<NamedKind, LegendEntry>> = LEGEND_KINDS

const NAMED_PARTS = new Map<CollisionKind, CellPart>(
  COLLISION_KINDS.flatMap((kind): [NamedKind, CellPart][] => {
    const floor = ENTRIES[kind]?.floor
    if (floor) return [[kind, { role: 'slope', floor }]]
    const isRect = kind === 'blocked' || kind === 'oneWay' || kind === 'hazard'
    return isRect ? [[kind, { role: kind, rect: [0, 0, 1, 1] }]] : []
  }),
)

/** What a kind fills of its cell. Ladders and `empty` have no part. */
export function partOf(kind: CollisionKind): CellPart | undefined {
  return isNamedKind(kind) ? NAMED_PARTS.get(kind) : parsePart(kind)
}

/** The one kind that stands for a part: its name where it has one. The part is cut to the cell. */
export function kindOfPart(part: CellPart): CollisionKind {
  const numbers = numbersOf(part).map(tidyShare)
  const [a = 0, b = 0, c = 0, d = 0] = numbers
  if ('rect' in part) {
    if (a >= c || b >= d) return 'empty'
    if (c - a === 1 && d - b === 1) return part.role
  } else if (a === b) {
    return kindOfPart({ role: part.role === 'slope' ? 'blocked' : 'oneWay', rect: [0, 1 - a, 1, 1] })
  } else if (part.role === 'slope') {
    const named = COLLISION_KINDS.find((kind) => ENTRIES[kind]?.floor?.[0] === a && ENTRIES[kind].floor[1] === b)
    if (named) return named
  }
  return `${part.role} ${numbers.join(' ')}`
}

const numbersOf = (part: CellPart): number[] => ('rect' in part ? part.rect : part.floor)

const parsed = new LRUCache<string, CellPart>({ max: 4096 })

function parsePart(text: string): CellPart | undefined {
  let part = parsed.get(text)
  if (!part && (part = parse(text))) parsed.set(text, part)
  return part
}

function parse(text: string): CellPart | undefined {
  const [word, ...words] = text.split(' ')
  const role = PART_ROLES.find((each) => each === word)
  const numbers = words.map((each) => (each === '' ? NaN : Number(each)))
  if (!role || !numbers.every((number) => number >= 0 && number <= 1)) return undefined
  const [a = 0, b = 0, c = 0, d = 0] = numbers
  if (role === 'slope' || role === 'oneWaySlope') return numbers.length === 2 ? { role, floor: [a, b] } : undefined
  return numbers.length === 4 && a < c && b < d ? { role, rect: [a, b, c, d] } : undefined
}

/** The kind that some text spells, if any. */
export function parseKind(text: unknown): CollisionKind | undefined {
  if (isNamedKind(text)) return text
  const part = typeof text === 'string' ? parsePart(text) : undefined
  return part && kindOfPart(part)
}

// A grid holds a part as one number, which means the same in every process. Its four digits are the way in which the
// cell is divided, the role, and a span across and down (or a slope's two heights).

/** Between them, these hold every whole pixel of the usual tile sizes. Anything else is within 1/256 of a tile. */
const DIVISIONS = [128, 120, 126, 96, 70, 100]
const SPANS = (128 * 129) / 2
const SLOPE_STEPS = 64

/** Below 2³¹, less the codes of the named kinds. */
export function packPart(part: CellPart): number {
  const finer = 'rect' in part ? 1 : SLOPE_STEPS
  const errorIn = (steps: number): number =>
    sumBy(numbersOf(part), (share) => Math.abs(tidyShare(Math.round(share * steps) / steps) - share))
  const division = minBy(DIVISIONS, (each) => errorIn(each * finer)) ?? 1
  const [a = 0, b = 0, c = 0, d = 0] = numbersOf(part).map((share) => Math.round(share * division * finer))
  const [across, down] = 'rect' in part ? [packSpan(a, c, division), packSpan(b, d, division)] : [a, b]
  return (
    ((DIVISIONS.indexOf(division) * PART_ROLES.length + PART_ROLES.indexOf(part.role)) * SPANS + across) * SPANS + down
  )
}

export function unpackPart(packed: number): CellPart | undefined {
  const [down, across, rest] = [packed % SPANS, Math.floor(packed / SPANS) % SPANS, Math.floor(packed / SPANS ** 2)]
  const [role, division] = [PART_ROLES[rest % PART_ROLES.length], DIVISIONS[Math.floor(rest / PART_ROLES.length)]]
  if (!role || !division) return undefined
  const share = (steps: number): number => tidyShare(steps / division)
  if (role === 'slope' || role === 'oneWaySlope')
    return { role, floor: [share(across / SLOPE_STEPS), share(down / SLOPE_STEPS)] }
  const [[left, right], [top, bottom]] = [unpackSpan(across), unpackSpan(down)]
  return { role, rect: [share(left), share(top), share(right), share(bottom)] }
}

/** Spans are counted by their ends, then their starts. However thin, one keeps a step. */
function packSpan(start: number, end: number, steps: number): number {
  const from = Math.min(start, steps - 1)
  const to = Math.max(end, from + 1)
  return (to * (to - 1)) / 2 + from
}

function unpackSpan(index: number): [start: number, end: number] {
  const end = Math.floor((1 + Math.sqrt(1 + 8 * index)) / 2)
  return [index - (end * (end - 1)) / 2, end]
}
