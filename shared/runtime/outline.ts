import { TOUCH_PX } from './axis.js'
import type { CellShape } from './cellKinds.js'
import type { Cells } from './cells.js'

/** A touch, measured up and down: a slope makes more of the same rounding. */
export const SKIN_PX = 10 * TOUCH_PX

/**
 * One cell grown by the size of a box, so that the box's bottom left corner can stand for all of it.
 *
 * It is convex. A slope's top has two pieces: the incline, where a corner of the box rests on the slope, and the flat,
 * where the slope's peak is under the box. One outline is moved from cell to cell, which saves making many.
 */
export class Outline {
  left = 0
  right = 0
  bottom = 0
  /** Where the incline meets the flat. */
  peakX = 0
  peakY = 0
  /** How far the incline goes down for each pixel to the right. */
  gradient = 0

  readonly width: number
  readonly height: number
  #enters = 0
  #leaves = 0

  constructor(width: number, height: number) {
    // A box of no size would slip between two cells.
    this.width = Math.max(width, 4 * TOUCH_PX)
    this.height = Math.max(height, 4 * SKIN_PX)
  }

  moveTo(grid: Cells, column: number, row: number, { left, right, from, to, bottom }: CellShape): this {
    const { x, y, tileWidth, tileHeight } = grid
    const side = x + (column + from) * tileWidth
    this.left = side - this.width
    this.right = x + (column + to) * tileWidth
    this.bottom = y + (row + bottom) * tileHeight + this.height
    this.peakX = right > left ? this.right - this.width : side
    this.peakY = y + (row + 1 - Math.max(left, right)) * tileHeight
    this.gradient = ((left - right) * tileHeight) / tileWidth
    return this
  }

  topAt(x: number): number {
    return Math.max(this.peakY, this.inclineAt(x))
  }

  /** The incline's line, carried on past its ends. */
  inclineAt(x: number): number {
    return this.peakY + (x - this.peakX) * this.gradient
  }

  /** Touches or overlaps. */
  meets(x: number, feet: number): boolean {
    const isLevel = feet >= this.topAt(x) - SKIN_PX && feet <= this.bottom + SKIN_PX
    return isLevel && x >= this.left - TOUCH_PX && x <= this.right + TOUCH_PX
  }

  /** Clear of both sides. */
  spans(x: number): boolean {
    return x > this.left + TOUCH_PX && x < this.right - TOUCH_PX
  }

  /** Overlaps, and does not merely touch. */
  holds(x: number, feet: number): boolean {
    return this.spans(x) && feet > this.topAt(x) + SKIN_PX && feet < this.bottom - SKIN_PX
  }

  /** When a straight path first gets `depth` inside, or Infinity. */
  entryTime(x: number, feet: number, vx: number, vy: number, depth: number): number {
    this.#enters = 0
    this.#leaves = Infinity
    this.#clip(this.left - x + depth, -vx)
    this.#clip(x - this.right + depth, vx)
    this.#clip(feet - this.bottom + depth, vy)
    this.#clip(this.peakY - feet + depth, -vy)
    this.#clip(this.inclineAt(x) - feet + depth, vx * this.gradient - vy)
    return this.#enters <= this.#leaves ? this.#enters : Infinity
  }

  /** Keeps the part of the path that is behind one face. */
  #clip(gap: number, widening: number): void {
    if (widening < 0) this.#enters = Math.max(this.#enters, gap / -widening)
    else if (widening > 0) this.#leaves = Math.min(this.#leaves, -gap / widening)
    else if (gap > TOUCH_PX) this.#leaves = -1
  }
}
