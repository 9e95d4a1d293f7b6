// What is drawn over the player on a map that is seen from above.

import weakMemoize from '@emotion/weak-memoize'
import { inflated, intersection, minus, type Point, type Rect } from '../../base/geometry'
import {
  blitBounds,
  forEachTileBlit,
  imageBlits,
  objectBlit,
  objectsInDrawOrder,
  placedBlit,
  type Blit,
} from '../../map/drawing/blits'
import { footOfObject, isPicture, coverRolesOf, TileFeet, type CoverRole } from '../../map/compile/feet'
import { layerOrigin, type PlacedLayer } from '../../map/drawing/placedLayers'
import { geometryOf } from '../../map/gridGeometry'
import type { GameMap, MapObject, ObjectLayer, TileLayer } from '../../map/model'
import type { RuleLayer } from '../../map/ruleModel'
import { ruledExtent } from '../../map/rules/looks'
import { RuleTiles } from '../../map/rules/RuleTiles'
import { cellBox } from '../../runtime/index'

/** A tile, an image or an object, to draw with its layer's `origin` there. */
export type Cover = { placed: PlacedLayer; origin: Point } & ({ blit: Blit } | { object: MapObject })

/** The player, and what only the window knows. All is in the pixels of the map's picture. */
export interface PlayerSight {
  /** What the player's pictures may cover. */
  area: Rect
  /** How far down it stands. */
  depth: number
  viewCenter: Point
  timeMs: number
  /** Where the object is now; undefined if it is gone. */
  placeOf(object: MapObject): MapObject | undefined
  /** In its layer. */
  boundsOf(object: MapObject): Rect
  /** The top of a tile's visible pixels, in its layer. */
  topOf(blit: Blit): number
}

/** Bottom first. `map` has its types' art as objects' own, as an export does. */
export function coversOf(map: GameMap, sight: PlayerSight): Cover[] {
  const feet = new TileFeet(map)
  return [...coverRolesOf(map)].flatMap(([placed, role]): Cover[] => {
    const { layer } = placed
    const origin = layerOrigin(map, placed, sight.viewCenter)
    const own = { ...sight, area: { ...sight.area, ...minus(sight.area, origin) }, depth: sight.depth - origin.y }
    if (layer.kind === 'objects')
      return objectsInFront(map, layer, role, own).map((object) => ({ placed, origin, object }))
    if (layer.kind === 'image')
      return role === 'overhead' ? imageBlits(layer, own.area).map((blit) => ({ placed, origin, blit })) : []
    const geometry = layer.kind === 'tiles' ? geometryOf(map) : ruleTilesOf(map)(layer).tiles.geometry
    const footOf = feet.in(placed, role, geometry)
    const isInFront = ({ blit, cell }: NearTile): boolean =>
      role === 'overhead' || footOf(cell, cellBox(geometry.grid, cell.x, cell.y).y - sight.topOf(blit)) >= own.depth
    return tilesNear(map, layer, own)
      .filter(isInFront)
      .map(({ blit }) => ({ placed, origin, blit }))
  })
}

function objectsInFront(map: GameMap, layer: ObjectLayer, role: CoverRole, sight: PlayerSight): MapObject[] {
  return objectsInDrawOrder(layer, map).flatMap((stored) => {
    const object = isPicture(stored) && sight.placeOf(stored)
    if (!object) return []
    const blit = objectBlit(map, object)
    if (!intersection(blit ? blitBounds(blit) : sight.boundsOf(object), sight.area)) return []
    return role === 'overhead' || footOfObject(map, layer, role, object) > sight.depth ? object : []
  })
}

interface NearTile {
  blit: Blit
  cell: Point
}

const ruleTilesOf = weakMemoize((map: GameMap) =>
  weakMemoize((layer: RuleLayer) => ({ tiles: new RuleTiles(map, layer), extent: ruledExtent(map, layer) })),
)

function tilesNear(map: GameMap, layer: TileLayer | RuleLayer, { area, timeMs }: PlayerSight): NearTile[] {
  const near: NearTile[] = []
  function add(blit: Blit | undefined, x: number, y: number): void {
    if (blit && intersection(blitBounds(blit), area)) near.push({ blit, cell: { x, y } })
  }
  if (layer.kind === 'tiles') forEachTileBlit(map, layer.cells, area, timeMs, add)
  else {
    const { tiles, extent } = ruleTilesOf(map)(layer)
    for (const tile of tiles.within(tiles.geometry.cellsIn(inflated(area, Math.max(extent.width, extent.height)))))
      add(placedBlit(map, tile.cell, tile, timeMs), tile.column, tile.row)
  }
  return near
}
