import { areaOf, contains, type Point } from '#shared/base/geometry'
import type { PoseData, SocketData } from '#shared/runtime/spriteData'
import { byItemKey, isBox, itemsOn, type PoseItemData, type PoseItemKey } from '#shared/sprite/poseItems'
import type { WorldPointer } from '../../canvas/drag'
import { handleAt, type Handle } from '../../canvas/handles'

/** What a press on the preview takes hold of. */
export type Grip =
  | { kind: 'move'; key: PoseItemKey }
  | { kind: 'resize'; key: PoseItemKey; handle: Handle }
  | { kind: 'turn'; key: PoseItemKey; socket: SocketData }
  | { kind: 'pivot' }

// In screen pixels.
export const ARM_LENGTH = 32
const HIT_PIXELS = 7

/** Small targets win over the large ones that cover them. The pointer is measured from the pivot. */
export function gripAt(pose: PoseData, selected: PoseItemKey | undefined, pointer: WorldPointer): Grip | undefined {
  const items = [...byItemKey(itemsOn(pose))]
  const chosen = items.find(([key]) => key === selected)
  const own = chosen && gripOfSelected(...chosen, pointer)
  if (own) return own
  const [socketKey] = items.findLast(([, item]) => !isBox(item) && isNear(item, pointer)) ?? []
  if (socketKey !== undefined) return { kind: 'move', key: socketKey }
  if (isNear({ x: 0, y: 0 }, pointer)) return { kind: 'pivot' }
  const boxes = items.flatMap(([key, item]) =>
    isBox(item) && contains(item, pointer) ? [{ key, area: areaOf(item) }] : [],
  )
  const [smallest] = boxes.sort((a, b) => a.area - b.area || Number(b.key === selected) - Number(a.key === selected))
  return smallest && { kind: 'move', key: smallest.key }
}

function gripOfSelected(key: PoseItemKey, item: PoseItemData, pointer: WorldPointer): Grip | undefined {
  if (isBox(item)) {
    const handle = handleAt(item, pointer)
    return handle && { kind: 'resize', key, handle }
  }
  const [radians, length] = [(item.angle * Math.PI) / 180, ARM_LENGTH / pointer.zoom]
  const tip = { x: item.x + Math.cos(radians) * length, y: item.y + Math.sin(radians) * length }
  return isNear(tip, pointer) ? { kind: 'turn', key, socket: item } : undefined
}

function isNear({ x, y }: Point, pointer: WorldPointer): boolean {
  return Math.hypot(x - pointer.x, y - pointer.y) * pointer.zoom <= HIT_PIXELS
}
