import { clamp } from 'es-toolkit'
import type { Point } from '../../base/geometry'
import { TICK_SECONDS } from '../../runtime/bodyState'
import { BLOCKED, HAZARD, ONE_WAY, SLOPE } from '../../runtime/cellKinds'
import { CELLS } from '../../runtime/tileMap'
import { berthAt, nearestBerth } from './berths'
import { HAIR_PX, type Level } from './Level'
import type { Runner } from './Runner'
import type { Search } from './Search'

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
const PATIENCE_TICKS = 120

/** Walks from a stand to each of the eight berths around it. */
export function tryTopDownMoves(search: Search, from: Runner): void {
  const { level, stands } = search
  const { column, row } = nearestBerth(level, from.state)
  if (!from.state.grounded) {
    const idle = from.fork({})
    if (search.step(idle)) stands.arrive(idle)
  }
  const here = berthAt(level, { column, row })
  for (const [move, moveY] of DIRECTIONS) {
    const to = berthAt(level, { column: column + move, row: row + moveY })
    const traits = traitsAt(level, to)
    const drop = moveY > 0 && (traits & ONE_WAY) !== 0
    const plain = from.fork({ move, moveY, drop })
    if (walkPast(search, plain, to)) stands.arrive(plain)
    else if ((traits | traitsAt(level, here)) & SLOPE) slide(search, from.fork({ move, moveY, drop }))
    else if ((move === 0 || moveY === 0) && !(traits & (BLOCKED | HAZARD))) {
      // Keys alone miss a gap that only just fits, so this lines up with a stick first.
      const careful = from.fork({ drop })
      if (easeTo(search, careful, here) && easeTo(search, careful, to)) stands.arrive(careful)
    }
  }
}

/** A slope leaves part of its cell open, between the berths. Wherever pushing along it for a cell's time ends will do. */
function slide(search: Search, runner: Runner): void {
  const { tileWidth, body } = search.level
  const ticks = Math.min(tileWidth / (body.runSpeed * TICK_SECONDS), PATIENCE_TICKS)
  for (let done = 0; done < ticks; done++) if (!search.step(runner)) return
  search.stands.arrive(runner, runner.keys.moveY > 0 ? 1 : -1)
}

/** Holds the keys until the body is level with `to`. False if it is stopped first. */
function walkPast(search: Search, runner: Runner, to: Point): boolean {
  const { state, keys } = runner
  const isShort = (): boolean => (to.x - state.x) * keys.move + (to.y - state.y) * keys.moveY > HAIR_PX
  do {
    if (!search.step(runner)) return false
    const isStopped = (keys.move !== 0 && state.vx === 0) || (keys.moveY !== 0 && state.vy === 0)
    if (isStopped && isShort()) return false
  } while (isShort())
  return true
}

function traitsAt({ tiles, body: { width, height } }: Level, { x, y }: Point): number {
  return tiles[CELLS].traitsIn(x - width / 2, y - height, x + width / 2, y)
}

/** Steers onto a point, slowing in time to stop there. */
function easeTo(search: Search, runner: Runner, to: Point): boolean {
  const { runSpeed, acceleration } = search.level.body
  const { state } = runner
  const tiltFor = (distance: number): number => {
    const braking = acceleration > 0 ? Math.sqrt(acceleration * Math.abs(distance)) : Infinity
    const most = Math.min(braking / runSpeed, 1)
    return clamp(distance / (runSpeed * TICK_SECONDS), -most, most) || 0
  }
  let nearest = Infinity
  for (let waited = 0; waited < PATIENCE_TICKS; waited++) {
    const distance = Math.abs(to.x - state.x) + Math.abs(to.y - state.y)
    if (distance < 1e-9) return true
    if (distance < nearest) [nearest, waited] = [distance, 0]
    runner.hold({ move: tiltFor(to.x - state.x), moveY: tiltFor(to.y - state.y), drop: runner.keys.drop })
    if (!search.step(runner)) return false
  }
  return false
}
