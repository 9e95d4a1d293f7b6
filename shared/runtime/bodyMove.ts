import { TOUCH_PX } from './axis.js'
import type { BodyState } from './bodyState.js'
import { BLOCKED, HAZARD, LADDER, ONE_WAY, PARTIAL } from './cellKinds.js'
import type { Cells } from './cells.js'
import type { BodySettings } from './mapData.js'
import { Outline, SKIN_PX } from './outline.js'
import { survey } from './surroundings.js'
import type { Box, SweepOptions } from './sweep.js'
import { traceThrough } from './tileMap.js'

/** What ended a move's vertical part. */
export type Stop = 'nothing' | 'floor' | 'ceiling' | 'unknown'

/** Sweeps the body, and takes from its velocity what was stopped. */
export function moveBody(
  state: BodyState,
  cells: Cells,
  settings: BodySettings,
  dx: number,
  dy: number,
  options: SweepOptions,
): Stop {
  // A stick's noise must not hang the body on a corner that it never gets onto.
  const across = Math.abs(dx) > TOUCH_PX ? dx : 0
  const plain = movePlainly(state, cells, settings, across, dy, options.drop ?? false)
  const stop = plain ?? moveSwept(state, cells, settings, across, dy, options)
  cells.path?.add(state.x, state.y)
  return stop
}

function moveSwept(
  state: BodyState,
  cells: Cells,
  settings: BodySettings,
  dx: number,
  dy: number,
  options: SweepOptions,
): Stop {
  const trace = traceThrough(cells, boxOf(state, settings), dx, dy, options, cells.path)
  state.onHazard ||= trace.hazard
  // Sums are taken from the feet, not back from the box, which would round a body that stands still.
  state.x = trace.hitX || trace.waiting ? trace.x + settings.width / 2 : state.x + dx
  state.y = trace.hitY || trace.waiting || Math.abs(trace.feet - state.y - dy) > TOUCH_PX ? trace.feet : state.y + dy
  if (trace.waiting) return 'unknown'
  if (trace.hitX) state.vx = 0
  if (!trace.hitY) return 'nothing'
  state.vy = 0
  return trace.landed || trace.lifted ? 'floor' : 'ceiling'
}

/** Most ticks fly through open air or walk along a flat floor, and need no sweep to tell where they end. */
function movePlainly(
  state: BodyState,
  cells: Cells,
  { width, height }: BodySettings,
  dx: number,
  dy: number,
  drop: boolean,
): Stop | undefined {
  if (Math.abs(dx) > cells.tileWidth || Math.abs(dy) > cells.tileHeight) return undefined
  const { x, y } = state
  const left = x - width / 2 + Math.min(dx, 0) - SKIN_PX
  const right = x + width / 2 + Math.max(dx, 0) + SKIN_PX
  const top = y - height + Math.min(dy, 0) - SKIN_PX
  const bottom = y + Math.max(dy, 0) + SKIN_PX
  const isInOpenAir = !state.grounded && !(cells.traitsIn(left, top, right, bottom) & ~LADDER)
  if (!isInOpenAir && cells.traitsIn(left, top, right, y) & ~LADDER) return undefined
  const below = isInOpenAir ? 0 : cells.traitsIn(left, y, right, bottom) & ~LADDER
  const walks = !isInOpenAir && dy > 0 && !(below & ~(BLOCKED | ONE_WAY)) && isOnFlatTop(state, cells, width, drop)
  if (below && !walks) return undefined
  state.x += dx
  state.y = walks ? Math.round(y / cells.tileHeight) * cells.tileHeight + 0 : y + dy
  if (walks) state.vy = 0
  return walks ? 'floor' : 'nothing'
}

export function isSupported(state: BodyState, cells: Cells, settings: BodySettings, drop: boolean): boolean {
  const { width, height } = settings
  if (isOnFlatTop(state, cells, width, drop)) return true
  const left = state.x - width / 2
  if (!(cells.traitsIn(left, state.y - SKIN_PX, left + width, state.y + SKIN_PX) & PARTIAL)) return false
  return survey(cells, new Outline(width, height), left, state.y, 0, drop).floor?.known ?? false
}

/** Whether a wall lies against its left (-1) or its right (1). */
export function isAtWall({ x, y }: BodyState, cells: Cells, { width, height }: BodySettings, side: number): boolean {
  const edge = x + (side * width) / 2
  if (!(cells.traitsIn(edge - SKIN_PX, y - height, edge + SKIN_PX, y) & (BLOCKED | PARTIAL))) return false
  return survey(cells, new Outline(width, height), x - width / 2, y, side, false).wall?.known ?? false
}

function isOnFlatTop({ x, y }: BodyState, cells: Cells, width: number, drop: boolean): boolean {
  const top = Math.round(y / cells.tileHeight) * cells.tileHeight
  if (Math.abs(top - y) > TOUCH_PX) return false
  const traits = cells.traitsIn(x - width / 2, top, x + width / 2, top + cells.tileHeight)
  return (traits & BLOCKED) !== 0 || (!drop && (traits & (ONE_WAY | PARTIAL)) === ONE_WAY)
}

/** The traits of the cells that the body overlaps. */
export function traitsAround({ x, y }: BodyState, cells: Cells, { width, height }: BodySettings): number {
  return cells.traitsIn(x - width / 2, y - height, x + width / 2, y)
}

/** A body put with the middle of its feet on a slope has a corner in it. It is stood on the slope, not let through. */
export function standOnSlope(state: BodyState, cells: Cells, settings: BodySettings): void {
  const { width, height } = settings
  const outline = new Outline(width, height)
  const left = state.x - width / 2
  let feet = state.y
  for (let row = cells.rowAt(feet); row >= cells.rowAt(feet - SKIN_PX) - 1; row--) {
    for (let column = cells.columnAt(left); column <= cells.columnAt(left + width); column++) {
      const shape = cells.shapeAt(column, row)
      if ((shape.traits & ~(LADDER | HAZARD)) !== PARTIAL || !outline.moveTo(cells, column, row, shape).spans(left))
        continue
      const underMiddle = outline.inclineAt(left) + (Math.abs(outline.gradient) * width) / 2
      if (state.y <= underMiddle + SKIN_PX && feet < outline.bottom) feet = Math.min(feet, outline.topAt(left))
    }
  }
  if (feet < state.y - SKIN_PX) state.y = traceThrough(cells, boxOf(state, settings), 0, feet - state.y, {}).feet
}

export function isOffMap({ x, y }: BodyState, cells: Cells, { width, height, topDown }: BodySettings): boolean {
  if (cells.rowAt(y - height) > cells.lastRow) return true
  if (!topDown) return false
  const isBeside = cells.columnAt(x + width / 2) < cells.firstColumn || cells.columnAt(x - width / 2) > cells.lastColumn
  return isBeside || cells.rowAt(y) < cells.firstRow
}

export function boxOf({ x, y }: BodyState, { width, height }: Pick<Box, 'width' | 'height'>): Box {
  return { x: x - width / 2, y: y - height, width, height }
}
