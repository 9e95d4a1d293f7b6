import type { Animator, AnimatorSnapshot } from './animator.js'
import { checkDelta } from './checks.js'
import { TOLERANCE_MS } from './clip.js'
import { type Channels, DISPATCHER, type Dispatcher, type Listener, SHORTEN_PIECE, SPEND, subscribe } from './events.js'
import { type Exit, type GraphRules, holds, rulesOf } from './graphRules.js'
import { UPDATE_DIRECTED } from './playhead.js'
import { RELOAD } from './reload.js'
import type { ParameterValue, SpriteNames, TransitionData } from './spriteData.js'

/** What a body or an arena keeps time for. */
export type Player = Animator | AnimationGraph

export interface GraphEvents<Names extends SpriteNames = SpriteNames> {
  /** After the old animation's `rangeEnd`s, and before the new one's first `frame`. */
  transition: { from: Names['animation']; to: Names['animation'] }
}

export interface GraphSnapshot {
  animator: AnimatorSnapshot
  parameters: Record<string, ParameterValue>
  /** How much longer each of the fired ones lasts. */
  triggers: Record<string, number>
  /** The animations that have been entered in this instant, and how much longer that lasts. */
  entered: string[]
  instantMs: number
  hasInput: boolean
}

/**
 * Plays an animator by its sprite's transitions. Nothing waits for a later update, so the same inputs at the same times
 * give the same result, however time is cut.
 *
 * Its times count from the start of the update in progress, or of the next, so they never grow and lose precision.
 */
export class AnimationGraph<Names extends SpriteNames = SpriteNames> {
  readonly animator: Animator<Names>

  private _rules!: GraphRules
  private readonly _dispatcher: Dispatcher
  private readonly _channels: Channels<GraphEvents> = { transition: undefined }
  /** Updates read these two with `Number`, since `?? 0` would allocate. */
  private _values!: Float64Array
  /** By a trigger's index, when it runs out. */
  private _expiries!: Float64Array
  /** By a state's index, whether it has been entered in this instant. */
  private _entered!: Uint8Array
  private _instantEndsMs = TOLERANCE_MS
  private _deltaMs = 0
  private _isUpdating = false
  private _hasInput = false
  private _taken: TransitionData | undefined

  /** Plays the graph's `start`. */
  constructor(animator: Animator<Names>) {
    this.animator = animator
    this._dispatcher = animator[DISPATCHER]
    this[RELOAD]()
    const { start } = this._rules
    this._entered[start.index] = 1
    animator.play(start.animation.name)
  }

  /** Takes the rules of its animator's sprite, with every parameter at its first value. */
  [RELOAD](): void {
    const rules = (this._rules = rulesOf(this.animator.sprite))
    this._values = Float64Array.from(rules.parameters, ({ initial }) => Number(initial))
    this._expiries = new Float64Array(rules.triggers.length)
    this._entered = new Uint8Array(rules.states.size)
  }

  /** The last that was taken, which says why the animation is playing. */
  get transition(): TransitionData | undefined {
    return this._taken
  }

  get motionX(): number {
    return this.animator.motionX
  }

  get motionY(): number {
    return this.animator.motionY
  }

  get [DISPATCHER](): Dispatcher {
    return this._dispatcher
  }

  /** Returns the function that removes the listener. */
  on<Type extends keyof GraphEvents>(type: Type, listener: Listener<GraphEvents<Names>[Type]>): () => void
  on<Type extends keyof GraphEvents>(type: Type, listener: Listener<GraphEvents[Type]>): () => void {
    return subscribe(this._channels, this._dispatcher, type, listener)
  }

  get(name: NonNullable<Names['parameter']>): ParameterValue {
    const { index, initial } = this._rules.parameterNames.get(name)
    const value = this._values[index] ?? 0
    return typeof initial === 'boolean' ? value !== 0 : value
  }

  /** Setting the value that it has already is no input, so a game may set it on every frame. */
  set(name: NonNullable<Names['parameter']>, value: ParameterValue): void {
    const { index, initial } = this._rules.parameterNames.get(name)
    if (typeof initial === 'boolean' ? typeof value !== 'boolean' : !Number.isFinite(value)) {
      const allowed = typeof initial === 'boolean' ? 'true or false' : 'a finite number'
      throw new RangeError(`The parameter "${name}" is set to ${value}. It must be ${allowed}.`)
    }
    if (this._values[index] === Number(value)) return
    this._values[index] = Number(value)
    this._noteInput()
  }

  /** It lasts for its `bufferMs`, or until a transition uses it up. */
  trigger(name: NonNullable<Names['trigger']>): void {
    const { index, bufferMs } = this._rules.triggerNames.get(name)
    const nowMs = this._isUpdating ? this._deltaMs - this._dispatcher.lateMs : 0
    this._expiries[index] = nowMs + Math.max(bufferMs - TOLERANCE_MS, TOLERANCE_MS)
    this._noteInput()
  }

  /** In place of the animator's. */
  update(deltaMs: number): void {
    this._dispatcher.refuseInListener('update')
    checkDelta(deltaMs)
    this._dispatcher.lateMs = deltaMs
    this[SPEND]()
    this._dispatcher.rethrow()
  }

  [SHORTEN_PIECE](outer: Dispatcher): void {
    if (this._hasInput) outer.pieceMs = 0
    else this.animator[SHORTEN_PIECE](outer)
  }

  [SPEND](): void {
    const deltaMs = this._dispatcher.lateMs
    const hasInput = this._hasInput
    this._hasInput = false
    this._isUpdating = true
    this._deltaMs = deltaMs
    this.animator[UPDATE_DIRECTED](this._test, hasInput)
    this._isUpdating = false
    const expiries = this._expiries
    for (let index = 0; index < expiries.length; index++)
      expiries[index] = Math.max(Number(expiries[index]) - deltaMs, 0)
    this._instantEndsMs = Math.max(this._instantEndsMs - deltaMs, 0)
  }

  /** A plain JSON value, with the animator's state in it. */
  save(): GraphSnapshot {
    const { parameters, triggers, states } = this._rules
    const fired = triggers.map(({ name, index }) => [name, this._expiries[index] ?? 0] as const)
    return {
      animator: this.animator.save(),
      parameters: Object.fromEntries(parameters.map(({ name }) => [name, this.get(name)])),
      triggers: Object.fromEntries(fired.filter(([, leftMs]) => leftMs > 0)),
      entered: [...states.values()].filter(({ index }) => this._entered[index]).map(({ animation }) => animation.name),
      instantMs: this._instantEndsMs,
      hasInput: this._hasInput,
    }
  }

  restore({ animator, parameters, triggers, entered, instantMs, hasInput }: GraphSnapshot): void {
    const { triggerNames, stateNames } = this._rules
    this.animator.restore(animator)
    for (const [name, value] of Object.entries(parameters)) this.set(name, value)
    this._expiries.fill(0)
    for (const [name, leftMs] of Object.entries(triggers)) this._expiries[triggerNames.get(name).index] = leftMs
    this._entered.fill(0)
    for (const name of entered) this._entered[stateNames.get(name).index] = 1
    this._instantEndsMs = instantMs
    this._hasInput = hasInput
    this._taken = undefined
  }

  /** What a listener sets waits for the next test, and ends no instant: a cycle of them would never stop. */
  private _noteInput(): void {
    if (this._isUpdating) return
    this._hasInput = true
    this._instantEndsMs = 0
  }

  private readonly _test = (isAtEnd: boolean): void => {
    const nowMs = this._deltaMs - this._dispatcher.lateMs
    if (nowMs >= this._instantEndsMs) {
      this._entered.fill(0)
      this._instantEndsMs = nowMs + TOLERANCE_MS
    }
    const exits = this._rules.states.get(this.animator.animation)?.exits ?? []
    for (let index = 0; index < exits.length; index++) {
      const exit = exits[index]
      if (!exit || (exit.trigger && nowMs >= Number(this._expiries[exit.trigger.index]))) continue
      if (this._allows(exit, isAtEnd)) return this._take(exit)
    }
  }

  private _allows({ transition: { atEnd, during }, to, when }: Exit, isAtEnd: boolean): boolean {
    if (this._entered[to.index] || (atEnd && !isAtEnd)) return false
    if (during !== undefined && !this.animator.isRangeOpen(during)) return false
    for (let index = 0; index < when.length; index++) {
      const condition = when[index]
      if (condition && !holds(condition, this._values)) return false
    }
    return true
  }

  private _take({ transition, to, trigger, names }: Exit): void {
    if (trigger) this._expiries[trigger.index] = 0
    this._entered[to.index] = 1
    this.animator.play(names.to)
    // A `rangeEnd` listener may have played something else, and the later call wins.
    if (this.animator.animation !== to.animation) return
    this._taken = transition
    this._channels.transition?.emit(names)
  }
}
