import { TOUCH_PX } from './axis.js'
import { OBSTACLE, ONE_WAY, UNKNOWN } from './cellKinds.js'
import type { Cell, Cells } from './cells.js'
import { type Outline, SKIN_PX } from './outline.js'

export interface Face extends Cell {
  known: boolean
  /** Where the box's left side is when it is flush with a wall, or its feet with a floor or a ceiling. */
  flushAt: number
}

export interface Floor extends Face {
  /** How far it goes down for each pixel onward. */
  descent: number
  /** How many pixels onward it stays so. */
  run: number
}

/** What a box is touching. A pure corner counts as a floor or a ceiling. */
export interface Surroundings {
  /** On the side that it is heading for. */
  wall: Face | undefined
  /** Of several, the one that stays highest. */
  floor: Floor | undefined
  ceiling: Face | undefined
}

/** `heading` is -1, 0 or 1. Cells that the box overlaps are ignored. */
export function survey(
  cells: Cells,
  outline: Outline,
  x: number,
  feet: number,
  heading: number,
  drop: boolean,
): Surroundings {
  const found: Surroundings = { wall: undefined, floor: undefined, ceiling: undefined }
  const left = x - SKIN_PX
  const top = feet - outline.height - SKIN_PX
  const right = x + outline.width + SKIN_PX
  const bottom = feet + SKIN_PX
  for (const grid of cells.gridsIn(left, top, right, bottom)) {
    const lastRow = Math.min(grid.rowAt(bottom), grid.lastRow)
    const lastColumn = Math.min(grid.columnAt(right), grid.lastColumn)
    for (let row = Math.max(grid.rowAt(top), grid.firstRow); row <= lastRow; row++) {
      for (let column = Math.max(grid.columnAt(left), grid.firstColumn); column <= lastColumn; column++) {
        const shape = grid.shapeAt(column, row)
        if (!(shape.traits & OBSTACLE) || (shape.traits & ONE_WAY && drop)) continue
        if (!outline.moveTo(grid, column, row, shape).meets(x, feet)) continue
        if (!outline.spans(x) && heading * (outline.left + outline.right - 2 * x) <= 0) continue

        const side = heading > 0 ? outline.left : outline.right
        const known = !(shape.traits & UNKNOWN)
        if (feet <= outline.topAt(x) + SKIN_PX) {
          const floor = floorOf(outline, x, heading, column, row, known)
          if (!found.floor || outranks(floor, found.floor)) found.floor = floor
        } else if (shape.traits & ONE_WAY) continue
        else if (feet >= outline.bottom - SKIN_PX) {
          if (!found.ceiling?.known) found.ceiling = { column, row, known, flushAt: outline.bottom }
        } else if (heading !== 0 && Math.abs(x - side) <= SKIN_PX && !found.wall?.known) {
          found.wall = { column, row, known, flushAt: side }
        }
      }
    }
  }
  return found
}

function floorOf(outline: Outline, x: number, heading: number, column: number, row: number, known: boolean): Floor {
  const incline = outline.gradient * heading
  const toPeak = (outline.peakX - x) * heading
  const toEnd = heading > 0 ? outline.right - x : x - outline.left
  const beforePeak = incline !== 0 && toPeak > TOUCH_PX
  const onIncline = incline < 0 ? beforePeak : !beforePeak
  const descent = onIncline ? incline : 0
  const run = beforePeak ? toPeak : toEnd
  return { column, row, known, flushAt: outline.topAt(x), descent, run }
}

/** A real tile comes before an unknown cell: it stops the box whatever that turns out to be. */
function outranks(floor: Floor, other: Floor): boolean {
  if (floor.descent !== other.descent) return floor.descent < other.descent
  return floor.known === other.known ? floor.flushAt < other.flushAt : floor.known
}
