import { boundsOfPoints, centerOf, minus, plus, type Point, type Rect } from '#shared/base/geometry'
import { invert, placement, transformPoint } from '#shared/map/drawing/matrix'
import { outlineOf, shapeBox } from '#shared/map/drawing/outlines'
import { placeCorner, rotateObject, stretchObject, type RotatedBox } from '#shared/map/edits/objectGeometry'
import { geometryOf } from '#shared/map/gridGeometry'
import type { GameMap } from '#shared/map/model'
import { asGesture, dragDetector, type Drag, type WorldPointer } from '../../../canvas/drag'
import type { MapTab } from '../../view'
import {
  editableObjects,
  idsOf,
  inWorld,
  objectView,
  pixelStep,
  selectObjects,
  snap,
  snapped,
  snapsToCells,
  withChanged,
  type LocatedObject,
} from '../view'
import { frameOf, type ObjectHandle } from './handles'

/** Gets the map as it was at the press. */
export type Dragging = (map: GameMap, pointer: WorldPointer) => GameMap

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
  const { index, inserts } = handle
  const choose = (): void => selectObjects(tab, idsOf(objects), index)
  const drag: Dragging = (map, pointer) => {
    choose()
    return withChanged(map, objects, ({ object, on }) =>
      placeCorner(object, index, snapped(tab, pointer, minus(pointer, on.origin)), inserts),
    )
  }
  return editDrag(tab, start, drag, inserts ? undefined : choose)
}

/** What a selection turns and flips about, in world pixels. For a lone sprite, that is its pivot. */
export function pivotOf(map: GameMap, objects: LocatedObject[]): Point {
  return centerOf(boundsOfPoints(objects.flatMap((each) => outlineOf(inWorld(each), shapeBox(map, each.object)))))
}

function turning(tab: MapTab, objects: LocatedObject[], start: WorldPointer): Dragging {
  const pivot = pivotOf(tab.content, objects)
  const { rotation } = frameOf(tab.content, objects)
  const angleOf = ({ x, y }: Point): number => (Math.atan2(y - pivot.y, x - pivot.x) * 180) / Math.PI
  return (map, pointer) => {
    const step = snapsToCells(tab, pointer) ? TURN_STEP_DEGREES : 1
    const degrees = snap(rotation + angleOf(pointer) - angleOf(start), step) - rotation
    return withChanged(map, objects, ({ object, on }) => rotateObject(object, minus(pivot, on.origin), degrees))
  }
}

function resizing(tab: MapTab, objects: LocatedObject[], start: WorldPointer, side: Point): Dragging {
  const frame = frameOf(tab.content, objects)
  const toFrame = invert(placement({ x: 0, y: 0 }, frame.rotation))
  const gridOrigin = objects[0]?.on.origin ?? { x: 0, y: 0 }
  return (map, pointer) => {
    const pulled = transformPoint(toFrame, minus(pointer, start))
    const [{ width, height }, pixels] = [geometryOf(map).cellSize, pixelStep(tab, pointer)]
    const step = snapsToCells(tab, pointer) ? { x: width, y: height } : { x: pixels, y: pixels }
    const box = pulledBox({ ...frame, ...minus(frame, gridOrigin) }, side, pulled, step, pointer.shift)
    return withChanged(map, objects, ({ object, on }) =>
      stretchObject(map, object, { ...frame, ...minus(frame, on.origin) }, box),
    )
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
