import { unknownName } from './checks.js'

export type Listener<Value> = (value: Value, lateMs: number) => void
/** Each is made for its first listener: the smaller an animator is, the more of a crowd fit in the processor's cache. */
export type Channels<Events> = { [Type in keyof Events]: Channel<Events[Type]> | undefined }

interface Subscription<Value> {
  listener: Listener<Value>
  active: boolean
}

/** The keys by which a body or an arena keeps time for what is `Timed`. */
export const DISPATCHER = Symbol('dispatcher')
export const SHORTEN_PIECE = Symbol('shorten piece')
export const SPEND = Symbol('spend')

export interface Timed {
  readonly [DISPATCHER]: Dispatcher
  /** Makes that update's next piece end no later than this next fires anything. */
  [SHORTEN_PIECE](outer: Dispatcher): void
  /** Updates by its dispatcher's `lateMs`, and leaves a listener's error there. */
  [SPEND](): void
}

export function spendPiece(timed: Timed, outer: Dispatcher): void {
  timed[DISPATCHER].beginPiece(outer)
  timed[SPEND]()
  timed[DISPATCHER].endPiece(outer)
}

/** What the channels of one object share. A listener's error waits here, so that it costs no other listener its event. */
export class Dispatcher {
  /** How much of the update in progress is left. A field, since passing a fraction from call to call allocates. */
  lateMs = 0
  /** How much more is left of the update that this one is a piece of. */
  laterMs = 0
  /** The length of the next piece, where this update is cut into pieces for others to spend. */
  pieceMs = 0

  private _depth = 0
  private _failure: { error: unknown } | undefined

  get insideListener(): boolean {
    return this._depth > 0
  }

  call<Value>(listener: Listener<Value>, value: Value): void {
    this._depth++
    try {
      listener(value, this.lateMs + this.laterMs)
    } catch (error) {
      this._failure ??= { error }
    } finally {
      this._depth--
    }
  }

  /** Like `call`, for the runtime's own callbacks, which are not told `lateMs`. */
  callOwn<Value>(callback: (value: Value) => void, value: Value): void {
    this._depth++
    try {
      callback(value)
    } catch (error) {
      this._failure ??= { error }
    } finally {
      this._depth--
    }
  }

  /** Until `endPiece`, listeners hear how late they are in the whole of the `outer` update. */
  beginPiece(outer: Dispatcher): void {
    this.refuseInListener('update')
    this.lateMs = outer.pieceMs
    this.laterMs = outer.lateMs + outer.laterMs
  }

  /** A listener's error waits for the `outer` update to end. */
  endPiece(outer: Dispatcher): void {
    this.laterMs = 0
    outer._failure ??= this._failure
    this._failure = undefined
  }

  refuseInListener(method: string): void {
    if (this._depth > 0) throw new Error(`${method}() was called inside a listener. Call it only from the game loop.`)
  }

  /** Throws the first error of a listener, once the outermost call has done its work. */
  rethrow(): void {
    if (this._failure === undefined || this._depth > 0) return
    const { error } = this._failure
    this._failure = undefined
    throw error
  }
}

/** One kind of event. Its list is replaced, never changed, so listeners may come and go during a delivery. */
export class Channel<Value> {
  private readonly _dispatcher: Dispatcher
  private _subscriptions: readonly Subscription<Value>[] = []
  private _recipients = this._subscriptions
  private _delivered = 0
  private _value: Value | undefined

  constructor(dispatcher: Dispatcher) {
    this._dispatcher = dispatcher
  }

  add(listener: Listener<Value>): () => void {
    const subscription = { listener, active: true }
    this._subscriptions = [...this._subscriptions, subscription]
    return () => {
      subscription.active = false
      this._subscriptions = this._subscriptions.filter(({ active }) => active)
    }
  }

  emit(value: Value): void {
    if (this._subscriptions.length === 0) return
    this._recipients = this._subscriptions
    this._delivered = 0
    this._value = value
    this.finishDelivery()
  }

  /** Tells the listeners that have not yet heard the event in progress. */
  finishDelivery(): void {
    while (this._delivered < this._recipients.length && this._value !== undefined) {
      const recipient = this._recipients[this._delivered++]
      if (recipient?.active) this._dispatcher.call(recipient.listener, this._value)
    }
  }
}

export function subscribe<Events, Type extends keyof Events & string>(
  channels: Channels<Events>,
  dispatcher: Dispatcher,
  type: Type,
  listener: Listener<Events[Type]>,
): () => void {
  if (!Object.hasOwn(channels, type)) throw unknownName('event', type, Object.keys(channels))
  const channel = channels[type] ?? new Channel(dispatcher)
  channels[type] = channel
  return channel.add(listener)
}
