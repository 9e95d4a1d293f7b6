import { mapValues, uniq } from 'es-toolkit'
import { byId, groupBy } from '../../base/collections'
import { isSameRect, type Rect } from '../../base/geometry'
import { patched } from '../../base/patching'
import { isRecord } from '../../base/text/parseJson'
import {
  addConflict,
  idAt,
  keepUsed,
  listBy,
  mapVersions,
  mergeChanged,
  mergeDeep,
  mergeSparse,
  mergeValue,
  otherSide,
  within,
  type Conflict,
  type MergeContext,
  type Rules,
  type Side,
  type Versions,
} from '../../document/merge'
import { conflictsOf, withConflicts, type StoredConflict } from '../../document/storedConflicts'
import { mergeBehavior } from '../../types/behavior'
import { keyOf, makeCellOn, maxSlotOn, slotOf, slotOn, type Cell } from '../cell'
import { forEachCell, mapCells } from '../cellGrid'
import { removeLayer } from '../edits/layers'
import { contentBounds, mapBounds, resizeMap } from '../edits/resize'
import { setCellSize } from '../edits/ruleLayers'
import { withPlacedTiles, withShapeTile } from '../edits/tileKeys'
import { removeTileset, updateTileset } from '../edits/tilesets'
import { inReadingOrder } from '../edits/values'
import { allLayers, allObjects, mapLayers } from '../layers'
import type { GameMap, KeyBinding, MapTileset, Shape, Tileset } from '../model'
import { ruleLayersOf } from '../ruleLayers'
import type { Pin } from '../ruleModel'
import { missingTileset } from '../sharedTilesets'
import { tileGrid } from './gridSchema'
import { mergeCells, patchOf, withPatch } from './mergeCells'
import { mergeLayers } from './mergeLayers'
import { numberClashes, withNumberMoved } from './mergeRuleSet'
import { ANNOTATION_RULES, mergeTileset, separateNewTiles, takeSideInTileset, withTilesMoved } from './mergeTileset'

const nameOfUse = ({ tileset }: MapTileset): string => tileset.name

const RULES: Rules = {
  ...ANNOTATION_RULES,
  body: mergeSparse,
  behavior: mergeBehavior,
  animations: mergeSparse,
  bindings: listBy<KeyBinding>(
    ({ key }) => key,
    mergeDeep,
    ({ key }) => key,
  ),
  trial: mergeValue,
  tilesets: listBy<MapTileset>(({ id }) => id, mergeUse, nameOfUse),
  // A rule layer's is an id.
  tileset: (versions: Versions<Tileset>, at) =>
    (typeof versions.ours === 'string' ? mergeValue : mergeTileset)(versions, at),
  cells: mergeCells,
  values: mergeCells,
  pins: mergePins,
  collision: mergeCells,
}

export function mergeMaps(original: Versions<GameMap>, place: MergeContext): GameMap {
  const at = { ...place, rules: RULES }
  const slotted = withAgreedSlots(original)
  if (!slotted) return mergeValue(original, at)
  const versions = onAgreedGrids(withNewValuesApart(withNewTilesApart(slotted)))
  const settings = mergeDeep(
    mapVersions(versions, (map) => ({ ...map, layers: [], bounds: versions.ours.bounds })),
    at,
  )
  const merged = { ...settings, layers: mergeLayers(versions, at) }
  const bounds = mergeBounds(
    merged,
    mapVersions(versions, (map) => map.bounds),
    within(at, 'bounds'),
  )
  return { ...merged, tilesets: usedTilesets(merged, versions, at), bounds }
}

export function takeSideInMap(map: GameMap, conflict: Conflict, side: Side): GameMap | undefined {
  const { path, heldBack, [side]: value } = conflict
  const [list, id, patch] = [path[0], idAt(path, 1), patchOf(conflict)]
  if (patch && list === 'collision') return { ...map, collision: withPatch(map.collision, patch, side) }
  if (patch) {
    return mapLayers(map, (layer) => {
      if (layer.id !== id) return layer
      if (layer.kind === 'rules') return { ...layer, values: withPatch(layer.values, patch, side) }
      return layer.kind === 'tiles' ? { ...layer, cells: withPatch(layer.cells, patch, side) } : layer
    })
  }
  if (list === 'bounds') return resizeMap(map, withEdge(map.bounds, path[1] as Edge, Number(value)))
  if (list === 'layers') return heldBack && path.length === 2 ? removeLayer(map, id) : undefined
  if (list !== 'tilesets') return undefined
  if (path.length === 2) return heldBack && removeTileset(map, id)
  if (path[2] === 'file') {
    const link = missingTileset(value as string)
    return { ...map, tilesets: map.tilesets.map((use) => (use.id === id ? { ...use, ...link } : use)) }
  }
  const use = map.tilesets.find((each) => each.id === id)
  // A tileset that has been moved out to a file since is no longer this document's to change.
  if (!use || use.shared) return map
  const taken = takeSideInTileset(use.tileset, { ...conflict, path: path.slice(3) }, side)
  return taken && updateTileset(map, id, () => taken)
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
    if (slot > maxSlotOn(versions.ours)) return undefined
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
    return withCells({ ...map, tilesets }, (cell) =>
      makeCellOn(map, slots.get(slotOn(map, cell)) ?? slotOn(map, cell), keyOf(cell), cell),
    )
  })
}

/** Only this map paints with an embedded collection, so its cells can follow a tile that has to take another key. */
function withNewTilesApart(versions: Versions<GameMap>): Versions<GameMap> {
  for (const { id, slot } of versions.ours.tilesets) {
    const sides = mapValues(separateNewTiles(embeddedIn(versions, id)), (moves, side) => {
      const map = versions[side]
      if (moves.size === 0) return map
      return withCells(
        updateTileset(map, id, (tileset) => withTilesMoved(tileset, moves)),
        (cell) =>
          slotOn(map, cell) === slot ? makeCellOn(map, slot, moves.get(keyOf(cell)) ?? keyOf(cell), cell) : cell,
      )
    })
    versions = { ...versions, ...sides }
  }
  return versions
}

/** So can its cells follow a value of an embedded tileset that has to take another number. */
function withNewValuesApart(versions: Versions<GameMap>): Versions<GameMap> {
  for (const { id } of versions.ours.tilesets) {
    for (const clash of numberClashes(embeddedIn(versions, id))) {
      const moved = (number: number): number => (number === clash.ours.number ? clash.to : number)
      const repainted = mapLayers(versions[clash.moved], (layer) =>
        layer.kind === 'rules' && layer.tileset === id && layer.ruleSet === clash.set.id
          ? { ...layer, values: mapCells(layer.values, moved) }
          : layer,
      )
      versions = {
        ...versions,
        [clash.moved]: updateTileset(repainted, id, (tileset) => withNumberMoved(tileset, clash)),
      }
    }
  }
  return versions
}

/** Where a side has given a rule layer another cell size, the other's cells are resampled too, or they would land elsewhere. */
function onAgreedGrids(original: Versions<GameMap>): Versions<GameMap> {
  const layers = mapVersions(original, (map) => byId(ruleLayersOf(map)))
  return [...layers.base.values()].reduce((versions, { id, cellSize: old }) => {
    const [ours, theirs] = [layers.ours.get(id), layers.theirs.get(id)]
    if (!ours || !theirs) return versions
    const sizes = uniq([ours.cellSize, theirs.cellSize]).filter((size) => size !== old)
    if (sizes.length !== 1) return versions
    return mapVersions(versions, (map) => setCellSize(map, id, sizes[0]))
  }, original)
}

function embeddedIn(versions: Versions<GameMap>, id: string): Versions<Tileset | undefined> {
  return mapVersions(versions, (map) => map.tilesets.find((use) => use.id === id && !use.shared)?.tileset)
}

/** Converts every tile that is painted or placed, and those that an earlier merge's conflicts keep. */
function withCells(map: GameMap, convert: (cell: Cell) => Cell): GameMap {
  function inConflict(conflict: StoredConflict): StoredConflict {
    const [field, patch] = [conflict.path.at(-1), conflict.path[2] === 'cells' && patchOf(conflict)]
    function converted(side: Side): unknown {
      const value = conflict[side]
      if (patch) return tileGrid.encode(mapCells(patch[side], convert))
      if (field === 'cell' && typeof value === 'number') return convert(value)
      return field === 'shape' && isRecord(value) ? withShapeTile(value as Shape, convert) : value
    }
    return { ...conflict, ours: converted('ours'), theirs: converted('theirs') }
  }
  return withPlacedTiles(withConflicts(map, conflictsOf(map).map(inConflict)), convert)
}

const placeOfPin = ({ x, y }: Pin): string => `${x},${y}`

function mergePins(versions: Versions<Pin[] | undefined>, at: MergeContext): Pin[] | undefined {
  const merged = listBy<Pin>(placeOfPin, mergeValue, placeOfPin)(versions, at)
  return merged?.length ? inReadingOrder(merged) : undefined
}

/** A shared tileset is a document of its own, so only the link to it is merged here. */
function mergeUse(versions: Versions<MapTileset>, at: MergeContext): MapTileset {
  const { base, ours, theirs }: Record<Side, MapTileset> & { base?: MapTileset } = versions
  // Where both have embedded a shared one, what it held before is not known.
  if (!ours.shared && !theirs.shared)
    return mergeDeep({ ours, theirs, base: base?.shared ? undefined : base }, at) ?? ours
  const links = mapVersions(versions, (use?: MapTileset) => use?.shared?.file ?? use?.tileset)
  const link = mergeChanged(links, at, () => {
    // A link in place of an embedded tileset would take the other side's work on that with it.
    const heldBack = ours.shared && theirs.shared ? undefined : ours.shared ? 'ours' : 'theirs'
    addConflict(within(at, 'file'), { ours: ours.shared?.file, theirs: theirs.shared?.file, heldBack })
    return heldBack === 'ours' ? links.theirs : links.ours
  })
  return link === links.ours ? ours : theirs
}

function usedTilesets(merged: GameMap, versions: Versions<GameMap>, at: MergeContext): MapTileset[] {
  const lists = mapVersions(versions, ({ tilesets }) => tilesets)
  const removed = lists.base.filter(({ id }) => !merged.tilesets.some((use) => use.id === id))
  if (removed.length === 0) return merged.tilesets
  const slots = new Set(
    allObjects(merged).flatMap(({ shape }) => (shape.kind === 'tile' ? slotOn(merged, shape.cell) : [])),
  )
  for (const layer of allLayers(merged))
    if (layer.kind === 'tiles') forEachCell(layer.cells, (cell) => slots.add(slotOn(merged, cell)))
  const ruled = ruleLayersOf(merged)
  for (const { tiles } of ruled.flatMap(({ pins = [] }) => pins)) for (const { cell } of tiles) slots.add(slotOf(cell))
  const isUsed = ({ id, slot }: MapTileset): boolean => slots.has(slot) || ruled.some(({ tileset }) => tileset === id)
  const used = removed.filter(isUsed).map(({ id }) => id)
  return keepUsed(merged.tilesets, lists, used, within(at, 'tilesets'), nameOfUse)
}

const OPPOSITE = { left: 'right', top: 'bottom', right: 'left', bottom: 'top' } as const
type Edge = keyof typeof OPPOSITE

function edgesOf({ x, y, width, height }: Rect): Record<Edge, number> {
  return { left: x, top: y, right: x + width, bottom: y + height }
}

function rectOf({ left, top, right, bottom }: Record<Edge, number>): Rect {
  return { x: left, y: top, width: right - left, height: bottom - top }
}

/** It pushes the opposite edge before it, which another conflict may have yet to move. */
function withEdge(bounds: Rect, edge: Edge, value: number): Rect {
  const edges = edgesOf(bounds)
  const far = edges[OPPOSITE[edge]]
  const pushed = edge === 'left' || edge === 'top' ? Math.max(far, value + 1) : Math.min(far, value - 1)
  return rectOf({ ...edges, [edge]: value, [OPPOSITE[edge]]: pushed })
}

/** Edge by edge, since growing to the left changes both `x` and `width`. Where they conflict, the outer edge holds. */
function mergeBounds(merged: GameMap, versions: Record<Side, Rect> & { base?: Rect }, at: MergeContext): Rect {
  const [base, sides] = [
    versions.base && edgesOf(versions.base),
    { ours: edgesOf(versions.ours), theirs: edgesOf(versions.theirs) },
  ]
  const painted = isSameRect(versions.ours, versions.theirs) ? null : contentBounds(merged)
  const edges = mapValues(OPPOSITE, (opposite, edge) => {
    const isInside = (a: number, b: number): boolean => (edge === 'left' || edge === 'top' ? a > b : a < b)
    const values = { ours: sides.ours[edge], theirs: sides.theirs[edge] }
    if (values.ours === values.theirs) return values.ours
    const inner = isInside(values.ours, values.theirs) ? 'ours' : 'theirs'
    const outer = sides[otherSide(inner)]
    if (values[inner] === base?.[edge]) return outer[edge]
    const cutsOffWork =
      (painted && isInside(values[inner], edgesOf(painted)[edge])) || !isInside(outer[opposite], values[inner])
    if (outer[edge] === base?.[edge] && !cutsOffWork) return values[inner]
    const isCut = base && isInside(values[inner], base[edge])
    addConflict(within(at, edge), { ...values, heldBack: isCut ? inner : undefined })
    return outer[edge]
  })
  if (mapBounds.safeParse(rectOf(edges)).success) return rectOf(edges)
  // Together they have grown it past the limit.
  addConflict({ ...at, path: [] }, {})
  return versions.ours
}
