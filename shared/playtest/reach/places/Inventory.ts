// What the body holds, as far as that decides where it can go.

import { omit } from 'es-toolkit'
import type { BodySettings } from '../../../runtime/index'
import { Progress } from '../../../runtime/progress'
import { isKind, type Actor, type Room } from '../../../runtime/rooms'
import { ABILITY_SETTINGS } from '../moves/abilities'

/** A pickup or a lock, with its status when a run met it. */
export type ActorStatus = readonly [actor: Actor, status: number]

/** The status of a pickup that is taken, or a lock that lets the body by. Otherwise a lock's is how many keys are held. */
const GONE = -1
/** No one move opens more locks than this. */
const MOST_KEYS = 3

/** Which items matter in a world, and each set of them that has been held. */
export class Inventories {
  readonly empty: Inventory
  readonly all: Inventory[] = []
  /** Whether any room or pickup gives one. */
  readonly hasAbilities: boolean
  readonly #byKey = new Map<string, Inventory>()
  readonly #actors: Actor[]
  readonly #wanted = new Set<string>()
  readonly #consumed = new Set<string>()

  constructor(rooms: readonly Room[]) {
    this.#actors = rooms.flatMap(({ actors }) => actors)
    for (const { behavior } of this.#actors) {
      if (behavior.kind === 'goal') for (const item of behavior.after ?? []) this.#wanted.add(item)
      if (behavior.kind === 'lock') this.#wanted.add(behavior.needs)
      if (behavior.kind === 'lock' && behavior.consumes) this.#consumed.add(behavior.needs)
    }
    const bodies = [
      ...rooms.map(({ body }) => body),
      ...this.#actors.map((actor) => (isKind(actor, 'pickup') && actor.behavior.body) || {}),
    ]
    this.hasAbilities = bodies.some((body: Partial<BodySettings>) => ABILITY_SETTINGS.some((setting) => body[setting]))
    this.empty = this.of(new Progress())
  }

  /** Whether its state can change what happens. A coin's cannot, or a hundred of them would be 2^100 states. */
  matters(actor: Actor): boolean {
    return (
      isKind(actor, 'lock') ||
      (isKind(actor, 'pickup') && (changesBody(actor) || this.#wanted.has(actor.behavior.gives)))
    )
  }

  indexOf(actor: Actor): number {
    return this.#actors.indexOf(actor)
  }

  isEverConsumed(item: string): boolean {
    return this.#consumed.has(item)
  }

  of(progress: Progress): Inventory {
    // A lock whose key is never used up is as good as open once that is held, and one such key is as good as another.
    const isCounted = (actor: Actor): boolean =>
      isKind(actor, 'pickup') ? changesBody(actor) || this.#consumed.has(actor.behavior.gives) : true
    const counted = progress.used.filter(isCounted).map((actor) => this.indexOf(actor))
    const settings = progress.bodyChanges
    const bodyKey = keyOf(settings)
    const key = JSON.stringify([counted.sort((a, b) => a - b), [...new Set(progress.items)].sort(), bodyKey])
    let inventory = this.#byKey.get(key)
    if (!inventory) {
      this.#byKey.set(
        key,
        (inventory = new Inventory(this, this.all.length, progress, bodyKey, keyOf(omit(settings, ABILITY_SETTINGS)))),
      )
      this.all.push(inventory)
    }
    return inventory
  }
}

export class Inventory {
  /** Every item picked up so far, in order, including those used up. */
  readonly gathered: string[]
  readonly rank: string
  readonly #bodyChanges: Partial<BodySettings>
  readonly #next = new Map<Actor, Inventory>()

  constructor(
    private readonly inventories: Inventories,
    readonly index: number,
    readonly progress: Progress,
    /** Identifies the body settings that its pickups change. */
    readonly bodyKey: string,
    /** The same without abilities. Inventories that agree in this share their places. */
    readonly physicsKey: string,
  ) {
    this.#bodyChanges = progress.bodyChanges
    this.gathered = progress.used.flatMap((actor) => (isKind(actor, 'pickup') ? actor.behavior.gives : []))
    this.rank = rankOf(this.gathered)
  }

  after(acts: readonly Actor[]): Inventory {
    return acts.reduce<Inventory>((inventory, actor) => inventory.#with(actor), this)
  }

  /** Like `after`, but it makes no new inventory. */
  progressAfter(acts: readonly Actor[]): Progress {
    return acts.reduce((progress, actor) => (isKind(actor, 'pickup') ? progress.take(actor) : progress), this.progress)
  }

  bodyChangesAfter(acts: readonly Actor[]): Partial<BodySettings> {
    let changes = this.#bodyChanges
    for (const actor of acts) if (isKind(actor, 'pickup')) changes = { ...changes, ...actor.behavior.body }
    return changes
  }

  statusOf(actor: Actor): number {
    const { used, items } = this.progress
    if (used.includes(actor)) return GONE
    if (!isKind(actor, 'lock')) return 0
    const keys = items.filter((item) => item === actor.behavior.needs).length
    return keys > 0 && !this.inventories.isEverConsumed(actor.behavior.needs) ? GONE : Math.min(keys, MOST_KEYS)
  }

  conditionsOf(met: Iterable<Actor>): ActorStatus[] {
    return [...met].filter((actor) => this.inventories.matters(actor)).map((actor) => [actor, this.statusOf(actor)])
  }

  holds(conditions: readonly ActorStatus[]): boolean {
    for (const [actor, status] of conditions) if (this.statusOf(actor) !== status) return false
    return true
  }

  /** Whether touching it now would take or open it. */
  wouldUse(actor: Actor): boolean {
    return this.statusOf(actor) > (isKind(actor, 'lock') ? 0 : GONE)
  }

  #with(actor: Actor): Inventory {
    const { inventories, progress } = this
    if (!inventories.matters(actor) || !this.wouldUse(actor)) return this
    const next =
      this.#next.get(actor) ??
      inventories.of(isKind(actor, 'pickup') ? progress.take(actor) : progress.open(actor as Actor<'lock'>))
    this.#next.set(actor, next)
    return next
  }
}

/** Sorts the fewest items first, and ties by their names, so that the order in which they were found decides nothing. */
export function rankOf(items: string[]): string {
  return String(items.length).padStart(6, '0') + JSON.stringify(items.toSorted())
}

/** The last checkpoint, which becomes the respawn point. */
export function checkpointIn(acts: readonly Actor[]): Actor | undefined {
  return acts.findLast((actor) => isKind(actor, 'checkpoint'))
}

function changesBody({ behavior }: Actor<'pickup'>): boolean {
  return Object.keys(behavior.body ?? {}).length > 0
}

function keyOf(settings: Partial<BodySettings>): string {
  return JSON.stringify(settings, Object.keys(settings).sort())
}
