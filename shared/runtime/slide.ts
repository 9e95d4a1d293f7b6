import { TOUCH_PX } from './axis.js'
import { EMPTY_SHAPE, HAZARD, OBSTACLE } from './cellKinds.js'
import type { Cells } from './cells.js'
import { Outline, SKIN_PX } from './outline.js'
import { type Face, type Floor, survey } from './surroundings.js'
import type { Box, Contact, SweepOptions, Trace } from './sweep.js'

/**
 * A box's way among slopes, parts of cells, hazards and overlaid grids, by the rules of `Sweep`, whose grid lines cannot tell of them.
 *
 * It goes in straight legs. What the box touches decides a leg's direction, and the leg ends where it touches
 * anything new, so the box is never inside a tile and has to be pushed out of none.
 */
export class Slide {
  /** The box's left and its feet, at the end of each leg. */
  readonly corners: [left: number, feet: number][] = []

  readonly #cells: Cells
  readonly #outline: Outline
  readonly #drop: boolean
  readonly #follows: boolean
  readonly #height: number
  readonly #trace: Trace
  #x: number
  #feet: number
  /** The whole path's lengths, until that axis is stopped. */
  #vx: number
  #vy: number
  /** The share of the path that is still to go. */
  #timeLeft = 1

  constructor(cells: Cells, box: Box, dx: number, dy: number, { drop = false, follow = false }: SweepOptions) {
    this.#cells = cells
    this.#outline = new Outline(box.width, box.height)
    this.#drop = drop
    this.#follows = follow && dy >= 0
    this.#height = box.height
    this.#x = box.x
    this.#feet = box.y + box.height
    this.#vx = dx
    this.#vy = dy
    this.#trace = unhindered(box, dx, dy)
  }

  run(): Trace {
    const trace = this.#trace
    while (!trace.waiting && this.#step());
    // A sum of legs is rounded where the whole length is not.
    if (trace.hitX || Math.abs(trace.x - this.#x) > TOUCH_PX / 10) trace.x = this.#x
    if (trace.hitY || Math.abs(trace.feet - this.#feet) > TOUCH_PX / 10) {
      trace.feet = this.#feet
      trace.y = this.#feet - this.#height
    }
    return trace
  }

  /** Stops an axis or goes one leg. False at the end of the path. */
  #step(): boolean {
    const heading = Math.sign(this.#vx)
    const { wall, floor, ceiling } = survey(this.#cells, this.#outline, this.#x, this.#feet, heading, this.#drop)
    if (wall) {
      this.#x = wall.flushAt
      return this.#stopX(wall)
    }
    if (ceiling && this.#vy < 0) {
      this.#feet = ceiling.flushAt
      return this.#stopY(ceiling)
    }
    if (floor && this.#pressesOn(floor)) return this.#ride(floor, ceiling)
    if (floor) this.#feet = Math.min(this.#feet, floor.flushAt)
    return this.#travel(this.#vy, Infinity)
  }

  #pressesOn({ descent, known }: Floor): boolean {
    return (this.#follows && known) || this.#vy > descent * Math.abs(this.#vx)
  }

  #ride(floor: Floor, ceiling: Face | undefined): boolean {
    const trace = this.#trace
    const speed = Math.abs(this.#vx)
    this.#feet = floor.flushAt
    if (this.#vy > 0) {
      trace.landed = floor.known
      return this.#stopY(floor)
    }
    if (floor.descent < 0 && ceiling) return this.#stopX(ceiling)
    if (floor.descent < 0 && this.#timeLeft > 0) {
      trace.lifted = true
      trace.hitY ??= this.#meet(floor)
    }
    return this.#travel(floor.descent * speed, floor.run / speed)
  }

  #stopX(face: Face): true {
    this.#vx = 0
    this.#trace.hitX = this.#meet(face)
    return true
  }

  #stopY(face: Face): true {
    this.#vy = 0
    this.#trace.hitY = this.#meet(face)
    return true
  }

  #meet({ column, row, known }: Face): Contact | undefined {
    if (known) return { column, row, x: this.#x, y: this.#feet - this.#height }
    this.#trace.waiting = true
    return undefined
  }

  #travel(vy: number, atMost: number): boolean {
    if (this.#timeLeft === 0) return false
    let time = Math.min(this.#timeLeft, atMost > 0 ? atMost : Infinity)
    const dx = this.#vx * time
    const dy = vy * time
    const grids = this.#cells.gridsIn(
      this.#x + Math.min(dx, 0) - SKIN_PX,
      this.#feet + Math.min(dy, 0) - this.#outline.height - SKIN_PX,
      this.#x + Math.max(dx, 0) + this.#outline.width + SKIN_PX,
      this.#feet + Math.max(dy, 0) + SKIN_PX,
    )
    const near: Cells[] = []
    for (const grid of grids) {
      // Legs of a tile at most keep the cost to the cells that are crossed.
      const oneTile = Math.min(grid.tileWidth / Math.abs(this.#vx), grid.tileHeight / Math.abs(vy))
      const outside = this.#timeOutside(grid, vy)
      time = Math.min(time, Math.max(oneTile, outside))
      if (outside < oneTile) near.push(grid)
    }
    for (const grid of near) time = Math.min(time, this.#timeToEnter(grid, OBSTACLE, vy, time))
    for (const grid of near) this.#trace.hazard ||= this.#timeToEnter(grid, HAZARD, vy, time) <= time
    this.#x += this.#vx * time
    this.#feet += vy * time
    this.#timeLeft -= time
    this.corners.push([this.#x, this.#feet])
    return true
  }

  /** How long the box is sure to stay clear of a grid. */
  #timeOutside({ x, y, tileWidth, tileHeight, firstColumn, lastColumn, firstRow, lastRow }: Cells, vy: number): number {
    const { width, height } = this.#outline
    return Math.max(
      timeToSpan(this.#x - x, this.#vx, (firstColumn - 1) * tileWidth - width, (lastColumn + 2) * tileWidth),
      timeToSpan(this.#feet - y, vy, (firstRow - 1) * tileHeight, (lastRow + 2) * tileHeight + height),
    )
  }

  /** When a leg first touches a new obstacle, or overlaps a hazard. */
  #timeToEnter(grid: Cells, wanted: number, vy: number, time: number): number {
    const outline = this.#outline
    const x = this.#x
    const feet = this.#feet
    const firstColumn = Math.max(grid.columnAt(x + Math.min(this.#vx * time, 0)), grid.firstColumn)
    const lastColumn = Math.min(grid.columnAt(x + Math.max(this.#vx * time, 0) + outline.width), grid.lastColumn)
    const firstRow = Math.max(grid.rowAt(feet + Math.min(vy * time, 0) - outline.height), grid.firstRow)
    const lastRow = Math.min(grid.rowAt(feet + Math.max(vy * time, 0)), grid.lastRow)
    let first = Infinity
    for (let row = firstRow; row <= lastRow; row++) {
      for (let column = firstColumn; column <= lastColumn; column++) {
        const shape = grid.shapeAt(column, row)
        if (!(shape.traits & wanted)) continue
        // An obstacle that is a hazard too hurts in all of its cell, since nothing can overlap the obstacle itself.
        outline.moveTo(grid, column, row, wanted === HAZARD && shape.traits & OBSTACLE ? EMPTY_SHAPE : shape)
        if (wanted === HAZARD) first = Math.min(first, outline.entryTime(x, feet, this.#vx, vy, SKIN_PX))
        else if (!outline.meets(x, feet)) first = Math.min(first, outline.entryTime(x, feet, this.#vx, vy, 0))
      }
    }
    return first
  }
}

function timeToSpan(position: number, speed: number, from: number, to: number): number {
  if (position < from) return speed > 0 ? (from - position) / speed : Infinity
  if (position > to) return speed < 0 ? (to - position) / speed : Infinity
  return 0
}

function unhindered({ x, y, height }: Box, dx: number, dy: number): Trace {
  return {
    x: x + dx,
    y: y + dy,
    feet: y + dy + height,
    landed: false,
    lifted: false,
    hazard: false,
    hitX: undefined,
    hitY: undefined,
    waiting: false,
  }
}
