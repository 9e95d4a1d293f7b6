export type EventType = 'notify' | 'rangeStart' | 'rangeEnd' | 'end' | 'spike'

export interface LoggedEvent {
  id: number
  type: EventType
  name: string
  /** Since the animation started. */
  atMs: number
  lateMs: number
  /** A player that only checks the frame that it draws would not have seen it. */
  wouldBeMissed: boolean
}

/** Collects one update's events, and works out which of them only our runtime would have delivered. */
export class UpdateRecorder {
  #nextId = 0
  #heard: (Omit<LoggedEvent, 'atMs' | 'wouldBeMissed'> & { framesEntered: number })[] = []
  #framesEntered = 0

  enterFrame(): void {
    this.#framesEntered++
  }

  hear(type: EventType, name: string, lateMs: number): void {
    this.#heard.push({ id: this.#nextId++, type, name, lateMs, framesEntered: this.#framesEntered })
  }

  /** `drewNewFrame`: whether the update ended on another frame than the one that was on screen. */
  finish(nowMs: number, drewNewFrame: boolean): LoggedEvent[] {
    const events = this.#heard.map(({ framesEntered, ...event }) => {
      const isOnDrawnFrame = drewNewFrame && framesEntered === this.#framesEntered
      const needsItsFrame = event.type === 'notify' || event.type === 'rangeStart'
      return { ...event, atMs: nowMs - event.lateMs, wouldBeMissed: needsItsFrame && !isOnDrawnFrame }
    })
    this.#heard = []
    this.#framesEntered = 0
    return events
  }
}
