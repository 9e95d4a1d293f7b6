import { clamp } from 'es-toolkit'
import type { Point } from '../../base/geometry'
import { TICK_SECONDS } from '../../runtime/bodyState'
import { BLOCKED, HAZARD, ONE_WAY, PARTIAL } from '../../runtime/cellKinds'
import { CELLS } from '../../runtime/tileMap'
import { cellCentre, EPSILON_PX, nearestCentredCell, type Level } from './Level'
import type { Search } from './Search'
import type { SearchState } from './SearchGraph'

const DIRECTIONS = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
  [1, 1],
  [-1, 1],
  [1, -1],
  [-1, -1],
] as const

/** A careful walk gives up after so many ticks without getting nearer. */
const MAX_STALLED_TICKS = 120

/** Walks from a node to each of the eight cell centres around it. */
export function tryTopDownMoves(search: Search, from: SearchState): void {
  const { level, graph } = search
  const { column, row } = nearestCentredCell(level, from.state)
  if (!from.state.grounded) {
    const idle = from.fork({})
    if (search.step(idle)) graph.arrive(idle)
  }
  const here = cellCentre(level, { column, row })
  for (const [move, moveY] of DIRECTIONS) {
    const to = cellCentre(level, { column: column + move, row: row + moveY })
    const traits = traitsAt(level, to)
    const drop = moveY > 0 && (traits & ONE_WAY) !== 0
    const plain = from.fork({ move, moveY, drop })
    if (walkPast(search, plain, to)) graph.arrive(plain)
    else if ((traits | traitsAt(level, here)) & PARTIAL) slide(search, from.fork({ move, moveY, drop }))
    else if ((move === 0 || moveY === 0) && !(traits & (BLOCKED | HAZARD))) {
      // Digital input misses a gap that only just fits, so this first lines up with analogue input.
      const careful = from.fork({ drop })
      if (easeTo(search, careful, here) && easeTo(search, careful, to)) graph.arrive(careful)
    }
  }
}

/**
 * A slope leaves part of its cell open, off the cell centres. This pushes along it for as long as crossing a cell
 * takes.
 */
function slide(search: Search, current: SearchState): void {
  const { tileWidth, body } = search.level
  const ticks = Math.min(tileWidth / (body.runSpeed * TICK_SECONDS), MAX_STALLED_TICKS)
  for (let done = 0; done < ticks; done++) if (!search.step(current)) return
  search.graph.arrive(current, current.keys.moveY > 0 ? 1 : -1)
}

/** Holds the keys until the body is level with `to`. False if it is stopped first. */
function walkPast(search: Search, current: SearchState, to: Point): boolean {
  const { state, keys } = current
  const isShort = (): boolean => (to.x - state.x) * keys.move + (to.y - state.y) * keys.moveY > EPSILON_PX
  do {
    if (!search.step(current)) return false
    const isStopped = (keys.move !== 0 && state.vx === 0) || (keys.moveY !== 0 && state.vy === 0)
    if (isStopped && isShort()) return false
  } while (isShort())
  return true
}

function traitsAt({ tiles, body: { width, height } }: Level, { x, y }: Point): number {
  return tiles[CELLS].traitsIn(x - width / 2, y - height, x + width / 2, y)
}

/** Steers onto a point, slowing in time to stop there. */
function easeTo(search: Search, current: SearchState, to: Point): boolean {
  const { runSpeed, acceleration } = search.level.body
  const { state } = current
  const tiltFor = (distance: number): number => {
    const braking = acceleration > 0 ? Math.sqrt(acceleration * Math.abs(distance)) : Infinity
    const most = Math.min(braking / runSpeed, 1)
    return clamp(distance / (runSpeed * TICK_SECONDS), -most, most) || 0
  }
  let nearest = Infinity
  for (let waited = 0; waited < MAX_STALLED_TICKS; waited++) {
    const distance = Math.abs(to.x - state.x) + Math.abs(to.y - state.y)
    if (distance < 1e-9) return true
    if (distance < nearest) [nearest, waited] = [distance, 0]
    current.hold({ move: tiltFor(to.x - state.x), moveY: tiltFor(to.y - state.y), drop: current.keys.drop })
    if (!search.step(current)) return false
  }
  return false
}
