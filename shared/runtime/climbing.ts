import { isSupported, moveBody, type Stop } from './bodyMove.js'
import { type BodyInput, type BodyState, TICK_SECONDS, tilt } from './bodyState.js'
import { LADDER, ONE_WAY } from './cellKinds.js'
import type { Cells } from './cells.js'
import type { BodySettings } from './mapData.js'
import { SKIN_PX } from './outline.js'

/** A ladder is held by the body's middle. One that is still rising takes none, or it could never jump off. */
export function grabsLadder(state: BodyState, cells: Cells, settings: BodySettings, moveY: number): boolean {
  if (moveY === 0 || state.vy < 0) return false
  if (moveY < 0) return highestRung(state, cells, settings, -SKIN_PX) !== undefined
  return isRung(cells, cells.columnAt(state.x), cells.rowAt(state.y + SKIN_PX))
}

export function holdsLadder(state: BodyState, cells: Cells, settings: BodySettings): boolean {
  return highestRung(state, cells, settings, SKIN_PX) !== undefined
}

/** One tick on a ladder. The body lets go where it steps onto a floor, at either end. */
export function climb(state: BodyState, cells: Cells, settings: BodySettings, input: BodyInput): Stop {
  const column = cells.columnAt(state.x)
  const moveY = tilt(input.moveY)
  state.vx = tilt(input.move) * settings.climbSpeed
  state.vy = moveY * settings.climbSpeed
  const wanted = state.vy * TICK_SECONDS
  const toTop = wanted < 0 ? ladderTop(state, cells, settings, state.y + wanted) - state.y : -Infinity
  const toFoot = wanted > 0 ? ladderFoot(state, cells, state.y + wanted) - state.y : Infinity
  const dy = Math.min(Math.max(wanted, Math.min(toTop, 0)), toFoot)
  const stop = moveBody(state, cells, settings, state.vx * TICK_SECONDS, dy, { drop: toFoot < Infinity })
  if (stop === 'unknown') return stop

  const isAtTop = wanted <= toTop + SKIN_PX
  const isAtFoot = stop === 'floor' && !isRung(cells, column, cells.rowAt(state.y + SKIN_PX))
  if (stop !== 'nothing' && !isAtFoot && !input.move) centre(state, cells, settings, column)
  if (isAtTop) state.vy = 0
  state.grounded = (isAtTop || isAtFoot) && isSupported(state, cells, settings, false)
  state.climbing = !state.grounded
  state.thrown = false
  state.jumping = false
  state.coyoteTicks = 0
  state.fallFromY = state.y
  state.fallTicks = 0
  return stop
}

/** Eases a body that has caught on the rim of a shaft into it. */
function centre(state: BodyState, cells: Cells, settings: BodySettings, column: number): void {
  const reach = settings.climbSpeed * TICK_SECONDS
  const offset = (column + 0.5) * cells.tileWidth - state.x
  moveBody(state, cells, settings, Math.min(Math.max(offset, -reach), reach), 0, {})
}

/** Where the ladder that the body holds ends, looking no higher than `limitY`. */
function ladderTop(state: BodyState, cells: Cells, settings: BodySettings, limitY: number): number {
  const column = cells.columnAt(state.x)
  let row = highestRung(state, cells, settings, SKIN_PX)
  if (row === undefined) return state.y
  while (row * cells.tileHeight >= limitY - SKIN_PX && isRung(cells, column, row - 1)) row--
  return row * cells.tileHeight
}

/** Where the ladder under the feet ends, looking no lower than `limitY`. Infinity if there is none. */
function ladderFoot({ x, y }: BodyState, cells: Cells, limitY: number): number {
  const firstRow = cells.rowAt(y + SKIN_PX)
  let row = firstRow
  while ((row === firstRow || row * cells.tileHeight <= limitY) && isRung(cells, cells.columnAt(x), row)) row++
  return row > firstRow ? row * cells.tileHeight : Infinity
}

/** The highest row of ladder between the head and `pastFeet` pixels below the feet. */
function highestRung(
  { x, y }: BodyState,
  cells: Cells,
  { height }: BodySettings,
  pastFeet: number,
): number | undefined {
  const lastRow = Math.min(cells.rowAt(y + pastFeet), cells.lastRow)
  for (let row = Math.max(cells.rowAt(y - height + SKIN_PX), cells.firstRow); row <= lastRow; row++) {
    if (isRung(cells, cells.columnAt(x), row)) return row
  }
  return undefined
}

/** A one-way tile that a ladder leads up to is that ladder's top. */
function isRung(cells: Cells, column: number, row: number): boolean {
  const { traits } = cells.shapeAt(column, row)
  return (traits & LADDER) !== 0 || (traits === ONE_WAY && (cells.shapeAt(column, row + 1).traits & LADDER) !== 0)
}
