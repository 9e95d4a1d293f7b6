import { TICKS_PER_SECOND } from './bodyState.js'
import { checkFinite } from './checks.js'
import { lengthOf } from './topDown.js'

export interface Offset {
  x: number
  y: number
}

interface Waypoint extends Offset {
  /** From the start of the round trip. */
  distance: number
}

/** A mover's way along its path and back, at a constant speed. Offsets are from its own place. */
export class Track {
  /** The first and the last are its own place. */
  readonly waypoints: Waypoint[] = []
  readonly length: number
  /** The least and the greatest offsets. */
  readonly span: { left: number; top: number; right: number; bottom: number }
  /** In thousandths of a tick, so that a whole number of milliseconds repeats exactly. */
  readonly #period: number

  constructor(
    path: readonly [number, number][],
    readonly periodMs: number,
  ) {
    const outward: [number, number][] = [[0, 0], ...path]
    let last: Waypoint = { x: 0, y: 0, distance: 0 }
    for (const [x, y] of [...outward, ...outward.slice(0, -1).reverse()]) {
      last = { x, y, distance: last.distance + lengthOf(x - last.x, y - last.y) }
      this.waypoints.push(last)
    }
    this.length = checkFinite("The length of a mover's path", last.distance)
    const [xs, ys] = [outward.map(([x]) => x), outward.map(([, y]) => y)]
    this.span = { left: Math.min(...xs), top: Math.min(...ys), right: Math.max(...xs), bottom: Math.max(...ys) }
    this.#period = periodMs * TICKS_PER_SECOND
  }

  /** How far into its period it is, from 0 up to 1. */
  phaseAt(ticks: number): number {
    return ((ticks * 1000) % this.#period) / this.#period
  }

  offsetAt(ticks: number): Offset {
    const distance = this.phaseAt(ticks) * this.length
    let from: Waypoint = { x: 0, y: 0, distance: 0 }
    for (const to of this.waypoints) {
      if (to.distance > distance) {
        const share = (distance - from.distance) / (to.distance - from.distance)
        return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share }
      }
      from = to
    }
    return from
  }

  /** Where it turns during the tick that begins at `ticks`, and then where it ends. */
  wayFrom(ticks: number): Offset[] {
    const way: Offset[] = []
    const start = this.phaseAt(ticks) * this.length
    const end = start + (1000 / this.#period) * this.length
    for (let lap = 0; lap < end; lap += this.length) {
      for (const point of this.waypoints)
        if (lap + point.distance > start && lap + point.distance < end) way.push(point)
    }
    way.push(this.offsetAt(ticks + 1))
    return way
  }
}
