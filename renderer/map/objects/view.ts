import weakMemoize from '@emotion/weak-memoize'
import type { StoreApi } from 'zustand'
import { shallow } from 'zustand/shallow'
import { minus, plus, type Point, type Rect } from '#shared/base/geometry'
import { createObjectLayer } from '#shared/map/create'
import { hasSize } from '#shared/map/drawing/outlines'
import { layerOrigin, placedLayers, type PlacedLayer } from '#shared/map/drawing/placedLayers'
import { markerTypeOf } from '#shared/map/drawing/typeArt'
import { offsetInCell } from '#shared/map/edits/entities'
import { addLayer, freeLayerName } from '#shared/map/edits/layers'
import { updateObjects } from '#shared/map/edits/objects'
import { groundOf, wholeCellsNear } from '#shared/map/gridGeometry'
import { findObject } from '#shared/map/layers'
import type { GameMap, LayerId, MapObject, ObjectId, ObjectLayer, Shape } from '#shared/map/model'
import { t } from '#shared/messages/translate'
import { isStaggered, unproject } from '#shared/runtime/projection'
import type { ValuePath } from '#shared/types/points'
import type { Subject } from '#shared/uses/subject'
import type { WorldPointer } from '../../canvas/drag'
import { linkedTypes } from '../../documents/projectTypes'
import { defineView } from '../../documents/Tab'
import { titleOf } from '../../properties/objectNames'
import { keyOf } from '../../uses/documentKeys'
import { currentLayer, mapView, OBJECT_TOOLS, parallaxCenter, type MapTab } from '../view'

export type Placeable = Shape['kind'] | 'spawn' | 'goal' | 'type'

/** Ids here may outlive what they name, after an undo: read them through `selectedObjects`. */
type Selection = ({ kind: 'objects'; ids: ObjectId[] } & ObjectPart) | { kind: 'spawn' }

/** What is chosen of a lone object: a polygon's corner, or a point in one of its fields. */
export interface ObjectPart {
  corner?: number
  point?: ValuePath
}

interface ObjectView {
  selection: Selection
  /** The object layer that was last worked in. It stays while tiles are painted on another. */
  layerId?: LayerId
  placing: Placeable
  /** Of the type that was last chosen in the palette. */
  typeId?: string
  spriteFile?: string
  flipsSprite: boolean
  snapsToCells: boolean
  showsNames: boolean
  /** The corners of the polygon that is being clicked out, on its layer's ground. */
  draft: Point[]
  /** In world pixels. */
  marquee: Rect | null
  /** Where the canvas's menu was last opened. */
  menuAt?: WorldPointer
  lift?: Lift
}

/** A crowd that is being dragged. The map does not change until it is put down, which would take too long at every step. */
export interface Lift {
  objects: LocatedObject[]
  /** Those that are not drawn in their places meanwhile: all, unless copies are being dragged off them. */
  hidden: Set<ObjectId>
  /** On the ground. It changes at every step, so it is kept apart from the tab's views. */
  moved: StoreApi<Point>
}

export const objectView = defineView<GameMap, ObjectView>(() => ({
  selection: { kind: 'objects', ids: [] },
  placing: 'rectangle',
  flipsSprite: false,
  snapsToCells: true,
  showsNames: true,
  draft: [],
  marquee: null,
}))

/** An object layer, and where its origin is in the world just now. */
interface LocatedLayer extends PlacedLayer<ObjectLayer> {
  /** In the picture. */
  origin: Point
  groundOrigin: Point
}

export interface LocatedObject {
  object: MapObject
  on: LocatedLayer
}

/** Bottom first. */
export function objectLayers(tab: MapTab): LocatedLayer[] {
  const center = parallaxCenter(tab)
  return placedLayers(tab.content).flatMap((placed) => {
    const { layer } = placed
    const origin = layerOrigin(tab.content, placed, center)
    return layer.kind === 'objects' ? { ...placed, layer, origin, groundOrigin: unproject(tab.content, origin) } : []
  })
}

/** The ground under a point of the picture, measured from another. */
export function groundAt(tab: MapTab, point: Point, origin: Point = { x: 0, y: 0 }): Point {
  return unproject(tab.content, minus(point, origin))
}

export const isEditable = ({ visible, locked }: PlacedLayer): boolean => visible && !locked

export function objectsOn(layers: LocatedLayer[]): LocatedObject[] {
  return layers.flatMap((on) => on.layer.objects.map((object) => ({ object, on })))
}

/** Those that can be seen, on the layers that are open. */
export function selectableObjects(tab: MapTab): LocatedObject[] {
  return objectsOn(objectLayers(tab).filter(isEditable)).filter(({ object }) => object.visible)
}

/** The object, with its position on the world's ground. */
export function inWorld({ object, on }: LocatedObject): MapObject {
  return { ...object, ...plus(object, on.groundOrigin) }
}

/** The current layer if it holds objects; else the one last worked in, or the top one that is open. */
export function targetLayer(tab: MapTab): LocatedLayer | undefined {
  const layers = objectLayers(tab)
  const [current, { layerId }] = [currentLayer(tab), objectView(tab).getState()]
  const open = layers.filter(isEditable)
  return layers.find(({ layer }) => layer === current) ?? open.find(({ layer }) => layer.id === layerId) ?? open.at(-1)
}

/** The map with a layer for new objects, which is made if there is none. */
export function withTargetLayer(tab: MapTab): { map: GameMap; layerId: LayerId } {
  const target = targetLayer(tab)
  if (target) return { map: tab.content, layerId: target.layer.id }
  const layer = createObjectLayer({ name: freeLayerName(tab.content, t('objects.objects')) })
  return { map: addLayer(tab.content, layer), layerId: layer.id }
}

export function layerDisabledReason(tab: MapTab): string | undefined {
  const target = targetLayer(tab)
  if (!target || isEditable(target)) return undefined
  return t(target.locked ? 'objects.layerLocked' : 'objects.layerHidden', { name: target.layer.name })
}

const lastSelected = new WeakMap<MapTab, { basis: unknown[]; objects: LocatedObject[] }>()

/** Every button asks at every move of the pointer, so it is the same list until something changes. Do not modify it. */
export function selectedObjects(tab: MapTab): LocatedObject[] {
  const { selection } = objectView(tab).getState()
  if (selection.kind !== 'objects' || selection.ids.length === 0) return []
  const [layers, last] = [objectLayers(tab), lastSelected.get(tab)]
  const basis = [tab.content, selection.ids, ...layers.flatMap(({ origin }) => [origin.x, origin.y])]
  if (last && shallow(last.basis, basis)) return last.objects
  const ids = new Set(selection.ids)
  const objects = layers.flatMap((on) =>
    on.layer.objects.filter(({ id }) => ids.has(id)).map((object) => ({ object, on })),
  )
  lastSelected.set(tab, { basis, objects })
  return objects
}

export function objectSubject(tab: MapTab): Subject | undefined {
  const [first, second] = selectedObjects(tab)
  if (!first || second) return undefined
  return { kind: 'object', name: titleOf(first.object), document: keyOf(tab.source), id: first.object.id }
}

/** Those of the selection that the canvas and the keys may change. */
export function editableObjects(tab: MapTab): LocatedObject[] {
  return editableAmong(selectedObjects(tab))
}

const editableAmong = weakMemoize((objects: LocatedObject[]) => objects.filter(({ on }) => isEditable(on)))

export function selectedSpawn(tab: MapTab): Point | undefined {
  return objectView(tab).getState().selection.kind === 'spawn' ? tab.content.spawn : undefined
}

export const idsOf = (objects: LocatedObject[]): ObjectId[] => objects.map(({ object }) => object.id)

/** A current tile layer stays current, so that the brush goes on where it left off. */
export function selectObjects(tab: MapTab, ids: ObjectId[], part: ObjectPart = {}): void {
  const last = ids.at(-1)
  const layerId = last === undefined ? undefined : findObject(tab.content, last)?.layer.id
  objectView(tab).setState({ selection: { kind: 'objects', ids, ...part }, ...(layerId !== undefined && { layerId }) })
  if (layerId !== undefined && currentLayer(tab)?.kind === 'objects') mapView(tab).setState({ layerId })
}

export function selectSpawn(tab: MapTab): void {
  objectView(tab).setState({ selection: { kind: 'spawn' } })
}

export function withChanged(
  map: GameMap,
  objects: LocatedObject[],
  change: (each: LocatedObject) => MapObject,
): GameMap {
  const changed = new Map(objects.map((each) => [each.object.id, change(each)]))
  return updateObjects(map, [...changed.keys()], (object) => changed.get(object.id) ?? object)
}

export function activateTool(tab: MapTab, toolId: 'selectObjects' | 'placeObject'): void {
  mapView(tab).setState({ toolId, paints: 'tiles' })
}

export function worksOnObjects(tab: MapTab): boolean {
  return OBJECT_TOOLS.includes(mapView(tab).getState().toolId)
}

export function isPlacing(tab: MapTab, placing: Placeable): boolean {
  return mapView(tab).getState().toolId === 'placeObject' && objectView(tab).getState().placing === placing
}

const FREE_STEP = 0.01

/** Ctrl frees the pointer from the cells or, when it snaps to pixels, from those. */
export function snapsToCells(tab: MapTab, { mod }: WorldPointer): boolean {
  return objectView(tab).getState().snapsToCells && !mod
}

/** In pixels: what positions are multiples of while they do not snap to cells. */
export function pixelStep(tab: MapTab, pointer: WorldPointer): number {
  return pointer.mod && !objectView(tab).getState().snapsToCells ? FREE_STEP : 1
}

/** On the ground. A point object may also lie in the middle of a cell, and feet in the middle of its floor. */
export function snapped(tab: MapTab, pointer: WorldPointer, point: Point, kind?: Placeable): Point {
  const step = pixelStep(tab, pointer)
  if (!snapsToCells(tab, pointer)) return { x: snap(point.x, step), y: snap(point.y, step) }
  const hasFeet = kind === 'sprite' || kind === 'spawn'
  const isInMiddle = kind === 'point' || (kind === 'sprite' && tab.content.orientation === 'isometric')
  return groundOf(tab.content).snap(point, { x: isInMiddle || hasFeet ? 2 : 1, y: isInMiddle ? 2 : 1 })
}

/** Where an object goes that is dragged to `wanted`. If its type has a pivot, that is what snaps. */
export function snappedPosition(tab: MapTab, pointer: WorldPointer, object: MapObject, wanted: Point): Point {
  // The corners of a box are no staggered cell's.
  if (isStaggered(tab.content) && hasSize(object) && snapsToCells(tab, pointer))
    return plus(object, wholeCellsNear(tab.content, minus(wanted, object)))
  const type = markerTypeOf(object, linkedTypes(tab.content))
  if (!type || object.shape.kind === 'point' || object.rotation !== 0)
    return snapped(tab, pointer, wanted, object.shape.kind)
  const offset = offsetInCell(tab.content, object, type)
  return plus(snapped(tab, pointer, minus(wanted, offset)), offset)
}

export function snap(value: number, step: number): number {
  return Number((Math.round(value / step) * step).toFixed(2)) + 0
}
