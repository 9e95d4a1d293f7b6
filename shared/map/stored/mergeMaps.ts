import { union } from 'es-toolkit'
import { byId, groupBy } from '../../base/collections'
import { union as around, isSameRect, type Rect } from '../../base/geometry'
import { LIMITS } from '../../base/limits'
import { patched } from '../../base/patching'
import {
  addConflict,
  keepUsed,
  labelOf,
  listBy,
  mapVersions,
  mergeDeep,
  mergeEntries,
  mergeKeyOrder,
  mergeSparse,
  mergeValue,
  within,
  type Place,
  type Rules,
  type Versions,
} from '../../document/merge'
import { keyOf, makeCell, MAX_SLOT, slotOf, type Cell } from '../cell'
import { CHUNK_CELLS, CHUNK_SIDE, chunkRect, forEachCell, mapCells, paintedBounds, withChunks } from '../cellGrid'
import { changedChunks, chunkIn, EMPTY_GRID, type CellGrid, type Chunk } from '../chunks'
import { allLayers, allObjects, mapLayers } from '../layers'
import type { GameMap, KeyBinding, Layer, MapObject, MapTileset } from '../model'
import { ANNOTATION_RULES, mergeTileset } from './mergeTileset'

const RULES: Rules = {
  ...ANNOTATION_RULES,
  bounds: mergeBounds,
  body: mergeSparse,
  animations: mergeSparse,
  bindings: listBy<KeyBinding>(({ key }) => key),
  trial: mergeValue,
  tilesets: listBy<MapTileset>(({ id }) => id, mergeUse),
  tileset: mergeTileset,
  cells: mergeCells,
  collision: mergeCells,
}

export function mergeMaps(original: Versions<GameMap>, place: Place): GameMap {
  const at = { ...place, rules: RULES }
  const versions = withAgreedSlots(original)
  if (!versions) return mergeValue(original, at)
  const settings = mergeDeep(
    mapVersions(versions, (map) => ({ ...map, layers: [] })),
    at,
  )
  const merged = { ...settings, layers: mergeLayers(versions, within(at, 'layers')) }
  return { ...merged, tilesets: usedTilesets(merged, versions, at), bounds: boundsAroundCells(merged, versions, at) }
}

/**
 * Each side gives a new tileset the first free slot, so both may have chosen one number. This renumbers them, with their
 * cells, until a slot means one tileset in all three. Undefined when there are too few slots.
 */
function withAgreedSlots(versions: Versions<GameMap>): Versions<GameMap> | undefined {
  const known = byId(versions.base.tilesets)
  const agreed = new Map<string, MapTileset>(known)
  const added = [...versions.ours.tilesets, ...versions.theirs.tilesets].filter(({ id }) => !known.has(id))
  const taken = new Set(versions.base.tilesets.map(({ slot }) => slot))
  // In the order of their ids, so that it does not matter which side is ours. Both may have added one shared file.
  const sorted = added.toSorted((a, b) => (a.id < b.id ? -1 : 1))
  for (const uses of groupBy(sorted, ({ id, shared }) => shared?.file ?? id).values()) {
    let { slot } = uses[0]
    for (let free = 1; taken.has(slot); free++) slot = free
    if (slot > MAX_SLOT) return undefined
    taken.add(slot)
    for (const { id } of uses) agreed.set(id, { ...uses[0], slot })
  }
  return mapVersions(versions, (map) => {
    const tilesets = map.tilesets.map((use) => {
      const { id, slot } = agreed.get(use.id) ?? use
      return patched(use, { id, slot })
    })
    const slots = new Map(map.tilesets.map(({ slot }, index) => [slot, tilesets[index]?.slot]))
    if ([...slots].every(([from, to]) => from === to)) return { ...map, tilesets }
    const convert = (cell: Cell): Cell => makeCell(slots.get(slotOf(cell)) ?? slotOf(cell), keyOf(cell), cell)
    const convertObject = ({ shape, ...rest }: MapObject): MapObject => ({
      ...rest,
      shape: shape.kind === 'tile' ? { ...shape, cell: convert(shape.cell) } : shape,
    })
    return mapLayers({ ...map, tilesets }, (layer) => {
      if (layer.kind === 'tiles') return { ...layer, cells: mapCells(layer.cells, convert) }
      return layer.kind === 'objects' ? { ...layer, objects: layer.objects.map(convertObject) } : layer
    })
  })
}

/** A shared tileset is a document of its own, so only the link to it is merged here. */
function mergeUse(versions: Versions<MapTileset>, at: Place): MapTileset {
  const isEmbedded = Object.values(versions).every((use?: MapTileset) => !use?.shared)
  if (isEmbedded) return mergeDeep(versions, at)
  const links = mapVersions(versions, (use?: MapTileset) => use?.shared?.file ?? use?.tileset)
  return mergeValue(links, at) === links.ours ? versions.ours : versions.theirs
}

function usedTilesets(merged: GameMap, versions: Versions<GameMap>, at: Place): MapTileset[] {
  const lists = mapVersions(versions, ({ tilesets }) => tilesets)
  const removed = lists.base.filter(({ id }) => !merged.tilesets.some((use) => use.id === id))
  if (removed.length === 0) return merged.tilesets
  const slots = new Set(allObjects(merged).flatMap(({ shape }) => (shape.kind === 'tile' ? slotOf(shape.cell) : [])))
  for (const cells of tileGridsOf(merged)) forEachCell(cells, (cell) => slots.add(slotOf(cell)))
  const used = removed.filter(({ slot }) => slots.has(slot)).map(({ id }) => id)
  return keepUsed(merged.tilesets, lists, used, within(at, 'tilesets'))
}

/** Edge by edge, since growing to the left changes both `x` and `width`. */
function mergeBounds(versions: Versions<Rect>, at: Place): Rect {
  const edges = mapVersions(versions, ({ x, y, width, height }) => ({
    left: x,
    top: y,
    right: x + width,
    bottom: y + height,
  }))
  const { left, top, right, bottom } = mergeDeep(edges, at)
  const bounds = { x: left, y: top, width: right - left, height: bottom - top }
  return isAllowed(bounds) ? bounds : mergeValue(versions, at)
}

/** One side may have cut away where the other painted. */
function boundsAroundCells(merged: GameMap, versions: Versions<GameMap>, at: Place): Rect {
  const { ours, theirs } = mapVersions(versions, ({ bounds }) => bounds)
  if (isSameRect(ours, theirs)) return merged.bounds
  const painted = [merged.collision, ...tileGridsOf(merged)].flatMap((cells) => paintedBounds(cells) ?? [])
  const bounds = painted.reduce(around, merged.bounds)
  if (!isSameRect(bounds, merged.bounds)) addConflict(within(at, 'bounds'), { ours, theirs })
  return isAllowed(bounds) ? bounds : merged.bounds
}

function isAllowed({ width, height }: Rect): boolean {
  return Math.min(width, height) >= 1 && Math.max(width, height) <= LIMITS.mapSide
}

function tileGridsOf(map: GameMap): CellGrid[] {
  return allLayers(map).flatMap((layer) => (layer.kind === 'tiles' ? layer.cells : []))
}

/** A grid has one conflict, which names the first such cell and says how many more there are. */
function mergeCells(versions: Versions<CellGrid | undefined>, at: Place): CellGrid {
  const grids = mapVersions(versions, (grid) => grid ?? EMPTY_GRID)
  const empty: Chunk = new Uint32Array(CHUNK_CELLS)
  let first: { name: string; ours?: Cell; theirs?: Cell } | undefined
  let count = 0
  const chunks = changedChunks(grids.base, grids.theirs).map(([key]): [number, Chunk] => {
    const { base, ours, theirs } = mapVersions(grids, (grid) => chunkIn(grid, key) ?? empty)
    const { x, y } = chunkRect(key)
    const merged = ours.map((our, index) => {
      const [old, their = 0] = [base[index], theirs[index]]
      if (our === old) return their
      if (their !== old && their !== our && count++ === 0) {
        first = { name: `${x + (index % CHUNK_SIDE)},${y + Math.floor(index / CHUNK_SIDE)}`, ours: our, theirs: their }
      }
      return our
    })
    return [key, merged]
  })
  if (first)
    addConflict(within(at, count > 1 ? `${first.name} (+${count - 1})` : first.name), {
      ours: first.ours,
      theirs: first.theirs,
    })
  return withChunks(grids.ours, chunks)
}

/** A layer or an object, without what it holds. `parent` is empty at the top of the tree. */
type Node = (Layer | MapObject) & { parent: string }

/** The tree is taken apart first, so that what one side moved still meets the other side's changes to it. */
function mergeLayers(versions: Versions<GameMap>, at: Place): Layer[] {
  const trees = mapVersions(versions, ({ layers }) => new Map(nodesOf(layers, '')))
  const nodes = mergeEntries(trees, at, (_, node) => labelOf(node.id, node))
  for (const [key, node] of nodes) {
    // A layer that one side deleted comes back for what the other put in it.
    const sides = mapVersions(trees, (tree) => tree.get(node.parent))
    const parent = sides.ours ?? sides.theirs ?? sides.base
    if (parent && !nodes.has(node.parent)) {
      nodes.set(node.parent, parent)
      addConflict(within(at, labelOf(parent.id, parent)), sides)
    }
    // Each side may have put one group inside the other.
    const above = new Set([node.parent])
    for (const each of above) above.add(nodes.get(each)?.parent ?? each)
    if (!above.has(key)) continue
    nodes.set(key, { ...node, parent: '' })
    addConflict(
      within(at, labelOf(node.id, node)),
      mapVersions(trees, (tree) => tree.get(key)),
    )
  }

  const childrenIn = (tree: Map<string, Node>): Map<string, string[]> =>
    groupBy(tree.keys(), (key) => tree.get(key)?.parent ?? '')
  const [children, orders] = [childrenIn(nodes), mapVersions(trees, childrenIn)]
  function build(holder: string, place: Place): (Layer | MapObject)[] {
    const order = mergeKeyOrder(
      mapVersions(orders, (each) => each.get(holder) ?? []),
      place,
    )
    return union(order, children.get(holder) ?? []).flatMap((key) => {
      const node = nodes.get(key)
      if (node?.parent !== holder) return []
      const { parent: _, ...item } = node
      const field = 'layers' in item ? 'layers' : 'objects' in item && 'objects'
      return field ? { ...item, [field]: build(key, within(place, item.name)) } : item
    })
  }
  return build('', at) as Layer[]
}

/** The keys tell layers from objects, whose ids may be the same. */
function nodesOf(layers: Layer[], parent: string): [string, Node][] {
  return layers.flatMap((layer): [string, Node][] => {
    const key = `layer ${layer.id}`
    if (layer.kind === 'group') return [[key, { ...layer, layers: [], parent }], ...nodesOf(layer.layers, key)]
    if (layer.kind !== 'objects') return [[key, { ...layer, parent }]]
    const objects = layer.objects.map((object): [string, Node] => [`object ${object.id}`, { ...object, parent: key }])
    return [[key, { ...layer, objects: [], parent }], ...objects]
  })
}
