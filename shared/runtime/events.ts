import { unknownName } from './checks.js'

export type Listener<Value> = (value: Value, lateMs: number) => void
/** Each is made for its first listener: the smaller an animator is, the more of a crowd fit in the processor's cache. */
export type Channels<Events> = { [Type in keyof Events]: Channel<Events[Type]> | undefined }

interface Subscription<Value> {
  listener: Listener<Value>
  active: boolean
}

/** What the channels of one object share. A listener's error waits here, so that it costs no other listener its event. */
export class Dispatcher {
  /** How much of the update in progress is left. A field, since passing a fraction from call to call allocates. */
  lateMs = 0

  #depth = 0
  #failure: { error: unknown } | undefined

  get insideListener(): boolean {
    return this.#depth > 0
  }

  call<Value>(listener: Listener<Value>, value: Value): void {
    this.#depth++
    try {
      listener(value, this.lateMs)
    } catch (error) {
      this.#failure ??= { error }
    } finally {
      this.#depth--
    }
  }

  refuseNestedUpdate(): void {
    if (this.#depth > 0) throw new Error('update() was called inside a listener. Call it only from the game loop.')
  }

  /** Throws the first error of a listener, once the outermost call has done its work. */
  rethrow(): void {
    if (this.#failure === undefined || this.#depth > 0) return
    const { error } = this.#failure
    this.#failure = undefined
    throw error
  }
}

/** One kind of event. Its list is replaced, never changed, so listeners may come and go during a delivery. */
export class Channel<Value> {
  readonly #dispatcher: Dispatcher
  #subscriptions: readonly Subscription<Value>[] = []
  #recipients = this.#subscriptions
  #delivered = 0
  #value: Value | undefined

  constructor(dispatcher: Dispatcher) {
    this.#dispatcher = dispatcher
  }

  add(listener: Listener<Value>): () => void {
    const subscription = { listener, active: true }
    this.#subscriptions = [...this.#subscriptions, subscription]
    return () => {
      subscription.active = false
      this.#subscriptions = this.#subscriptions.filter(({ active }) => active)
    }
  }

  emit(value: Value): void {
    if (this.#subscriptions.length === 0) return
    this.#recipients = this.#subscriptions
    this.#delivered = 0
    this.#value = value
    this.finishDelivery()
  }

  /** Tells the listeners that have not yet heard the event in progress. */
  finishDelivery(): void {
    while (this.#delivered < this.#recipients.length && this.#value !== undefined) {
      const recipient = this.#recipients[this.#delivered++]
      if (recipient?.active) this.#dispatcher.call(recipient.listener, this.#value)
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
