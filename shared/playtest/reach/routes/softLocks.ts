import { passing, type Node } from '../search/graph'
import { LayerSet } from '../search/LayerSet'
import type { Search } from '../search/Search'
import type { SearchPath, ShortestPaths } from './ShortestPaths'

/**
 * The first place where the body stands, in each way of getting stuck. What follows from one is left out, and so is the
 * same trap with other items.
 */
export function* softLockPaths(search: Search, paths: ShortestPaths): Generator<SearchPath> {
  const standing = search.nodes.filter(({ stuck, place }) => !stuck.isEmpty && place?.anchors[0]?.grounded)
  const covered = new Map<Node, LayerSet>()
  /** Places of the soft locks reported so far, by their first anchors, which are the same for every body. */
  const told = new Set<string | undefined>()
  const keyOf = ({ place }: Node): string | undefined => place?.anchors[0]?.key
  const openIn = (node: Node): LayerSet => node.stuck.without(covered.get(node) ?? LayerSet.NONE)

  function cover(first: Node, firstSet: LayerSet): Node[] {
    const [region, pending] = [new Set<Node>(), [[first, firstSet] as const]]
    for (const [node, offered] of pending) {
      const set = offered.and(openIn(node))
      if (set.isEmpty) continue
      covered.set(node, set.or(covered.get(node) ?? LayerSet.NONE))
      region.add(node)
      for (const link of node.links) {
        const passed = passing(link, set)
        pending.push([link.to, link.transition?.apply(passed) ?? passed])
      }
    }
    return [...region]
  }

  for (;;) {
    const layer = search.layers.fewestItems(standing.reduce((set, node) => set.or(openIn(node)), LayerSet.NONE))
    if (layer === undefined) return
    const only = search.layers.only(layer)
    const isOpen = (node: Node): boolean => openIn(node).meets(only)
    const candidates = new Set(standing.filter(isOpen))
    for (const [node, path] of paths.in(layer)) {
      if (!candidates.has(node) || !isOpen(node)) continue
      // With its other layers too, since they would lead to the same marker.
      const region = cover(node, node.stuck)
      if (!told.has(keyOf(node))) yield path
      for (const each of region) if (each === node || each.reachesGoal.isEmpty) told.add(keyOf(each))
    }
    for (const node of candidates) cover(node, only)
  }
}
