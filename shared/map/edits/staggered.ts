// Painting where every other row or column is shifted.

import { contains, intersection, type Point, type Rect } from '../../base/geometry'
import type { MapGrid } from '../../runtime/mapData'
import { isShifted, isStaggered } from '../../runtime/projection'
import { turnHexagon } from '../cell'
import {
  cellAt,
  CHUNK_CELLS,
  chunkKey,
  chunkRect,
  forEachCell,
  GridWriter,
  indexInChunk,
  isAll,
  mapCells,
} from '../cellGrid'
import { chunkIn, gridOfChunks, type CellGrid, type Chunk } from '../chunks'
import type { CellValue } from '../ruleModel'
import { FULL_CHUNK, maskWithin, type Region } from './regions'
import { turnStamp, type Stamp, type Turn } from './stamps'

const lineOf = ({ staggerAxis }: MapGrid, { x, y }: Point): number => (staggerAxis === 'x' ? x : y)

/** The cells that share a side with one: four round a diamond, and six round a hexagon. */
export function neighboursOf(grid: MapGrid, cell: Point): Point[] {
  const back = isShifted(grid, lineOf(grid, cell)) ? 0 : -1
  const step = (along: number, lines: number): Point =>
    grid.staggerAxis === 'x' ? { x: cell.x + lines, y: cell.y + along } : { x: cell.x + along, y: cell.y + lines }
  const slanted = [step(back, -1), step(back + 1, -1), step(back, 1), step(back + 1, 1)]
  return grid.orientation === 'hexagonal' ? [...slanted, step(-1, 0), step(1, 0)] : slanted
}

/** As `floodRegion`, over those neighbours. */
export function floodStaggered(grid: MapGrid, cells: CellGrid, bounds: Rect, start: Point): Region {
  const wanted = cellAt(cells, start.x, start.y)
  const region = new Map<number, Chunk>()
  const taken: Point[] = []

  function enter(cell: Point): void {
    const { x, y } = cell
    const key = chunkKey(x, y)
    if (!contains(bounds, cell) || region.get(key)?.[indexInChunk(x, y)] || cellAt(cells, x, y) !== wanted) return
    const [chunk, part] = [chunkIn(cells, key), intersection(chunkRect(key), bounds)]
    // The diamonds of a single line touch only by their corners.
    if (part && Math.min(part.width, part.height) > 1 && !region.has(key) && (!chunk || isAll(chunk, wanted))) {
      region.set(key, maskWithin(key, bounds) ?? FULL_CHUNK)
      taken.push(...rimOf(part))
      return
    }
    const mask = region.get(key) ?? new Uint32Array(CHUNK_CELLS)
    mask[indexInChunk(x, y)] = 1
    region.set(key, mask)
    taken.push(cell)
  }

  enter(start)
  for (let cell = taken.pop(); cell; cell = taken.pop()) neighboursOf(grid, cell).forEach(enter)
  return gridOfChunks(region)
}

function rimOf({ x, y, width, height }: Rect): Point[] {
  const rim: Point[] = []
  for (let at = x; at < x + width; at++) rim.push({ x: at, y }, { x: at, y: y + height - 1 })
  for (let at = y; at < y + height; at++) rim.push({ x, y: at }, { x: x + width - 1, y: at })
  return rim
}

/** To spread over a stamp that was picked from this corner of a map. */
export function staggerAt(grid: MapGrid, corner: Point): Pick<Stamp, 'startsShifted'> {
  return isStaggered(grid) ? { startsShifted: isShifted(grid, lineOf(grid, corner)) } : {}
}

/** The stamp to put down at `origin`, so that it keeps the shape that it was picked in. It may reach a cell further. */
export function restaggered(grid: MapGrid, stamp: Stamp, origin: Point): Stamp {
  const { startsShifted } = staggerAt(grid, origin)
  if (startsShifted === undefined || startsShifted === (stamp.startsShifted ?? startsShifted)) return stamp
  const [writer, by] = [new GridWriter(), startsShifted ? 1 : -1]
  forEachCell(stamp.cells, (value, x, y) => {
    if (grid.staggerAxis === 'x') writer.set(x, y + (x & 1) * by, value)
    else writer.set(x + (y & 1) * by, y, value)
  })
  return { ...stamp, cells: writer.finish() }
}

/** The cells that it paints from there. */
export function cellsStamped(grid: MapGrid, stamp: Stamp, origin: Point): Point[] {
  const cells: Point[] = []
  forEachCell(restaggered(grid, stamp, origin).cells, (_, x, y) => cells.push({ x: origin.x + x, y: origin.y + y }))
  return cells
}

/** Several staggered cells would not fit the grid once they were turned. */
export function canTurn(grid: MapGrid, { width, height }: Stamp): boolean {
  return !isStaggered(grid) || width * height === 1
}

/** As `turnStamp`, except that a hexagon turns by a sixth. */
export function turnStampOn({ orientation }: MapGrid, stamp: Stamp, turn: Turn, values: CellValue[]): Stamp {
  if (orientation !== 'hexagonal' || stamp.holds !== 'tiles') return turnStamp(stamp, turn, values)
  return { ...stamp, cells: mapCells(stamp.cells, (cell) => turnHexagon(cell, turn)) }
}
