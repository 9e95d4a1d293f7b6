import { checkAtLeast, checkDelta } from './checks.js'
import { type Clip, covers, type Cue, type Step, stepAt, TOLERANCE_MS } from './clip.js'
import { type Channels, Dispatcher, type Listener, subscribe } from './events.js'
import type { AnimationData, NotifyData, SpriteNames } from './spriteData.js'

export interface AnimatorEvents<Names extends SpriteNames = SpriteNames> {
  notify: NotifyData<Names['notify']>
  rangeStart: NotifyData<Names['range']>
  rangeEnd: NotifyData<Names['range']>
  frame: number
  end: AnimationData<Names['animation']>
}

const MAX_JUMPS_AT_ONE_INSTANT = 1000
const NO_FRAME = -1

/**
 * The half of an animator that keeps time and fires events.
 *
 * Any listener may move it. So whatever fires several events notes `#moves` first, and gives up when that has changed.
 */
export class Playhead<Names extends SpriteNames = SpriteNames> {
  /** Time stands still while this is set. */
  paused = false

  readonly #dispatcher = new Dispatcher()
  readonly #channels: Channels<AnimatorEvents> = {
    notify: undefined,
    rangeStart: undefined,
    rangeEnd: undefined,
    frame: undefined,
    end: undefined,
  }
  #clip: Clip
  #step: Step
  /** `starting` is between `play` and the update that enters the first frame. */
  #state: 'stopped' | 'starting' | 'running' | 'ended' = 'stopped'
  #speed = 1
  /** Just under zero after a boundary that was reached by tolerance, so that the tolerance never adds up. */
  #intoStepMs = 0
  /** By a cue's index. */
  readonly #isOpen: boolean[] = []
  /** Counts calls of `play`, `stop` and `seek`. */
  #moves = 0
  /** Counts calls of `play` and `stop`. */
  #cuts = 0
  #jumpsAtThisInstant = 0

  protected constructor(clip: Clip) {
    this.#clip = clip
    this.#step = clip.first
  }

  /** The one that shows. Before any `play`, that is the sprite's first, standing still. */
  get animation(): AnimationData<Names['animation']> {
    return this.#clip.animation
  }

  get frame(): number {
    return this.#step.frame
  }

  get ended(): boolean {
    return this.#state === 'ended'
  }

  /** The time within the pass, as `seek` takes it. No speed scales it. */
  get timeMs(): number {
    return this.ended ? this.passMs : this.#step.startMs + Math.max(this.#intoStepMs, 0)
  }

  /** The length of one pass: there and back, for a ping-pong. */
  get passMs(): number {
    return this.#clip.passMs
  }

  get speed(): number {
    return this.#speed
  }

  set speed(speed: number) {
    this.#speed = checkAtLeast('The speed', speed, 0)
  }

  protected get clip(): Clip {
    return this.#clip
  }

  /** Returns the function that removes the listener. */
  on<Type extends keyof AnimatorEvents>(type: Type, listener: Listener<AnimatorEvents<Names>[Type]>): () => void
  on<Type extends keyof AnimatorEvents>(type: Type, listener: Listener<AnimatorEvents[Type]>): () => void {
    return subscribe(this.#channels, this.#dispatcher, type, listener)
  }

  update(deltaMs: number): void {
    this.#dispatcher.refuseNestedUpdate()
    checkDelta(deltaMs)
    // Most updates end within the frame that they began in.
    const availableMs = deltaMs * this.#rate()
    if (this.#state === 'running' && availableMs < this.#step.durationMs - this.#intoStepMs - TOLERANCE_MS) {
      this.#intoStepMs += availableMs
      return
    }
    this.#dispatcher.lateMs = deltaMs
    this.#spendDelta()
  }

  /** Holds the frame that shows, and closes the open ranges. */
  stop(): void {
    if (this.#cutIn() && !this.ended) this.#state = 'stopped'
    this.#dispatcher.rethrow()
  }

  /** Moves to a time in the pass, firing only `rangeEnd` and `rangeStart`. Past the end, `once` ends and the others wrap. */
  seek(timeMs: number): void {
    checkAtLeast('The time', timeMs, 0)
    this.#countJump()
    const move = ++this.#moves
    this.#finishDelivery()
    if (move === this.#moves) this.#moveTo(timeMs)
    this.#dispatcher.rethrow()
  }

  protected start(clip: Clip, restart: boolean): void {
    if (!restart && clip === this.#clip && this.#state !== 'stopped') return
    this.#countJump()
    if (this.#cutIn()) {
      this.#clip = clip
      this.#step = clip.first
      this.#intoStepMs = this.#dispatcher.insideListener ? Math.min(this.#intoStepMs, 0) : 0
      this.#state = 'starting'
    }
    this.#dispatcher.rethrow()
  }

  #rate(): number {
    return this.paused ? 0 : this.#clip.speed * this.#speed
  }

  /** The delta comes in `lateMs`, since passing a fraction from call to call allocates. */
  #spendDelta(): void {
    const dispatcher = this.#dispatcher
    const deltaMs = dispatcher.lateMs
    this.#jumpsAtThisInstant = 0
    // What each addition rounds away is kept, or a long delta would drift from many short ones.
    let spentMs = 0
    let roundedAwayMs = 0

    while (this.#state === 'starting' || this.#state === 'running') {
      if (this.#state === 'starting') {
        this.#enter(this.#step)
        continue
      }
      const rate = this.#rate()
      const neededMs = this.#step.durationMs - this.#intoStepMs
      const availableMs = dispatcher.lateMs * rate
      if (rate === 0 || availableMs < neededMs - TOLERANCE_MS) {
        this.#intoStepMs += availableMs
        break
      }
      const costMs = Math.min(neededMs / rate, dispatcher.lateMs)
      const sumMs = spentMs + costMs
      roundedAwayMs += costMs - (sumMs - spentMs)
      spentMs = sumMs
      dispatcher.lateMs = Math.max(deltaMs - spentMs - roundedAwayMs, 0)
      this.#intoStepMs = Math.min(availableMs - neededMs, 0)
      this.#leave()
    }
    dispatcher.lateMs = 0
    dispatcher.rethrow()
  }

  #enter(step: Step): void {
    const move = this.#moves
    this.#state = 'running'
    this.#step = step
    this.#channels.frame?.emit(step.frame)
    for (let index = 0; index < step.cues.length && move === this.#moves; index++) {
      const cue = step.cues[index]
      if (cue?.isRange) this.#open(cue)
      else if (cue) this.#channels.notify?.emit(cue.notify)
    }
  }

  #leave(): void {
    const move = this.#moves
    const { mode, first, animation } = this.#clip
    const { next } = this.#step
    if (this.#jumpsAtThisInstant <= MAX_JUMPS_AT_ONE_INSTANT) this.#jumpsAtThisInstant = 0

    this.#closeRangesOutside(next?.frame ?? (mode === 'pingpong' ? first.frame : NO_FRAME))
    if (!next && move === this.#moves) {
      if (mode === 'once') this.#state = 'ended'
      this.#channels.end?.emit(animation)
    }
    if (move === this.#moves && !this.ended) this.#enter(next ?? first)
  }

  #moveTo(timeMs: number): void {
    const move = this.#moves
    const { mode, passMs } = this.#clip
    const passes = Math.floor((timeMs + TOLERANCE_MS) / passMs)
    const ends = mode === 'once' && passes > 0
    const inPassMs = ends ? passMs : timeMs - passes * passMs
    const step = stepAt(this.#clip, inPassMs)
    this.#closeRangesOutside(ends ? NO_FRAME : step.frame)
    if (move !== this.#moves) return

    // The first frame's notifies are still owed to a playhead that has not left it.
    const stillStarting = this.#state === 'starting' && step === this.#step && !ends
    this.#step = step
    this.#intoStepMs = inPassMs - step.startMs
    if (stillStarting || this.#state === 'stopped') return
    this.#state = ends ? 'ended' : 'running'
    for (const cue of step.cues) if (cue.isRange && !ends && move === this.#moves) this.#open(cue)
  }

  /** Closes every range. False if a listener called `play` or `stop` meanwhile: the later call wins. */
  #cutIn(): boolean {
    const cut = ++this.#cuts
    this.#moves++
    this.#finishDelivery()
    while (cut === this.#cuts && this.#isOpen.includes(true)) this.#closeRangesOutside(NO_FRAME)
    return cut === this.#cuts
  }

  #open({ index, notify }: Cue): void {
    if (this.#isOpen[index]) return
    this.#isOpen[index] = true
    this.#channels.rangeStart?.emit(notify)
  }

  #closeRangesOutside(frame: number): void {
    const move = this.#moves
    const { ranges } = this.#clip
    for (let index = 0; index < ranges.length && move === this.#moves; index++) {
      const range = ranges[index]
      if (!range || !this.#isOpen[range.index] || covers(range.notify, frame)) continue
      this.#isOpen[range.index] = false
      this.#channels.rangeEnd?.emit(range.notify)
    }
  }

  /** Before one listener moves the playhead the others hear the same event, on its own frame and in order. */
  #finishDelivery(): void {
    const { notify, rangeStart, rangeEnd, frame, end } = this.#channels
    notify?.finishDelivery()
    rangeStart?.finishDelivery()
    rangeEnd?.finishDelivery()
    frame?.finishDelivery()
    end?.finishDelivery()
  }

  #countJump(): void {
    if (!this.#dispatcher.insideListener) this.#jumpsAtThisInstant = 0
    if (++this.#jumpsAtThisInstant <= MAX_JUMPS_AT_ONE_INSTANT) return
    throw new Error(
      `Listeners called play() or seek() over ${MAX_JUMPS_AT_ONE_INSTANT} times with no time passing, last in "${this.animation.name}". A chain of animations must consume time.`,
    )
  }
}
