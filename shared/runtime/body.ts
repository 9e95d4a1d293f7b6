import { withDefaults } from './bodySettings.js'
import {
  type BodyInput,
  type BodyState,
  copyOf,
  endMoves,
  type Landing,
  place,
  placeAtRest,
  stateAt,
  TICKS_PER_SECOND,
} from './bodyState.js'
import { type Motion, readKeys, tick } from './bodyStep.js'
import { checkDelta, checkFinite } from './checks.js'
import { TOLERANCE_MS } from './clip.js'
import {
  type Channels,
  DISPATCHER,
  Dispatcher,
  type Listener,
  SHORTEN_PIECE,
  SPEND,
  spendPiece,
  subscribe,
} from './events.js'
import type { Player } from './graph.js'
import type { BodySettings } from './mapData.js'
import { CELLS, type TileMap } from './tileMap.js'

export interface BodyOptions extends Partial<BodySettings> {
  /** The middle of the feet. */
  x?: number
  y?: number
}

export interface BodyEvents {
  land: Landing
  /** It has come onto a hazard. The value is where its feet were at the end of that tick. */
  hazard: { x: number; y: number }
  /** It has left the map by the bottom or, top-down, by any side. */
  fallOff: { x: number; y: number }
  /** After the tick's other events. A graph's parameters that are set here change at the same moments at any frame rate. */
  tick: Body
}

export interface BodySnapshot {
  state: BodyState
  /** What its player has moved since the last tick. */
  motion: [number, number]
  carriedUnits: number
}

/** What a body keeps time for: a tick in a map, or one among the objects of a playthrough. */
export interface Physics {
  readonly state: BodyState
  readonly settings: BodySettings
  tick(input: BodyInput, motion: Motion): Landing | undefined
}

/** Time is counted in thousandths of a tick, of which a whole number of milliseconds is a whole number. */
const UNITS_PER_TICK = 1000
const UNITS_PER_MS = TICKS_PER_SECOND
/** A tick's motion is rounded, or the noise of how its time was cut could decide whether the body clears a corner. */
export const MOTION_STEPS_PER_PIXEL = 1e9
const NO_INPUT: BodyInput = {}

/** A box that runs, jumps and falls in fixed, swept ticks, so that it moves the same at any frame rate. */
export class Body {
  readonly #physics: Physics
  readonly #dispatcher = new Dispatcher()
  readonly #channels: Channels<BodyEvents> = {
    land: undefined,
    hazard: undefined,
    fallOff: undefined,
    tick: undefined,
  }
  readonly #state: BodyState
  readonly #motion = { x: 0, y: 0 }
  #carriedUnits = 0

  constructor(map: TileMap | Physics, options: BodyOptions = {}) {
    this.#physics = 'tick' in map ? map : aloneIn(map, options)
    this.#state = this.#physics.state
  }

  /** In a playthrough, they change with the room and with pickups. */
  get settings(): Readonly<BodySettings> {
    return this.#physics.settings
  }

  /** The middle of the feet. Setting it moves the body by hand, keeping its velocity. */
  get x(): number {
    return this.#state.x
  }

  set x(x: number) {
    place(this.#state, checkFinite('x', x), this.y)
  }

  get y(): number {
    return this.#state.y
  }

  set y(y: number) {
    place(this.#state, this.x, checkFinite('y', y))
  }

  /** Setting it throws the body, which keeps that speed until it is steered or lands. */
  get vx(): number {
    return this.#state.vx
  }

  set vx(vx: number) {
    this.#state.vx = checkFinite('vx', vx)
    this.#state.thrown = true
    this.#state.climbing = false
    this.#state.dashTicks = 0
  }

  /** It may be set above `maxFallSpeed`, which limits only what gravity adds. */
  get vy(): number {
    return this.#state.vy
  }

  set vy(vy: number) {
    this.#state.vy = checkFinite('vy', vy)
    endMoves(this.#state)
    this.#state.thrown ||= this.settings.topDown
  }

  get grounded(): boolean {
    return this.#state.grounded
  }

  get climbing(): boolean {
    return this.#state.climbing
  }

  get dashing(): boolean {
    return this.#state.dashTicks > 0
  }

  get wallSliding(): boolean {
    return this.#state.wallSliding
  }

  /** The last tick's path overlapped a hazard. An update may hold many ticks: the `hazard` event misses none. */
  get onHazard(): boolean {
    return this.#state.onHazard
  }

  get offMap(): boolean {
    return this.#state.offMap
  }

  /** It is held at a chunk that is not loaded. */
  get waiting(): boolean {
    return this.#state.waiting
  }

  /** Between the last two ticks, for smooth drawing. */
  get drawX(): number {
    return this.#between(this.#state.previousX, this.x)
  }

  get drawY(): number {
    return this.#between(this.#state.previousY, this.y)
  }

  /** How much of the next tick has passed, from 0 up to 1. */
  get tickShare(): number {
    return Math.max(this.#carriedUnits, 0) / UNITS_PER_TICK
  }

  get [DISPATCHER](): Dispatcher {
    return this.#dispatcher
  }

  /** Returns the function that removes the listener. */
  on<Type extends keyof BodyEvents>(type: Type, listener: Listener<BodyEvents[Type]>): () => void {
    return subscribe(this.#channels, this.#dispatcher, type, listener)
  }

  /** Puts the body there at rest, with no path from where it was. */
  moveTo(x: number, y: number): void {
    placeAtRest(this.#state, checkFinite('x', x), checkFinite('y', y))
  }

  /** With a `player`, it updates that too, tick by tick, and is moved by its frames' motion. */
  update(deltaMs: number, input: BodyInput = NO_INPUT, player?: Player): void {
    this.#dispatcher.refuseInListener('update')
    checkDelta(deltaMs)
    this.#dispatcher.lateMs = deltaMs
    this[SPEND](input, player)
    this.#dispatcher.rethrow()
  }

  [SHORTEN_PIECE](outer: Dispatcher): void {
    outer.pieceMs = Math.min(outer.pieceMs, (UNITS_PER_TICK - this.#carriedUnits) / UNITS_PER_MS)
  }

  [SPEND](input: BodyInput, player: Player | undefined): void {
    const dispatcher = this.#dispatcher
    const deltaMs = dispatcher.lateMs
    checkFinite('move', input.move ?? 0)
    checkFinite('moveY', input.moveY ?? 0)
    readKeys(this.#state, input, this.settings)

    const units = this.#carriedUnits + deltaMs * UNITS_PER_MS
    const ticks = Math.floor((units + TOLERANCE_MS * UNITS_PER_MS) / UNITS_PER_TICK)
    this.#carriedUnits = units - ticks * UNITS_PER_TICK
    let leftMs = deltaMs
    for (let done = 1; done <= ticks; done++) {
      dispatcher.lateMs = Math.max(units - done * UNITS_PER_TICK, 0) / UNITS_PER_MS
      dispatcher.pieceMs = Math.max(leftMs - dispatcher.lateMs, 0)
      if (player) this.#play(player)
      leftMs = dispatcher.lateMs
      this.#tick(input)
    }
    dispatcher.lateMs = 0
    dispatcher.pieceMs = leftMs
    if (player) this.#play(player)
  }

  /** A plain JSON value, for `restore` on this body or another with the same map and settings. */
  save(): BodySnapshot {
    this.#dispatcher.refuseInListener('save')
    return {
      state: copyOf(this.#state),
      motion: [this.#motion.x, this.#motion.y],
      carriedUnits: this.#carriedUnits,
    }
  }

  restore({ state, motion, carriedUnits }: BodySnapshot): void {
    this.#dispatcher.refuseInListener('restore')
    Object.assign(this.#state, state)
    ;[this.#motion.x, this.#motion.y] = motion
    this.#carriedUnits = carriedUnits
  }

  #play(player: Player): void {
    spendPiece(player, this.#dispatcher)
    this.#motion.x += player.motionX
    this.#motion.y += player.motionY
  }

  #tick(input: BodyInput): void {
    const state = this.#state
    const { onHazard, offMap } = state
    state.previousX = state.x
    state.previousY = state.y
    this.#motion.x = Math.round(this.#motion.x * MOTION_STEPS_PER_PIXEL) / MOTION_STEPS_PER_PIXEL
    this.#motion.y = Math.round(this.#motion.y * MOTION_STEPS_PER_PIXEL) / MOTION_STEPS_PER_PIXEL
    const landing = this.#physics.tick(input, this.#motion)
    this.#motion.x = this.#motion.y = 0
    if (landing) this.#channels.land?.emit(landing)
    if (state.onHazard && !onHazard) this.#channels.hazard?.emit({ x: state.x, y: state.y })
    if (state.offMap && !offMap) this.#channels.fallOff?.emit({ x: state.x, y: state.y })
    this.#channels.tick?.emit(this)
  }

  #between(previous: number, current: number): number {
    return previous + ((current - previous) * Math.max(this.#carriedUnits, 0)) / UNITS_PER_TICK
  }
}

function aloneIn(map: TileMap, options: BodyOptions): Physics {
  const [state, settings] = [stateAt(0, 0), withDefaults(options, map[CELLS])]
  placeAtRest(state, checkFinite('x', options.x ?? 0), checkFinite('y', options.y ?? 0))
  return { state, settings, tick: (input, motion) => tick(state, map[CELLS], settings, input, motion) }
}
