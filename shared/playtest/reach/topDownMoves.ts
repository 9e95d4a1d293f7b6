import { clamp, type Point } from '../../geometry'
import { TICK_SECONDS } from '../../runtime/bodyState'
import { berthAt, nearestBerth } from './berths'
import { HAIR_PX } from './Level'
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
  for (const [move, moveY] of DIRECTIONS) {
    const to = berthAt(level, { column: column + move, row: row + moveY })
    const plain = from.fork({ move, moveY })
    if (walkPast(search, plain, to)) stands.arrive(plain)
    else if ((move === 0 || moveY === 0) && fitsAt(search, to)) {
      // Keys alone miss a gap that only just fits, so this lines up with a stick first.
      const careful = from.fork()
      const isThere = [berthAt(level, { column, row }), to].every((berth) => easeTo(search, careful, berth))
      if (isThere) stands.arrive(careful)
    }
  }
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

function fitsAt({ level }: Search, { x, y }: Point): boolean {
  const { width, height } = level.body
  for (let row = level.feetRowAt(y - height + 2 * HAIR_PX); row <= level.feetRowAt(y); row++) {
    for (let column = level.columnAt(x - width / 2); column <= level.columnAt(x + width / 2 - HAIR_PX); column++) {
      if (!level.isFloor(column, row)) return false
    }
  }
  return true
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
    runner.hold({ move: tiltFor(to.x - state.x), moveY: tiltFor(to.y - state.y) })
    if (!search.step(runner)) return false
  }
  return false
}
