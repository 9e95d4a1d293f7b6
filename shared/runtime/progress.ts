import { withDefaults } from './bodySettings.js'
import type { BodySettings } from './mapData.js'
import { type Actor, isKind, type Room } from './rooms.js'

/** What has been picked up and unlocked. It never changes, so states of play can share one. */
export class Progress {
  readonly #settings = new Map<Room, BodySettings>()

  constructor(
    /** The pickups that were taken and the locks that were opened, in that order. */
    readonly used: readonly Actor[] = [],
    readonly items: readonly string[] = [],
  ) {}

  /** What its pickups set, the later over the earlier. */
  get bodyChanges(): Partial<BodySettings> {
    const changes = this.used.map((actor) => isKind(actor, 'pickup') && actor.behavior.body)
    return Object.assign({}, ...changes) as Partial<BodySettings>
  }

  settingsIn(room: Room): BodySettings {
    let settings = this.#settings.get(room)
    if (!settings) {
      settings = withDefaults({ ...room.body, ...this.bodyChanges }, room.cells)
      this.#settings.set(room, settings)
    }
    return settings
  }

  canOpen(actor: Actor): actor is Actor<'lock'> {
    return isKind(actor, 'lock') && this.items.includes(actor.behavior.needs) && !this.used.includes(actor)
  }

  take(pickup: Actor<'pickup'>): Progress {
    return new Progress([...this.used, pickup], [...this.items, pickup.behavior.gives])
  }

  open(lock: Actor<'lock'>): Progress {
    const spent = lock.behavior.consumes ? this.items.indexOf(lock.behavior.needs) : -1
    const items = this.items.filter((_, index) => index !== spent)
    return new Progress([...this.used, lock], items)
  }
}
