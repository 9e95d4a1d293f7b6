// Which moves to take to a place in a layer. The search knows only that there are some.

import TinyQueue from 'tinyqueue'
import { TICKS_PER_SECOND } from '../../../runtime/bodyState'
import type { Anchor } from '../moves/anchors'
import type { Move } from '../places/Place'
import { passing, type Link, type Node } from '../search/graph'
import type { SearchLayer, LayerSet } from '../search/LayerSet'
import type { Search } from '../search/Search'

/** The last link of a way to a node in a layer. */
export interface TrailLink {
  node: Node
  layer: SearchLayer
  /** Within its layer. */
  cost: number
  /** The start has none. */
  link: Link | undefined
  /** The layer in which the link is taken. */
  from: SearchLayer
}

/** Routes keep away from a move that has failed to replay, wherever there is another way. */
const DETOUR_COST = 50_000
/** A move that has worked from one anchor only is likely to be tight. */
const LONE_WAY_COST = 20
/** In place of the cost of a node whose trail is known. */
const SETTLED = -1

/** The trails of one layer, which are found only as far as they are asked for. */
interface Tree {
  only: LayerSet
  trails: Map<Node, TrailLink>
  /** The least so far, by the node's index. */
  costs: Float64Array
  queue: TinyQueue<TrailLink>
  /** The entries that it has yet to grow from, the last first. */
  roots: TrailLink[]
}

interface Price {
  link: Link
  /** The index of its node. */
  to: number
  start: Anchor | undefined
  /** Without the walk to its start. */
  own: number
}

export class Trails {
  readonly #byLayer = new Map<SearchLayer, Tree>()
  /** By the node's index. Dozens of layers go over the same links. */
  readonly #prices: (Price[] | undefined)[]

  constructor(private readonly search: Search) {
    this.#prices = Array.from({ length: search.nodeCount })
  }

  to(node: Node, layer: SearchLayer): TrailLink | undefined {
    const tree = this.#treeOf(layer)
    while (tree.costs[node.index] !== SETTLED && this.#grow(tree));
    return tree.trails.get(node)
  }

  before({ link, from }: TrailLink): TrailLink | undefined {
    return link && this.to(link.from, from)
  }

  /** The cheapest first, entry by entry. A later entry may rest on what an earlier one reached, but never the reverse. */
  in(layer: SearchLayer): Map<Node, TrailLink> {
    const tree = this.#treeOf(layer)
    while (this.#grow(tree));
    return tree.trails
  }

  #treeOf(layer: SearchLayer): Tree {
    let tree = this.#byLayer.get(layer)
    if (tree) return tree
    const entries = this.search.entries.get(layer) ?? []
    tree = {
      only: this.search.layers.only(layer),
      trails: new Map(),
      costs: new Float64Array(this.search.nodeCount).fill(Infinity),
      queue: new TinyQueue<TrailLink>([], (a, b) => a.cost - b.cost),
      roots: entries.map(({ to, link, from }) => ({ node: to, layer, cost: 0, link, from })).reverse(),
    }
    this.#byLayer.set(layer, tree)
    return tree
  }

  /** One step of Dijkstra's search. False at its end. */
  #grow({ only, trails, costs, queue, roots }: Tree): boolean {
    const trail = queue.pop() ?? roots.pop()
    if (!trail) return false
    const { node, layer } = trail
    if (costs[node.index] === SETTLED) return true
    costs[node.index] = SETTLED
    trails.set(node, trail)
    const end = endOf(trail)
    for (const { link, to, start, own } of (this.#prices[node.index] ??= node.links.map(priceOf))) {
      const least = costs[to] ?? SETTLED
      if (least <= trail.cost + own || passing(link, only).isEmpty) continue
      const cost = trail.cost + own + ticksBetween(end, start)
      if (cost >= least || (link.transition && link.transition.after(layer) !== layer)) continue
      costs[to] = cost
      queue.push({ node: link.to, layer, cost, link, from: layer })
    }
    return true
  }

  /** Undefined if the link cannot be taken in that layer. */
  layerAfter(link: Link, layer: SearchLayer): SearchLayer | undefined {
    return passing(link, this.search.layers.only(layer)).isEmpty ? undefined : (link.transition?.after(layer) ?? layer)
  }
}

function priceOf(link: Link): Price {
  const { to, by } = link
  const isMove = typeof by === 'object'
  return { link, to: to.index, start: isMove ? by.ways[0].from : undefined, own: isMove ? ownCostOf(by) : 0 }
}

function ownCostOf({ ways, isUnreliable }: Move): number {
  return ways[0].cost + (isUnreliable ? DETOUR_COST : 0) + (ways.length === 1 ? LONE_WAY_COST : 0)
}

/** Of a move, and of the walk to its start from where the trail ends. */
export function costOf(trail: TrailLink, by: Link['by']): number {
  return typeof by === 'number' ? 0 : ownCostOf(by) + walkingCost(trail, by.ways[0].from)
}

/** From where a trail ends. */
export function walkingCost(trail: TrailLink, to: Anchor): number {
  return ticksBetween(endOf(trail), to)
}

function endOf({ link }: TrailLink): Anchor | undefined {
  const outcome = typeof link?.by === 'object' ? link.by.outcome : undefined
  return outcome?.kind === 'arrival' ? outcome.anchor : undefined
}

/** As if it ran a pixel in a tick, and climbed half of one. */
function ticksBetween(from: Anchor | undefined, to: Anchor | undefined): number {
  if (!from || !to) return 0
  const ticks = from.x === to.x ? 2 * Math.abs(to.y - from.y) : Math.abs(to.x - from.x)
  return Math.min(Math.round(ticks), 10 * TICKS_PER_SECOND)
}
