import { contains, intersection, minus, type Point, type Rect } from '#shared/base/geometry'
import { collisionCode, collisionKindOf } from '#shared/map/cell'
import { cellAt } from '#shared/map/cellGrid'
import { chunkCount, EMPTY_GRID } from '#shared/map/chunks'
import { layerOrigin, placedLayers, type PlacedLayer } from '#shared/map/drawing/placedLayers'
import { patternInk, randomInk, type Ink } from '#shared/map/edits/inks'
import { COLLISION, pickStamp, type PaintTarget } from '#shared/map/edits/paint'
import { cellsBetween, cropGrid, regionOfRect } from '#shared/map/edits/regions'
import { singleStamp, type Stamp } from '#shared/map/edits/stamps'
import { geometryOf } from '#shared/map/gridGeometry'
import type { GameMap } from '#shared/map/model'
import { t } from '#shared/messages/translate'
import { asGesture, chained, type Drag, type WorldPointer } from '../../canvas/drag'
import type { Hover, Preview } from '../tool'
import { chooseStamp, currentLayer, currentStamp, mapView, parallaxCenter, pointerState, type MapTab } from '../view'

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

/** Makes a stroke as if the map ended where the selection does. */
function confined(tab: MapTab, stroke: Stroke): Stroke {
  return (whole, from, to, pointer) => {
    const part = { ...whole, bounds: paintableArea(tab) }
    const { map, touched } = stroke(part, from, to, pointer)
    return { map: map === part ? whole : { ...map, bounds: whole.bounds }, touched: cropGrid(touched, part.bounds) }
  }
}

/** The cells of the map from one of them to the pointer. */
export function cellsDragged(tab: MapTab, from: Point, pointer: Point): Rect | null {
  return intersection(cellsBetween(from, cellUnder(tab, pointer)), tab.content.bounds)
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
  const stamp = pickStamp(tab.content, target, area)
  // As in Tiled, picking empty cells switches to the eraser.
  if (chunkCount(stamp.cells) === 0) return mapView(tab).setState({ toolId: 'eraser' })
  chooseStamp(tab, stamp)
  const isOneKind = stamp.holds === 'collision' && area.width * area.height === 1
  const collisionKind = isOneKind && collisionKindOf(cellAt(stamp.cells, 0, 0))
  if (collisionKind) mapView(tab).setState({ collisionKind, collisionStamp: undefined })
}
