import { contains, intersection, minus, plus, type Point, type Rect } from '#shared/base/geometry'
import { collisionCode, collisionKindOf } from '#shared/map/cell'
import { cellAt } from '#shared/map/cellGrid'
import { chunkCount, EMPTY_GRID } from '#shared/map/chunks'
import { layerOrigin, placedLayers, type PlacedLayer } from '#shared/map/drawing/placedLayers'
import {
  boundsOfTarget,
  COLLISION,
  gridLayerOf,
  pickStamp,
  pinnedLayer,
  pinsOf,
  type PaintTarget,
} from '#shared/map/edits/paint'
import { cellsBetween, cropGrid, regionOfRect } from '#shared/map/edits/regions'
import { singleStamp, type Stamp } from '#shared/map/edits/stamps'
import { BARE } from '#shared/map/edits/values'
import type { GridGeometry } from '#shared/map/gridGeometry'
import type { GameMap, Layer } from '#shared/map/model'
import { geometryOfLayer } from '#shared/map/ruleLayers'
import { gridShiftOf } from '#shared/map/rules/RuleTiles'
import { t } from '#shared/messages/translate'
import { isStaggered } from '#shared/runtime/projection'
import { asGesture, chained, type Drag, type WorldPointer } from '../../canvas/drag'
import type { CellLayout, Hover, Preview } from '../tool'
import {
  chooseStamp,
  currentLayer,
  currentRuleLayer,
  currentStamp,
  currentValues,
  mapView,
  paintsTerrain,
  parallaxCenter,
  pointerState,
  spansLayers,
  type MapTab,
} from '../view'

/** What cells are picked and copied from, even when it cannot be changed. */
export function paintTarget(tab: MapTab): PaintTarget | undefined {
  const [{ paints, onRules }, layer] = [mapView(tab).getState(), currentLayer(tab)]
  // A selection of every layer lies on the map's own grid, as the collision does.
  if (paints === 'collision' || spansLayers(tab)) return COLLISION
  if (layer?.kind === 'rules') return onRules === 'values' ? layer.id : pinsOf(layer.id)
  return layer?.kind === 'tiles' ? layer.id : undefined
}

/** Undefined when `layerDisabledReason` says why. */
export function editableTarget(tab: MapTab): PaintTarget | undefined {
  return layerDisabledReason(tab) === undefined ? paintTarget(tab) : undefined
}

export const BARE_STAMP = singleStamp(BARE)

export function activeStamp(tab: MapTab): Stamp | undefined {
  const { paints, onRules, collisionKind, collisionStamp } = mapView(tab).getState()
  if (paints === 'collision') return collisionStamp ?? singleStamp(collisionCode(collisionKind), 'collision')
  if (!currentRuleLayer(tab) || onRules === 'pins') return currentStamp(tab)
  return onRules === 'values' ? currentValues(tab) : BARE_STAMP
}

/** The cells of what is being painted. A rule layer may have a grid of its own. */
export function paintedLayout(tab: MapTab): CellLayout {
  const [map, target = COLLISION] = [tab.content, paintTarget(tab)]
  return { geometry: geometryOfLayer(map, gridLayerOf(map, target)), bounds: boundsOfTarget(map, target) }
}

/** The cells that may be painted: those selected, or else the whole map. */
export function paintableArea(tab: MapTab): Rect {
  const [{ selection }, { bounds }] = [mapView(tab).getState(), paintedLayout(tab)]
  return (selection && intersection(selection, bounds)) ?? bounds
}

/** Until the result is called, the selection covers the same place when the grid under it changes. */
export function followGrid(tab: MapTab): () => void {
  let before: GridGeometry = paintedLayout(tab).geometry
  function follow(): void {
    const [{ selection }, { geometry }, old] = [mapView(tab).getState(), paintedLayout(tab), before]
    before = geometry
    // Only an orthogonal map has layers with grids of their own.
    if (selection && geometry !== old && !geometry.grid.orientation)
      mapView(tab).setState({ selection: geometry.cellsIn(old.boundsOf(selection)) })
  }
  const stops = [mapView(tab).subscribe(follow), tab.store.subscribe(follow)]
  return () => stops.forEach((stop) => stop())
}

export function layerDisabledReason(tab: MapTab): string | undefined {
  if (mapView(tab).getState().paints === 'collision' || spansLayers(tab)) return undefined
  const [layer, placed] = [currentLayer(tab), placedOf(tab, currentLayer(tab))]
  if (!layer) return t('map.noLayer')
  const [{ name }, target] = [layer, paintTarget(tab)]
  if (target === undefined || !placed) return t('map.notTileLayer', { name })
  const source = pinnedLayer(tab.content, target) ? undefined : placedOf(tab, gridLayerOf(tab.content, target))
  const locked = [placed, source].find((each) => each?.locked)?.layer
  if (locked) return t(locked.locked ? 'map.layerLocked' : 'map.groupLocked', { name: locked.name })
  if (!placed.visible) return t(layer.visible ? 'map.groupHidden' : 'map.layerHidden', { name })
  return undefined
}

export function targetDisabledReason(tab: MapTab): string | undefined {
  const { pointer, isDragging } = pointerState(tab).getState()
  const cell = pointer && !isDragging && cellUnder(tab, pointer)
  const isBarred = cell && contains(paintedLayout(tab).bounds, cell) && !contains(paintableArea(tab), cell)
  return layerDisabledReason(tab) ?? (isBarred ? t('map.outsideSelection') : undefined)
}

export function lacksTerrains(tab: MapTab): boolean {
  const view = mapView(tab).getState()
  return isStaggered(tab.content) && view.paints === 'tiles' && paintsTerrain(view)
}

export function paintDisabledReason(tab: MapTab): string | undefined {
  if (lacksTerrains(tab)) return t('orientation.lacksTerrains')
  const needsValues = currentRuleLayer(tab) && mapView(tab).getState().onRules === 'values'
  return targetDisabledReason(tab) ?? (activeStamp(tab) ? undefined : t(needsValues ? 'values.none' : 'map.noTiles'))
}

/** Undefined for a group. */
function placedOf(tab: MapTab, wanted: Layer | undefined): PlacedLayer | undefined {
  return placedLayers(tab.content).find(({ layer }) => layer === wanted)
}

/** Where cell 0, 0 of what is being painted lies in the world. A layer may be shifted; collision never is. */
export function gridOrigin(tab: MapTab): Point {
  const [map, target = COLLISION] = [tab.content, paintTarget(tab)]
  const placed = target === COLLISION ? undefined : placedOf(tab, currentLayer(tab))
  if (!placed) return { x: 0, y: 0 }
  const [origin, pinned] = [layerOrigin(map, placed, parallaxCenter(tab)), pinnedLayer(map, target)]
  return pinned ? plus(origin, gridShiftOf(map, pinned)) : origin
}

/** A world point in cells, with their fractions. */
export function inCells(tab: MapTab, point: Point): Point {
  return paintedLayout(tab).geometry.toCells(minus(point, gridOrigin(tab)))
}

export function cellUnder(tab: MapTab, point: Point): Point {
  return paintedLayout(tab).geometry.cellAt(minus(point, gridOrigin(tab)))
}

/** What a tool does to a map between two positions. For a click, and for the preview, they are the same. */
export type Stroke = (map: GameMap, from: Point, to: Point, pointer: WorldPointer) => Preview

type Aim = Hover['aim']

/** `activeStroke` gives nothing when the tool has nothing to paint with, or on. */
export function hoverOf(activeStroke: (tab: MapTab) => Stroke | undefined, aim: Aim = cellUnder): Hover {
  return {
    aim,
    preview(tab, at, pointer) {
      const stroke = activeStroke(tab)
      return stroke ? confined(tab, stroke)(tab.content, at, at, pointer) : { map: tab.content, touched: EMPTY_GRID }
    },
  }
}

/** Leaves a stroke from each position of the pointer to the next. */
export function freehand(tab: MapTab, start: WorldPointer, stroke: Stroke, aim: Aim = cellUnder): Drag<WorldPointer> {
  let last = aim(tab, start)
  const drag = strokeDrag(tab, start, aim, 'extend', (map, to, pointer) => {
    const from = last
    last = to
    const result = confined(tab, stroke)(map, from, to, pointer)
    return { map: result.map, touched: confined(tab, stroke)(result.map, to, to, pointer).touched }
  })
  return { ...drag, followsEveryMove: true }
}

/** Leaves one stroke, from the press to the release. */
export function stretched(tab: MapTab, start: WorldPointer, stroke: Stroke): Drag<WorldPointer> {
  const from = cellUnder(tab, start)
  return strokeDrag(tab, start, cellUnder, 'preview', (map, to, pointer) =>
    confined(tab, stroke)(map, from, to, pointer),
  )
}

/** Leaves one stroke where the press was. */
export function clicked(tab: MapTab, start: WorldPointer, stroke: Stroke): Drag<WorldPointer> {
  const at = cellUnder(tab, start)
  const step = (map: GameMap): Preview => confined(tab, stroke)(map, at, at, start)
  return strokeDrag(tab, start, () => at, 'preview', step)
}

function strokeDrag(
  tab: MapTab,
  start: WorldPointer,
  aim: Aim,
  apply: 'extend' | 'preview',
  step: (map: GameMap, to: Point, pointer: WorldPointer) => Preview,
): Drag<WorldPointer> {
  const gesture = tab.begin()
  let lastAim = ''
  function move(pointer: WorldPointer): void {
    const to = aim(tab, pointer)
    const aimed = JSON.stringify([to, pointer.shift])
    if (aimed === lastAim) return
    lastAim = aimed
    gesture[apply]((before) => {
      const { map, touched } = step(before, to, pointer)
      pointerState(tab).setState({ touched })
      return map
    })
  }
  move(start)
  const reseed = (): void => mapView(tab).setState(({ seed }) => ({ seed: seed + 1 }))
  return chained({ end: move }, asGesture(gesture, { move, end: reseed }))
}

/** Highlights only what may be painted. */
function confined(tab: MapTab, stroke: Stroke): Stroke {
  return (...args) => {
    const { map, touched } = stroke(...args)
    return { map, touched: cropGrid(touched, paintableArea(tab)) }
  }
}

/** The cells of the map from one of them to the pointer. */
export function cellsDragged(tab: MapTab, from: Point, pointer: Point): Rect | null {
  return intersection(cellsBetween(from, cellUnder(tab, pointer)), paintedLayout(tab).bounds)
}

/** A right-drag: the cells under it become the stamp. */
export function pickDrag(tab: MapTab, start: WorldPointer): Drag<WorldPointer> {
  const from = cellUnder(tab, start)
  function move(pointer: WorldPointer): void {
    const area = cellsDragged(tab, from, pointer)
    pointerState(tab).setState({ touched: area && regionOfRect(area) })
  }
  move(start)
  return { move, end: (pointer) => pick(tab, cellsDragged(tab, from, pointer)) }
}

function pick(tab: MapTab, area: Rect | null): void {
  const target = paintTarget(tab)
  if (!area || target === undefined) return
  // A value is picked up without the pin that happens to be on it.
  const stamp = { ...pickStamp(tab.content, target, area), pins: undefined }
  // As in Tiled, picking empty cells switches to the eraser.
  if (chunkCount(stamp.cells) === 0) return mapView(tab).setState({ toolId: 'eraser' })
  chooseStamp(tab, stamp)
  const isOneKind = stamp.holds === 'collision' && area.width * area.height === 1
  const collisionKind = isOneKind && collisionKindOf(cellAt(stamp.cells, 0, 0))
  if (collisionKind) mapView(tab).setState({ collisionKind, collisionStamp: undefined })
}
