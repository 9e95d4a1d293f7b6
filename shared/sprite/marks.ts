import { plus, type Point } from '../base/geometry'
import { mirrorBox, mirrorSocket } from '../runtime/mirror'
import type { BoxData, SocketData } from '../runtime/spriteData'
import type { Box, Socket } from './model'

/** A box or a socket: what is placed on a pose, and measured from its pivot. */
export type Mark = Box | Socket
export type MarkData = BoxData | SocketData

/** Says which mark is "the same one" in other frames: its kind, its name, and its place among its namesakes. */
export type MarkKey = string

export function isBox<Of extends MarkData>(mark: Of): mark is Extract<Of, BoxData> {
  return 'width' in mark
}

export function isSocket<Of extends MarkData>(mark: Of): mark is Extract<Of, SocketData> {
  return 'angle' in mark
}

export function marksOn<OfBox, OfSocket>(pose: { boxes?: OfBox[]; sockets?: OfSocket[] }): (OfBox | OfSocket)[] {
  return [...(pose.boxes ?? []), ...(pose.sockets ?? [])]
}

export function byMarkKey<Of extends MarkData>(marks: Of[]): Map<MarkKey, Of> {
  const keyed = new Map<MarkKey, Of>()
  for (const mark of marks) {
    const keyAt = (place: number): MarkKey => `${isBox(mark) ? 'box' : 'socket'} ${place} ${mark.name}`
    let place = 0
    while (keyed.has(keyAt(place))) place++
    keyed.set(keyAt(place), mark)
  }
  return keyed
}

export function mirrorMark(mark: Mark): Mark {
  return isBox(mark) ? mirrorBox(mark) : mirrorSocket(mark)
}

export function shiftMark(mark: Mark, by: Point): Mark {
  return { ...mark, ...plus(mark, by) }
}
