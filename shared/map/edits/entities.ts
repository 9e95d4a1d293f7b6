// Objects whose type says how they look, how large they are, and which of their fields are places on the map.

import { isSameSize, minus, type Point, type Size } from '../../base/geometry'
import { patched } from '../../base/patching'
import { fieldsHolding } from '../../types/lookup'
import type { ProjectTypes, TypeDefinition } from '../../types/model'
import { movePoints } from '../../types/points'
import { typeOf } from '../../types/resolve'
import { behaviorOfObject, overruleBehavior } from '../behaviors'
import { placement, transformPoint } from '../drawing/matrix'
import { isFlipped, isMarker, markerTypeOf, pivotIn, typeArtOf } from '../drawing/typeArt'
import { groundOf } from '../gridGeometry'
import { updateInstance } from '../instances'
import { mapObjects } from '../layers'
import type { GameMap, MapObject } from '../model'
import { flipObject, shiftObject, tidyPoint } from './objectGeometry'

export function isInPalette(types: ProjectTypes, type: TypeDefinition): boolean {
  return type.inPalette ?? fieldsHolding(types, type.id).length === 0
}

export function defaultSize(map: GameMap, { size }: TypeDefinition): Size {
  return size ?? groundOf(map).cellSize
}

/** From a cell's top left to that of a box which stands in it, with its pivot on the like corner, edge or middle. */
export function offsetInCell(map: GameMap, size: Size, type: TypeDefinition): Point {
  const { x = 0, y = 0 } = type.pivot ?? {}
  const { width, height } = groundOf(map).cellSize
  const inCell = { x: (width * Math.round(2 * x)) / 2, y: (height * Math.round(2 * y)) / 2 }
  return minus({ x: Math.round(inCell.x), y: Math.round(inCell.y) }, pivotIn(size, type))
}

export function hasFixedSize(object: MapObject, types: ProjectTypes): boolean {
  return markerTypeOf(object, types)?.fixedSize ?? false
}

/** For a flip or a turn: moves the points that follow an object, and turns a mover's path the same way. */
export function carryPoints(object: MapObject, types: ProjectTypes, move: (point: Point) => Point): MapObject {
  const [carried, behavior] = [moveFieldPoints(object, types, move), behaviorOfObject(object, types)]
  if (behavior?.kind !== 'mover') return carried
  const path = behavior.path.map(([across, down]): [number, number] => {
    const { x, y } = tidyPoint(minus(move({ x: across, y: down }), move({ x: 0, y: 0 })))
    return [x, y]
  })
  return overruleBehavior(carried, types, { path })
}

/** They are in the map's pixels, whatever its layer's offset. */
function moveFieldPoints(object: MapObject, types: ProjectTypes, move: (point: Point) => Point): MapObject {
  return updateInstance(object, types, (instance) => movePoints(instance, types, (point) => tidyPoint(move(point))))
}

export function shiftWithPoints(object: MapObject, by: Point, types: ProjectTypes): MapObject {
  const shifted = shiftObject(object, by)
  return shifted === object ? object : moveFieldPoints(shifted, types, ({ x, y }) => ({ x: x + by.x, y: y + by.y }))
}

/** Also turns its type's picture to face the other way. That stays upright. */
export function flipWithArt(
  map: GameMap,
  object: MapObject,
  axis: 'x' | 'y',
  about: Point,
  types: ProjectTypes,
): MapObject {
  const flipped = flipObject(map, object, axis, about)
  return axis === 'x' && typeArtOf(object, types) ? setFlipped(flipped, !isFlipped(object)) : flipped
}

export function setFlipped(object: MapObject, isOn: boolean): MapObject {
  const { shape } = object
  return isMarker(shape) ? patched(object, { shape: patched(shape, { flipX: isOn || undefined }) }) : object
}

/** Gives a type's new size to the objects that had its old one, or to all if it is fixed. Their pivots stay put. */
export function followTypeSizes(map: GameMap, before: ProjectTypes, after: ProjectTypes): GameMap {
  return mapObjects(map, (object) => {
    const [old, type] = [markerTypeOf(object, before), markerTypeOf(object, after)]
    if (!old || !type || object.shape.kind === 'point') return object
    const [oldSize, size] = [defaultSize(map, old), defaultSize(map, type)]
    const isChanged = !isSameSize(oldSize, size) || (type.fixedSize && !old.fixedSize)
    if (!isChanged || !(type.fixedSize || isSameSize(object, oldSize))) return object
    const corner = minus(pivotIn(object, type), pivotIn(size, type))
    const position = tidyPoint(transformPoint(placement(object, object.rotation), corner))
    return patched(object, { ...position, width: size.width, height: size.height })
  })
}

/** What to export, never what to save: each object has its type's tags. */
export function withTypeTags(map: GameMap, types: ProjectTypes): GameMap {
  if (!types.types.some(({ tags }) => tags)) return map
  return mapObjects(map, (object) => patched(object, { tags: typeOf(object, types)?.tags }))
}
