import type { Actor } from '../../../runtime/rooms'
import { movementOf } from '../moves/anchors'
import { PruningBound } from '../moves/envelope'
import { seenFrom, tryFineMoves, type Aim } from '../moves/fineMoves'
import { isMover, timesAround } from '../moves/lanes'
import type { Run } from '../moves/Run'
import type { ActorStatus, Inventory } from '../places/Inventory'
import type { Pending, Place, Probe, Expansion, Target } from '../places/Place'
import type { Places } from '../places/Places'
import { startsOf } from '../places/probes'
import { areaOf } from '../places/targets'
import { MoveRecorder } from '../places/MoveRecorder'
import type { Node } from './graph'
import type { Search } from './Search'

/** The flights that have failed to get to a target. They need no second try from another place. */
export interface Failed {
  tried: Map<number, number>
  conditions: ActorStatus[]
}

type IsWanted = (target: Target) => boolean

/** One try from a place for some targets, by harder moves or by fine ones. It ends early once none is wanted. */
export class Attempt {
  readonly #places: Places
  readonly #place: Place
  readonly #wanted: Set<Target>
  readonly #aims: (Aim & { target: Target; failed: Failed })[] = []
  /** The expansion, with what this attempt touches kept apart. */
  readonly #own: Expansion
  #known: number

  constructor(
    private readonly search: Search,
    private readonly node: Node,
    private readonly expansion: Expansion,
    private readonly inventory: Inventory,
    targets: Target[],
    private readonly isWanted: IsWanted,
    /** By target, for this body and this sort of move. */
    private readonly failures: Map<Target, Failed>,
  ) {
    if (!node.place) throw new Error('No move begins at the moment of dying.')
    this.#place = node.place
    this.#places = search.places
    this.#wanted = new Set(targets)
    this.#own = { ...expansion, touched: new Set() }
    this.#known = node.place.moves.length
  }

  /** The body's abilities, from the top of each basic flight or, from above, small steps. */
  *tryHarder(pending: Pending): Generator<void> {
    const { expansion, inventory } = this
    const place = this.#place
    const starts = startsOf(this.#places, place, this.#own, inventory, { launches: [] })
    const { scene, settings } = starts[0].play
    // Springs and walls take the body further than any bound can tell.
    const isBounded = settings.wallJumpSpeed === 0 && !settings.topDown && expansion.launches.length === 0
    for (const target of this.#wanted) this.#aimAt(target, starts, isBounded)
    const isFirst = (key: number, run: Run): boolean => {
      const state = seenFrom(scene.room, run)
      const untried = this.#aims.filter((aim) => aim.isWanted() && !aim.tried.has(key) && aim.isInRange(state))
      for (const { tried } of untried) tried.set(key, 0)
      return untried.length > 0
    }

    const movers = this.#aims.flatMap(({ target }) =>
      target.kind === 'object' && isMover(target.actor) && target.room === scene.room ? target.actor : [],
    )
    const launches = settings.topDown
      ? place.anchors.map((from, index) => ({
          from,
          ticks: starts[index]?.play.roomTicks ?? 0,
          run: starts[index] ?? starts[0],
        }))
      : expansion.apexes
    for (const { from, ticks, run } of this.#aims.length > 0 ? launches : []) {
      const canWait = !from.lane && from.grounded && !run.hasChangedRoom && !run.met.some(isMover)
      for (const time of canWait && movers[0] ? timesAround(movers[0]) : [ticks]) {
        const recorder = new MoveRecorder(this.#places, place, this.#own, inventory, from, time, (key, at) =>
          isFirst(movers[0] ? key + time * TIME_KEY : key, at),
        )
        const resumed = recorder.resume(run)
        resumed.play.roomTicks += time - ticks
        movementOf(resumed.play).tryHarder(resumed, recorder)
      }
      yield* this.#followUp()
      if (this.#wanted.size === 0) break
    }
    this.#record(pending)
  }

  /** Past `spareStates` it gives up on cells, though not for good, and goes on for objects only. */
  *tryFine(probe: Probe, spareStates: number): Generator<void> {
    const { budget } = this.#places
    let lastSpare = budget.spent + spareStates
    const starts = startsOf(this.#places, this.#place, this.#own, this.inventory, probe)
    // Fine moves are tried at one time only, which would seldom be the right one for a mover.
    for (const target of this.#wanted)
      if (target.kind !== 'object' || !target.actor.track) this.#aimAt(target, starts, true)
    let flights = 0
    for (const _ of this.#aims.length > 0 ? tryFineMoves(starts, this.#aims) : []) {
      if (++flights % 1024 === 0) yield
      const { spent } = budget
      if (this.#hasFoundMore) yield* this.#followUp()
      lastSpare += budget.spent - spent
      if (budget.spent <= lastSpare) continue
      for (const target of this.#wanted) if (target.kind !== 'object') this.#wanted.delete(target)
      lastSpare = Infinity
    }
    this.#record(probe)
  }

  #aimAt(target: Target, starts: [Run, ...Run[]], isBounded: boolean): void {
    const { scene, settings } = starts[0].play
    const lowestY = Math.max(...starts.map(({ body }) => body.y))
    const bound = isBounded
      ? new PruningBound(scene, settings, areaOf(target, scene.room, settings), lowestY)
      : undefined
    this.#places.budget.spent += bound?.states ?? 0
    if (bound && !starts.some(({ body }) => bound.isInRange(body))) return
    let failed = this.failures.get(target)
    if (!failed || !this.inventory.holds(failed.conditions))
      this.failures.set(target, (failed = { tried: new Map(), conditions: [] }))
    const isWanted = (): boolean => this.#wanted.has(target)
    this.#aims.push({
      target,
      failed,
      tried: failed.tried,
      isWanted,
      isInRange: (state) => bound?.isInRange(state) ?? true,
    })
  }

  get #hasFoundMore(): boolean {
    return this.#place.moves.length + this.#own.touched.size !== this.#known
  }

  /** Lets the search go on from what has been found, which may bring it to other targets too. */
  *#followUp(): Generator<void> {
    if (!this.#hasFoundMore) return
    const { search, expansion } = this
    this.#known = this.#place.moves.length + this.#own.touched.size
    for (const actor of this.#own.touched) expansion.touched.add(actor)
    search.revisit(this.node)
    yield* search.spread()
    for (const target of this.#wanted) if (!this.isWanted(target)) this.#wanted.delete(target)
  }

  #record(pending: Pending): void {
    const hopeless = this.#wanted
    for (const { target, failed } of this.#aims) {
      // A flight that has got there may be just what another place needs.
      if (!hopeless.has(target)) failed.tried.clear()
      const met = new Set<Actor>([...failed.conditions.map(([actor]) => actor), ...this.#own.touched])
      failed.conditions = this.inventory.conditionsOf(met)
      if (failed.conditions.length === 0 || !hopeless.delete(target)) continue
      pending.failures ??= new Map()
      pending.failures.set(target, [...(pending.failures.get(target) ?? []), failed.conditions])
    }
    pending.targets = pending.targets.filter((target) => !hopeless.has(target))
  }
}

/** Above every key of a state. */
const TIME_KEY = 2 ** 36
