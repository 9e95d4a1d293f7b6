// What is drawn over the player on a map that is seen from above.

import weakMemoize from '@emotion/weak-memoize'
import { centerOf, inflated, intersection, minus, plus, type Point, type Rect } from '../../base/geometry'
import { wordsOf } from '../../base/names'
import {
  blitBounds,
  forEachTileBlit,
  imageBlits,
  objectsInDrawOrder,
  placedBlit,
  type Blit,
} from '../../map/drawing/blits'
import { cellAt } from '../../map/cellGrid'
import { resolveCollision } from '../../map/compile/collision'
import { layerOrigin, placedLayers, type PlacedLayer } from '../../map/drawing/placedLayers'
import { geometryOf, type GridGeometry } from '../../map/gridGeometry'
import type { GameMap, MapObject, ObjectLayer, TileLayer } from '../../map/model'
import type { RuleLayer } from '../../map/ruleModel'
import { ruledExtent } from '../../map/rules/looks'
import { RuleTiles } from '../../map/rules/RuleTiles'
import { project } from '../../runtime/index'
import { figureAt } from './figures'

/** A tile, an image or an object, to draw with its layer's `origin` there. */
export type Cover = { placed: PlacedLayer; origin: Point } & ({ blit: Blit } | { object: MapObject })

/** The player, and what only the window knows. All is in the pixels of the map's picture. */
export interface Sight {
  /** What the player's pictures may cover. */
  area: Rect
  /** How far down it stands. */
  depth: number
  viewCenter: Point
  timeMs: number
  /** Where the object is now; undefined if it is gone. */
  placeOf(object: MapObject): MapObject | undefined
  /** In its layer. Undefined if it has no picture. */
  boundsOf(object: MapObject): Rect | undefined
  /** The top of a tile's visible pixels, in its layer. */
  topOf(blit: Blit): number
}

/** Tiles of the `floor` stand up least readily and those of a `fringe` most. `overhead` covers the player always. */
type Role = 'floor' | 'plain' | 'fringe' | 'overhead'

const OVERHEAD = /^(above|over|overhead|roofs?|rooftops?|canopy|treetops?|foreground|fg)$|지붕|전경/
const FRINGE = /^(fringe|trees?|walls?|buildings?|props)$|나무|벽|건물/
/** How far a tile must rise above its cell to stand up, in cells. A floor of cubes rises by a whole one. */
const LEAST_RISE = { floor: 1.25, other: 0.25 }

/** Bottom first. */
export function coversOf(map: GameMap, sight: Sight): Cover[] {
  // What lies on a tile that is in front, such as a window on a wall, is in front too.
  const coveredCells = new Set<string>()
  return rolesOf(map, sight).flatMap(({ placed, role }): Cover[] => {
    const { layer } = placed
    const origin = layerOrigin(map, placed, sight.viewCenter)
    const own = { ...sight, area: { ...sight.area, ...minus(sight.area, origin) }, depth: sight.depth - origin.y }
    if (layer.kind === 'objects')
      return objectsInFront(map, layer, role, own).map((object) => ({ placed, origin, object }))
    if (layer.kind === 'image')
      return role === 'overhead' ? imageBlits(layer, own.area).map((blit) => ({ placed, origin, blit })) : []
    return tilesNear(map, layer, own).flatMap((tile) => {
      const key = `${origin.x} ${origin.y} ${tile.box.x} ${tile.box.y}`
      const isInFront = role === 'overhead' || coveredCells.has(key) || footOf(map, layer, role, tile, own) >= own.depth
      if (isInFront && role !== 'overhead') coveredCells.add(key)
      return isInFront ? { placed, origin, blit: tile.blit } : []
    })
  })
}

/** The player is among the highest objects that have pictures, or else above every layer whose name allows it. */
function rolesOf(map: GameMap, sight: Sight): { placed: PlacedLayer; role: Role }[] {
  const shown = placedLayers(map).filter(({ visible }) => visible)
  const floor = shown.findIndex(({ layer }) => layer.kind === 'tiles' || layer.kind === 'rules')
  const own = shown.findLastIndex(
    ({ layer }) => layer.kind === 'objects' && layer.objects.some((each) => each.visible && sight.boundsOf(each)),
  )
  return shown.map((placed, index) => {
    const words = [placed.layer, ...placed.groups].flatMap(({ name }) => wordsOf(name))
    const says = (pattern: RegExp): boolean => words.some((word) => pattern.test(word))
    if (index <= floor) return { placed, role: 'floor' }
    if (says(OVERHEAD) || (own > floor && index > own)) return { placed, role: 'overhead' }
    return { placed, role: says(FRINGE) ? 'fringe' : 'plain' }
  })
}

/** In a layer that is not sorted by y, only what collides stands up. */
function objectsInFront(map: GameMap, layer: ObjectLayer, role: Role, sight: Sight): MapObject[] {
  if (role === 'floor') return []
  return objectsInDrawOrder(layer, map).flatMap((stored) => {
    const object = sight.placeOf(stored)
    const bounds = object && sight.boundsOf(object)
    if (!object || !bounds || !intersection(bounds, sight.area)) return []
    if (role === 'overhead') return object
    const standsUp = layer.drawOrder === 'topdown' || role === 'fringe' || object.collision !== undefined
    const foot = object.shape.kind === 'sprite' ? project(map, object).y : bounds.y + bounds.height
    // An isometric picture ends at the near corner of the cell that it stands in the middle of.
    const inset = map.orientation && object.shape.kind === 'tile' ? map.tileHeight / 2 : 0
    return standsUp && foot - inset > sight.depth ? object : []
  })
}

interface NearTile {
  blit: Blit
  cell: Point
  /** Round its cell. */
  box: Rect
}

const ruleTilesOf = weakMemoize((map: GameMap) =>
  weakMemoize((layer: RuleLayer) => ({ tiles: new RuleTiles(map, layer), extent: ruledExtent(map, layer) })),
)

function tilesNear(map: GameMap, layer: TileLayer | RuleLayer, { area, timeMs }: Sight): NearTile[] {
  const near: NearTile[] = []
  function add(geometry: GridGeometry, blit: Blit | undefined, x: number, y: number): void {
    if (blit && intersection(blitBounds(blit), area))
      near.push({ blit, cell: { x, y }, box: geometry.boundsOf({ x, y, width: 1, height: 1 }) })
  }
  if (layer.kind === 'tiles')
    forEachTileBlit(map, layer.cells, area, timeMs, (...tile) => add(geometryOf(map), ...tile))
  else {
    const { tiles, extent } = ruleTilesOf(map)(layer)
    for (const tile of tiles.within(tiles.geometry.cellsIn(inflated(area, Math.max(extent.width, extent.height)))))
      add(tiles.geometry, placedBlit(map, tile.cell, tile, timeMs), tile.column, tile.row)
  }
  return near
}

/** How far down the picture a tile stands. One that lies flat is behind everything. */
function footOf(map: GameMap, layer: TileLayer | RuleLayer, role: Role, tile: NearTile, sight: Sight): number {
  const { blit, cell, box } = tile
  const isBlocked = ({ x, y }: Point): boolean => resolveCollision(map).at(x, y) !== 'empty'
  const rise = (box.y - sight.topOf(blit)) / box.height
  const isTall = rise > (role === 'floor' && !isBlocked(cell) ? LEAST_RISE.floor : LEAST_RISE.other)
  if (map.orientation) return isTall ? centerOf(box).y : -Infinity
  if (isTall) return box.y + box.height
  if (role === 'floor' || layer.kind === 'rules') return -Infinity

  const { cells, bottom } = figureAt(map, layer, cell)
  const base = cells.filter(({ y }) => y === bottom)
  // The cap of a wall need not lie above its face in the tileset.
  const below = plus(cell, { x: 0, y: 1 })
  const capsWall = role === 'fringe' && cellAt(layer.cells, below.x, below.y) !== 0 && isBlocked(below)
  const standsUp = cells.length > base.length && (role === 'fringe' || base.some(isBlocked))
  // A trunk seldom reaches the bottom of its cell.
  return Math.max(
    capsWall ? box.y + box.height : -Infinity,
    standsUp ? centerOf(box).y + box.height * (bottom - cell.y) : -Infinity,
  )
}
