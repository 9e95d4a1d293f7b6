import type { Point } from '#shared/base/geometry'
import { layerOrigin, placedLayers, type PlacedLayer } from '#shared/map/drawing/placedLayers'
import { currentLayer, mapView, parallaxCenter, type MapTab } from '../view'

/** Undefined when the current layer is a group, or there is none. */
export function currentPlacedLayer(tab: MapTab): PlacedLayer | undefined {
  const current = currentLayer(tab)
  return placedLayers(tab.content).find(({ layer }) => layer === current)
}

/** Where cell 0, 0 of what is being painted lies in the world. A layer may be shifted; collision never is. */
export function gridOrigin(tab: MapTab): Point {
  const placed = mapView(tab).getState().paints === 'tiles' ? currentPlacedLayer(tab) : undefined
  return placed?.layer.kind === 'tiles' ? layerOrigin(tab.content, placed, parallaxCenter(tab)) : { x: 0, y: 0 }
}

/** A world point in cells, with their fractions. */
export function inCells(tab: MapTab, { x, y }: Point): Point {
  const origin = gridOrigin(tab)
  return { x: (x - origin.x) / tab.content.tileWidth, y: (y - origin.y) / tab.content.tileHeight }
}

export function cellUnder(tab: MapTab, pointer: Point): Point {
  const { x, y } = inCells(tab, pointer)
  return { x: Math.floor(x), y: Math.floor(y) }
}
