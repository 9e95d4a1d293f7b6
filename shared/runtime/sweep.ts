import { Axis } from './axis.js'
import type { Cell, CellKind, CellSource } from './cells.js'

/** `x` and `y` are its top left. */
export interface Box {
  x: number
  y: number
  width: number
  height: number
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
  /** What stopped the horizontal motion. */
  hitX: Contact | undefined
  /** What stopped the vertical motion. */
  hitY: Contact | undefined
  /** The path was cut short where it met a chunk that is not loaded. */
  waiting: boolean
}

interface Obstacle extends Cell {
  kind: CellKind
}

/** A box's walk along its path, from one grid line to the next, looking only at the cells that it enters. */
export class Sweep {
  readonly #cells: CellSource
  readonly #x: Axis
  readonly #y: Axis
  readonly #falling: boolean
  readonly #landsOnOneWay: boolean
  #time = 0
  #hitX: Contact | undefined
  #hitY: Contact | undefined
  #waiting = false

  constructor(cells: CellSource, box: Box, dx: number, dy: number, drop: boolean) {
    const { originColumn = 0, originRow = 0 } = cells
    this.#cells = cells
    this.#x = new Axis(box.x, box.width, dx, { origin: originColumn, count: cells.width, tileSize: cells.tileWidth })
    this.#y = new Axis(box.y, box.height, dy, { origin: originRow, count: cells.height, tileSize: cells.tileHeight })
    this.#falling = dy > 0
    this.#landsOnOneWay = dy > 0 && !drop
  }

  run(): Trace {
    if (this.#skipToMap()) while (!this.#waiting && this.#advance()) this.#cross()
    const endTime = this.#waiting ? this.#time : 1
    return {
      x: this.#x.positionAt(endTime),
      y: this.#y.positionAt(endTime),
      landed: this.#falling && this.#hitY !== undefined,
      hitX: this.#hitX,
      hitY: this.#hitY,
      waiting: this.#waiting,
    }
  }

  /** Whether the box starts in a chunk that is not loaded. */
  startsInUnknown(): boolean {
    const x = this.#x
    const y = this.#y
    if (x.hasLeftMapAt(0) || y.hasLeftMapAt(0)) return false
    for (let row = y.firstCoveredAt(0); row <= y.lastCovered; row++) {
      for (let column = x.firstCoveredAt(0); column <= x.lastCovered; column++) {
        if (this.#cells.cellAt(x.toWorld(column), y.toWorld(row)) === 'unknown') return true
      }
    }
    return false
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
        const kind = this.#cells.cellAt(column, row)
        if (kind === 'blocked' || (kind === 'oneWay' && oneWay)) return { column, row, kind }
        if (kind === 'unknown') unknown = { column, row, kind }
      }
    }
    return unknown
  }

  #meet({ column, row, kind }: Obstacle): Contact | undefined {
    if (kind !== 'unknown') return { column, row, x: this.#x.positionAt(this.#time), y: this.#y.positionAt(this.#time) }
    this.#waiting = true
    return undefined
  }
}
