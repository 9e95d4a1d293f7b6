// What the prover knows of the world: places, and the moves between them. It outlives a proof, where no edit touches it.

import type { Point } from '../../base/geometry'
import type { BodyState } from '../../runtime/bodyState'
import type { Cell } from '../../runtime/index'
import type { Actor, Edges, Room } from '../../runtime/rooms'
import type { Use } from './abilities'
import type { Condition } from './Inventory'
import type { Mover } from './lanes'
import type { Footing } from './movement'
import type { RouteSegment, Run } from './Run'

/** A body at rest at an exact point, or just put there by a spawn, a respawn or a door. */
export interface Anchor extends Point {
  key: string
  room: Room
  body: BodyState
  touching: readonly Actor[]
  footing: Footing
  /** In a mover's lane, it is there at one moment of that mover's period. */
  lane?: { mover: Mover; moment: number; isRiding: boolean }
}

/** Anchors in a row, between which the body can walk both ways with nothing happening to it. */
export class Place {
  /** From the left. */
  anchors: Anchor[] = []
  moves: Move[] = []
  readonly movesByKey = new Map<string | number, Move>()
  /** One for each state of the pickups and locks around it in which it has been. */
  readonly surveys: Survey[] = []
  /** All that is known of it rests on these rooms, and on what lies in `beyond`, in world pixels. */
  readonly rooms = new Set<Room>()
  readonly beyond: Edges = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity }
  /** It has touched a door that leads nowhere, which any edit may mend. */
  isUnsettled = false
  isOutdated = false

  constructor(
    readonly id: number,
    readonly physicsKey: string,
    readonly room: Room,
  ) {
    this.rooms.add(room)
  }
}

/** The basic moves from a place, as tried under some conditions. */
export interface Survey {
  conditions: Condition[]
  /** The objects that they touched. */
  touched: Set<Actor>
  /** Flights at their tops and at walls, from which abilities are tried. */
  tops: Launch[]
  /** Flights off springs and walls, from which fine moves are tried as they are from the anchors. */
  launches: Launch[]
  /** The states from which flights have branched. */
  branched: Set<number>
  /** By the key of a body. They are made when they are first needed. */
  prospects: Map<string, Prospects>
}

export interface Launch {
  from: Anchor
  ticks: number
  run: Run
}

/** What a body might get to from a place by more than basic moves. */
export interface Prospects {
  harder: Pending
  fine: Probe[]
  /** How many of the survey's launches are in a probe, or no use to this body. */
  launchesSeen: number
}

/** Targets that have not yet been failed at for good. */
export interface Pending {
  targets: Target[]
  /** Failures that may be the doing of a lock or a pickup. */
  failures: Map<Target, Condition[][]>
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
  isEventful: boolean
  /** Those that have an anchor on it. */
  anchors: { place: Place; anchor: Anchor }[]
}

/** `glimpse` is what a move is for that need not end anywhere: a goal, a coin, or a floor that cannot be stopped on. */
export type Outcome =
  | { kind: 'arrival'; anchor: Anchor; place: Place }
  | { kind: 'death'; physicsKey: string }
  | { kind: 'glimpse'; of: Actor | CellTarget }

export interface Move {
  outcome: Outcome
  conditions: readonly Condition[]
  uses: readonly Use[]
  /** Its conditions, uses and acts, as text. Empty if it has none. */
  terms: string
  /** The pickups, locks and checkpoints that matter, in order. */
  acts: readonly Actor[]
  /** The cheapest first. The others are for when that fails beside a mover, or is tight. */
  ways: [Way, ...Way[]]
  /** It has once not ended in a route as it did in the search. Routes keep away from it where they can. */
  isUnreliable?: boolean
  /** Of its easiest way, once that has been measured. */
  slackTicks?: number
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
