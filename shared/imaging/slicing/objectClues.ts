import type { Size } from '../../base/geometry'
import type { Clues } from './axisClues'
import type { Island } from './ink'
import { cellAt, cellHolding, cellStart, nearlyFills, type AxisLayout } from './layouts'
import { crowding } from './rankGrids'

/** The share of objects that an artist places with no regard for the grid. */
const CARELESS = 0.2

/**
 * How the patches of ink lie in the cells. A frame has one figure, uncut. An object that spans tiles takes no more of
 * them than it must, and has them to itself.
 */
export function objectClues(islands: Island[], image: Size, across: AxisLayout, down: AxisLayout): Clues {
  const [x, y] = [withGuttersShared(across), withGuttersShared(down)]
  const objects = islands.filter(({ width, height, area }) => Math.min(width, height) >= 4 && area >= 12)
  const taken = new Set<number>()
  let [tidiness, centred, cellSized] = [0, 0, 0]
  for (const object of objects) {
    tidiness += tidinessOf(x, object.x, object.width) + tidinessOf(y, object.y, object.height)
    if (isCentred(x, object.x, object.width)) centred++
    const cell = cellHolding(object, x, y)
    if (!taken.has(cell) && needsOneCell(object, x, y)) cellSized++
    taken.add(cell)
  }
  const cutIslands = shareCut(islands, x, y)
  const fills = nearlyFills(image.width, across) && nearlyFills(image.height, down)
  const isCleanStrip = cutIslands === 0 && fills && Math.min(x.count, y.count) === 1
  const crowded = crowding(islands, x, y)
  // Cells that hold several figures each would leave a packed atlas uncut too.
  const credit = 1 - crowded / 2
  return {
    tidiness: (Math.asinh(tidiness) / 2) * (tidiness > 0 ? credit : 1),
    centred: (2 * centred) / (objects.length + 1),
    cellSized: Math.log1p(cellSized) / 2,
    sharing: Math.log1p(objects.length - taken.size) / 2,
    crowding: crowded,
    cutIslands,
    cleanStrip: isCleanStrip ? credit * Math.log(Math.min(8, x.count * y.count)) : 0,
  }
}

/** An extruded tile reaches into its gutter, and is no less in its cell for that. */
function withGuttersShared({ cell, margin, spacing, count }: AxisLayout): AxisLayout {
  return { cell: cell + spacing, margin: margin - (spacing >> 1), spacing: 0, count }
}

function cellsSpanned(layout: AxisLayout, start: number, length: number): number {
  return cellAt(layout, start + length - 1) - cellAt(layout, start) + 1
}

/** The log odds that an object was fitted to the cells. The less room it has to spare, the less likely that is chance. */
function tidinessOf(layout: AxisLayout, start: number, length: number): number {
  if (layout.count === 1) return 0
  const needed = Math.ceil(length / layout.cell)
  if (cellsSpanned(layout, start, length) > needed) return Math.log(CARELESS)
  const byChance = (needed * layout.cell - length + 1) / layout.cell
  return Math.log(CARELESS + (1 - CARELESS) / byChance)
}

function isCentred(layout: AxisLayout, start: number, length: number): boolean {
  const before = start - cellStart(layout, cellAt(layout, start))
  const after = cellStart(layout, cellAt(layout, start + length - 1)) + layout.cell - start - length
  return Math.abs(before - after) <= Math.max(1, layout.cell / 16)
}

/** Whether it lies in one cell, and would be cut by cells of half the size. */
function needsOneCell({ x: left, y: top, width, height }: Island, x: AxisLayout, y: AxisLayout): boolean {
  const crossesMiddle = (layout: AxisLayout, start: number, length: number): boolean =>
    cellsSpanned(layout, start + layout.cell / 2, length) > 1
  const isInOne = cellsSpanned(x, left, width) === 1 && cellsSpanned(y, top, height) === 1
  return isInOne && (crossesMiddle(x, left, width) || crossesMiddle(y, top, height))
}

/** The share of the ink whose island reaches more than a pixel over a boundary. */
function shareCut(islands: Island[], x: AxisLayout, y: AxisLayout): number {
  let [cut, all] = [0, 0]
  for (const { x: left, y: top, width, height, area } of islands) {
    if (cellsSpanned(x, left + 1, width - 2) > 1 || cellsSpanned(y, top + 1, height - 2) > 1) cut += area
    all += area
  }
  return cut / (all || 1)
}
