import type { Point } from '../../../base/geometry'
import type { Course, PlayState } from '../../../runtime/course'
import { extentOfActor, isKind, overlap, type Actor } from '../../../runtime/rooms'
import { anchorBehindDoor, settle, stateAtAnchor, type Anchor } from '../moves/anchors'
import type { StaticZone } from '../moves/StaticZone'
import { feetRowAt } from '../moves/floors'
import { isInLane, isMover, type Mover } from '../moves/lanes'
import type { Arrivals } from '../moves/movement'
import { Run, type Budget, type Observer } from '../moves/Run'
import type { Inventory } from './Inventory'
import type { CellTarget, Move, MoveOutcome, Place, Expansion, Way } from './Place'
import type { Places } from './Places'

/** A move keeps this many of the ways in which it was made. */
const MOST_WAYS = 4
/** What a move costs from the budget, for its memory. */
const STATES_PER_MOVE = 50

/** A run that is above the rooms, and so far to the side of them all, is given up. */
const STRAY_COLUMNS = 32

const NOTHING: readonly never[] = []

/** Observes the runs that start from one anchor at one time, and records their outcomes as moves of its place. */
export class MoveRecorder implements Observer, Arrivals {
  readonly course: Course
  readonly budget: Budget
  readonly keepsApexes: boolean
  /** Those whose lanes its runs have been in, before they left the room. */
  readonly movers = new Set<Mover>()

  constructor(
    private readonly places: Places,
    private readonly place: Place,
    private readonly expansion: Expansion,
    private readonly inventory: Inventory,
    private readonly from: Anchor,
    private readonly ticks: number,
    /** Given for harder moves, in place of the expansion's record of where flights have branched. */
    private readonly isWorthTrying?: (key: number, run: Run) => boolean,
  ) {
    this.course = places.proofRooms.course
    this.budget = places.budget
    this.keepsApexes = places.proofRooms.inventories.hasAbilities
  }

  get triesHarder(): boolean {
    return this.isWorthTrying !== undefined
  }

  start(): Run {
    const run = new Run(
      this,
      stateAtAnchor(this.places.proofRooms.course, this.from, this.inventory.progress, this.ticks),
    )
    if (this.from.lane) this.#meetLane(run, this.from.lane.mover)
    return run
  }

  /** A body that has just been put there may still hold the keys that it came with, so its first tick has none. */
  startWithKeysUp(): Run {
    const run = this.start()
    if (!run.body.grounded && !run.body.climbing) run.step()
    return run
  }

  /** Takes up a run of an earlier recorder from the same anchor, which may have been in an earlier proof. */
  resume(launched: Run): Run {
    const run = launched.fork()
    const { room } = run.play.scene
    const { progress } = this.inventory.after(run.acts)
    run.observer = this
    Object.assign(run.play, { scene: this.course.sceneOf(room), progress, settings: progress.settingsIn(room) })
    return run
  }

  staticZoneOf(play: PlayState): StaticZone {
    return this.places.proofRooms.staticZoneOf(play)
  }

  ticked(run: Run, touched: readonly Actor[]): boolean {
    const { play, event } = run
    if (event !== 'died') this.place.noteSurroundings(play)
    if (play.scene.movers.length > 0 && !run.hasChangedRoom)
      for (const { actor } of play.scene.movers) if (isMover(actor) && isInLane(play, actor)) this.#meetLane(run, actor)
    for (const actor of touched) this.#touch(run, actor)
    const isFallingOut = play.body.y > this.places.proofRooms.depthOf(play) && play.body.vy > 0
    if (event === 'died' || isFallingOut)
      this.#add(run, run, { kind: 'death', physicsKey: this.inventory.after(run.acts).physicsKey })
    else if (event === 'door') this.#arriveAt(run, run, anchorBehindDoor(run))
    const column = play.scene.columnAt(play.body.x)
    return (
      !isFallingOut &&
      column >= play.scene.firstColumn - STRAY_COLUMNS &&
      column <= play.scene.lastColumn + STRAY_COLUMNS
    )
  }

  arrive(landed: Run): boolean {
    const predicted = landed.acts.length === 0 && this.places.predictAnchor(landed, this.inventory)
    if (predicted) {
      if (predicted.place !== this.place) this.#add(landed, landed, { kind: 'arrival', ...predicted })
      return true
    }
    const settled = settle(landed)
    if (settled) this.#arriveAt(landed, settled.run, settled.anchor)
    const stoodOn = settled && !settled.anchor.lane ? [] : this.places.proofRooms.cellsUnder(landed.play)
    for (const cell of stoodOn) if (cell.kind === 'floor') this.#add(landed, landed, { kind: 'contact', of: cell })
    return settled !== undefined
  }

  leadsTo({ play }: Run, { x, y }: Point): boolean {
    const { scene, settings } = play
    const there = this.places.anchorAtPoint(play, x, y, feetRowAt(scene, y), this.place.physicsKey)
    if (!there || !this.place.movesTo.get(there.place)?.some(({ terms }) => terms === '')) return false
    const across = settings.width + scene.tileWidth
    const down = 2 * scene.tileHeight
    const around = { left: x - across, right: x + across, top: y - settings.height - down, bottom: y + down }
    return !scene.room.actors.some((actor) => overlap(extentOfActor(actor), around))
  }

  isFirst(state: number, run: Run): boolean {
    if (this.isWorthTrying) return this.isWorthTrying(state, run)
    const { size } = this.expansion.branched
    return this.expansion.branched.add(state * 0x10000 + (this.ticks & 0xffff)).size > size
  }

  noteApex(run: Run): void {
    this.expansion.apexes.push({ from: this.from, ticks: this.ticks, run: run.fork() })
  }

  launch(run: Run): void {
    this.expansion.launches.push({ from: this.from, ticks: this.ticks, run })
  }

  #meetLane(run: Run, mover: Mover): void {
    run.meet(mover)
    this.movers.add(mover)
  }

  #touch(run: Run, actor: Actor): void {
    this.expansion.touched.add(actor)
    this.place.rooms.add(actor.room)
    const leadsNowhere = isKind(actor, 'door') && !this.course.targetOf(actor)
    this.place.hasBrokenDoor ||= leadsNowhere
    if (leadsNowhere || isKind(actor, 'goal') || isKind(actor, 'pickup'))
      this.#add(run, run, { kind: 'contact', of: actor })
  }

  #arriveAt(landed: Run, settled: Run, anchor: Anchor): void {
    const place = this.places.placeOf(anchor, this.inventory.after(settled.acts))
    if (place !== this.place || settled.acts.length > 0) this.#add(landed, settled, { kind: 'arrival', anchor, place })
  }

  /** `played` holds the move's keys, and `ended` is the same run once it has come to rest. */
  #add(played: Run, ended: Run, outcome: MoveOutcome): void {
    const { places, place, inventory, from, ticks } = this
    const { met, uses } = ended
    const isPlain = met.length === 0
    const conditions = isPlain ? NOTHING : inventory.conditionsOf(met)
    const acts = isPlain
      ? NOTHING
      : ended.acts.filter((actor) => isKind(actor, 'checkpoint') || places.proofRooms.inventories.matters(actor))
    const way: Way = {
      from,
      ticks,
      last: played.segment,
      cost: ended.cost,
      movers: isPlain ? NOTHING : met.filter(isMover),
    }
    const end = endOf(outcome)
    const rivals: readonly Move[] = place.movesTo.get(end) ?? NOTHING
    const isHarder = acts.length === 0 && conditions.length + uses.length > 0
    if (isHarder && rivals.some(({ terms, ways }) => terms === '' && ways.length === MOST_WAYS)) return
    const known = rivals.find((move) => hasTerms(move, acts, conditions, uses))
    if (known) return addWay(known, way, outcome)
    const terms = termsOf(acts, conditions, uses)
    const move: Move = {
      outcome,
      conditions,
      uses,
      acts,
      terms,
      ways: [way],
      isUnreliable: false,
      alternativesTried: false,
      slackTicks: undefined,
    }
    place.movesTo.set(end, rivals.concat(move))
    place.moves.push(move)
    this.budget.spent += STATES_PER_MOVE
  }
}

function addWay(move: Move, way: Way, outcome: MoveOutcome): void {
  const { ways } = move
  const rival = ways.find(({ from, ticks }) => from === way.from && ticks === way.ticks)
  const last = rival ?? (ways.length === MOST_WAYS ? ways.at(-1) : undefined)
  if (last && rankOf(last) <= rankOf(way)) return
  const kept = ways.filter((each) => each !== last)
  const rank = kept.filter((each) => rankOf(each) <= rankOf(way)).length
  move.ways = kept.toSpliced(rank, 0, way) as Move['ways']
  if (rank === 0) move.outcome = outcome
  move.slackTicks = undefined
}

function rankOf({ cost, movers }: Way): number {
  return cost + (movers.length > 0 ? 1e6 : 0)
}

function nameOf(actor: Actor): string {
  return `${actor.room.name} ${actor.room.actors.indexOf(actor)}`
}

function endOf(outcome: MoveOutcome): Place | Actor | CellTarget | 'death' {
  if (outcome.kind === 'death') return 'death'
  return outcome.kind === 'arrival' ? outcome.place : outcome.of
}

function hasTerms(move: Move, acts: Move['acts'], conditions: Move['conditions'], uses: Move['uses']): boolean {
  return (
    isSameList(move.uses, uses, (a, b) => a.room === b.room && a.setting === b.setting && a.value === b.value) &&
    isSameList(move.acts, acts, (a, b) => a === b) &&
    isSameList(move.conditions, conditions, (a, b) => a[0] === b[0] && a[1] === b[1])
  )
}

function isSameList<Item>(a: readonly Item[], b: readonly Item[], isSame: (a: Item, b: Item) => boolean): boolean {
  return a.length === b.length && a.every((item, index) => isSame(item, b[index] ?? item))
}

function termsOf(acts: Move['acts'], conditions: Move['conditions'], uses: Move['uses']): string {
  if (acts.length + conditions.length + uses.length === 0) return ''
  return JSON.stringify([
    acts.map(nameOf),
    conditions.map(([actor, status]) => `${nameOf(actor)}=${status}`),
    uses.map(({ room, setting, value }) => `${room.name} ${setting}=${value}`),
  ])
}
