import { grown, middleOf, type Point } from '#shared/base/geometry'
import { placement, transformPoint } from '#shared/map/drawing/matrix'
import { isPath } from '#shared/map/drawing/outlines'
import { hasSize, type TurnedBox } from '#shared/map/edits/objectGeometry'
import type { GameMap } from '#shared/map/model'
import { boxOf, worldBounds, worldOutline } from '../extent'
import { inWorld, type Located } from '../view'

/** `at` is in world pixels. A side's `x` and `y` are -1, 0 or 1. */
export type Handle = { at: Point } & (
  | { kind: 'resize'; side: Point }
  | { kind: 'rotate' }
  | { kind: 'corner'; index: number; /** It is on an edge, and makes a new corner. */ inserts: boolean }
)

// In screen pixels. Handles stand clear of the box, so that a small object, or a polygon's corner, can still be held.
const CLEARANCE = { box: 4, path: 12 }
const ROTATE_REACH = 20
const SHORTEST_SIDE_WITH_HANDLE = 32

const SIDES = [-1, 0, 1].flatMap((y) => [-1, 0, 1].map((x) => ({ x, y }))).filter(({ x, y }) => x !== 0 || y !== 0)

/** The box round the selection, in world pixels. That of a lone object turns with it. */
export function frameOf(map: GameMap, objects: Located[]): TurnedBox {
  const only = onlyOf(objects)
  if (!only) return { x: 0, y: 0, rotation: 0, box: worldBounds(map, objects) }
  const { x, y, rotation } = inWorld(only)
  return { x, y, rotation, box: boxOf(map, only.object) }
}

/** The frame as it is drawn, through its handles. */
export function handleFrame(map: GameMap, objects: Located[], zoom: number): TurnedBox {
  const frame = frameOf(map, objects)
  const only = onlyOf(objects)
  const clearance = only && isPath(only.object.shape) ? CLEARANCE.path : CLEARANCE.box
  return { ...frame, box: grown(frame.box, clearance / zoom) }
}

export function handlesOf(map: GameMap, objects: Located[], zoom: number): Handle[] {
  const only = onlyOf(objects)
  if (objects.length === 0 || only?.object.shape.kind === 'point') return []
  const { box: held } = frameOf(map, objects)
  const { box, ...frame } = handleFrame(map, objects, zoom)
  const middle = middleOf(box)
  const toWorld = (point: Point): Point => transformPoint(placement(frame, frame.rotation), point)
  const fits = (side: number, length: number): boolean =>
    side === 0 ? length * zoom >= SHORTEST_SIDE_WITH_HANDLE || length === 0 : length > 0
  const sides =
    only && !hasSize(only.object) ? [] : SIDES.filter(({ x, y }) => fits(x, held.width) && fits(y, held.height))
  return [
    ...(only ? cornerHandles(map, only, zoom) : []),
    ...sides.map((side): Handle => {
      const at = toWorld({ x: middle.x + (side.x * box.width) / 2, y: middle.y + (side.y * box.height) / 2 })
      return { kind: 'resize', side, at }
    }),
    { kind: 'rotate', at: toWorld({ x: middle.x, y: box.y - ROTATE_REACH / zoom }) },
  ]
}

function cornerHandles(map: GameMap, located: Located, zoom: number): Handle[] {
  const { shape } = located.object
  if (!isPath(shape)) return []
  return worldOutline(map, located).flatMap((at, index, line): Handle[] => {
    const before = line[index - 1] ?? at
    const isLong = Math.hypot(at.x - before.x, at.y - before.y) * zoom >= SHORTEST_SIDE_WITH_HANDLE
    const halfway = { x: (at.x + before.x) / 2, y: (at.y + before.y) / 2 }
    return [
      ...(isLong ? [{ kind: 'corner', index, inserts: true, at: halfway } as const] : []),
      ...(index < shape.points.length ? [{ kind: 'corner', index, inserts: false, at } as const] : []),
    ]
  })
}

function onlyOf(objects: Located[]): Located | undefined {
  return objects.length === 1 ? objects[0] : undefined
}
