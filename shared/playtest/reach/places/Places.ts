import type { Point } from '../../../base/geometry'
import { TOUCH_PX } from '../../../runtime/axis'
import type { PlayState } from '../../../runtime/course'
import type { Actor } from '../../../runtime/rooms'
import { anchorOf, movementOf, startTicksOf, stateAtAnchor, type Anchor } from '../moves/anchors'
import { isIn } from '../moves/edges'
import { isInLane, moversOf } from '../moves/lanes'
import { SIDES, type Heading } from '../moves/movement'
import { Run, type Budget, type Observer } from '../moves/Run'
import { predictRest, hasHeadroom, isOnRung } from '../moves/walking'
import type { ProofRooms } from './ProofRooms'
import type { Inventory } from './Inventory'
import { Place, type PlacedAnchor } from './Place'

/** A place is cut at every so many columns or rows, so that the work on one stays short. */
const PLACE_CELLS = 16
/** What they cost from the budget, since they take memory that a tick does not. */
const STATES_PER_PLACE = 100
const STATES_PER_ANCHOR = 100

type Physics = Pick<Inventory, 'physicsKey' | 'progress'>

/** Every place that has been found in a world, for each body. After an edit, it keeps those that cannot have changed. */
export class Places {
  /** By the key of the physics, and then by that of each anchor. */
  readonly #known: Map<string, Map<string, Place>>

  /** It takes over from `earlier`, which is then of no more use. */
  constructor(
    readonly proofRooms: ProofRooms,
    readonly budget: Budget,
    earlier?: Places,
  ) {
    const { changed, course } = proofRooms
    this.#known = earlier && changed ? earlier.#known : new Map<string, Map<string, Place>>()
    const outdated = [...this.#known.values()].flatMap((places) => {
      const own = [...new Set(places.values())].filter((place) => changed?.some((room) => place.dependsOn(room)))
      for (const { anchors } of own) for (const { key } of anchors) places.delete(key)
      return own
    })
    for (const place of outdated) {
      place.isOutdated = true
      if (course.rooms.includes(place.room)) proofRooms.spentIn(place.room).states -= place.sparedStates
    }
    const rooms = new Set(outdated.flatMap((place) => [...place.rooms]))
    for (const room of course.rooms.filter((each) => rooms.has(each)))
      for (const cell of proofRooms.knownCells(room))
        cell.anchors = cell.anchors.filter(({ place }) => !place.isOutdated)
  }

  knownPlace({ key }: Anchor, { physicsKey }: Physics): Place | undefined {
    return this.#known.get(physicsKey)?.get(key)
  }

  /** The place that an anchor is part of. */
  placeOf(anchor: Anchor, physics: Physics): Place {
    const known = this.knownPlace(anchor, physics)
    if (known) return known
    const place = new Place(physics.physicsKey, anchor.room)
    this.budget.spent += STATES_PER_PLACE
    this.#register(place, anchor, physics)
    const [right = [], left = []] = SIDES.map((side) => this.#walkAlong(place, anchor, side, physics))
    place.anchors = left.reverse().concat(anchor, right)
    return place
  }

  /** The anchor at a point, if one is known that has its feet in or on a cell of that row. */
  anchorAtPoint({ scene }: PlayState, x: number, y: number, row: number, physicsKey: string): PlacedAnchor | undefined {
    const floor = this.proofRooms.knownCell('floor', scene.room, scene.columnAt(x), row)
    return floor?.anchors.find(
      ({ place, anchor }) =>
        anchor.x === x && anchor.y === y && anchor.room === scene.room && place.physicsKey === physicsKey,
    )
  }

  /** Where a run that has landed would settle, if that is known and nothing can happen on the way. */
  predictAnchor(landed: Run, { physicsKey }: Physics): PlacedAnchor | undefined {
    const { play, body } = landed
    const zone = play.settings.topDown ? undefined : this.proofRooms.staticZoneOf(play).around(body)
    const rest = zone && predictRest(landed)
    const cell =
      rest && this.proofRooms.knownCell(body.climbing ? 'ladder' : 'floor', play.scene.room, rest.column, rest.row)
    if (!zone || !rest || !cell) return undefined
    for (const placed of cell.anchors) {
      const { anchor, place } = placed
      const isThere =
        Math.abs(anchor.x - rest.x) <= TOUCH_PX && (!body.climbing || Math.abs(anchor.y - rest.y) <= TOUCH_PX)
      if (isThere && anchor.footing === 'regular' && place.physicsKey === physicsKey)
        return isIn(zone, anchor.x, anchor.y) && hasHeadroom(landed, anchor) ? placed : undefined
    }
    return undefined
  }

  #register(place: Place, anchor: Anchor, { progress }: Physics): void {
    const { proofRooms } = this
    const places = this.#known.get(place.physicsKey) ?? new Map<string, Place>()
    this.#known.set(place.physicsKey, places.set(anchor.key, place))
    this.budget.spent += STATES_PER_ANCHOR
    if (!anchor.grounded && !anchor.climbing) return
    const placed = { place, anchor }
    for (const target of proofRooms.cellsUnder(
      stateAtAnchor(proofRooms.course, anchor, progress, startTicksOf(anchor)),
    )) {
      // A list that is pushed to makes room for sixteen more, and there is one for each cell.
      target.anchors = target.anchors.concat(placed)
      place.rooms.add(target.room)
    }
  }

  #walkAlong(place: Place, first: Anchor, side: Heading, physics: Physics): Anchor[] {
    const anchors: Anchor[] = []
    if (first.footing !== 'regular' || first.touching.length > 0) return anchors
    const { proofRooms, budget } = this
    function isUneventful({ play, hasChangedRoom }: Run, touched: readonly Actor[]): boolean {
      place.noteSurroundings(play)
      return touched.length === 0 && !hasChangedRoom && !moversOf(play).some((mover) => isInLane(play, mover))
    }
    const observer: Observer = {
      course: proofRooms.course,
      budget,
      ticked: isUneventful,
      staticZoneOf: (play) => proofRooms.staticZoneOf(play),
    }
    const run = new Run(observer, stateAtAnchor(proofRooms.course, first, physics.progress, 0))
    const { scene } = run.play
    const movement = movementOf(run.play)
    const { climbing } = first
    const cellOf = ({ x, y }: Point): number => (climbing ? scene.rowAt(y) : scene.columnAt(x))
    const blockOf = (point: Point): number => Math.floor(cellOf(point) / PLACE_CELLS)
    for (;;) {
      const [cell, to] = [cellOf(run.body), movement.nextAnchor(run, side)]
      const walk = blockOf(to) === blockOf(first) ? movement.walkTo(run, () => to) : 'lost'
      if (walk === 'lost' || (climbing && (walk === 'blocked' || !isOnRung(run)))) return anchors
      const anchor = anchorOf(run.play, 'regular')
      if (cellOf(anchor) === cell || this.knownPlace(anchor, physics)) return anchors
      this.#register(place, anchor, physics)
      anchors.push(anchor)
    }
  }
}
