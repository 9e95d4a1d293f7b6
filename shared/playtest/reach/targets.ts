import type { BodyState } from '../../runtime/bodyState'
import { LADDER, OBSTACLE, ONE_WAY } from '../../runtime/cellKinds'
import type { Goal } from './goals'
import { HAIR_PX } from './Level'
import { isOpen, jumpSpeed, secondsUntil, type Target } from './Prospect'
import type { Search } from './Search'
import type { Foothold } from './Stands'

export interface Wants {
  /** It is given nothing for a cell that the body has not been to. */
  foothold(foothold: Foothold | undefined): boolean
  goal(goal: Goal): boolean
  /** Targets outlive one look, so that a flight that has failed is not tried again from the next ledge. */
  targets: Map<string, Target>
}

/** For each column, the fewest cells that the body must have crossed sideways to have its feet there. */
type Crossings = Map<number, number>

/**
 * What is wanted within one flight of these states, whose feet are all in one row. It follows open cells up as far as a
 * jump rises and then down, so that what is sealed off or far away costs no ticks.
 */
export function targetsFrom(search: Search, states: BodyState[], wants: Wants): Set<Target> {
  const { level } = search
  const { body, tileWidth, tileHeight, bounds } = level
  const fromY = Math.min(...states.map(({ y }) => y))
  const fromRow = level.feetRowAt(fromY)
  const spreadIn = (row: number, entries: Crossings): Crossings => {
    const seconds = secondsUntil(body, fromY, -jumpSpeed(body), (row + 1) * tileHeight) + body.coyoteMs / 1000
    return spread(search, entries, row, 1 + (body.runSpeed * seconds + body.width) / tileWidth)
  }

  const rising: Crossings[] = []
  let crossings: Crossings = new Map(states.map(({ x }) => [level.columnAt(x), 0]))
  const topRow = level.feetRowAt(fromY - body.jumpHeight)
  for (let row = fromRow; row >= topRow && crossings.size > 0 && !search.exhausted; row--) {
    rising.push((crossings = spreadIn(row, crossings)))
  }

  const targets = new Set<Target>()
  const lastRow = level.feetRowAt(Math.min(search.lowestY, (bounds.y + bounds.height) * tileHeight + body.height))
  crossings = new Map()
  for (let row = fromRow - rising.length + 1; row <= lastRow && !search.exhausted; row++) {
    // A fall ends on a one-way tile, but the one that is stood on can be dropped through.
    const entries = new Map(
      [...crossings].filter(([column]) => row === fromRow + 1 || !level.has(ONE_WAY, column, row)),
    )
    for (const [column, count] of rising.pop() ?? []) entries.set(column, Math.min(count, entries.get(column) ?? count))
    crossings = spreadIn(row, entries)
    if (crossings.size === 0 && row > fromRow) break
    const columns = [...crossings.keys()]
    for (const target of [...cellsAt(search, columns, row, wants), ...goalsAt(search, columns, row, wants)])
      targets.add(target)
  }
  return targets
}

function spread(search: Search, entries: Crossings, row: number, most: number): Crossings {
  const { level } = search
  const y = (row + 1) * level.tileHeight
  const starts = [...entries].filter(([column]) => isOpen(level, column, y))
  const crossings: Crossings = new Map(starts)
  for (const [start, count] of starts) {
    for (const side of [1, -1]) {
      for (let column = start + side, next = count + 1; next <= most; column += side, next++) {
        const isBeside = column < level.bounds.x - 2 || column > level.bounds.x + level.bounds.width + 1
        if (isBeside || next >= (crossings.get(column) ?? Infinity) || !isOpen(level, column, y)) break
        crossings.set(column, next)
      }
    }
  }
  search.spend(crossings.size + 1)
  return crossings
}

/** The wanted floors and ladders that a body with its feet in one of these cells could be on. */
function cellsAt({ level, stands }: Search, columns: number[], feetRow: number, wants: Wants): Target[] {
  const { body, tileWidth, tileHeight } = level
  const targets: Target[] = []
  function offer(kind: 'floors' | 'rungs', column: number, row: number, top: number, bottom: number): void {
    const key = level.cellKey(column, row)
    const isWanted = (): boolean => wants.foothold(stands[kind].get(key))
    if (!isWanted()) return
    const overhang = kind === 'floors' ? body.width / 2 - 3 * HAIR_PX : 0
    const [left, right] = [column * tileWidth - overhang, (column + 1) * tileWidth + overhang]
    targets.push(kept(wants, `${kind} ${key}`, { left, right, top, bottom, isWanted }))
  }

  for (const column of columns) {
    for (let row = feetRow - Math.ceil(body.height / tileHeight); row <= feetRow + 1; row++) {
      if (!level.has(LADDER | OBSTACLE, column, row)) continue
      const bottom = (row + 1) * tileHeight
      if (level.has(LADDER, column, row))
        offer('rungs', column, row, bottom - tileHeight, bottom + body.height - 3 * HAIR_PX)
      if (row < feetRow || !level.isFloor(column, row)) continue
      const { left, right } = level.shapeAt(column, row)
      const [high, low] = [Math.max(left, right), Math.min(left, right)]
      if (row > feetRow || low < 1) offer('floors', column, row, bottom - high * tileHeight, bottom - low * tileHeight)
    }
  }
  return targets
}

function goalsAt({ level, goals }: Search, columns: number[], feetRow: number, wants: Wants): Target[] {
  const { body } = level
  return goals.flatMap((goal, index) => {
    const { x, y: top, width, height } = goal.area
    const [left, right, bottom] = [x - body.width / 2, x + width + body.width / 2, top + height + body.height]
    const isWanted = (): boolean => wants.goal(goal)
    if (feetRow < level.feetRowAt(top) || feetRow > level.feetRowAt(bottom) || !isWanted()) return []
    const isNear = columns.some((column) => column >= level.columnAt(left) && column <= level.columnAt(right))
    return isNear ? kept(wants, `goal ${index}`, { left, right, top, bottom, isWanted }) : []
  })
}

function kept({ targets }: Wants, key: string, fresh: Omit<Target, 'tried'>): Target {
  const target = targets.get(key) ?? { ...fresh, tried: new Set() }
  targets.set(key, target)
  return target
}
