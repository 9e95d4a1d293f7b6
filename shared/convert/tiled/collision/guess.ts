import weakMemoize from '@emotion/weak-memoize'
import { sumBy } from 'es-toolkit'
import { areaOf, boundsOfPoints, contains, cornersOf, type Rect, type Size } from '../../../base/geometry'
import { checkLimit } from '../../../base/limits'
import { distinctCells } from '../../../map/bulkCells'
import { collisionCode, collisionKindOf, flipsOf, keyOf, makeCell, slotOf, type Cell } from '../../../map/cell'
import { cellAt, forEachCell, GridWriter } from '../../../map/cellGrid'
import type { CellGrid } from '../../../map/chunks'
import { flipKind, overlayKinds } from '../../../map/collisionKinds'
import { resolveCollision } from '../../../map/compile/collision'
import { mapLayers } from '../../../map/layers'
import type { Annotated, CollisionKind, GameMap, MapObject, Property, TileLayer } from '../../../map/model'
import { tileOf } from '../../../map/tiles'
import { labelOf, type Notes } from '../../notes'
import { paintChunks } from '../chunks'
import { mapTilesets, markTiles, statedKindOfCell, withMarks } from './markTiles'
import {
  isScenery,
  kindFor,
  layerRoles,
  meaningOf,
  meaningsOf,
  strongest,
  type LayerRole,
  type Meaning,
} from './meanings'
import { snapToCells, worldOutline, type ShapeOutline } from './snapToCells'
import { guessSpawn, spawnScoreOf } from './spawn'

/** Cells to paint. */
interface Patch {
  kind: CollisionKind
  area: Rect
  /** It comes from a collision layer, rather than from a single solid object such as a crate. */
  isOfSolidLayer: boolean
}

/** Gives the map tile marks, layer switches, painted cells and a spawn, and notes where each came from. */
export function guessCollision(imported: GameMap, notes: Notes): GameMap {
  const marked = mapTilesets(imported, (tileset) => markTiles(tileset, notes))
  const fromObjects = patchesFromObjects(imported, notes)
  const covered = sumBy(fromObjects, ({ area }) => areaOf(area))
  checkLimit('paintedCells', covered, notes.file)
  const hasSolidObjects = fromObjects.some(({ isOfSolidLayer }) => isOfSolidLayer)
  const { map, patches } = guessLayers(marked, hasSolidObjects, notes)
  const patched = { ...map, collision: painted([...patches, ...fromObjects], map) }
  const marks = map.tilesets.flatMap(({ tileset }) => Array.from(tileset.tiles.values(), (tile) => tile.collision))
  const hasLadders = marks.includes('ladder') || [...patches, ...fromObjects].some(({ kind }) => kind === 'ladder')
  const guessed = hasLadders ? withLadderTops(patched) : patched
  if (resolveCollision(guessed).chunkKeys().size === 0) notes.add('tiled.noCollision')
  return { ...guessed, spawn: guessSpawn(guessed, notes) }
}

/** A painted cell overrides the tiles' collision, so it gets the combination of the patch and the tiles. */
function painted(patches: Patch[], map: GameMap): CellGrid {
  const ofTiles = resolveCollision(map)
  const writer = new GridWriter()
  for (const { kind, area } of patches) {
    for (let y = area.y; y < area.y + area.height; y++) {
      for (let x = area.x; x < area.x + area.width; x++) {
        if (!contains(map.bounds, { x, y })) continue
        const under = collisionKindOf(writer.get(x, y)) ?? ofTiles.at(x, y)
        const both = overlayKinds(under, kind)
        if (both === kind || both !== under) writer.set(x, y, collisionCode(both))
      }
    }
  }
  return writer.finish()
}

/** Games let the player stand on the end of a ladder, without the map having to say so. */
function withLadderTops(map: GameMap): GameMap {
  const collision = resolveCollision(map)
  const topAt = (x: number, y: number): number | undefined =>
    collision.at(x, y) === 'ladder' && collision.at(x, y - 1) === 'empty' ? collisionCode('ladderTop') : undefined
  return { ...map, collision: paintChunks(collision.chunkKeys(), topAt, map.collision) }
}

const SOLID_LAYERS: (Meaning | undefined)[] = ['collision', 'oneWay', 'wall', 'slope', 'platform', 'ground']
const ZONES: (Meaning | undefined)[] = ['ladder', 'hazard']
/** Outside such a layer, a "platform" is more likely a moving one than part of the level. */
const SOLID_ANYWHERE: (Meaning | undefined)[] = ['collision', 'oneWay', 'wall', 'slope', ...ZONES]

/** The cells under the map's collision objects. The objects themselves stay as they are. */
function patchesFromObjects(map: GameMap, notes: Notes): Patch[] {
  const cell = { width: map.tileWidth, height: map.tileHeight }
  return layerRoles(map).flatMap(({ layer, role, offset }) => {
    if (layer.kind !== 'objects' || isScenery(role)) return []
    return layer.objects.flatMap((object) => {
      const outline = worldOutline(object, offset, map)
      const kind = outline && spawnScoreOf(object, map) === 0 && kindOf(object, role, map)
      if (!kind) return []
      const isZone = kind !== 'blocked' && kind !== 'oneWay'
      const shape = isZone ? atLeastOneCell(outline, cell) : outline
      const { areas, slopes, moved } = snapToCells(shape, cell, map.bounds, !isZone)
      notes.add('tiled.paintedFromObjects', layer.name)
      if (moved || shape !== outline) notes.add('tiled.movedObjects', labelOf(object) || `(${object.x}, ${object.y})`)
      // Only the top of a one-way box is a floor.
      const isBox = kind === 'oneWay' && outline.closed && areas.length === 1
      return [
        ...areas.map((area) => ({ kind, area: isBox ? { ...area, height: 1 } : area })),
        ...slopes.map(({ kind: slope, x, y }) => ({ kind: slope, area: { x, y, width: 1, height: 1 } })),
      ].map((part) => ({ ...part, isOfSolidLayer: role === 'collision' }))
    })
  })
}

/** Low spikes belong to the cell that they stand in, though their edges are nearer to the floor's. */
function atLeastOneCell(outline: ShapeOutline, cell: Size): ShapeOutline {
  const box = boundsOfPoints(outline.points)
  if (box.width >= cell.width && box.height >= cell.height) return outline
  const widen = (start: number, length: number, side: number): [number, number] => {
    const first = Math.floor((start + length / 2) / side) * side
    return length < side ? [first, first + side] : [start, start + length]
  }
  const [[left, right], [top, bottom]] = [widen(box.x, box.width, cell.width), widen(box.y, box.height, cell.height)]
  return { closed: true, points: cornersOf({ x: left, y: top, width: right - left, height: bottom - top }) }
}

function kindOf(object: MapObject, role: Meaning | undefined, map: GameMap): CollisionKind | undefined {
  const tile = object.shape.kind === 'tile' ? tileOf(map, object.shape.cell) : undefined
  const said = meaningsOfObject(object)
  const meanings = strongest(said) ? said : [meaningOf(object.name), ...meaningsOfObject(tile ?? {})]
  const inSolidLayer = SOLID_LAYERS.includes(role) || ZONES.includes(role)
  if (!inSolidLayer && !SOLID_ANYWHERE.includes(strongest(meanings))) return undefined
  const ofLayer = namesAKind(role) ? role : 'blocked'
  const kind = kindFor(meanings) ?? 'blocked'
  if (kind === 'empty') return undefined
  if (kind === 'ladderTop') return 'ladder'
  return kind === 'blocked' ? ofLayer : kind
}

/** Ignores numbers such as `damage = 3`, which usually mean a weapon or an enemy rather than a hazard cell. */
function meaningsOfObject({ type, properties = [] }: Annotated): Meaning[] {
  const isAmount = ({ name, value }: Property): boolean => typeof value === 'number' && meaningOf(name) === 'hazard'
  return meaningsOf({ type, properties: properties.filter((property) => !isAmount(property)) })
}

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
function guessLayers(map: GameMap, hasSolidObjects: boolean, notes: Notes): { map: GameMap; patches: Patch[] } {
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
  const patches: Patch[] = []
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

function collectPatches({ layer, offset }: Role, kinds: Map<Cell, CollisionKind>, map: GameMap, into: Patch[]): void {
  const shift = { x: Math.round(offset.x / map.tileWidth), y: Math.round(offset.y / map.tileHeight) }
  forEachCell(layer.cells, (cell, x, y) => {
    const kind = flipKind(kinds.get(unflipped(cell)) ?? 'empty', flipsOf(cell))
    const area = { x: x + shift.x, y: y + shift.y, width: 1, height: 1 }
    if (kind !== 'empty') into.push({ kind, area, isOfSolidLayer: true })
  })
}

function withSettledMarks(map: GameMap, settled: Map<Cell, CollisionKind>): GameMap {
  return mapTilesets(map, (tileset, slot) => {
    const marks = [...settled].filter(([cell, kind]) => slotOf(cell) === slot && kind !== 'empty')
    return withMarks(tileset, new Map(marks.map(([cell, kind]) => [keyOf(cell), kind])))
  })
}

const tilesOfGrid = weakMemoize((cells: CellGrid): Cell[] => [...new Set(Array.from(distinctCells(cells), unflipped))])

/** The different tiles in a layer, without their flips. */
export function tilesIn({ cells }: TileLayer): Cell[] {
  return tilesOfGrid(cells)
}

function unflipped(cell: Cell): Cell {
  return makeCell(slotOf(cell), keyOf(cell))
}
