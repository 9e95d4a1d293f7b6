import { checkAtLeast, checkDelta } from './checks.js'
import { type Clip, covers, type Cue, type Step, stepAt, TOLERANCE_MS } from './clip.js'
import { type Channels, DISPATCHER, Dispatcher, type Listener, SHORTEN_PIECE, SPEND, subscribe } from './events.js'
import type { AnimationData, NotifyData, SpriteNames } from './spriteData.js'

export interface AnimatorEvents<Names extends SpriteNames = SpriteNames> {
  notify: NotifyData<Names['notify']>
  rangeStart: NotifyData<Names['range']>
  rangeEnd: NotifyData<Names['range']>
  frame: number
  end: AnimationData<Names['animation']>
}

/** Decides what plays next, at the moments when a graph is tested. It is told whether a pass has just ended. */
export type Director = (isAtEnd: boolean) => void

export interface PlayheadSnapshot {
  animation: string
  state: 'stopped' | 'starting' | 'running' | 'ended'
  /** Its place in the pass. */
  step: number
  intoStepMs: number
  /** Indexes into the animation's notifies. */
  openRanges: number[]
  speed: number
  paused: boolean
  motion: [number, number]
}

/** The keys of what the runtime's other parts use. */
export const UPDATE_DIRECTED = Symbol('update directed')
export const ON_ENTER = Symbol('on enter')
export const PLAYS = Symbol('plays')

const MAX_JUMPS_AT_ONE_INSTANT = 1000
const NO_FRAME = -1

/**
 * The half of an animator that keeps time and fires events.
 *
 * Any listener may move it. So whatever fires several events notes `_moves` first, and gives up when that has changed.
 *
 * Its members and those of events.ts are not `#private`, which would make the usual update take nearly twice as long.
 * The underscore keeps them clear of what a game adds to an animator.
 */
export abstract class Playhead<Names extends SpriteNames = SpriteNames> {
  /** Time stands still while this is set. */
  paused = false
  /** How far the last update's frames have moved their owner. In a listener, how far up to its moment. */
  motionX = 0
  motionY = 0;
  /** Called on entering a frame, before any listener. */
  [ON_ENTER]: (() => void) | undefined

  private readonly _dispatcher = new Dispatcher()
  private readonly _channels: Channels<AnimatorEvents> = {
    notify: undefined,
    rangeStart: undefined,
    rangeEnd: undefined,
    frame: undefined,
    end: undefined,
  }
  private _clip: Clip
  private _step: Step
  /** `starting` is between `play` and the update that enters the first frame. */
  private _state: PlayheadSnapshot['state'] = 'stopped'
  private _speed = 1
  /** Just under zero after a boundary that was reached by tolerance, so that the tolerance never adds up. */
  private _intoStepMs = 0
  /** By a cue's index. */
  private readonly _isOpen: boolean[] = []
  /** Counts calls of `play`, `stop` and `seek`. */
  private _moves = 0
  /** Counts calls of `play` and `stop`. */
  private _cuts = 0
  private _jumpsAtThisInstant = 0
  private _director: Director | undefined
  protected _hasMotion: boolean
  /** Of the frame that shows, since `move` was last called. */
  protected playedShare = 0

  protected constructor(clip: Clip, hasMotion: boolean) {
    this._hasMotion = hasMotion
    this._clip = clip
    this._step = clip.first
  }

  /** The one that shows. Before any `play`, that is the sprite's first, standing still. */
  get animation(): AnimationData<Names['animation']> {
    return this._clip.animation
  }

  get frame(): number {
    return this._step.frame
  }

  get ended(): boolean {
    return this._state === 'ended'
  }

  /** The time within the pass, as `seek` takes it. No speed scales it. */
  get timeMs(): number {
    return this.ended ? this.passMs : this._step.startMs + Math.max(this._intoStepMs, 0)
  }

  /** The length of one pass: there and back, for a ping-pong. */
  get passMs(): number {
    return this._clip.passMs
  }

  get speed(): number {
    return this._speed
  }

  set speed(speed: number) {
    this._speed = checkAtLeast('The speed', speed, 0)
  }

  protected get clip(): Clip {
    return this._clip
  }

  get [DISPATCHER](): Dispatcher {
    return this._dispatcher
  }

  /** Goes up whenever an animation is cut into. */
  get [PLAYS](): number {
    return this._cuts
  }

  isRangeOpen(name: Names['range']): boolean {
    const { ranges } = this._clip
    for (let index = 0; index < ranges.length; index++) {
      const range = ranges[index]
      if (range?.notify.name === name && this._isOpen[range.index]) return true
    }
    return false
  }

  /** Returns the function that removes the listener. */
  on<Type extends keyof AnimatorEvents>(type: Type, listener: Listener<AnimatorEvents<Names>[Type]>): () => void
  on<Type extends keyof AnimatorEvents>(type: Type, listener: Listener<AnimatorEvents[Type]>): () => void {
    return subscribe(this._channels, this._dispatcher, type, listener)
  }

  update(deltaMs: number): void {
    this._dispatcher.refuseInListener('update')
    checkDelta(deltaMs)
    // Most updates end within the frame that they began in.
    const availableMs = deltaMs * this._rate()
    const isPlain = this._state === 'running' && !this._hasMotion
    if (isPlain && availableMs < this._step.durationMs - this._intoStepMs - TOLERANCE_MS) {
      this._intoStepMs += availableMs
      return
    }
    this._dispatcher.lateMs = deltaMs
    this._spendDelta(false)
    this._dispatcher.rethrow()
  }

  [SHORTEN_PIECE](outer: Dispatcher): void {
    if (this._state === 'starting') outer.pieceMs = 0
    if (this._state !== 'running') return
    outer.pieceMs = Math.min(outer.pieceMs, (this._step.durationMs - this._intoStepMs) / this._rate())
  }

  [SPEND](): void {
    this._spendDelta(false)
  }

  /** Spends the dispatcher's `lateMs`. The caller rethrows. */
  [UPDATE_DIRECTED](director: Director, asksFirst: boolean): void {
    this._director = director
    this._spendDelta(asksFirst)
    this._director = undefined
  }

  /** Holds the frame that shows, and closes the open ranges. */
  stop(): void {
    if (this._cutIn() && !this.ended) this._state = 'stopped'
    this._dispatcher.rethrow()
  }

  /** Moves to a time in the pass, firing only `rangeEnd` and `rangeStart`. Past the end, `once` ends and the others wrap. */
  seek(timeMs: number): void {
    checkAtLeast('The time', timeMs, 0)
    this._countJump()
    const move = ++this._moves
    this._finishDelivery()
    if (move === this._moves) this._moveTo(timeMs)
    this._dispatcher.rethrow()
  }

  protected start(clip: Clip, restart: boolean): void {
    if (!restart && clip === this._clip && this._state !== 'stopped') return
    this._countJump()
    if (this._cutIn()) {
      this._clip = clip
      this._step = clip.first
      this._intoStepMs = this._dispatcher.insideListener ? Math.min(this._intoStepMs, 0) : 0
      this._state = 'starting'
    }
    this._dispatcher.rethrow()
  }

  /** Adds `playedShare` of the frame's motion to `motionX` and `motionY`. */
  protected abstract move(): void

  protected savePlayhead(): PlayheadSnapshot {
    this._dispatcher.refuseInListener('save')
    return {
      animation: this.animation.name,
      state: this._state,
      step: this._clip.steps.indexOf(this._step),
      intoStepMs: this._intoStepMs,
      openRanges: this._isOpen.flatMap((isOpen, index) => (isOpen ? index : [])),
      speed: this._speed,
      paused: this.paused,
      motion: [this.motionX, this.motionY],
    }
  }

  protected restorePlayhead(clip: Clip, snapshot: PlayheadSnapshot): void {
    this._dispatcher.refuseInListener('restore')
    const step = clip.steps[snapshot.step]
    if (!step)
      throw new RangeError(`"${snapshot.animation}" has no step ${snapshot.step}. The state is another sprite's.`)
    this.speed = snapshot.speed
    this.paused = snapshot.paused
    ;[this.motionX, this.motionY] = snapshot.motion
    this._clip = clip
    this._step = step
    this._state = snapshot.state
    this._intoStepMs = snapshot.intoStepMs
    this._isOpen.fill(false)
    for (const index of snapshot.openRanges) this._isOpen[index] = true
  }

  private _rate(): number {
    return this.paused ? 0 : this._clip.speed * this._speed
  }

  /** The delta comes in `lateMs`, since passing a fraction from call to call allocates. */
  private _spendDelta(asksFirst: boolean): void {
    const dispatcher = this._dispatcher
    const deltaMs = dispatcher.lateMs
    this._jumpsAtThisInstant = 0
    // What each addition rounds away is kept, or a long delta would drift from many short ones.
    let spentMs = 0
    let roundedAwayMs = 0
    this.motionX = this.motionY = 0
    if (asksFirst) this._ask(false)

    while (this._state === 'starting' || this._state === 'running') {
      if (this._state === 'starting') {
        this._enter(this._step)
        continue
      }
      const rate = this._rate()
      const neededMs = this._step.durationMs - this._intoStepMs
      const availableMs = dispatcher.lateMs * rate
      const staysInStep = rate === 0 || availableMs < neededMs - TOLERANCE_MS
      if (this._hasMotion) {
        const toMs = staysInStep ? Math.max(this._intoStepMs + availableMs, 0) : this._step.durationMs
        this.playedShare = (toMs - Math.max(this._intoStepMs, 0)) / this._step.durationMs
        this.move()
      }
      if (staysInStep) {
        this._intoStepMs += availableMs
        break
      }
      const costMs = Math.min(neededMs / rate, dispatcher.lateMs)
      const sumMs = spentMs + costMs
      roundedAwayMs += costMs - (sumMs - spentMs)
      spentMs = sumMs
      dispatcher.lateMs = Math.max(deltaMs - spentMs - roundedAwayMs, 0)
      this._intoStepMs = Math.min(availableMs - neededMs, 0)
      this._leave()
    }
    dispatcher.lateMs = 0
  }

  /** As a listener, so that what it plays takes over the time that is left. */
  private _ask(isAtEnd: boolean): void {
    if (this._director) this._dispatcher.callOwn(this._director, isAtEnd || this.ended)
  }

  private _enter(step: Step): void {
    const move = this._moves
    this._state = 'running'
    this._step = step
    this[ON_ENTER]?.()
    this._channels.frame?.emit(step.frame)
    for (let index = 0; index < step.cues.length && move === this._moves; index++) {
      const cue = step.cues[index]
      if (cue?.isRange) this._open(cue)
      else if (cue) this._channels.notify?.emit(cue.notify)
    }
    if (move === this._moves) this._ask(false)
  }

  private _leave(): void {
    const move = this._moves
    const { mode, first, animation } = this._clip
    const { next } = this._step
    if (this._jumpsAtThisInstant <= MAX_JUMPS_AT_ONE_INSTANT) this._jumpsAtThisInstant = 0

    this._closeRangesOutside(next?.frame ?? (mode === 'pingpong' ? first.frame : NO_FRAME))
    if (!next && move === this._moves) {
      if (mode === 'once') this._state = 'ended'
      this._channels.end?.emit(animation)
      if (move === this._moves) this._ask(true)
    }
    if (move === this._moves && !this.ended) this._enter(next ?? first)
  }

  private _moveTo(timeMs: number): void {
    const move = this._moves
    const { mode, passMs } = this._clip
    const passes = Math.floor((timeMs + TOLERANCE_MS) / passMs)
    const ends = mode === 'once' && passes > 0
    const inPassMs = ends ? passMs : timeMs - passes * passMs
    const step = stepAt(this._clip, inPassMs)
    this._closeRangesOutside(ends ? NO_FRAME : step.frame)
    if (move !== this._moves) return

    // The first frame's notifies are still owed to a playhead that has not left it.
    const stillStarting = this._state === 'starting' && step === this._step && !ends
    this._step = step
    this._intoStepMs = inPassMs - step.startMs
    if (stillStarting || this._state === 'stopped') return
    this._state = ends ? 'ended' : 'running'
    for (const cue of step.cues) if (cue.isRange && !ends && move === this._moves) this._open(cue)
  }

  /** Closes every range. False if a listener called `play` or `stop` meanwhile: the later call wins. */
  private _cutIn(): boolean {
    const cut = ++this._cuts
    this._moves++
    this._finishDelivery()
    while (cut === this._cuts && this._isOpen.includes(true)) this._closeRangesOutside(NO_FRAME)
    return cut === this._cuts
  }

  private _open({ index, notify }: Cue): void {
    if (this._isOpen[index]) return
    this._isOpen[index] = true
    this._channels.rangeStart?.emit(notify)
  }

  private _closeRangesOutside(frame: number): void {
    const move = this._moves
    const { ranges } = this._clip
    for (let index = 0; index < ranges.length && move === this._moves; index++) {
      const range = ranges[index]
      if (!range || !this._isOpen[range.index] || covers(range.notify, frame)) continue
      this._isOpen[range.index] = false
      this._channels.rangeEnd?.emit(range.notify)
    }
  }

  /** Before one listener moves the playhead the others hear the same event, on its own frame and in order. */
  private _finishDelivery(): void {
    const { notify, rangeStart, rangeEnd, frame, end } = this._channels
    notify?.finishDelivery()
    rangeStart?.finishDelivery()
    rangeEnd?.finishDelivery()
    frame?.finishDelivery()
    end?.finishDelivery()
  }

  private _countJump(): void {
    if (!this._dispatcher.insideListener) this._jumpsAtThisInstant = 0
    if (++this._jumpsAtThisInstant <= MAX_JUMPS_AT_ONE_INSTANT) return
    throw new Error(
      `Listeners called play() or seek() over ${MAX_JUMPS_AT_ONE_INSTANT} times with no time passing, last in "${this.animation.name}". A chain of animations must consume time.`,
    )
  }
}
