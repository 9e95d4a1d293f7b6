// What the prover knows of the world: places, and the moves between them. It outlives a proof, where no edit touches it.

import { ONE_WAY } from '../../../runtime/cellKinds'
import type { PlayState } from '../../../runtime/course'
import type { Cell } from '../../../runtime/index'
import { overlap, shifted, type Actor, type Edges, type Room } from '../../../runtime/rooms'
import type { Scene } from '../../../runtime/scene'
import type { AbilityUse } from '../moves/abilities'
import type { Anchor } from '../moves/anchors'
import { extend, noEdges } from '../moves/edges'
import { hasTraits } from '../moves/floors'
import type { Mover } from '../moves/lanes'
import type { RouteSegment, Run } from '../moves/Run'
import type { ActorStatus } from './Inventory'

/** Anchors in a row or up a ladder, between which the body can go both ways with nothing happening to it. */
export class Place {
  /** From the left, or from the top. */
  anchors: Anchor[] = []
  moves: Move[] = []
  /** The same, by the place or the thing that they come to. */
  readonly movesTo = new Map<Place | Actor | CellTarget | 'death', Move[]>()
  /** One for each state of the nearby pickups and locks in which it has been visited. */
  expansions: readonly Expansion[] = []
  /** An edit to these rooms, or to one that overlaps `#beyond` (in world pixels), outdates the place. */
  readonly rooms = new Set<Room>()
  readonly #beyond = noEdges()
  /** It has touched a door that leads nowhere, which any edit may mend. */
  hasBrokenDoor = false
  isOutdated = false
  /** Its share of the room's budget for optional moves, which is refunded when the place is outdated. */
  sparedStates = 0

  constructor(
    readonly physicsKey: string,
    readonly room: Room,
  ) {
    this.rooms.add(room)
  }

  /** Records which room, and what beyond it, one of its runs has come near. */
  noteSurroundings({ body: { x, y, grounded }, scene, settings: { width, height } }: PlayState): void {
    if (scene.room !== this.room) this.rooms.add(scene.room)
    // A one-way floor is a ladder's top if there is a ladder under it.
    const isOnOneWay = grounded && hasTraits(scene, ONE_WAY, scene.columnAt(x), scene.rowAt(y + 1))
    const bottom = y + 1 + (isOnOneWay ? scene.tileHeight : 0)
    this.noteArea(scene, { left: x - width / 2 - 1, right: x + width / 2 + 1, top: y - height - 1, bottom })
  }

  noteArea(scene: Scene, area: Edges): void {
    if (!scene.isInside(area.left, area.top, area.right, area.bottom)) extend(this.#beyond, shifted(area, scene.room))
  }

  dependsOn(room: Room): boolean {
    return this.hasBrokenDoor || this.rooms.has(room) || overlap(this.#beyond, shifted(room, room))
  }
}

/** The basic moves from a place, as tried under some conditions. */
export interface Expansion {
  conditions: ActorStatus[]
  /** The objects that they touched. */
  touched: Set<Actor>
  /** Flights at their apexes and at walls, from which abilities are tried. */
  apexes: Launch[]
  /** Flights off springs and walls, from which fine moves are tried as they are from the anchors. */
  launches: Launch[]
  /** The states from which flights have branched. */
  branched: Set<number>
  /** By the key of a body. They are made when they are first needed. */
  untried: Map<string, Untried>
}

export interface Launch {
  from: Anchor
  ticks: number
  run: Run
}

/** What a body might get to from a place by more than basic moves. */
export interface Untried {
  harder: Pending
  fine: readonly Probe[]
  /** How many of the expansion's launches are in a probe, or no use to this body. */
  launchesSeen: number
}

/** Targets that may still be reachable. */
export interface Pending {
  targets: Target[]
  /** Failures that may be the doing of a lock or a pickup. */
  failures: Map<Target, ActorStatus[][]> | undefined
}

export interface Probe extends Pending {
  /** None for the place's anchors. */
  launches: Launch[]
}

/** A floor, a ladder or a hazard, by its cell, or an object. */
export type Target = CellTarget | { kind: 'object'; room: Room; actor: Actor }

export interface CellTarget extends Cell {
  kind: 'floor' | 'ladder' | 'hazard'
  room: Room
  /** A body in its middle would touch an object, or be in a mover's lane. */
  isNearObject: boolean
  /** The number of the last list of targets that included it. This removes duplicates far faster than a set. */
  listedIn: number
  /** Those that have an anchor on it. */
  anchors: readonly PlacedAnchor[]
}

export interface PlacedAnchor {
  place: Place
  anchor: Anchor
}

/** A `contact` touches something without coming to rest: a goal, a coin, or a floor that cannot be stopped on. */
export type MoveOutcome =
  | ({ kind: 'arrival' } & PlacedAnchor)
  | { kind: 'death'; physicsKey: string }
  | { kind: 'contact'; of: Actor | CellTarget }

export interface Move {
  outcome: MoveOutcome
  conditions: readonly ActorStatus[]
  uses: readonly AbilityUse[]
  /** Its conditions, uses and acts, as text. Empty if it has none. */
  terms: string
  /** The pickups, locks and checkpoints that matter, in order. */
  acts: readonly Actor[]
  /** The cheapest first. The others are for when that fails beside a mover, or is tight. */
  ways: [Way, ...Way[]]
  /** It has failed to replay in a route. Routes avoid it where they can. */
  isUnreliable: boolean
  /** It is tight, and other ways to where it leads have been looked for. */
  alternativesTried: boolean
  /** Of its easiest way, once that has been measured. */
  slackTicks: number | undefined
}

/** The keys from an anchor to the end of a move. After a landing, the body is steered to its anchor afresh. */
export interface Way {
  from: Anchor
  last: RouteSegment
  cost: number
  /** The room's clock at the start, and the movers that must be where they were then. */
  ticks: number
  movers: readonly Mover[]
}
