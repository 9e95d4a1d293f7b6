// What an object's fields point at: places on the map, and other objects.

import weakMemoize from '@emotion/weak-memoize'
import { isEqual } from 'es-toolkit'
import { minus, plus, type Point, type Rect } from '#shared/base/geometry'
import { listReferences } from '#shared/document/references'
import { instanceOf, toPayload, updateInstance } from '#shared/map/instances'
import type { GameMap, MapObject, ObjectId, Property } from '#shared/map/model'
import { project } from '#shared/runtime/projection'
import { visitLinks } from '#shared/types/links'
import type { ProjectTypes } from '#shared/types/model'
import { pointFieldsOf, setPoint, type PointField, type ValuePath } from '#shared/types/points'
import type { WorldPointer } from '../../canvas/drag'
import { linkedTypes } from '../../documents/projectTypes'
import type { MapTab } from '../view'
import { anchorOf, behaviorPointsOf, isBehaviorPoint, withBehaviorPoint } from './behaviorPoints'
import { boundsOf } from './extent'
import { editableObjects, groundAt, objectView, snapped, type LocatedObject } from './view'

const knownFields = weakMemoize((types: ProjectTypes) =>
  weakMemoize((object: MapObject) => pointFieldsOf(instanceOf(object), types)),
)

/** From the map's ground to where parallax shows them on this layer just now. */
export function shownAt(map: GameMap, point: Point, { origin, offset }: LocatedObject['on']): Point {
  return plus(project(map, point), minus(origin, offset))
}

function storedPointFields(map: GameMap, { object, on }: LocatedObject): PointField[] {
  const fields = object.properties ? knownFields(linkedTypes(map))(object) : []
  return [...fields, ...behaviorPointsOf(map, { object, on })]
}

/** With their points in world pixels. */
export function pointFieldsIn(map: GameMap, { object, on }: LocatedObject): PointField[] {
  return storedPointFields(map, { object, on }).map(({ kind, points }) => ({
    kind,
    points: points.map(({ at, path }) => ({ at: shownAt(map, at, on), path })),
  }))
}

/** What a field of an object on this layer would store for the pointer. */
export function fieldPointAt(tab: MapTab, pointer: WorldPointer, on: LocatedObject['on']): Point {
  return plus(snapped(tab, pointer, groundAt(tab, pointer, on.origin), 'point'), groundAt(tab, on.offset))
}

/** The same for a point that is dragged. A behaviour's snaps to whole steps from its object. */
export function draggedPointAt(
  tab: MapTab,
  pointer: WorldPointer,
  { object, on }: LocatedObject,
  path: ValuePath,
): Point {
  if (!isBehaviorPoint(path)) return fieldPointAt(tab, pointer, on)
  const anchor = anchorOf(tab.content, { object, on })
  return plus(anchor, snapped(tab, pointer, groundAt(tab, pointer, shownAt(tab.content, anchor, on)), 'point'))
}

export function withPoint(
  map: GameMap,
  { object, on }: LocatedObject,
  path: ValuePath,
  to: Point | undefined,
  inserts?: boolean,
): MapObject {
  if (isBehaviorPoint(path)) return withBehaviorPoint(map, { object, on }, path, to, inserts)
  const types = linkedTypes(map)
  return updateInstance(object, types, (instance) => setPoint(instance, types, path, to, inserts))
}

/** As it is stored. */
export function chosenPoint(tab: MapTab): PointField['points'][number] | undefined {
  const { selection } = objectView(tab).getState()
  const [located] = editableObjects(tab)
  if (selection.kind !== 'objects' || !selection.point || !located) return undefined
  const points = storedPointFields(tab.content, located).flatMap((field) => field.points)
  return points.find(({ path }) => isEqual(path, selection.point))
}

/** The objects of the same map that these refer to. */
export const targetsIn = weakMemoize((properties: Property[]): ObjectId[] => {
  const links = listReferences(toPayload(properties), (payload, visit) => visitLinks(payload, '', visit))
  return links.flatMap(({ role, to, room }) => (role === 'object' && room === undefined ? to : []))
})

export function worldBox(map: GameMap, { object, on }: LocatedObject): Rect {
  const bounds = boundsOf(map, object)
  return { ...bounds, ...plus(bounds, on.origin) }
}
