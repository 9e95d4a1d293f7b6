// The places of one proof, and the moves that join them.

import type { Actor } from '../../../runtime/rooms'
import type { CellTarget, Move, Place } from '../places/Place'
import type { Filter, LayerTransition } from './Layers'
import { LayerSet } from './LayerSet'

/** A place, in one proof. One without a place is the moment of dying. */
export class Node {
  region: NodeRegion = new NodeRegion(this)
  readonly links: Link[] = []
  readonly contacts: Contact[] = []
  movesLinked = 0

  constructor(
    readonly place: Place | undefined,
    /** Counted from 0. */
    readonly index: number,
  ) {}

  get reached(): LayerSet {
    return this.region.reached
  }

  get reachesGoal(): LayerSet {
    return this.region.reachesGoal
  }

  get stuck(): LayerSet {
    return this.reached.without(this.reachesGoal)
  }
}

/** Nodes between which the body can go both ways whatever it has, so that they are all in the same layers. */
export class NodeRegion {
  reached = LayerSet.NONE
  /** Those of `reached` from which a goal or an exit is reached. */
  reachesGoal = LayerSet.NONE
  /** Those of `reached` that its links have passed on. */
  passed = LayerSet.NONE
  nodes: Node[]
  /** The nodes at which something depends on the layer. */
  layerDependent: Node[]
  links: Link[] = []
  inbound: Link[] = []

  constructor(first: Node) {
    this.nodes = [first]
    this.layerDependent = [first]
  }
}

export interface Link {
  from: Node
  to: Node
  /** The move or, from the moment of dying, the respawn point. */
  by: Move | number
  /** The layers in which it can be taken, unless that is all of them. */
  filter: Filter | undefined
  /** For a move on which something acts. */
  transition: LayerTransition | undefined
}

/** A move that touches an object or stands on a floor on its way. */
export interface Contact {
  node: Node
  move: Move
  of: Actor | CellTarget
  filter: Filter | undefined
}

/** Of some layers, those in which a link can be taken or a contact made. */
export function passing({ filter }: Link | Contact, among: LayerSet): LayerSet {
  return filter ? among.and(filter.set) : among
}

/** It can be taken in any layer, and stays in it. */
function isFree({ filter, transition }: Link): boolean {
  return !filter && !transition
}

/**
 * Merges the regions on each cycle of free links, and drops the links that then add nothing. Each region must have passed
 * on all its layers. Returns those that are left.
 */
export function joinRegions(regions: readonly NodeRegion[]): NodeRegion[] {
  const joined = cyclesAmong(regions).map(([first, ...others]) => {
    for (const other of others) {
      first.reachesGoal = first.reachesGoal.or(other.reachesGoal)
      for (const node of other.nodes) first.nodes.push(node)
      for (const node of other.nodes) node.region = first
      for (const node of other.layerDependent) first.layerDependent.push(node)
      for (const link of other.links) first.links.push(link)
    }
    first.inbound = []
    return first
  })
  for (const region of joined) {
    region.links = neededOf(region)
    // One that is not yet reached has kept all its links.
    for (const link of region.links) if (!link.to.reached.isEmpty) link.to.region.inbound.push(link)
  }
  return joined
}

function neededOf(region: NodeRegion): Link[] {
  const free = new Map<NodeRegion, Link>()
  for (const link of region.links) if (isFree(link) && !free.has(link.to.region)) free.set(link.to.region, link)
  free.delete(region)
  const others = new Map<NodeRegion, Link[]>()
  for (const link of region.links) {
    const to = link.to.region
    if (!link.transition && (to === region || free.has(to))) continue
    const kept = others.get(to) ?? []
    if (!kept.some(({ filter, transition }) => filter === link.filter && transition === link.transition))
      others.set(to, [...kept, link])
  }
  return [...free.values(), ...[...others.values()].flat()]
}

/** The strongly connected components by free links, by Gabow's path-based search. A path may be too long to recurse on. */
function cyclesAmong(regions: readonly NodeRegion[]): [NodeRegion, ...NodeRegion[]][] {
  const components: [NodeRegion, ...NodeRegion[]][] = []
  /** Where each is in `open`, or Infinity once it is in a component. */
  const depths = new Map<NodeRegion, number>()
  const open: NodeRegion[] = []
  const boundaries: number[] = []
  const path: { region: NodeRegion; next: number }[] = []
  function visit(region: NodeRegion): void {
    const depth = depths.get(region)
    while ((boundaries.at(-1) ?? 0) > (depth ?? Infinity)) boundaries.pop()
    if (depth !== undefined) return
    depths.set(region, open.length)
    boundaries.push(open.length)
    open.push(region)
    path.push({ region, next: 0 })
  }

  for (const root of regions) {
    visit(root)
    for (let step = path.at(-1); step; step = path.at(-1)) {
      const { region } = step
      const link = region.links[step.next++]
      if (link && isFree(link)) visit(link.to.region)
      if (link) continue
      path.pop()
      if (boundaries.at(-1) !== depths.get(region)) continue
      const members = open.splice(boundaries.pop() ?? 0)
      for (const member of members) depths.set(member, Infinity)
      components.push([region, ...members.slice(1)])
    }
  }
  return components
}
