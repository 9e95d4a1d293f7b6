// The jumps that a body can make from one place, each flown by the runtime's own tick.

import type { Point } from '../../base/geometry'
import { isAtWall } from '../../runtime/bodyMove'
import { copyOf, stateAt, TICKS_PER_SECOND, ticksIn, type BodyState } from '../../runtime/bodyState'
import { readKeys, tick } from '../../runtime/bodyStep'
import type { Cells } from '../../runtime/cells'
import { TileMap, type BodyInput, type BodySettings } from '../../runtime/index'
import { isStaggered } from '../../runtime/projection'
import { readRooms } from '../../runtime/rooms'
import { Scene } from '../../runtime/scene'
import { CELLS } from '../../runtime/tileMap'
import { sourcesOf, type Playable, type PlayableRoom } from '../playable'

/**
 * `running` is a held jump at full speed, and `braking` the stop after it. `standing` starts at rest, and `upright` is not
 * steered. `late` runs off a ledge first. `moves` adds every air jump, wall jump and dash.
 */
export type ArcKind = 'running' | 'braking' | 'standing' | 'upright' | 'late' | 'moves'

export interface ArcMark extends Point {
  kind: 'airJump' | 'dash' | 'wallSlide' | 'wallJump' | 'nudge' | 'coyote'
}

export interface JumpArc {
  kind: ArcKind
  /** The feet at every tick. */
  path: Point[]
  marks: ArcMark[]
  peak: Point
  end: Point
  outcome: 'landed' | 'hazard' | 'falling'
}

const MOST_TICKS = 10 * TICKS_PER_SECOND
const MOST_WALL_JUMPS = 4
/** Long enough to see the slide. */
const TICKS_ON_WALL = ticksIn(150)
const MOST_TILES_TO_LEDGE = 3

/** A body that is steered tick by tick, and what it did. */
class Flight {
  readonly path: Point[]
  readonly marks: ArcMark[] = []
  readonly #lowestY: number

  constructor(
    readonly cells: Cells,
    readonly settings: BodySettings,
    readonly state: BodyState,
  ) {
    this.path = [{ x: state.x, y: state.y }]
    this.#lowestY = state.y + Math.max(settings.jumpHeight, 4 * cells.tileHeight)
  }

  /** Until it is hurt or well below its start. */
  get goesOn(): boolean {
    return !this.state.onHazard && this.state.y < this.#lowestY && this.path.length < MOST_TICKS
  }

  get isInAir(): boolean {
    return this.goesOn && !this.state.grounded
  }

  step(input: BodyInput): void {
    const { state, settings } = this
    // A scene notes each tick's path until it is cleared.
    if (this.cells.path) this.cells.path.count = 0
    readKeys(state, input, settings)
    const { wallSliding } = state
    const unnudged = settings.cornerNudge > 0 && this.preview(input, { ...settings, cornerNudge: 0 })
    tick(state, this.cells, settings, input)
    this.path.push({ x: state.x, y: state.y })
    if (unnudged && unnudged.x !== state.x) this.mark('nudge')
    if (state.wallSliding && !wallSliding) this.mark('wallSlide')
  }

  /** What the next tick would leave. */
  preview(input: BodyInput, settings = this.settings): BodyState {
    const state = copyOf(this.state)
    tick(state, this.cells, settings, input)
    return state
  }

  /** Presses the key anew, even if it is held. */
  jump(move: number): void {
    readKeys(this.state, {}, this.settings)
    this.step({ move, jump: true })
  }

  fly(move: number): void {
    this.jump(move)
    while (this.isInAir) this.step({ move, jump: true })
  }

  mark(kind: ArcMark['kind']): void {
    this.marks.push({ kind, x: this.state.x, y: this.state.y })
  }

  arc(kind: ArcKind): JumpArc {
    const { path, marks, state } = this
    const peak = path.reduce((highest, point) => (point.y < highest.y ? point : highest))
    const outcome = state.onHazard ? 'hazard' : state.grounded ? 'landed' : 'falling'
    return { kind, path, marks, peak, end: { x: state.x, y: state.y }, outcome }
  }
}

/** What a jump in one room can meet: its cells and those of the rooms around it, without their objects. */
export function cellsAround(playable: Playable, own: PlayableRoom): Cells {
  const others = playable.filter((room) => room !== own && !isStaggered(room.map))
  const rooms = readRooms(...sourcesOf([own, ...others]))
  for (const room of rooms) room.actors = []
  return new Scene(rooms[0], rooms)
}

/** To the left (-1) or the right (1). The running jump comes first, and then those that show something more. */
export function jumpArcs(cells: Cells, settings: BodySettings, from: Point, move: -1 | 1): [JumpArc, ...JumpArc[]] {
  const { runSpeed, acceleration, airAcceleration, coyoteMs } = settings
  // Coyote time lets it take off wherever it is put.
  const flightAt = (vx: number): Flight =>
    new Flight(cells, settings, { ...stateAt(from.x, from.y), vx, facingX: move, coyoteTicks: 1 })
  function flown(kind: ArcKind, vx: number, steer: number): [JumpArc, Flight] {
    const flight = flightAt(vx)
    flight.fly(steer)
    return [flight.arc(kind), flight]
  }

  const [running, landed] = flown('running', move * runSpeed, move)
  const [upright] = settings.cornerNudge > 0 ? flown('upright', 0, 0) : []
  const others = [
    running.outcome === 'landed' && brake(landed),
    (airAcceleration || acceleration) > 0 && flown('standing', 0, move)[0],
    upright?.marks.some(({ kind }) => kind === 'nudge') && upright,
    coyoteMs > 0 && jumpLate(flightAt(move * runSpeed), move),
    makeEveryMove(flightAt(move * runSpeed), move),
  ]
  return [running, ...others.flatMap((arc) => arc || [])]
}

function brake({ cells, settings, state }: Flight): JumpArc | false {
  const flight = new Flight(cells, settings, copyOf(state))
  while (flight.goesOn && (flight.state.vx !== 0 || !flight.state.grounded)) flight.step({})
  return flight.state.x !== state.x && flight.arc('braking')
}

/** Runs off a ledge that is near, and jumps on the last tick that still lets it. */
function jumpLate(flight: Flight, move: number): JumpArc | false {
  const { state, cells } = flight
  const lastX = state.x + move * MOST_TILES_TO_LEDGE * cells.tileWidth
  flight.step({ move })
  if (!state.grounded) return false
  while (flight.goesOn && state.grounded && state.vx !== 0 && move * state.x < move * lastX) flight.step({ move })
  while (flight.isInAir && state.coyoteTicks > 1) flight.step({ move })
  if (!flight.isInAir || state.coyoteTicks === 0) return false
  flight.mark('coyote')
  flight.fly(move)
  return flight.arc('late')
}

/** Jumps off each wall that it meets. Otherwise, at the top of each jump, it jumps again and last of all dashes. */
function makeEveryMove(flight: Flight, firstMove: number): JumpArc | false {
  const { state, settings, cells } = flight
  const canDash = settings.dashSpeed > 0 && settings.dashMs > 0
  let [move, wallJumps, ticksOnWall] = [firstMove, 0, 0]
  flight.jump(move)
  while (flight.isInAir) {
    const isFalling = state.vy >= 0 && state.dashTicks === 0
    const isOnWall = settings.wallJumpSpeed > 0 && isAtWall(state, cells, settings, move)
    ticksOnWall = isOnWall && isFalling ? ticksOnWall + 1 : 0
    if (ticksOnWall > (settings.wallSlideSpeed > 0 ? TICKS_ON_WALL : 0) && wallJumps++ < MOST_WALL_JUMPS) {
      flight.mark('wallJump')
      flight.jump((move = -move))
    } else if (isFalling && !isOnWall && state.airJumpsUsed < settings.airJumps) {
      flight.mark('airJump')
      flight.jump(move)
    } else if (isFalling && !isOnWall && canDash && !state.dashUsed) {
      flight.mark('dash')
      flight.step({ move, jump: true, dash: true })
    } else {
      flight.step({ move, jump: true })
    }
  }
  return flight.marks.some(({ kind }) => kind !== 'nudge' && kind !== 'wallSlide') && flight.arc('moves')
}

const LEVEL_GROUND = new TileMap({
  tileWidth: 1e7,
  tileHeight: 16,
  originColumn: -1,
  width: 2,
  height: 1,
  cellAt: () => 'blocked',
})[CELLS]

/** What each jump clears with nothing in its way, or how far braking takes. */
export function levelJumps(settings: BodySettings): { kind: ArcKind; height: number; distance: number }[] {
  return jumpArcs(LEVEL_GROUND, settings, { x: 0, y: 0 }, 1).map(({ kind, path: [start], peak, end }) => ({
    kind,
    height: -peak.y,
    distance: end.x - (start?.x ?? 0),
  }))
}
