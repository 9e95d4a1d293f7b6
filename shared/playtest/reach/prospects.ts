import { type BodyState, TICK_SECONDS } from '../../runtime/bodyState'
import { BLOCKED, HAZARD, LADDER, ONE_WAY } from '../../runtime/cellKinds'
import type { BodySettings } from '../../runtime/index'
import type { Goal } from './goals'
import type { Level } from './Level'
import type { Search } from './Search'
import type { Foothold } from './Stands'

/** Somewhere worth a closer look. To get there, the feet must be between `left` and `right`, no lower than `y`. */
export interface Prospect {
  left: number
  right: number
  y: number
  isWanted(): boolean
}

export interface Wants {
  /** It is given nothing for a cell that the body has not been to. */
  foothold(foothold: Foothold | undefined): boolean
  goal(goal: Goal): boolean
}

/** For each column, the fewest cells that the body must have crossed sideways to have its feet there. */
type Crossings = Map<number, number>

/** Whether a body could get there if nothing were in its way. It errs towards yes, and only ever prunes. */
export function isInRange(body: BodySettings, state: BodyState, { left, right, y }: Prospect): boolean {
  const canJump = state.grounded || state.climbing || state.coyoteTicks > 0
  const vy = canJump ? -jumpSpeed(body) : state.vy
  if (vy >= 0 && state.y > y) return false
  const seconds = secondsUntil(body, state.y, vy, y) + state.coyoteTicks * TICK_SECONDS
  return Math.max(left - state.x, state.x - right) <= body.runSpeed * seconds
}

/**
 * What is wanted within one flight of these states, whose feet are all in one row. It follows open cells up as far as a
 * jump rises and then down, so that what is sealed off or far away costs no ticks.
 */
export function prospectsFrom(search: Search, states: BodyState[], wants: Wants): Prospect[] {
  const { level } = search
  const { body, tileWidth, tileHeight, bounds } = level
  const fromY = Math.min(...states.map(({ y }) => y))
  const fromRow = level.feetRowAt(fromY)
  const topRow = level.feetRowAt(fromY - body.jumpHeight)
  const mostCrossings = (row: number): number => {
    const seconds = secondsUntil(body, fromY, -jumpSpeed(body), (row + 1) * tileHeight) + body.coyoteMs / 1000
    return 1 + (body.runSpeed * seconds + body.width) / tileWidth
  }

  const rising: Crossings[] = []
  let crossings: Crossings = new Map(states.map(({ x }) => [level.columnAt(x), 0]))
  for (let row = fromRow; row >= topRow && crossings.size > 0 && !search.exhausted; row--) {
    rising.push((crossings = spread(search, crossings, row, mostCrossings(row))))
  }

  const prospects: Prospect[] = []
  const lastRow = bounds.y + bounds.height + Math.ceil(body.height / tileHeight)
  crossings = new Map()
  for (let row = fromRow - rising.length + 1; row <= lastRow && !search.exhausted; row++) {
    for (const column of crossings.keys())
      if (row !== fromRow + 1 && level.has(ONE_WAY, column, row)) crossings.delete(column)
    for (const [column, count] of rising.pop() ?? [])
      crossings.set(column, Math.min(count, crossings.get(column) ?? count))
    crossings = spread(search, crossings, row, mostCrossings(row))
    if (crossings.size === 0 && row > fromRow) break
    prospects.push(...prospectsIn(search, [...crossings.keys()], row, wants))
  }
  const coyoteTicks = Math.ceil(body.coyoteMs / 1000 / TICK_SECONDS)
  return prospects.filter((prospect) => states.some((state) => isInRange(body, { ...state, coyoteTicks }, prospect)))
}

function spread(search: Search, entries: Crossings, row: number, most: number): Crossings {
  const { level } = search
  const starts = [...entries].filter(([column]) => isOpen(level, column, row))
  const crossings: Crossings = new Map(starts)
  for (const [start, count] of starts) {
    for (const side of [1, -1]) {
      for (let column = start + side, next = count + 1; next <= most; column += side, next++) {
        const isBeside = column < level.bounds.x - 2 || column > level.bounds.x + level.bounds.width + 1
        if (isBeside || next >= (crossings.get(column) ?? Infinity) || !isOpen(level, column, row)) break
        crossings.set(column, next)
      }
    }
  }
  search.spend(crossings.size + 1)
  return crossings
}

/** Whether the body has the headroom for its feet to be in that cell. */
function isOpen(level: Level, column: number, feetRow: number): boolean {
  const rows = Math.max(Math.ceil(level.body.height / level.tileHeight), 1)
  for (let row = feetRow; row > feetRow - rows; row--) if (level.has(BLOCKED | HAZARD, column, row)) return false
  return true
}

function prospectsIn(search: Search, columns: number[], feetRow: number, wants: Wants): Prospect[] {
  const { level, stands } = search
  const { body, tileWidth, tileHeight } = level
  const prospects: Prospect[] = []
  const offer = (footholds: Map<number, Foothold>, column: number, row: number, overhang: number, y: number): void => {
    const key = level.cellKey(column, row)
    const isWanted = (): boolean => wants.foothold(footholds.get(key))
    if (isWanted())
      prospects.push({ left: column * tileWidth - overhang, right: (column + 1) * tileWidth + overhang, y, isWanted })
  }
  const headRow = feetRow - Math.ceil(body.height / tileHeight)
  for (const column of columns) {
    for (let row = headRow; row <= feetRow + 1; row++) {
      if (level.has(LADDER, column, row)) offer(stands.rungs, column, row, 0, (row + 1) * tileHeight + body.height)
      if (row < feetRow || !level.isFloor(column, row)) continue
      const { left, right } = level.shapeAt(column, row)
      const lowest = Math.min(left, right)
      if (row > feetRow || lowest < 1)
        offer(stands.floors, column, row, body.width / 2, (row + 1 - lowest) * tileHeight)
    }
  }
  for (const goal of search.goals) {
    const { x, y, width, height } = goal.area
    const [left, right, lowest] = [x - body.width / 2, x + width + body.width / 2, y + height + body.height]
    if (feetRow < level.feetRowAt(y) || feetRow > level.feetRowAt(lowest) || !wants.goal(goal)) continue
    const isNear = columns.some((column) => column >= level.columnAt(left) && column <= level.columnAt(right))
    if (isNear) prospects.push({ left, right, y: lowest, isWanted: () => wants.goal(goal) })
  }
  return prospects
}

function jumpSpeed({ gravity, jumpHeight }: BodySettings): number {
  return Math.sqrt(2 * gravity * jumpHeight)
}

/** How long until feet at `fromY` come down past `toY`, and a little more. Minus infinity if they never rise to it. */
function secondsUntil({ gravity, maxFallSpeed }: BodySettings, fromY: number, vy: number, toY: number): number {
  const drop = toY - fromY + (vy * vy) / (2 * gravity)
  if (drop < -1e-3) return -Infinity
  const isCapped = drop > maxFallSpeed ** 2 / (2 * gravity)
  const fall = isCapped
    ? drop / maxFallSpeed + maxFallSpeed / (2 * gravity)
    : Math.sqrt((2 * Math.max(drop, 0)) / gravity)
  return fall - vy / gravity + 2 * TICK_SECONDS
}
