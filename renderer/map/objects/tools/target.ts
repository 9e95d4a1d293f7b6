import { contains, grown, minus } from '#shared/base/geometry'
import { objectsAt } from '#shared/map/drawing/objectsAt'
import type { MapObject } from '#shared/map/model'
import type { WorldPointer } from '../../../canvas/Viewport'
import type { MapTab } from '../../view'
import { bodyAt, boxOf, isArt } from '../extent'
import { editableObjects, idsOf, isOpen, objectLayers, type Located } from '../view'
import { handlesOf, type Handle } from './handles'

/** What a press would take hold of. `stack` is everything under the pointer. */
export type Target = Handle | { kind: 'spawn' } | { kind: 'object'; held: Located; stack: Located[] }

const HANDLE_REACH_PIXELS = 6
const OBJECT_REACH_PIXELS = 5

export function targetAt(tab: MapTab, pointer: WorldPointer): Target | undefined {
  const selected = editableObjects(tab)
  const distanceTo = ({ at }: Handle): number => Math.hypot(at.x - pointer.x, at.y - pointer.y) * pointer.zoom
  const [handle] = handlesOf(tab.content, selected, pointer.zoom)
    .filter((each) => distanceTo(each) <= HANDLE_REACH_PIXELS)
    .sort((a, b) => distanceTo(a) - distanceTo(b))
  if (handle) return handle

  const stack = stackAt(tab, pointer)
  const [top] = stack
  const { spawn } = tab.content
  const body = spawn && grown(bodyAt(tab, spawn), 2 / pointer.zoom)
  const ids = new Set(idsOf(selected))
  // A selected object can be dragged from under others, but a selected region does not shield what stands in it.
  const isHeld = ({ object }: Located): boolean =>
    ids.has(object.id) && (isArt(object) || (top !== undefined && areaOf(tab, object) <= areaOf(tab, top.object)))
  const held = stack.find(isHeld)
  const isOnSpawn = body && contains(body, pointer) && !held && !pointer.alt && top?.object.shape.kind !== 'point'
  if (isOnSpawn) return { kind: 'spawn' }
  return top && { kind: 'object', held: held ?? top, stack }
}

/** Pictures go front to back. Outlines are see-through, so among them and the front picture the smallest is first. */
function stackAt(tab: MapTab, pointer: WorldPointer): Located[] {
  const within = (slack: number): Located[] =>
    objectLayers(tab)
      .filter(isOpen)
      .reverse()
      .flatMap((on) =>
        objectsAt(on.layer, minus(pointer, on.origin), slack, (object) => boxOf(tab.content, object)).map((object) => ({
          object,
          on,
        })),
      )
  const near = within(OBJECT_REACH_PIXELS / pointer.zoom)
  // The reach is for lines and points: it must not let a tile take a click that is inside its neighbour.
  const inside = new Set(near.length > 1 ? idsOf(within(Number.EPSILON)) : [])
  const isThin = (object: MapObject): boolean => areaOf(tab, object) === 0
  const hits = inside.size > 0 ? near.filter(({ object }) => inside.has(object.id) || isThin(object)) : near
  const picture = hits.find(({ object }) => isArt(object))?.object
  const rank = ({ object }: Located): number => areaOf(tab, picture && isArt(object) ? picture : object)
  return hits.sort((a, b) => rank(a) - rank(b))
}

function areaOf(tab: MapTab, object: MapObject): number {
  const { width, height } = boxOf(tab.content, object)
  return object.shape.kind === 'polyline' ? 0 : width * height
}
