import type { BodyState } from '../../runtime/bodyState'
import { LADDER, OBSTACLE, ONE_WAY } from '../../runtime/cellKinds'
import type { Goal } from './goals'
import { EPSILON_PX } from './Level'
import { isOpen, jumpSpeed, secondsUntil, type SearchTarget } from './PruningBound'
import type { Search } from './Search'
import type { VisitedCell } from './SearchGraph'

/** Which cells and goals a fine search looks for. */
export interface Targets {
  /** Gets undefined for a cell that the body has not been to. */
  wantsCell(visited: VisitedCell | undefined): boolean
  wantsGoal(goal: Goal): boolean
  /** Targets are kept between probes, so that a failed flight is not tried again from the next ledge. */
  cache: Map<string, SearchTarget>
}

/** For each column, the fewest cells that the body must have crossed sideways to have its feet there. */
type Crossings = Map<number, number>

/**
 * The wanted targets within one flight of these states, whose feet are all in one row. It floods open cells up as far
 * as a jump rises and then down, so that what is sealed off or far away costs no ticks.
 */
export function targetsFrom(search: Search, states: BodyState[], wanted: Targets): Set<SearchTarget> {
  const { level } = search
  const { body, tileWidth, tileHeight, bounds } = level
  const fromY = Math.min(...states.map(({ y }) => y))
  const fromRow = level.feetRowAt(fromY)
  const spreadIn = (row: number, entries: Crossings): Crossings => {
    const seconds = secondsUntil(body, fromY, -jumpSpeed(body), (row + 1) * tileHeight) + body.coyoteMs / 1000
    return floodRow(search, entries, row, 1 + (body.runSpeed * seconds + body.width) / tileWidth)
  }

  const rising: Crossings[] = []
  let crossings: Crossings = new Map(states.map(({ x }) => [level.columnAt(x), 0]))
  const topRow = level.feetRowAt(fromY - body.jumpHeight)
  for (let row = fromRow; row >= topRow && crossings.size > 0 && !search.exhausted; row--) {
    rising.push((crossings = spreadIn(row, crossings)))
  }

  const targets = new Set<SearchTarget>()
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
    for (const target of [...cellsAt(search, columns, row, wanted), ...goalsAt(search, columns, row, wanted)])
      targets.add(target)
  }
  return targets
}

function floodRow(search: Search, entries: Crossings, row: number, most: number): Crossings {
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
function cellsAt({ level, graph }: Search, columns: number[], feetRow: number, wanted: Targets): SearchTarget[] {
  const { body, tileWidth, tileHeight } = level
  const targets: SearchTarget[] = []
  function offer(kind: 'floors' | 'ladders', column: number, row: number, top: number, bottom: number): void {
    const key = level.cellKey(column, row)
    const isWanted = (): boolean => wanted.wantsCell(graph[kind].get(key))
    if (!isWanted()) return
    const overhang = kind === 'floors' ? body.width / 2 - 3 * EPSILON_PX : 0
    const [left, right] = [column * tileWidth - overhang, (column + 1) * tileWidth + overhang]
    targets.push(cached(wanted, `${kind} ${key}`, { left, right, top, bottom, isWanted }))
  }

  for (const column of columns) {
    for (let row = feetRow - Math.ceil(body.height / tileHeight); row <= feetRow + 1; row++) {
      if (!level.has(LADDER | OBSTACLE, column, row)) continue
      const bottom = (row + 1) * tileHeight
      if (level.has(LADDER, column, row))
        offer('ladders', column, row, bottom - tileHeight, bottom + body.height - 3 * EPSILON_PX)
      if (row < feetRow || !level.isFloor(column, row)) continue
      const { left, right } = level.shapeAt(column, row)
      const [high, low] = [Math.max(left, right), Math.min(left, right)]
      if (row > feetRow || low < 1) offer('floors', column, row, bottom - high * tileHeight, bottom - low * tileHeight)
    }
  }
  return targets
}

function goalsAt({ level, goals }: Search, columns: number[], feetRow: number, wanted: Targets): SearchTarget[] {
  const { body } = level
  return goals.flatMap((goal, index) => {
    const { x, y: top, width, height } = goal.area
    const [left, right, bottom] = [x - body.width / 2, x + width + body.width / 2, top + height + body.height]
    const isWanted = (): boolean => wanted.wantsGoal(goal)
    if (feetRow < level.feetRowAt(top) || feetRow > level.feetRowAt(bottom) || !isWanted()) return []
    const isNear = columns.some((column) => column >= level.columnAt(left) && column <= level.columnAt(right))
    return isNear ? cached(wanted, `goal ${index}`, { left, right, top, bottom, isWanted }) : []
  })
}

function cached({ cache }: Targets, key: string, fresh: Omit<SearchTarget, 'tried'>): SearchTarget {
  const target = cache.get(key) ?? { ...fresh, tried: new Set() }
  cache.set(key, target)
  return target
}
