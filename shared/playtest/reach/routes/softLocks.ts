import { lowestIn, layersIn, type LayerSet } from '../search/Layers'
import type { Node, Search } from '../search/Search'
import type { Trail, Trails } from './Trails'

/**
 * The first place where the body stands, in each way of getting stuck. What follows from one is left out, and so is the
 * same trap with other items.
 */
export function* trapsOf(search: Search, trails: Trails): Generator<Trail> {
  const standing = search.nodes.filter(({ stuck, place }) => stuck !== 0n && place?.anchors[0]?.body.grounded)
  const covered = new Map<Node, LayerSet>()
  /** Places of traps that have been told of, by their first anchors, which are the same for every body. */
  const told = new Set<string | undefined>()
  const keyOf = ({ place }: Node): string | undefined => place?.anchors[0]?.key
  const openIn = (node: Node): LayerSet => node.stuck & ~(covered.get(node) ?? 0n)

  function cover(first: Node, firstSet: LayerSet): Node[] {
    const [region, pending] = [new Set<Node>(), [[first, firstSet] as const]]
    for (const [node, offered] of pending) {
      const set = offered & openIn(node)
      if (set === 0n) continue
      covered.set(node, set | (covered.get(node) ?? 0n))
      region.add(node)
      for (const { to, by, steps } of node.links) {
        const stepped = steps && layersIn(set).flatMap((layer) => steps.get(layer) ?? [])
        pending.push([
          to,
          stepped?.reduce((all, layer) => all | search.layers.bit(layer), 0n) ?? set & search.allowing(by),
        ])
      }
    }
    return [...region]
  }

  for (;;) {
    const open = standing.reduce((set, node) => set | openIn(node), 0n)
    if (open === 0n) return
    const layer = search.layers.poorest(open) ?? lowestIn(open)
    const isOpen = (node: Node): boolean => search.layers.has(openIn(node), layer)
    const candidates = new Set(standing.filter(isOpen))
    for (const [node, trail] of trails.in(layer)) {
      if (!candidates.has(node) || !isOpen(node)) continue
      // With its other layers too, since they would lead to the same marker.
      const region = cover(node, node.stuck)
      if (!told.has(keyOf(node))) yield trail
      for (const each of region) if (each === node || each.leadsOn === 0n) told.add(keyOf(each))
    }
    for (const node of candidates) cover(node, search.layers.bit(layer))
  }
}
