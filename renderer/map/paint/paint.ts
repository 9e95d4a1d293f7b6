import { contains, intersection, minus, type Point, type Rect } from '#shared/base/geometry'
import { collisionCode } from '#shared/map/cell'
import { layerOrigin, placedLayers, type PlacedLayer } from '#shared/map/drawing/placedLayers'
import { patternInk, randomInk, type Ink } from '#shared/map/edits/inks'
import { COLLISION, type PaintTarget } from '#shared/map/edits/paint'
import { singleStamp, type Stamp } from '#shared/map/edits/stamps'
import { geometryOf } from '#shared/map/gridGeometry'
import type { GameMap } from '#shared/map/model'
import { t } from '#shared/messages/translate'
import { currentLayer, currentStamp, mapView, parallaxCenter, pointerState, type MapTab } from '../view'

/** What the painting tools paint with, and on. */
export interface Paint {
  target: PaintTarget
  stamp: Stamp
  /** Whether each cell gets one of the stamp's tiles, rather than the stamp going down whole. */
  isRandom: boolean
  /** A pattern starts from `anchor`. */
  inkFrom: (anchor: Point) => Ink
}

/** What cells are picked and copied from, even when it cannot be changed. */
export function paintTarget(tab: MapTab): PaintTarget | undefined {
  if (mapView(tab).getState().paints === 'collision') return COLLISION
  const layer = currentLayer(tab)
  return layer?.kind === 'tiles' ? layer.id : undefined
}

/** Undefined when `layerDisabledReason` says why. */
export function editableTarget(tab: MapTab): PaintTarget | undefined {
  return layerDisabledReason(tab) === undefined ? paintTarget(tab) : undefined
}

export function activeStamp(tab: MapTab): Stamp | undefined {
  const { paints, collisionKind, collisionStamp } = mapView(tab).getState()
  if (paints === 'tiles') return currentStamp(tab)
  return collisionStamp ?? singleStamp(collisionCode(collisionKind), 'collision')
}

export function activePaint(tab: MapTab): Paint | undefined {
  const [target, stamp] = [editableTarget(tab), activeStamp(tab)]
  if (target === undefined || !stamp) return undefined
  const { random, seed } = mapView(tab).getState()
  const isRandom = random && stamp.holds === 'tiles'
  const inkFrom = (anchor: Point): Ink => (isRandom ? randomInk(tab.content, stamp, seed) : patternInk(stamp, anchor))
  return { target, stamp, isRandom, inkFrom }
}

/** The cells that may be painted: those selected, or else the whole map. */
function paintableArea(tab: MapTab): Rect {
  const { selection } = mapView(tab).getState()
  return (selection && intersection(selection, tab.content.bounds)) ?? tab.content.bounds
}

/** Makes an edit as if the map ended where the selection does. */
export function withinSelection(tab: MapTab, map: GameMap, edit: (map: GameMap) => GameMap): GameMap {
  const confined = { ...map, bounds: paintableArea(tab) }
  const edited = edit(confined)
  return edited === confined ? map : { ...edited, bounds: map.bounds }
}

export function layerDisabledReason(tab: MapTab): string | undefined {
  if (mapView(tab).getState().paints === 'collision') return undefined
  const [layer, placed] = [currentLayer(tab), currentPlacedLayer(tab)]
  if (!layer) return t('map.noLayer')
  const { name } = layer
  if (layer.kind !== 'tiles' || !placed) return t('map.notTileLayer', { name })
  if (placed.locked) return t(layer.locked ? 'map.layerLocked' : 'map.groupLocked', { name })
  if (!placed.visible) return t(layer.visible ? 'map.groupHidden' : 'map.layerHidden', { name })
  return undefined
}

export function targetDisabledReason(tab: MapTab): string | undefined {
  const { pointer, isDragging } = pointerState(tab).getState()
  const cell = pointer && !isDragging && cellUnder(tab, pointer)
  const isBarred = cell && contains(tab.content.bounds, cell) && !contains(paintableArea(tab), cell)
  return layerDisabledReason(tab) ?? (isBarred ? t('map.outsideSelection') : undefined)
}

export function paintDisabledReason(tab: MapTab): string | undefined {
  return targetDisabledReason(tab) ?? (activeStamp(tab) ? undefined : t('map.noTiles'))
}

/** Undefined when the current layer is a group, or there is none. */
function currentPlacedLayer(tab: MapTab): PlacedLayer | undefined {
  const current = currentLayer(tab)
  return placedLayers(tab.content).find(({ layer }) => layer === current)
}

/** Where cell 0, 0 of what is being painted lies in the world. A layer may be shifted; collision never is. */
export function gridOrigin(tab: MapTab): Point {
  const placed = mapView(tab).getState().paints === 'tiles' ? currentPlacedLayer(tab) : undefined
  return placed?.layer.kind === 'tiles' ? layerOrigin(tab.content, placed, parallaxCenter(tab)) : { x: 0, y: 0 }
}

/** A world point in cells, with their fractions. */
export function inCells(tab: MapTab, point: Point): Point {
  return geometryOf(tab.content).toCells(minus(point, gridOrigin(tab)))
}

export function cellUnder(tab: MapTab, point: Point): Point {
  return geometryOf(tab.content).cellAt(minus(point, gridOrigin(tab)))
}
