import type { Point } from '../base/geometry'
import type { Playthrough } from '../runtime/index'

/** The middle of the feet, in a room's own pixels. */
export interface RoomPoint extends Point {
  room: string
}

/** The feet after one tick. */
export interface TrailPoint extends Point {
  /** A frame showed it. */
  isDrawn?: boolean
}

/** An unbroken way through one room. */
export interface Trail {
  room: string
  points: TrailPoint[]
}

export function placeOf({ room, body: { x, y } }: Playthrough): RoomPoint {
  return { room, x, y }
}

/** Adds the body's way to `trails`, tick by tick. A door, another room or a respawn begins a new one. */
export function extendTrails(play: Playthrough, trails: Trail[]): void {
  let isCut = false
  function extend({ x, y }: Point): void {
    const points = isCut ? undefined : trails.at(-1)?.points
    const last = points?.at(-1)
    if (!points) trails.push({ room: play.room, points: [{ x, y }] })
    else if (last?.x !== x || last.y !== y) points.push({ x, y })
    isCut = false
  }
  extend(play.body)
  for (const type of ['door', 'room', 'respawn'] as const) play.on(type, () => (isCut = true))
  play.body.on('tick', extend)
}
