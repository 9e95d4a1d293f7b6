import { areaOf, contains, type Point } from '#shared/base/geometry'
import type { PoseData, SocketData } from '#shared/runtime/spriteData'
import { byMarkKey, isBox, marksOn, type MarkData, type MarkKey } from '#shared/sprite/marks'
import type { WorldPointer } from '../../canvas/drag'
import { handleAt, type Handle } from '../../canvas/handles'

/** What a press on the preview takes hold of. */
export type Grip =
  | { kind: 'move'; key: MarkKey }
  | { kind: 'resize'; key: MarkKey; handle: Handle }
  | { kind: 'turn'; key: MarkKey; socket: SocketData }
  | { kind: 'pivot' }

// In screen pixels.
export const ARM_LENGTH = 32
const REACH = 7

/** Small things come before large ones, which could otherwise bury them. The pointer is measured from the pivot. */
export function gripAt(pose: PoseData, selected: MarkKey | undefined, pointer: WorldPointer): Grip | undefined {
  const marks = [...byMarkKey(marksOn(pose))]
  const chosen = marks.find(([key]) => key === selected)
  const own = chosen && gripOfSelected(...chosen, pointer)
  if (own) return own
  const [socketKey] = marks.findLast(([, mark]) => !isBox(mark) && isNear(mark, pointer)) ?? []
  if (socketKey !== undefined) return { kind: 'move', key: socketKey }
  if (isNear({ x: 0, y: 0 }, pointer)) return { kind: 'pivot' }
  const boxes = marks.flatMap(([key, mark]) =>
    isBox(mark) && contains(mark, pointer) ? [{ key, area: areaOf(mark) }] : [],
  )
  const [smallest] = boxes.sort((a, b) => a.area - b.area || Number(b.key === selected) - Number(a.key === selected))
  return smallest && { kind: 'move', key: smallest.key }
}

function gripOfSelected(key: MarkKey, mark: MarkData, pointer: WorldPointer): Grip | undefined {
  if (isBox(mark)) {
    const handle = handleAt(mark, pointer)
    return handle && { kind: 'resize', key, handle }
  }
  const [radians, length] = [(mark.angle * Math.PI) / 180, ARM_LENGTH / pointer.zoom]
  const tip = { x: mark.x + Math.cos(radians) * length, y: mark.y + Math.sin(radians) * length }
  return isNear(tip, pointer) ? { kind: 'turn', key, socket: mark } : undefined
}

function isNear({ x, y }: Point, pointer: WorldPointer): boolean {
  return Math.hypot(x - pointer.x, y - pointer.y) * pointer.zoom <= REACH
}
