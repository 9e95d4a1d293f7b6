// The tree of layers is taken apart first, so that what one side moved still meets the other side's changes to it.

import { union } from 'es-toolkit'
import { groupBy } from '../../base/collections'
import {
  addConflict,
  addDeletion,
  mapVersions,
  mergeDeep,
  mergeEntries,
  mergeKeyOrder,
  SIDES,
  within,
  type Item,
  type MergeContext,
  type Versions,
} from '../../document/merge'
import { listReferences } from '../../document/references'
import type { GameMap, Layer, MapObject } from '../model'
import { visitMapReferences } from '../references'

/** A layer or an object, without what it holds. `parent` is a layer's id, or empty at the top of the tree. */
type Node = (Layer | MapObject) & { parent: string }

/** Apart, since a layer and an object may have one id. */
type List = 'layers' | 'objects'
type Tree = Record<List, Map<string, Node>>

export function mergeLayers(versions: Versions<GameMap>, at: MergeContext): Layer[] {
  const trees = mapVersions(versions, ({ layers }) => takeApart(layers, '', { layers: new Map(), objects: new Map() }))
  const sidesOf = (list: List, id: string): Versions<Node | undefined> =>
    mapVersions(trees, (tree) => tree[list].get(id))
  function itemOf(list: List, id: string): Item {
    const node = trees.ours[list].get(id) ?? trees.theirs[list].get(id)
    return { id, name: node ? nameOf(node) : id }
  }
  const placeOf = (list: List, id: string): MergeContext => within(at, list, itemOf(list, id))

  /** When it went with its layer, the one conflict is about that layer. */
  function isDeletedAlone({ ours, theirs }: Versions<Node | undefined>): boolean {
    const parent = (ours ?? theirs)?.parent ?? ''
    return !trees.base.layers.has(parent) || trees[ours ? 'theirs' : 'ours'].layers.has(parent)
  }
  function mergeNode(sides: Versions<Node | undefined>, place: MergeContext): Node | undefined {
    if (sides.ours && sides.theirs) return mergeDeep(sides, place)
    if (!isDeletedAlone(sides)) return sides.ours ?? sides.theirs
    addDeletion(place, sides)
    return sides.ours
  }
  const mergeList = (list: List): Map<string, Node> =>
    mergeEntries(
      mapVersions(trees, (tree) => tree[list]),
      within(at, list),
      (id) => itemOf(list, id),
      mergeNode,
    )
  const merged: Tree = { layers: mergeList('layers'), objects: mergeList('objects') }

  /** What one side deleted comes back for what the other put in it, or pointed at it. */
  function keep(list: List, id: string): void {
    if (id === '' || merged[list].has(id)) return
    const sides = sidesOf(list, id)
    const node = sides.ours ?? sides.theirs
    if (!node) throw new RangeError(`Neither side has ${id}`)
    merged[list].set(id, node)
    if (isDeletedAlone(sides)) addDeletion(placeOf(list, id), sides)
  }
  if ([...trees.base.objects.keys()].some((id) => !merged.objects.has(id))) {
    for (const side of SIDES) {
      for (const id of newlyNamedObjects(versions.base, versions[side]))
        if (trees[side].objects.has(id)) keep('objects', id)
    }
  }
  for (const node of merged.layers.values()) {
    const read = 'values' in node ? [node.source, node.hiddenBy] : []
    for (const id of read) if (id !== undefined && SIDES.some((side) => trees[side].layers.has(id))) keep('layers', id)
  }
  for (const { parent } of merged.objects.values()) keep('layers', parent)
  for (const { parent } of merged.layers.values()) keep('layers', parent)

  // Each side may have put one group inside the other.
  for (const [id, node] of merged.layers) {
    const above = new Set([node.parent])
    for (const each of above) above.add(merged.layers.get(each)?.parent ?? each)
    const place = within(placeOf('layers', id), 'parent')
    if (!above.has(id) || place.choices) continue
    merged.layers.set(id, { ...node, parent: '' })
    const { ours = '', theirs = '' } = mapVersions(sidesOf('layers', id), (each) => each?.parent)
    addConflict(place, { ours, theirs })
  }

  const childrenIn = (tree: Tree): Record<List, Map<string, string[]>> => ({
    layers: groupBy(tree.layers.keys(), (id) => tree.layers.get(id)?.parent ?? ''),
    objects: groupBy(tree.objects.keys(), (id) => tree.objects.get(id)?.parent ?? ''),
  })
  const [children, orders] = [childrenIn(merged), mapVersions(trees, childrenIn)]
  function build(list: List, holder: string): (Layer | MapObject)[] {
    const order = mergeKeyOrder(
      mapVersions(orders, (each) => each[list].get(holder) ?? []),
      within(holder === '' ? at : placeOf('layers', holder), list),
      (id) => itemOf(list, id),
    )
    return union(order, children[list].get(holder) ?? []).flatMap((id) => {
      const node = merged[list].get(id)
      if (node?.parent !== holder) return []
      const { parent: _, ...item } = node
      const inner = 'layers' in item ? 'layers' : 'objects' in item && 'objects'
      return inner ? { ...item, [inner]: build(inner, id) } : item
    })
  }
  return build('layers', '') as Layer[]
}

function takeApart(layers: Layer[], parent: string, tree: Tree): Tree {
  for (const layer of layers) {
    const emptied = layer.kind === 'group' ? { layers: [] } : layer.kind === 'objects' && { objects: [] }
    tree.layers.set(layer.id, { ...layer, ...emptied, parent })
    if (layer.kind === 'group') takeApart(layer.layers, layer.id, tree)
    if (layer.kind === 'objects')
      for (const object of layer.objects) tree.objects.set(object.id, { ...object, parent: layer.id })
  }
  return tree
}

/** Many objects have no name, and are known by what and where they are. */
function nameOf(node: Node): string {
  return node.name || ('shape' in node ? `${node.type ?? node.shape.kind} (${node.x}, ${node.y})` : node.id)
}

/** The objects that a side's properties have begun to point at. */
function newlyNamedObjects(base: GameMap, side: GameMap): string[] {
  const pointersIn = (map: GameMap): Map<string, unknown[]> =>
    groupBy(
      listReferences(map, visitMapReferences).filter(({ role, room }) => role === 'object' && !room),
      ({ to }) => to,
    )
  const before = pointersIn(base)
  return [...pointersIn(side)].flatMap(([id, { length }]) => (length > (before.get(id)?.length ?? 0) ? id : []))
}
