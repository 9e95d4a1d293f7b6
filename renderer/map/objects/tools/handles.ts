import { minBy } from 'es-toolkit'
import { boundsOfPoints, centerOf, contains, inflated, minus, plus, type Point, type Rect } from '#shared/base/geometry'
import { invert, placement, transformPoint } from '#shared/map/drawing/matrix'
import { isSlanted } from '#shared/map/drawing/objectSpace'
import { hasSize, isPath, objectsAt, outlineOf, shapeBox } from '#shared/map/drawing/outlines'
import { isArt } from '#shared/map/drawing/typeArt'
import { carryPoints, flipWithArt, hasFixedSize } from '#shared/map/edits/entities'
import {
  boxTransform,
  mirrored,
  placeCorner,
  rotateObject,
  shiftObject,
  stretchObject,
  type RotatedBox,
} from '#shared/map/edits/objectGeometry'
import { geometryOf, groundOf } from '#shared/map/gridGeometry'
import type { GameMap, MapObject } from '#shared/map/model'
import { project, unproject } from '#shared/runtime/projection'
import type { ValuePath } from '#shared/types/points'
import { asGesture, dragDetector, type Drag, type WorldPointer } from '../../../canvas/drag'
import { linkedTypes } from '../../../documents/projectTypes'
import type { MapTab } from '../../view'
import { edgeToward } from '../drawing/drawLinks'
import { bodyAt, boundsOf, boxOf, isInView, worldBounds, worldOutline } from '../extent'
import { draggedPointAt, pointFieldsIn, withPoint, worldBox } from '../links'
import {
  editableObjects,
  groundAt,
  idsOf,
  inWorld,
  isEditable,
  objectLayers,
  objectView,
  pixelStep,
  selectObjects,
  snap,
  snapped,
  snapsToCells,
  withChanged,
  type LocatedObject,
} from '../view'

/** `at` is in world pixels. A side's `x` and `y` are -1, 0 or 1. */
type ObjectHandle = { at: Point } & (
  | { kind: 'resize'; side: Point }
  | { kind: 'rotate' }
  | { kind: 'corner'; index: number; /** It is on an edge, and makes a new corner. */ inserts: boolean }
  | { kind: 'point'; /** In a field. */ path: ValuePath; inserts: boolean }
)

// In screen pixels. Handles stand clear of the box, so that a small object, or a polygon's corner, can still be held.
const CLEARANCE = { box: 4, path: 12 }
const ROTATE_HANDLE_OFFSET = 20
const SHORTEST_SIDE_WITH_HANDLE = 32

const SIDES = [-1, 0, 1].flatMap((y) => [-1, 0, 1].map((x) => ({ x, y }))).filter(({ x, y }) => x !== 0 || y !== 0)

/** The box round the selection, in world pixels. That of a lone object turns with it. */
export function frameOf(map: GameMap, objects: LocatedObject[]): RotatedBox {
  const only = onlyOf(objects)
  if (!only) return { x: 0, y: 0, rotation: 0, box: worldBounds(map, objects) }
  const object = inWorld(only)
  const { rotation } = object
  return { ...project(map, object), rotation, box: boxOf(map, only.object), isSlanted: isSlanted(map, object) }
}

/** The frame as it is drawn, through its handles. */
export function handleFrame(map: GameMap, objects: LocatedObject[], zoom: number): RotatedBox {
  const frame = frameOf(map, objects)
  const only = onlyOf(objects)
  const clearance = only && isPath(only.object.shape) ? CLEARANCE.path : CLEARANCE.box
  return { ...frame, box: inflated(frame.box, clearance / zoom) }
}

export function handlesOf(map: GameMap, objects: LocatedObject[], zoom: number): ObjectHandle[] {
  const only = onlyOf(objects)
  const points = only ? pointHandles(map, only, zoom) : []
  if (objects.length === 0 || only?.object.shape.kind === 'point') return points
  const { box: held } = frameOf(map, objects)
  const { box, ...frame } = handleFrame(map, objects, zoom)
  const middle = centerOf(box)
  const toWorld = (point: Point): Point => transformPoint(boxTransform(map, frame), point)
  const fits = (side: number, length: number): boolean =>
    side === 0 ? length * zoom >= SHORTEST_SIDE_WITH_HANDLE || length === 0 : length > 0
  const isFixed = only && (!hasSize(only.object) || hasFixedSize(only.object, linkedTypes(map)))
  const sides = isFixed ? [] : SIDES.filter(({ x, y }) => fits(x, held.width) && fits(y, held.height))
  return [
    ...points,
    ...(only ? cornerHandles(map, only, zoom) : []),
    ...sides.map((side): ObjectHandle => {
      const at = toWorld({ x: middle.x + (side.x * box.width) / 2, y: middle.y + (side.y * box.height) / 2 })
      return { kind: 'resize', side, at }
    }),
    { kind: 'rotate', at: toWorld({ x: middle.x, y: box.y - ROTATE_HANDLE_OFFSET / zoom }) },
  ]
}

function cornerHandles(map: GameMap, located: LocatedObject, zoom: number): ObjectHandle[] {
  const { shape } = located.object
  if (!isPath(shape)) return []
  return worldOutline(map, located).flatMap((at, index, line): ObjectHandle[] => {
    const halfway = roomBetween(line[index - 1] ?? at, at, zoom)
    return [
      ...(halfway ? [{ kind: 'corner', index, inserts: true, at: halfway } as const] : []),
      ...(index < shape.points.length ? [{ kind: 'corner', index, inserts: false, at } as const] : []),
    ]
  })
}

function pointHandles(map: GameMap, located: LocatedObject, zoom: number): ObjectHandle[] {
  const box = worldBox(map, located)
  return pointFieldsIn(map, located).flatMap(({ kind, points }) =>
    points.flatMap(({ at, path }, index): ObjectHandle[] => {
      const halfway = kind === 'path' && roomBetween(points[index - 1]?.at ?? edgeToward(box, at), at, zoom)
      const own = { kind: 'point', path, inserts: false, at } as const
      return halfway ? [{ ...own, inserts: true, at: halfway }, own] : [own]
    }),
  )
}

/** The middle of an edge that is long enough for a handle there. */
function roomBetween(from: Point, to: Point, zoom: number): Point | undefined {
  const isLong = Math.hypot(to.x - from.x, to.y - from.y) * zoom >= SHORTEST_SIDE_WITH_HANDLE
  return isLong ? { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 } : undefined
}

function onlyOf(objects: LocatedObject[]): LocatedObject | undefined {
  return objects.length === 1 ? objects[0] : undefined
}

/** What a press would take hold of. `stack` is everything under the pointer. */
type Target = ObjectHandle | { kind: 'spawn' } | { kind: 'object'; held: LocatedObject; stack: LocatedObject[] }

const HANDLE_HIT_PIXELS = 6
const OBJECT_HIT_PIXELS = 5

export function targetAt(tab: MapTab, pointer: WorldPointer): Target | undefined {
  const selected = editableObjects(tab)
  const distanceTo = ({ at }: ObjectHandle): number => Math.hypot(at.x - pointer.x, at.y - pointer.y) * pointer.zoom
  const handle = minBy(handlesOf(tab.content, selected, pointer.zoom), distanceTo)
  if (handle && distanceTo(handle) <= HANDLE_HIT_PIXELS) return handle

  const stack = stackAt(tab, pointer)
  const [top] = stack
  const { spawn } = tab.content
  const body = spawn && inflated(bodyAt(tab, spawn), 2 / pointer.zoom)
  const [ids, types] = [new Set(idsOf(selected)), linkedTypes(tab.content)]
  // A selected object can be dragged from under others, but a selected region lets clicks through to smaller ones.
  const isHeld = ({ object }: LocatedObject): boolean =>
    ids.has(object.id) &&
    (isArt(object, types) || (top !== undefined && areaOf(tab, object) <= areaOf(tab, top.object)))
  const held = stack.find(isHeld)
  const isOnSpawn =
    body && contains(body, groundAt(tab, pointer)) && !held && !pointer.alt && top?.object.shape.kind !== 'point'
  if (isOnSpawn) return { kind: 'spawn' }
  return top && { kind: 'object', held: held ?? top, stack }
}

/** The objects under the pointer, smallest first. Pictures all count as the front one, to keep their order. */
export function stackAt(tab: MapTab, pointer: WorldPointer): LocatedObject[] {
  const boxIn = (object: MapObject): Rect => boxOf(tab.content, object)
  const slant = 2 * Math.max(1, tab.content.tileWidth / tab.content.tileHeight)
  const within = (slack: number): LocatedObject[] =>
    objectLayers(tab)
      .filter(isEditable)
      .reverse()
      .flatMap((on) => {
        const at = minus(pointer, on.origin)
        // Bounds are kept, and rule out nearly all of a crowd. On slanted ground the slack reaches farther.
        const reach = inflated({ ...at, width: 0, height: 0 }, 1 + slack * slant)
        const objects = on.layer.objects.filter((object) => isInView(tab.content, object, reach))
        return objectsAt(tab.content, { ...on.layer, objects }, at, slack, boxIn).map((object) => ({ object, on }))
      })
  const near = within(OBJECT_HIT_PIXELS / pointer.zoom)
  // The tolerance is for lines and points. It must not let a tile take a click inside its neighbour.
  const inside = new Set(near.length > 1 ? idsOf(within(Number.EPSILON)) : [])
  const isThin = (object: MapObject): boolean => areaOf(tab, object) === 0
  const hits = inside.size > 0 ? near.filter(({ object }) => inside.has(object.id) || isThin(object)) : near
  const types = linkedTypes(tab.content)
  const picture = hits.find(({ object }) => isArt(object, types))?.object
  const rank = ({ object }: LocatedObject): number => areaOf(tab, picture && isArt(object, types) ? picture : object)
  return hits.sort((a, b) => rank(a) - rank(b))
}

function areaOf(tab: MapTab, object: MapObject): number {
  const { width, height } = boxOf(tab.content, object)
  return object.shape.kind === 'polyline' ? 0 : width * height
}

/** Gets the map as it was at the press. */
type Dragging = (map: GameMap, pointer: WorldPointer) => GameMap

/** One undo step, or none for a mere click. */
export function editDrag(tab: MapTab, start: WorldPointer, edit: Dragging, click?: () => void): Drag<WorldPointer> {
  const { selection } = objectView(tab).getState()
  const gesture = tab.begin()
  const hasMoved = dragDetector(start)
  return asGesture(gesture, {
    move(pointer) {
      if (hasMoved(pointer)) gesture.preview((map) => edit(map, pointer))
    },
    end() {
      if (!hasMoved(start)) click?.()
    },
    cancel: () => objectView(tab).setState({ selection }),
  })
}

const TURN_STEP_DEGREES = 15

export function handleDrag(tab: MapTab, start: WorldPointer, handle: ObjectHandle): Drag<WorldPointer> {
  const objects = editableObjects(tab)
  if (handle.kind === 'resize') return editDrag(tab, start, resizing(tab, objects, start, handle.side))
  if (handle.kind === 'rotate') return editDrag(tab, start, turning(tab, objects, start))
  const part = handle.kind === 'corner' ? { corner: handle.index } : { point: handle.path }
  const choose = (): void => selectObjects(tab, idsOf(objects), part)
  const drag: Dragging = (map, pointer) => {
    choose()
    return withChanged(map, objects, ({ object, on }) =>
      handle.kind === 'corner'
        ? placeCorner(
            map,
            object,
            handle.index,
            project(map, snapped(tab, pointer, groundAt(tab, pointer, on.origin))),
            handle.inserts,
          )
        : withPoint(
            map,
            { object, on },
            handle.path,
            draggedPointAt(tab, pointer, { object, on }, handle.path),
            handle.inserts,
          ),
    )
  }
  return editDrag(tab, start, drag, handle.inserts ? undefined : choose)
}

/**
 * Turns or flips objects about a pivot in world pixels. Several take their points along, as an arrangement. A lone one
 * only faces another way.
 */
function withTurned(
  map: GameMap,
  objects: LocatedObject[],
  pivot: Point,
  turnObject: (object: MapObject, about: Point) => MapObject,
  turnPoint: (point: Point, about: Point) => Point,
): GameMap {
  return withChanged(map, objects, ({ object, on }) => {
    const about = minus(pivot, on.origin)
    const turned = turnObject(object, about)
    if (objects.length === 1 || turned === object) return turned
    return carryPoints(turned, linkedTypes(map), (point) =>
      unproject(map, turnPoint(project(map, point), plus(about, on.offset))),
    )
  })
}

export function withRotated(map: GameMap, objects: LocatedObject[], pivot: Point, degrees: number): GameMap {
  return withTurned(
    map,
    objects,
    pivot,
    (object, about) => rotateObject(map, object, about, degrees),
    (point, about) => transformPoint(placement(about, degrees), minus(point, about)),
  )
}

export function withFlipped(map: GameMap, objects: LocatedObject[], pivot: Point, axis: 'x' | 'y'): GameMap {
  return withTurned(
    map,
    objects,
    pivot,
    (object, about) => flipWithArt(map, object, axis, about, linkedTypes(map)),
    (point, about) => mirrored(point, axis, about),
  )
}

/** What a selection turns and flips about, in world pixels. For a lone sprite, that is its pivot. */
export function pivotOf(map: GameMap, objects: LocatedObject[]): Point {
  return centerOf(boundsOfPoints(objects.flatMap((each) => outlineOf(map, inWorld(each), shapeBox(map, each.object)))))
}

function turning(tab: MapTab, objects: LocatedObject[], start: WorldPointer): Dragging {
  const pivot = pivotOf(tab.content, objects)
  const { rotation } = frameOf(tab.content, objects)
  const angleOf = ({ x, y }: Point): number => (Math.atan2(y - pivot.y, x - pivot.x) * 180) / Math.PI
  return (map, pointer) => {
    const step = snapsToCells(tab, pointer) ? TURN_STEP_DEGREES : 1
    const degrees = snap(rotation + angleOf(pointer) - angleOf(start), step) - rotation
    return withRotated(map, objects, pivot, degrees)
  }
}

function resizing(tab: MapTab, objects: LocatedObject[], start: WorldPointer, side: Point): Dragging {
  const frame = frameOf(tab.content, objects)
  const toFrame = invert(boxTransform(tab.content, { ...frame, x: 0, y: 0 }))
  const types = linkedTypes(tab.content)
  const gridOrigin = objects[0]?.on.origin ?? { x: 0, y: 0 }
  const corner = frame.isSlanted ? groundAt(tab, frame, gridOrigin) : minus(frame, gridOrigin)
  return (map, pointer) => {
    const pulled = transformPoint(toFrame, minus(pointer, start))
    const [{ width, height }, pixels] = [
      (frame.isSlanted ? groundOf : geometryOf)(map).cellSize,
      pixelStep(tab, pointer),
    ]
    const step = snapsToCells(tab, pointer) ? { x: width, y: height } : { x: pixels, y: pixels }
    const box = pulledBox({ ...frame, ...corner }, side, pulled, step, pointer.shift)
    return withChanged(map, objects, ({ object, on }) => {
      const stretched = stretchObject(map, object, { ...frame, ...minus(frame, on.origin) }, box)
      if (!hasFixedSize(object, types)) return stretched
      return shiftObject(object, groundAt(tab, centerOf(boundsOf(map, stretched)), centerOf(boundsOf(map, object))))
    })
  }
}

/** The opposite side stays put. An upright box snaps its edge to the grid; a turned one can only snap its size. */
function pulledBox(frame: RotatedBox, side: Point, by: Point, step: Point, keepsRatio: boolean): Rect {
  const { box } = frame
  const corner = plus(frame, box)
  function pull(axis: 'x' | 'y', length: number): number {
    if (side[axis] === 0) return length
    const fixed = frame.rotation === 0 ? corner[axis] + (side[axis] < 0 ? length : 0) : 0
    const edge = snap(fixed + side[axis] * length + by[axis], step[axis])
    const pulled = (edge - fixed) * side[axis]
    return pulled > 0 ? pulled : Math.min(length, step[axis])
  }
  let [width, height] = [pull('x', box.width), pull('y', box.height)]
  if (keepsRatio && box.width > 0 && box.height > 0) {
    const scale = Math.max(side.x === 0 ? 0 : width / box.width, side.y === 0 ? 0 : height / box.height)
    width = box.width * scale
    height = box.height * scale
  }
  const [x, y] = [box.x + ((box.width - width) * (1 - side.x)) / 2, box.y + ((box.height - height) * (1 - side.y)) / 2]
  return { x, y, width, height }
}
