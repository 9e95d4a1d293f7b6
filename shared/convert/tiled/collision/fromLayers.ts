import weakMemoize from '@emotion/weak-memoize'
import { distinctCells } from '../../../map/bulkCells'
import { flipsOf, keyOf, makeCell, slotOf, type Cell, type TileKey } from '../../../map/cell'
import { cellAt, forEachCell } from '../../../map/cellGrid'
import type { CellGrid } from '../../../map/chunks'
import { flipKind } from '../../../map/collisionKinds'
import { mapLayers } from '../../../map/layers'
import type { CollisionKind, GameMap, TileLayer } from '../../../map/model'
import { tileOf } from '../../../map/tiles'
import type { Notes } from '../../notes'
import type { CollisionPatch } from './fromObjects'
import { statedKindOfCell, withMarks } from './markTiles'
import { isScenery, layerRoles, type LayerRole, type Meaning } from './meanings'

/** A "ground" that covers more of the map than this is a floor seen from above. */
const MAX_GROUND_SHARE = 0.7

const NON_BLOCKING: (CollisionKind | undefined)[] = [undefined, 'ladder', 'ladderTop', 'hazard']

const NOTES = { oneWay: 'tiled.oneWayLayers', ladder: 'tiled.ladders', hazard: 'tiled.hazards' } as const

/** Whether a layer so named gives its tiles a kind other than blocked. */
const namesAKind = (role: Meaning | undefined): role is keyof typeof NOTES => role !== undefined && role in NOTES

type Role = LayerRole<TileLayer>

/**
 * Sets each tile layer's `collides`. The tiles of a solid layer are marked, so that cells painted later collide too.
 * Where that would make another layer solid, the layer's cells are returned as patches instead.
 */
export function guessLayers(
  map: GameMap,
  hasSolidObjects: boolean,
  notes: Notes,
): { map: GameMap; patches: CollisionPatch[] } {
  const roles = layerRoles(map).filter((each): each is Role => each.layer.kind === 'tiles')
  const hasMarks = map.tilesets.some(({ tileset }) => [...tileset.tiles.values()].some((tile) => tile.collision))
  const isMarked = ({ layer }: Role): boolean => hasMarks && tilesIn(layer).some((cell) => tileOf(map, cell)?.collision)
  const marked = roles.filter((each) => !isScenery(each.role) && isMarked(each))
  // A few hazards and ladders among its tiles do not show whether the rest of a layer is solid.
  const stops = (cell: Cell): boolean => !NON_BLOCKING.includes(tileOf(map, cell)?.collision)
  const blocking = marked.filter(({ layer }) => tilesIn(layer).some(stops))
  const solid = solidLayers(roles, blocking, hasSolidObjects, map)

  // The marks that must not change, because a layer that is not solid throughout uses those tiles.
  const settled = new Map<Cell, CollisionKind>()
  for (const { layer } of solid.length > 0 ? marked.filter((each) => !solid.includes(each)) : []) {
    for (const cell of tilesIn(layer)) settled.set(cell, tileOf(map, cell)?.collision ?? 'empty')
  }
  const switchedOff = new Set(roles.filter(({ role }) => isScenery(role)).map(({ layer }) => layer))
  const patches: CollisionPatch[] = []
  for (const each of solid) {
    const kinds = new Map(tilesIn(each.layer).map((cell) => [cell, kindIn(each, cell, map)]))
    notes.add(namesAKind(each.role) ? NOTES[each.role] : 'tiled.solidLayers', each.layer.name)
    if ([...kinds].every(([cell, kind]) => (settled.get(cell) ?? tileOf(map, cell)?.collision ?? kind) === kind)) {
      for (const [cell, kind] of kinds) settled.set(cell, kind)
    } else {
      switchedOff.add(each.layer)
      collectPatches(each, kinds, map, patches)
    }
  }
  for (const each of roles) {
    const isLeftOver = solid.length > 0 && !solid.includes(each) && !marked.includes(each)
    if (isLeftOver) switchedOff.add(each.layer)
    if (isScenery(each.role) && isMarked(each)) notes.add('tiled.backdrops', each.layer.name)
  }

  const switched = mapLayers(map, (layer) =>
    layer.kind === 'tiles' ? { ...layer, collides: !switchedOff.has(layer) } : layer,
  )
  return { map: withSettledMarks(switched, settled), patches }
}

/**
 * The layers in which every tile is solid. A vague name, such as "ground", counts only if no layer or object is more
 * explicit.
 */
function solidLayers(roles: Role[], marked: Role[], hasSolidObjects: boolean, map: GameMap): Role[] {
  const hasExplicitCollision = hasSolidObjects || roles.some(({ role }) => role === 'collision')
  const walls = roles.filter(({ role }) => role === 'wall').map(({ layer }) => layer.cells)
  return roles.filter((each) => {
    const { role, layer } = each
    if (role === 'collision' || namesAKind(role)) return true
    if (hasExplicitCollision || marked.includes(each)) return false
    if (role === 'wall' || role === 'slope') return true
    return (
      marked.length === 0 && (role === 'platform' || role === 'ground') && isSeenFromTheSide(layer.cells, walls, map)
    )
  })
}

/** Ground that is stood on has open sky over it. A floor seen from above fills the map, or ends at walls. */
function isSeenFromTheSide(cells: CellGrid, walls: CellGrid[], { bounds }: GameMap): boolean {
  let [count, open, closed] = [0, 0, 0]
  forEachCell(cells, (_, x, y) => {
    count++
    if (cellAt(cells, x, y - 1)) return
    if (y === bounds.y || walls.some((wall) => cellAt(wall, x, y - 1) || cellAt(wall, x, y))) closed++
    else open++
  })
  return open > closed && count <= MAX_GROUND_SHARE * bounds.width * bounds.height
}

function kindIn({ role }: Role, cell: Cell, map: GameMap): CollisionKind {
  const own = statedKindOfCell(map, cell) ?? 'blocked'
  return namesAKind(role) && own === 'blocked' ? role : own
}

function collectPatches(
  { layer, offset }: Role,
  kinds: Map<Cell, CollisionKind>,
  map: GameMap,
  patches: CollisionPatch[],
): void {
  const shift = { x: Math.round(offset.x / map.tileWidth), y: Math.round(offset.y / map.tileHeight) }
  forEachCell(layer.cells, (cell, x, y) => {
    const kind = flipKind(kinds.get(unflipped(cell)) ?? 'empty', flipsOf(cell))
    if (kind !== 'empty')
      patches.push({ kind, area: { x: x + shift.x, y: y + shift.y, width: 1, height: 1 }, isOfSolidLayer: true })
  })
}

function withSettledMarks(map: GameMap, settled: Map<Cell, CollisionKind>): GameMap {
  const marksIn = (slot: number): [TileKey, CollisionKind][] =>
    [...settled]
      .filter(([cell, kind]) => slotOf(cell) === slot && kind !== 'empty')
      .map(([cell, kind]) => [keyOf(cell), kind])
  return {
    ...map,
    tilesets: map.tilesets.map((use) => ({ ...use, tileset: withMarks(use.tileset, marksIn(use.slot)) })),
  }
}

const tilesOfGrid = weakMemoize((cells: CellGrid): Cell[] => [...new Set(Array.from(distinctCells(cells), unflipped))])

/** The different tiles in a layer, without their flips. */
export function tilesIn({ cells }: TileLayer): Cell[] {
  return tilesOfGrid(cells)
}

function unflipped(cell: Cell): Cell {
  return makeCell(slotOf(cell), keyOf(cell))
}
