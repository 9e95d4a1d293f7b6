// The cheapest route to a goal may take a tight jump to save a moment. Slack is reported for the easiest route instead.

import { minBy } from 'es-toolkit'
import TinyQueue from 'tinyqueue'
import type { Move } from '../places/Place'
import type { Node } from '../search/graph'
import type { SearchLayer } from '../search/LayerSet'
import type { Search } from '../search/Search'
import { AMPLE_TICKS, slackOf } from './slack'
import { costOf, type SearchPath, type ShortestPaths } from './ShortestPaths'

/** A move, and the layer in which it is made. */
export interface LayeredMove {
  move: Move
  layer: SearchLayer
}

/** The last move to an object, and the path to where it begins. */
export interface Approach {
  path: SearchPath
  move: Move
  /** What the body has by then, short of the object that it comes to. */
  gathered: string[]
}

export interface RatedRoute {
  approach: Approach
  steps: LayeredMove[]
  /** Its tightest move, if it has any with a press. */
  hardest: (LayeredMove & { slackTicks: number }) | undefined
}

/** It looks for an easier route at most so many times, and over at most so many links in all. */
const MOST_ROUNDS = 24
const MOST_LINKS = 100_000
/** Where the last move is the tightest, it tries at most so many others. */
const MOST_APPROACHES = 8

/** By the first of the approaches or, where its last move is what is hard, by an easier one. */
export function easiestRouteTo(
  search: Search,
  paths: ShortestPaths,
  [first, ...others]: [Approach, ...Approach[]],
): RatedRoute {
  let best = easiestRouteBy(search, paths, first)
  for (const approach of others.slice(0, MOST_APPROACHES)) {
    if (slackIn(best) >= AMPLE_TICKS || best.hardest?.move !== best.approach.move) break
    if (slackOf(search.places, approach.move, search.layers.inventoryOf(approach.path.layer)) <= slackIn(best)) continue
    const route = easiestRouteBy(search, paths, approach)
    if (slackIn(route) > slackIn(best)) best = route
  }
  return best
}

function slackIn({ hardest }: RatedRoute): number {
  return hardest?.slackTicks ?? Infinity
}

/** Each round leaves out what is known to be as tight as the hardest so far. */
function easiestRouteBy(search: Search, paths: ShortestPaths, approach: Approach): RatedRoute {
  const { path: end, move: last } = approach
  const slacks = new Map<Move, number>()
  function measure(chain: SearchPath[]): RatedRoute {
    const moves = chain.flatMap(({ link, from }) =>
      typeof link?.by === 'object' ? { move: link.by, layer: from } : [],
    )
    const steps = [...moves, { move: last, layer: end.layer }]
    for (const { move, layer } of steps)
      slacks.set(move, slackOf(search.places, move, search.layers.inventoryOf(layer)))
    const hardest = minBy(
      steps.map((step) => ({ ...step, slackTicks: slacks.get(step.move) ?? Infinity })),
      ({ slackTicks }) => slackTicks,
    )
    return { approach, steps, hardest: hardest && hardest.slackTicks < Infinity ? hardest : undefined }
  }

  const first = chainTo(end, (path) => paths.before(path))
  let best = measure(first)
  const budget = { links: MOST_LINKS }
  for (let round = 0; round < MOST_ROUNDS && slackIn(best) < AMPLE_TICKS && best.hardest?.move !== last; round++) {
    const least = slackIn(best)
    const chain = cheapestChain(paths, first, budget, (move) => (slacks.get(move) ?? Infinity) > least)
    if (!chain) break
    const route = measure(chain)
    if (slackIn(route) > least) best = route
  }
  return best
}

/** Between the ends of `known`, and through no other layers than it. */
function cheapestChain(
  paths: ShortestPaths,
  known: SearchPath[],
  budget: { links: number },
  isAllowed: (move: Move) => boolean,
): SearchPath[] | undefined {
  const reached = new Map(known.map(({ layer }) => [layer, new Map<Node, SearchPath>()]))
  const queue = new TinyQueue<SearchPath>([], (a, b) => a.cost - b.cost)
  const end = known.at(-1)
  for (let path = known[0]; path && budget.links > 0; path = queue.pop()) {
    const { node, layer } = path
    if (reached.get(layer)?.has(node)) continue
    reached.get(layer)?.set(node, path)
    if (node === end?.node && layer === end.layer)
      return chainTo(path, ({ link, from }) => link && reached.get(from)?.get(link.from))
    budget.links -= node.links.length
    for (const link of node.links) {
      const next = paths.layerAfter(link, layer) ?? -1
      if (reached.get(next)?.has(link.to) !== false || (typeof link.by === 'object' && !isAllowed(link.by))) continue
      const cost = path.cost + costOf(path, link.by)
      queue.push({ node: link.to, layer: next, cost, link, from: layer })
    }
  }
  return undefined
}

function chainTo(end: SearchPath, before: (path: SearchPath) => SearchPath | undefined): SearchPath[] {
  const chain: SearchPath[] = []
  for (let path: SearchPath | undefined = end; path; path = before(path)) chain.push(path)
  return chain.reverse()
}
