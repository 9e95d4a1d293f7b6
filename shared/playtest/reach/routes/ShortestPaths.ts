// Which moves to take to a place in a layer. The search knows only that there are some.

import TinyQueue from 'tinyqueue'
import { TICKS_PER_SECOND } from '../../../runtime/bodyState'
import type { Anchor } from '../moves/anchors'
import type { Move } from '../places/Place'
import { passing, type Link, type Node } from '../search/graph'
import type { SearchLayer, LayerSet } from '../search/LayerSet'
import type { Search } from '../search/Search'

/** A path to a node in a layer, held by its last link. `before` gives the rest. */
export interface SearchPath {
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
const SINGLE_WAY_COST = 20
/** In place of the cost of a node whose path is known. */
const SETTLED = -1

/** The paths of one layer, which are found only as far as they are asked for. */
interface Tree {
  only: LayerSet
  paths: Map<Node, SearchPath>
  /** The least so far, by the node's index. */
  costs: Float64Array
  queue: TinyQueue<SearchPath>
  /** The entries that it has yet to grow from, the last first. */
  roots: SearchPath[]
}

interface LinkCost {
  link: Link
  /** The index of its node. */
  to: number
  start: Anchor | undefined
  /** Without the walk to its start. */
  own: number
}

export class ShortestPaths {
  readonly #byLayer = new Map<SearchLayer, Tree>()
  /** By the node's index. Dozens of layers go over the same links. */
  readonly #linkCosts: (LinkCost[] | undefined)[]

  constructor(private readonly search: Search) {
    this.#linkCosts = Array.from({ length: search.nodeCount })
  }

  to(node: Node, layer: SearchLayer): SearchPath | undefined {
    const tree = this.#treeOf(layer)
    while (tree.costs[node.index] !== SETTLED && this.#grow(tree));
    return tree.paths.get(node)
  }

  before({ link, from }: SearchPath): SearchPath | undefined {
    return link && this.to(link.from, from)
  }

  /** The cheapest first, entry by entry. A later entry may depend on what an earlier one reached, but never the reverse. */
  in(layer: SearchLayer): Map<Node, SearchPath> {
    const tree = this.#treeOf(layer)
    while (this.#grow(tree));
    return tree.paths
  }

  #treeOf(layer: SearchLayer): Tree {
    let tree = this.#byLayer.get(layer)
    if (tree) return tree
    const entries = this.search.entries.get(layer) ?? []
    tree = {
      only: this.search.layers.only(layer),
      paths: new Map(),
      costs: new Float64Array(this.search.nodeCount).fill(Infinity),
      queue: new TinyQueue<SearchPath>([], (a, b) => a.cost - b.cost),
      roots: entries.map(({ to, link, from }) => ({ node: to, layer, cost: 0, link, from })).reverse(),
    }
    this.#byLayer.set(layer, tree)
    return tree
  }

  /** One step of Dijkstra's search. False at its end. */
  #grow({ only, paths, costs, queue, roots }: Tree): boolean {
    const path = queue.pop() ?? roots.pop()
    if (!path) return false
    const { node, layer } = path
    if (costs[node.index] === SETTLED) return true
    costs[node.index] = SETTLED
    paths.set(node, path)
    const end = endOf(path)
    for (const { link, to, start, own } of (this.#linkCosts[node.index] ??= node.links.map(linkCostOf))) {
      const least = costs[to] ?? SETTLED
      if (least <= path.cost + own || passing(link, only).isEmpty) continue
      const cost = path.cost + own + ticksBetween(end, start)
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

function linkCostOf(link: Link): LinkCost {
  const { to, by } = link
  const isMove = typeof by === 'object'
  return { link, to: to.index, start: isMove ? by.ways[0].from : undefined, own: isMove ? ownCostOf(by) : 0 }
}

function ownCostOf({ ways, isUnreliable }: Move): number {
  return ways[0].cost + (isUnreliable ? DETOUR_COST : 0) + (ways.length === 1 ? SINGLE_WAY_COST : 0)
}

/** Of a move, and of the walk to its start from where the path ends. */
export function costOf(path: SearchPath, by: Link['by']): number {
  return typeof by === 'number' ? 0 : ownCostOf(by) + walkingCost(path, by.ways[0].from)
}

/** From where a path ends. */
export function walkingCost(path: SearchPath, to: Anchor): number {
  return ticksBetween(endOf(path), to)
}

function endOf({ link }: SearchPath): Anchor | undefined {
  const outcome = typeof link?.by === 'object' ? link.by.outcome : undefined
  return outcome?.kind === 'arrival' ? outcome.anchor : undefined
}

/** As if it ran a pixel in a tick, and climbed half of one. */
function ticksBetween(from: Anchor | undefined, to: Anchor | undefined): number {
  if (!from || !to) return 0
  const ticks = from.x === to.x ? 2 * Math.abs(to.y - from.y) : Math.abs(to.x - from.x)
  return Math.min(Math.round(ticks), 10 * TICKS_PER_SECOND)
}
