import { type BodyInput, type BodyState, copyOf, type Landing, stateAt, TICKS_PER_SECOND } from './bodyState.js'
import { readJumpKey, tick } from './bodyStep.js'
import { checkAtLeast, checkDelta, checkFinite } from './checks.js'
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

export const DEFAULT_BODY_SETTINGS: Readonly<BodySettings> = {
  width: 12,
  height: 24,
  gravity: 1200,
  maxFallSpeed: 600,
  runSpeed: 120,
  jumpHeight: 56,
  acceleration: 0,
  coyoteMs: 0,
  jumpBufferMs: 0,
  climbSpeed: 60,
  topDown: false,
}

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
  previous: [number, number]
  /** What its player has moved since the last tick. */
  motion: [number, number]
  carriedUnits: number
}

/** Time is counted in thousandths of a tick, of which a whole number of milliseconds is a whole number. */
const UNITS_PER_TICK = 1000
const UNITS_PER_MS = TICKS_PER_SECOND
/** A tick's motion is rounded, or the noise of how its time was cut could decide whether the body clears a corner. */
export const MOTION_STEPS_PER_PIXEL = 1e9
const NO_INPUT: BodyInput = {}

/** A box that runs, jumps and falls in fixed, swept ticks, so that it moves the same at any frame rate. */
export class Body {
  readonly settings: Readonly<BodySettings>

  readonly #map: TileMap
  readonly #dispatcher = new Dispatcher()
  readonly #channels: Channels<BodyEvents> = {
    land: undefined,
    hazard: undefined,
    fallOff: undefined,
    tick: undefined,
  }
  readonly #state: BodyState = stateAt(0, 0)
  readonly #motion = { x: 0, y: 0 }
  #previousX = 0
  #previousY = 0
  #carriedUnits = 0

  constructor(map: TileMap, options: BodyOptions = {}) {
    this.#map = map
    this.settings = withDefaults(map[CELLS].isTopDown ? { ...options, topDown: true } : options)
    this.moveTo(options.x ?? 0, options.y ?? 0)
  }

  /** The middle of the feet. Setting it moves the body by hand, keeping its velocity. */
  get x(): number {
    return this.#state.x
  }

  set x(x: number) {
    this.#place(x, this.y)
  }

  get y(): number {
    return this.#state.y
  }

  set y(y: number) {
    this.#place(this.x, y)
  }

  /** Setting it throws the body, which keeps that speed until it is steered or lands. */
  get vx(): number {
    return this.#state.vx
  }

  set vx(vx: number) {
    this.#state.vx = checkFinite('vx', vx)
    this.#state.thrown = true
    this.#state.climbing = false
  }

  /** It may be set above `maxFallSpeed`, which limits only what gravity adds. */
  get vy(): number {
    return this.#state.vy
  }

  set vy(vy: number) {
    this.#state.vy = checkFinite('vy', vy)
    this.#state.jumping = false
    this.#state.climbing = false
    this.#state.thrown ||= this.settings.topDown
  }

  get grounded(): boolean {
    return this.#state.grounded
  }

  get climbing(): boolean {
    return this.#state.climbing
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
    return this.#between(this.#previousX, this.x)
  }

  get drawY(): number {
    return this.#between(this.#previousY, this.y)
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
    this.#place(x, y)
    Object.assign(this.#state, { vx: 0, vy: 0, thrown: false, jumping: false, climbing: false })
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
    readJumpKey(this.#state, input.jump ?? false, this.settings)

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
      previous: [this.#previousX, this.#previousY],
      motion: [this.#motion.x, this.#motion.y],
      carriedUnits: this.#carriedUnits,
    }
  }

  restore({ state, previous, motion, carriedUnits }: BodySnapshot): void {
    this.#dispatcher.refuseInListener('restore')
    Object.assign(this.#state, state)
    ;[this.#previousX, this.#previousY] = previous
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
    this.#previousX = state.x
    this.#previousY = state.y
    this.#motion.x = Math.round(this.#motion.x * MOTION_STEPS_PER_PIXEL) / MOTION_STEPS_PER_PIXEL
    this.#motion.y = Math.round(this.#motion.y * MOTION_STEPS_PER_PIXEL) / MOTION_STEPS_PER_PIXEL
    const landing = tick(state, this.#map, this.settings, input, this.#motion)
    this.#motion.x = this.#motion.y = 0
    if (landing) this.#channels.land?.emit(landing)
    if (state.onHazard && !onHazard) this.#channels.hazard?.emit({ x: state.x, y: state.y })
    if (state.offMap && !offMap) this.#channels.fallOff?.emit({ x: state.x, y: state.y })
    this.#channels.tick?.emit(this)
  }

  #place(x: number, y: number): void {
    checkFinite('x', x)
    checkFinite('y', y)
    Object.assign(this.#state, {
      x,
      y,
      grounded: false,
      onHazard: false,
      offMap: false,
      coyoteTicks: 0,
      fallFromY: y,
      fallTicks: 0,
    })
    this.#previousX = x
    this.#previousY = y
  }

  #between(previous: number, current: number): number {
    return previous + ((current - previous) * Math.max(this.#carriedUnits, 0)) / UNITS_PER_TICK
  }
}

function withDefaults(options: BodyOptions): BodySettings {
  const setting = (key: Exclude<keyof BodySettings, 'topDown'>): number =>
    checkAtLeast(key, options[key] ?? DEFAULT_BODY_SETTINGS[key], 0)
  return {
    width: setting('width'),
    height: setting('height'),
    gravity: setting('gravity'),
    maxFallSpeed: options.maxFallSpeed === Infinity ? Infinity : setting('maxFallSpeed'),
    runSpeed: setting('runSpeed'),
    jumpHeight: setting('jumpHeight'),
    acceleration: options.acceleration === Infinity ? 0 : setting('acceleration'),
    coyoteMs: setting('coyoteMs'),
    jumpBufferMs: setting('jumpBufferMs'),
    climbSpeed: setting('climbSpeed'),
    topDown: options.topDown ?? DEFAULT_BODY_SETTINGS.topDown,
  }
}
