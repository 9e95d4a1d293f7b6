/** An overlap this small is a touch. It absorbs the rounding of a box that was put on a face by subtraction. */
export const TOUCH_PX = 1e-7

/** The cells of a map along one axis. */
export interface Ruler {
  first: number
  last: number
  tileSize: number
}

/**
 * One axis of a swept box. Time runs from 0 to 1 along the path.
 *
 * It is mirrored where need be, so that the box always moves up it; `toWorld` turns its cells back. The leading edge is
 * followed by whole cells rather than by position, so no rounding can carry it into a cell that was not checked.
 */
export class Axis {
  /** The cell that the leading edge enters next. */
  next: number
  /** Set when the leading edge has been stopped on the face of `next`. */
  stopped = false

  readonly #start: number
  readonly #size: number
  readonly #delta: number
  readonly #tileSize: number
  readonly #lead: number
  readonly #first: number
  readonly #last: number

  constructor(start: number, size: number, delta: number, { first, last, tileSize }: Ruler) {
    this.#start = start
    this.#size = size
    this.#delta = delta
    this.#tileSize = tileSize
    this.#lead = delta < 0 ? -start : start + size
    this.#first = delta < 0 ? -1 - last : first
    this.#last = this.#first + last - first
    this.next = this.#first
    this.skipTo(0)
  }

  /** When the leading edge meets `next`: Infinity if it never does. */
  get crossingTime(): number {
    if (this.stopped || this.#delta === 0 || this.next > this.#last) return Infinity
    const gap = this.next * this.#tileSize - this.#lead
    const distance = Math.abs(this.#delta)
    return gap > distance + TOUCH_PX ? Infinity : Math.min(Math.max(gap / distance, 0), 1)
  }

  /** When the box comes level with the map on this axis. */
  get entryTime(): number {
    return this.next > this.#first ? 0 : this.crossingTime
  }

  /** Passes unchecked the cells that the leading edge has entered by then. */
  skipTo(time: number): void {
    // Adding zero turns -0 into 0.
    this.next = Math.max(this.next, Math.ceil((this.#leadAt(time) - TOUCH_PX) / this.#tileSize) + 0)
  }

  crossesAt(time: number): boolean {
    const { crossingTime } = this
    return crossingTime <= time || (crossingTime <= 1 && this.next * this.#tileSize - this.#leadAt(time) <= TOUCH_PX)
  }

  hasLeftMapAt(time: number): boolean {
    return this.#trailingCellAt(time) > this.#last
  }

  /** The first of the map's cells that the box covers. A box of no size still covers one. */
  firstCoveredAt(time: number): number {
    return Math.max(Math.min(this.#trailingCellAt(time), this.next - 1), this.#first)
  }

  get lastCovered(): number {
    return Math.min(this.next - 1, this.#last)
  }

  toWorld(cell: number): number {
    return this.#delta < 0 ? -1 - cell : cell
  }

  /** The box's left or top, in the world. */
  positionAt(time: number): number {
    if (!this.stopped) return this.#start + this.#delta * time
    const face = this.next * this.#tileSize
    return this.#delta < 0 ? 0 - face : face - this.#size
  }

  #leadAt(time: number): number {
    return this.stopped ? this.next * this.#tileSize : this.#lead + Math.abs(this.#delta) * time
  }

  #trailingCellAt(time: number): number {
    return Math.floor((this.#leadAt(time) - this.#size + TOUCH_PX) / this.#tileSize)
  }
}
