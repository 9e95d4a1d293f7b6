import type { Payload } from '#shared/runtime/spriteData'

type EventType = 'notify' | 'rangeStart' | 'rangeEnd' | 'end' | 'spike' | 'trigger' | 'transition'

export interface LoggedEvent {
  id: number
  type: EventType
  name: string
  payload?: Payload
  /** Why a transition was taken. */
  cause?: string
  /** Since the animation started. */
  atMs: number
  lateMs: number
  /** A player that only checks the frame that it draws would not have seen it. */
  wouldBeMissed: boolean
}

/** What the last lag spike ran over: the names of the notifies and ranges that started in it. */
interface SpikeOutcome {
  fired: string[]
  neverDrawn: string[]
}

export interface Log {
  events: LoggedEvent[]
  /** It outlasts the spike's events, which a loop soon pushes out of sight. */
  spike: SpikeOutcome | undefined
}

export const EMPTY_LOG: Log = { events: [], spike: undefined }

const MOST_LOGGED = 100

const needsItsFrame = (type: EventType): boolean => type === 'notify' || type === 'rangeStart'
const isEnd = ({ type }: LoggedEvent): boolean => type === 'end'

/** Adds the events of one update. An end replaces the earlier ones, with which a loop would fill the log. */
export function withUpdate({ events, spike }: Log, added: LoggedEvent[]): Log {
  const fired = added.filter(({ type }) => needsItsFrame(type))
  const outcome = {
    fired: fired.map(({ name }) => name),
    neverDrawn: fired.filter(({ wouldBeMissed }) => wouldBeMissed).map(({ name }) => name),
  }
  const kept = added.some(isEnd) ? events.filter((event) => !isEnd(event)) : events
  return {
    events: [...kept, ...added].slice(-MOST_LOGGED),
    spike: added.some(({ type }) => type === 'spike') ? outcome : spike,
  }
}

/** Collects one update's events, and works out which of them only our runtime would have delivered. */
export class UpdateRecorder {
  #nextId = 0
  #heard: (Omit<LoggedEvent, 'atMs' | 'wouldBeMissed'> & { framesEntered: number })[] = []
  #framesEntered = 0

  enterFrame(): void {
    this.#framesEntered++
  }

  hear(type: EventType, name: string, lateMs: number, payload?: Payload): void {
    this.#heard.push({ id: this.#nextId++, type, name, payload, lateMs, framesEntered: this.#framesEntered })
  }

  onTransition(name: string, cause: string, lateMs: number): void {
    this.#heard.push({
      id: this.#nextId++,
      type: 'transition',
      name,
      cause,
      lateMs,
      framesEntered: this.#framesEntered,
    })
  }

  /** `drewNewFrame`: whether the update ended on another frame than the one that was on screen. */
  finish(nowMs: number, drewNewFrame: boolean): LoggedEvent[] {
    const events = this.#heard.map(({ framesEntered, ...event }) => {
      const isOnDrawnFrame = drewNewFrame && framesEntered === this.#framesEntered
      return { ...event, atMs: nowMs - event.lateMs, wouldBeMissed: needsItsFrame(event.type) && !isOnDrawnFrame }
    })
    this.#heard = []
    this.#framesEntered = 0
    return events
  }
}
