import { Axis } from './axis.js'
import { BLOCKED, ONE_WAY, UNKNOWN } from './cellKinds.js'
import type { Cell, Cells } from './cells.js'

/** `x` and `y` are its top left. */
export interface Box {
  x: number
  y: number
  width: number
  height: number
}

export interface SweepOptions {
  /** Falls through one-way tiles. */
  drop?: boolean
  /** Unless it is rising, the box keeps to the ground where that slopes down, as a walker does. */
  follow?: boolean
}

export interface SweepResult {
  x: number
  y: number
  /** Downward motion was stopped by a tile. */
  landed: boolean
}

/** A tile that stopped the box, with the box's top left at that moment. */
export interface Contact extends Cell {
  x: number
  y: number
}

export interface Trace extends SweepResult {
  /** The box's bottom, without the rounding of `y + height`. */
  feet: number
  /** A slope carried the box up. */
  lifted: boolean
  /** The path overlapped a hazard. */
  hazard: boolean
  /** What stopped the horizontal motion. */
  hitX: Contact | undefined
  /** What stopped the vertical motion. */
  hitY: Contact | undefined
  /** The path was cut short where it met a chunk that is not loaded. */
  waiting: boolean
}

interface Obstacle extends Cell {
  known: boolean
}

/** A box's walk along its path, from one grid line to the next, looking only at the cells that it enters. */
export class Sweep {
  /** Of every cell that it looked at. It goes through slopes and hazards as if they were empty. */
  traitsSeen = 0

  readonly #cells: Cells
  readonly #height: number
  readonly #x: Axis
  readonly #y: Axis
  readonly #falling: boolean
  readonly #landsOnOneWay: boolean
  #time = 0
  #hitX: Contact | undefined
  #hitY: Contact | undefined
  #waiting = false

  constructor(cells: Cells, box: Box, dx: number, dy: number, drop: boolean) {
    this.#cells = cells
    this.#height = box.height
    this.#x = new Axis(box.x, box.width, dx, {
      first: cells.firstColumn,
      last: cells.lastColumn,
      tileSize: cells.tileWidth,
    })
    this.#y = new Axis(box.y, box.height, dy, {
      first: cells.firstRow,
      last: cells.lastRow,
      tileSize: cells.tileHeight,
    })
    this.#falling = dy > 0
    this.#landsOnOneWay = dy > 0 && !drop
  }

  run(): Trace {
    if (this.#skipToMap()) while (!this.#waiting && this.#advance()) this.#cross()
    const endTime = this.#waiting ? this.#time : 1
    const y = this.#y.positionAt(endTime)
    const floor = this.#falling ? this.#hitY : undefined
    return {
      x: this.#x.positionAt(endTime),
      y,
      feet: floor ? floor.row * this.#cells.tileHeight : y + this.#height,
      landed: floor !== undefined,
      lifted: false,
      hazard: false,
      hitX: this.#hitX,
      hitY: this.#hitY,
      waiting: this.#waiting,
    }
  }

  /** False if the path never reaches the map. */
  #skipToMap(): boolean {
    const xTime = this.#x.entryTime
    const yTime = this.#y.entryTime
    if (Math.max(xTime, yTime) > 1) return false
    if (xTime < yTime) this.#x.skipTo(yTime)
    if (yTime < xTime) this.#y.skipTo(xTime)
    return true
  }

  /** Goes to the next grid line. False if there is none left inside the map. */
  #advance(): boolean {
    this.#time = Math.min(this.#x.crossingTime, this.#y.crossingTime)
    return this.#time <= 1 && !this.#x.hasLeftMapAt(this.#time) && !this.#y.hasLeftMapAt(this.#time)
  }

  #cross(): void {
    const x = this.#x
    const y = this.#y
    const crossesX = x.crossesAt(this.#time)
    const crossesY = y.crossesAt(this.#time)
    const wall = crossesX ? this.#find(x.next, x.next, y.firstCoveredAt(this.#time), y.lastCovered, false) : undefined
    let floor = crossesY ? this.#findInNextRow(x.firstCoveredAt(this.#time), x.lastCovered) : undefined
    // A corner counts only where no face does, or the box would catch on every seam.
    if (crossesX && crossesY && !wall && !floor) floor = this.#findInNextRow(x.next, x.next)

    if (wall) x.stopped = true
    else if (crossesX) x.next++
    if (floor) y.stopped = true
    else if (crossesY) y.next++
    if (wall) this.#hitX = this.#meet(wall)
    if (floor) this.#hitY = this.#meet(floor)
  }

  #findInNextRow(fromColumn: number, toColumn: number): Obstacle | undefined {
    return this.#find(fromColumn, toColumn, this.#y.next, this.#y.next, this.#landsOnOneWay)
  }

  /** A real tile comes before an unknown cell: it stops the box whatever that turns out to be. */
  #find(fromColumn: number, toColumn: number, fromRow: number, toRow: number, oneWay: boolean): Obstacle | undefined {
    let unknown: Obstacle | undefined
    for (let down = fromRow; down <= toRow; down++) {
      for (let across = fromColumn; across <= toColumn; across++) {
        const column = this.#x.toWorld(across)
        const row = this.#y.toWorld(down)
        const { traits } = this.#cells.shapeAt(column, row)
        this.traitsSeen |= traits
        if (traits & BLOCKED || (traits & ONE_WAY && oneWay)) return { column, row, known: true }
        if (traits & UNKNOWN) unknown = { column, row, known: false }
      }
    }
    return unknown
  }

  #meet({ column, row, known }: Obstacle): Contact | undefined {
    if (known) return { column, row, x: this.#x.positionAt(this.#time), y: this.#y.positionAt(this.#time) }
    this.#waiting = true
    return undefined
  }
}
