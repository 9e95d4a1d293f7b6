import { copyOf, stateAt, type BodyState } from '../../../runtime/bodyState'
import { readKeys, tick } from '../../../runtime/bodyStep'
import type { Course, PlayState, Witness } from '../../../runtime/course'
import type { Actor } from '../../../runtime/rooms'
import { isSameKeys, type Keys } from '../../route'
import { withUses, type AbilityUse } from './abilities'
import type { StaticZone } from './StaticZone'
import { coast } from './coasting'

/** A stretch of a route with the same keys held. `previous` links back to the start. */
export interface RouteSegment {
  keys: Keys
  endTick: number
  previous: RouteSegment | undefined
}

/** The search's budget. It counts states, not time, so every machine gives the same answer. */
export class Budget {
  spent = 0

  constructor(readonly most: number) {}

  get isSpent(): boolean {
    return this.spent >= this.most
  }
}

/** Follows runs as they are played. */
export interface Observer {
  readonly course: Course
  readonly budget: Budget
  /** Whether a run goes on after it has died, so that it must be put back as in a game. */
  readonly playsOn?: boolean
  /** `ticked` is not called for a tick inside this zone, unless the body dies in it. */
  staticZoneOf(play: PlayState): StaticZone
  /** After each tick, with the objects that the run had not touched before. False ends the run. */
  ticked(run: Run, touched: readonly Actor[]): boolean
}

/** Interned key combinations, since every move keeps several. */
const KEYBOARD: (Keys | undefined)[] = Array.from({ length: 72 })

function keysOf({ move = 0, moveY = 0, jump = false, drop = false, dash = false }: Partial<Keys>): Keys {
  const isWhole = (move === 0 || Math.abs(move) === 1) && (moveY === 0 || Math.abs(moveY) === 1)
  const index = (3 * move + moveY + 4) * 8 + (jump ? 4 : 0) + (drop ? 2 : 0) + (dash ? 1 : 0)
  // Adding zero turns -0 into 0.
  const keys = (isWhole && KEYBOARD[index | 0]) || { move: move + 0, moveY: moveY + 0, jump, drop, dash }
  if (isWhole) KEYBOARD[index | 0] = keys
  return keys
}

/**
 * V8 keeps a field as a small integer until it first holds a fraction, and then throws away all the code that it has
 * compiled to read it. Storing fractions once before a search avoids that.
 */
export function warmUpFloatFields(): void {
  const body = stateAt(0.5, 0.5)
  body.vx = body.vy = keysOf({ move: 0.5, moveY: 0.5 }).move
}

/** A run costs its ticks. These penalties make the cheapest route the one that a player would take. */
const CHANGE_COST = 10
const PRESS_COST = 150

const NO_KEYS = keysOf({})
const NO_USES: readonly AbilityUse[] = []
const NONE: readonly Actor[] = []

/** A playthrough's state, with the keys that took it there. This is all that the prover knows of physics. */
export class Run implements Witness {
  keys = NO_KEYS
  cost = 0
  ticks = 0
  /** The objects that it has touched, and the movers whose lanes it has been in. */
  met = NONE
  /** The pickups that it has taken, the locks that it has opened and the checkpoints that it has set, in order. */
  acts = NONE
  uses = NO_USES
  /** What the last tick did to the body, if it did not simply move it. */
  event: 'died' | 'door' | 'spring' | undefined
  hasChangedRoom = false
  #startTick = 0
  #segmentKeys = NO_KEYS
  #earlier: RouteSegment | undefined

  constructor(
    public observer: Observer,
    readonly play: PlayState,
  ) {}

  get body(): BodyState {
    return this.play.body
  }

  get segment(): RouteSegment {
    return { keys: this.#segmentKeys, endTick: this.ticks, previous: this.#earlier }
  }

  /** A copy that holds these keys from now on, and no others. */
  fork(held?: Partial<Keys>): Run {
    const { body, scene, progress, settings, roomTicks, respawn, touching } = this.play
    const copy = new Run(this.observer, { body: copyOf(body), scene, progress, settings, roomTicks, respawn, touching })
    copy.keys = this.keys
    copy.cost = this.cost
    copy.ticks = this.ticks
    copy.met = this.met
    copy.acts = this.acts
    copy.uses = this.uses
    copy.hasChangedRoom = this.hasChangedRoom
    copy.#startTick = this.#startTick
    copy.#segmentKeys = this.#segmentKeys
    copy.#earlier = this.#earlier
    return held ? copy.hold(held) : copy
  }

  hold(held: Partial<Keys>): this {
    const keys = keysOf(held)
    this.keys = isSameKeys(keys, this.#segmentKeys) ? this.#segmentKeys : keys
    return this
  }

  /** One tick. False when the run ends: by death, through a door, or out of budget. */
  step(): boolean {
    const { observer, play, keys, met } = this
    if (observer.budget.isSpent) return false
    observer.budget.spent++
    this.#record(1)
    this.event = undefined
    readKeys(play.body, keys, play.settings)
    const isStatic = !observer.playsOn && observer.staticZoneOf(play).holds(play.body)
    if (isStatic) {
      tick(play.body, play.scene.room.cells, play.settings, keys)
      play.roomTicks++
    } else observer.course.tick(play, keys, undefined, this)
    this.uses = withUses(this.uses, play)
    if (isStatic && !play.body.onHazard) return true
    if (isStatic) this.respawned()
    const goesOn = observer.ticked(this, this.met === met ? NONE : this.met.slice(met.length))
    return goesOn && this.event !== 'died' && this.event !== 'door'
  }

  /** Runs at most so many ticks in which nothing happens, far quicker than `step` does. Returns how many. */
  coast(most: number, watchesLadders = false): number {
    const { observer, play, keys } = this
    const { budget } = observer
    if (most < 1 || budget.isSpent) return 0
    readKeys(play.body, keys, play.settings)
    const ticks = coast(
      play,
      keys,
      observer.staticZoneOf(play),
      Math.min(most, budget.most - budget.spent),
      watchesLadders,
    )
    if (ticks === 0) return 0
    budget.spent += ticks
    play.roomTicks += ticks
    play.touching = NONE
    this.event = undefined
    this.#record(ticks)
    return ticks
  }

  /** For a body at rest where nothing can come to it, so that the ticks need not be run. */
  idle(ticks: number): void {
    if (ticks === 0) return
    this.hold({}).#record(ticks)
    this.play.roomTicks += ticks
  }

  touched(actor: Actor): void {
    // A door may put the body inside a goal or a pickup without triggering it, so these count only in `acted`.
    const { kind } = actor.behavior
    if (kind !== 'goal' && (kind !== 'pickup' || this.play.progress.used.includes(actor))) this.meet(actor)
  }

  meet(actor: Actor): void {
    if (!this.met.includes(actor)) this.met = [...this.met, actor]
  }

  acted(actor: Actor): void {
    const { kind } = actor.behavior
    if (kind === 'door' || kind === 'spring') this.event = kind
    else if (kind !== 'goal') this.acts = [...this.acts, actor]
    this.meet(actor)
  }

  enteredRoom(): void {
    this.hasChangedRoom = true
  }

  respawned(): void {
    this.event = 'died'
  }

  #record(ticks: number): void {
    const keys = this.keys
    const last = this.#segmentKeys
    if (keys !== last) {
      this.cost += (keys.jump && !last.jump) || (keys.dash && !last.dash) ? PRESS_COST : CHANGE_COST
      if (this.ticks > this.#startTick) this.#earlier = this.segment
      this.#segmentKeys = keys
      this.#startTick = this.ticks
    }
    this.ticks += ticks
    this.cost += ticks
  }
}

/** Keys, and for how many ticks they are held. */
export interface Hold {
  keys: Keys
  ticks: number
}

export function holdsOf(last: RouteSegment): Hold[] {
  const holds: Hold[] = []
  for (let segment: RouteSegment | undefined = last; segment; segment = segment.previous)
    holds.push({ keys: segment.keys, ticks: segment.endTick - (segment.previous?.endTick ?? 0) })
  return holds.reverse()
}

/** False if the run ends on the way. */
export function playHolds(run: Run, holds: Hold[]): boolean {
  for (const { keys, ticks } of holds) {
    run.hold(keys)
    for (let left = ticks; (left -= run.coast(left)) > 0; left--) if (!run.step()) return false
  }
  return true
}
