import { type CellKind, HAZARD, PARTIAL, UNKNOWN } from './cellKinds.js'
import { type Cells, cellsOfMap, cellsOfSource, type CellSource } from './cells.js'
import { type AsJson, checkAtLeast, checkFinite, checkFormat } from './checks.js'
import type { MapData } from './mapData.js'
import { SKIN_PX } from './outline.js'
import type { Path } from './path.js'
import { Slide } from './slide.js'
import { type Box, Sweep, type SweepOptions, type SweepResult, type Trace } from './sweep.js'

/** The key of a map's cells, which the package does not export. */
export const CELLS = Symbol('cells')

const OFF_GRID = PARTIAL | HAZARD

/** A map's collision. A box swept through it never passes a blocked tile or a slope, however far it moves. */
export class TileMap {
  /** On the ground: an isometric map's cells are `tileHeight` square there. */
  readonly tileWidth: number
  readonly tileHeight: number
  readonly [CELLS]: Cells

  /** Takes an exported map, or a lookup for cells that are kept some other way or that change. */
  constructor(source: AsJson<MapData> | CellSource) {
    const isLookup = typeof source === 'object' && source !== null && 'cellAt' in source
    this[CELLS] = isLookup ? cellsOfSource(source) : cellsOfMap(checkFormat<MapData>(source, 'framefall.map'))
    this.tileWidth = this[CELLS].tileWidth
    this.tileHeight = this[CELLS].tileHeight
  }

  /** Takes the world's column and row. */
  cellAt(column: number, row: number): CellKind {
    return this[CELLS].shapeAt(column, row).kind
  }

  /** Moves a box in a straight line. At a contact that axis stops on the tile's face, and the other goes on. */
  sweep(box: Box, dx: number, dy: number, options?: SweepOptions): SweepResult {
    const { x, y, landed } = this.trace(box, dx, dy, options)
    return { x, y, landed }
  }

  /** The same as `sweep`, and also tells which tiles were hit, and where. */
  trace(box: Box, dx: number, dy: number, options: SweepOptions = {}): Trace {
    checkBox(box)
    return traceThrough(this[CELLS], box, checkFinite('dx', dx), checkFinite('dy', dy), options)
  }

  /** False while the box overlaps a chunk that is not loaded. */
  isKnown(box: Box): boolean {
    checkBox(box)
    return !(this[CELLS].traitsIn(box.x, box.y, box.x + box.width, box.y + box.height) & UNKNOWN)
  }
}

/**
 * Walks the grid, which is exact and quick, and starts over by sliding if that comes by anything that is off the grid.
 * To `path` it adds the middle of the feet at each corner on the way.
 */
export function traceThrough(
  cells: Cells,
  box: Box,
  dx: number,
  dy: number,
  options: SweepOptions,
  path?: Path,
): Trace {
  const trace = sweepOnGrid(cells, box, dx, dy, options)
  if (trace) {
    const { hitX, hitY } = trace
    // Once one axis has stopped the path is straight, and the other can only end it.
    const isWallFirst = hitX && (!hitY || Math.abs(hitX.y - box.y) < Math.abs(hitY.y - box.y))
    const corner = isWallFirst ? hitX : hitY
    if (corner) path?.add(corner.x + box.width / 2, corner.y + box.height)
    return trace
  }
  const slide = new Slide(cells, box, dx, dy, options)
  const slid = slide.run()
  for (const [left, feet] of path ? slide.corners : []) path?.add(left + box.width / 2, feet)
  return slid
}

function sweepOnGrid(cells: Cells, box: Box, dx: number, dy: number, options: SweepOptions): Trace | undefined {
  const { x, y, width, height } = box
  const left = x - SKIN_PX
  const top = y - SKIN_PX
  const right = x + width + SKIN_PX
  const bottom = y + height + SKIN_PX
  if (cells.traitsIn(left, top, right, bottom) & OFF_GRID) return undefined
  const grids = cells.gridsIn(
    left + Math.min(dx, 0),
    top + Math.min(dy, 0),
    right + Math.max(dx, 0),
    bottom + Math.max(dy, 0),
  )
  if (grids.length > 1) return undefined

  const sweep = new Sweep(cells, box, dx, dy, options.drop ?? false)
  const trace = sweep.run()
  const underfoot = options.follow
    ? cells.traitsIn(Math.min(x, trace.x), trace.feet, Math.max(x, trace.x) + width, trace.feet + SKIN_PX)
    : 0
  return sweep.traitsSeen & OFF_GRID || underfoot & PARTIAL ? undefined : trace
}

function checkBox({ x, y, width, height }: Box): void {
  checkFinite("The box's x", x)
  checkFinite("The box's y", y)
  checkAtLeast("The box's width", width, 0)
  checkAtLeast("The box's height", height, 0)
}
