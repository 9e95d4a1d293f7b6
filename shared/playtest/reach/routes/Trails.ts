// Which moves to take to a place in a layer. The search knows only that there are some.

import TinyQueue from 'tinyqueue'
import { TICKS_PER_SECOND } from '../../../runtime/bodyState'
import type { Anchor } from '../moves/anchors'
import type { Layer } from '../search/Layers'
import type { Link, Node, Search } from '../search/Search'

/** The last link of a way to a node in a layer. */
export interface Trail {
  node: Node
  layer: Layer
  /** Within its layer. */
  cost: number
  /** The start has none. */
  link: Link | undefined
  /** The layer in which the link is taken. */
  from: Layer
}

/** Routes keep away from a move that has failed to replay, wherever there is another way. */
const DETOUR_COST = 50_000
/** A move that has worked from one anchor only is likely to be tight. */
const LONE_WAY_COST = 20

export class Trails {
  readonly #byLayer = new Map<Layer, Map<Node, Trail>>()

  constructor(private readonly search: Search) {}

  to(node: Node, layer: Layer): Trail | undefined {
    return this.in(layer).get(node)
  }

  before({ link, from }: Trail): Trail | undefined {
    return link && this.to(link.from, from)
  }

  /** The cheapest first, entry by entry. A later entry may rest on what an earlier one reached, but never the reverse. */
  in(layer: Layer): Map<Node, Trail> {
    let trails = this.#byLayer.get(layer)
    if (trails) return trails
    this.#byLayer.set(layer, (trails = new Map<Node, Trail>()))
    const costs = new Map<Node, number>()
    for (const { to, link: entry, from } of this.search.entries.get(layer) ?? []) {
      const queue = new TinyQueue<Trail>([], (a, b) => a.cost - b.cost)
      for (let trail: Trail | undefined = { node: to, layer, cost: 0, link: entry, from }; trail; trail = queue.pop()) {
        if (trails.has(trail.node)) continue
        trails.set(trail.node, trail)
        for (const link of trail.node.links) {
          if (trails.has(link.to) || this.layerAfter(link, layer) !== layer) continue
          const cost = trail.cost + this.costOf(trail, link.by)
          if (cost >= (costs.get(link.to) ?? Infinity)) continue
          costs.set(link.to, cost)
          queue.push({ node: link.to, layer, cost, link, from: layer })
        }
      }
    }
    return trails
  }

  /** Undefined if the link cannot be taken in that layer. */
  layerAfter({ by, steps, isFree }: Link, layer: Layer): Layer | undefined {
    if (steps) return steps.get(layer)
    return isFree || this.search.layers.has(this.search.allowing(by), layer) ? layer : undefined
  }

  /** Of a move, and of the walk to its start from where the trail ends. */
  costOf(trail: Trail, by: Link['by']): number {
    if (typeof by === 'number') return 0
    const [{ from, cost }] = by.ways
    return (
      cost + walkingCost(trail, from) + (by.isUnreliable ? DETOUR_COST : 0) + (by.ways.length === 1 ? LONE_WAY_COST : 0)
    )
  }
}

/** From where a trail ends, as if at a pixel a tick. */
export function walkingCost({ link }: Trail, to: Anchor): number {
  const outcome = typeof link?.by === 'object' ? link.by.outcome : undefined
  return outcome?.kind === 'arrival'
    ? Math.min(Math.round(Math.abs(to.x - outcome.anchor.x)), 10 * TICKS_PER_SECOND)
    : 0
}
