import { plus, type Point } from '../base/geometry'
import { mirrorBox, mirrorSocket } from '../runtime/mirror'
import type { BoxData, SocketData } from '../runtime/spriteData'
import type { PoseBox, Socket } from './model'

/** A box or a socket: what is placed on a pose, and measured from its pivot. */
export type PoseItem = PoseBox | Socket
export type PoseItemData = BoxData | SocketData

/** Says which item is "the same one" in other frames: its kind, its name, and its place among its namesakes. */
export type PoseItemKey = string

export type KeyedItems = [PoseItemKey, PoseItem][]

export function isBox<Of extends PoseItemData>(item: Of): item is Extract<Of, BoxData> {
  return 'width' in item
}

export function isSocket<Of extends PoseItemData>(item: Of): item is Extract<Of, SocketData> {
  return 'angle' in item
}

export function itemsOn<OfBox, OfSocket>(pose: { boxes?: OfBox[]; sockets?: OfSocket[] }): (OfBox | OfSocket)[] {
  return [...(pose.boxes ?? []), ...(pose.sockets ?? [])]
}

export function itemKey(kind: 'box' | 'socket', name: string, place = 0): PoseItemKey {
  return `${kind} ${place} ${name}`
}

export function byItemKey<Of extends PoseItemData>(items: Of[]): Map<PoseItemKey, Of> {
  const keyed = new Map<PoseItemKey, Of>()
  for (const item of items) {
    const keyAt = (place: number): PoseItemKey => itemKey(isBox(item) ? 'box' : 'socket', item.name, place)
    let place = 0
    while (keyed.has(keyAt(place))) place++
    keyed.set(keyAt(place), item)
  }
  return keyed
}

export function mirrorItem(item: PoseItem): PoseItem {
  return isBox(item) ? mirrorBox(item) : mirrorSocket(item)
}

export function shiftItem(item: PoseItem, by: Point): PoseItem {
  return { ...item, ...plus(item, by) }
}
