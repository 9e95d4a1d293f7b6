// The cheapest route to a goal may take a tight jump to save a moment. Slack is told of one that does not.

import { minBy } from 'es-toolkit'
import { BucketQueue } from './BucketQueue'
import type { Move } from './Place'
import type { Glimpse, Link, Node, Search } from './Search'
import { AMPLE_TICKS, slackOf } from './slack'

export interface FairRoute {
  links: Link[]
  /** Its tightest move, if it has any with a press. */
  hardest: { move: Move; slackTicks: number } | undefined
}

/** It looks for an easier route at most so many times, and over at most so many links in all. */
const MOST_ROUNDS = 24
const MOST_LINKS = 400_000

/** Each round leaves out every move that is known to be as tight as the hardest so far. */
export function fairRouteTo(search: Search, { node, move }: Glimpse): FairRoute {
  const slacks = new Map<Move, number>()
  function measure(links: Link[]): FairRoute {
    const steps = [...links, { from: node, move }].flatMap(({ from, move: each }) => {
      if (each && !slacks.has(each)) slacks.set(each, slackOf(search.places, each, from.inventory))
      return each ? { move: each, slackTicks: slacks.get(each) ?? Infinity } : []
    })
    const hardest = minBy(steps, ({ slackTicks }) => slackTicks)
    return { links, hardest: hardest && hardest.slackTicks < Infinity ? hardest : undefined }
  }

  const slackIn = ({ hardest }: FairRoute): number => hardest?.slackTicks ?? Infinity
  let best = measure(chainTo(node, ({ arrivals }) => arrivals[0]?.link))
  const budget = { links: MOST_LINKS }
  for (let round = 0; round < MOST_ROUNDS && slackIn(best) < AMPLE_TICKS && best.hardest?.move !== move; round++) {
    const least = slackIn(best)
    const links = cheapestChain(search, node, budget, (each) => (slacks.get(each) ?? Infinity) > least)
    if (!links) break
    const route = measure(links)
    if (slackIn(route) > least) best = route
  }
  return best
}

/** It does without dying, since where that leads depends on the route so far. */
function cheapestChain(
  search: Search,
  to: Node,
  budget: { links: number },
  isAllowed: (move: Move) => boolean,
): Link[] | undefined {
  const reached = new Map<Node, { cost: number; link?: Link; isDone?: boolean }>([[search.start, { cost: 0 }]])
  const queue = new BucketQueue<Node>()
  for (let node: Node | undefined = search.start; node && budget.links > 0; node = queue.take()) {
    const own = reached.get(node)
    if (node === to) return chainTo(to, (each) => reached.get(each)?.link)
    if (!own || own.isDone) continue
    own.isDone = true
    budget.links -= node.links.length
    for (const link of node.links) {
      const isUseless = !link.to.place || link.to.inventory.gathered.length > to.inventory.gathered.length
      if (!link.move || isUseless || !isAllowed(link.move)) continue
      const cost = own.cost + search.costOf(own.link, link.move)
      if (cost >= (reached.get(link.to)?.cost ?? Infinity)) continue
      reached.set(link.to, { cost, link })
      queue.add(link.to, cost)
    }
  }
  return undefined
}

function chainTo(node: Node, linkInto: (node: Node) => Link | undefined): Link[] {
  const links: Link[] = []
  for (let link = linkInto(node); link; link = linkInto(link.from)) links.push(link)
  return links.reverse()
}
