// A cell that a body already overlaps does not stop it, so one that grows must not grow into a wall.

import { boxOf } from './bodyMove.js'
import type { BodyState } from './bodyState.js'
import type { Cells } from './cells.js'
import type { BodySettings } from './mapData.js'
import { SKIN_PX } from './outline.js'
import type { Box } from './sweep.js'
import { traceThrough } from './tileMap.js'

/** Eases a body that had the size of `from` out of the way of what is round it. False if it does not fit. */
export function grow(state: BodyState, cells: Cells, from: BodySettings, to: BodySettings): boolean {
  const [width, height] = [Math.min(from.width, to.width), Math.min(from.height, to.height)]
  return (
    widen(state, cells, boxOf(state, { width, height }), to.width - width) &&
    heighten(state, cells, boxOf(state, { width: to.width, height }), to.height - height)
  )
}

/** The old box slides left, right and left again, and the new one takes the span that it has swept. */
function widen(state: BodyState, cells: Cells, box: Box, by: number): boolean {
  if (by === 0) return true
  const first = traceThrough(cells, box, -by / 2, 0, {})
  const right = traceThrough(cells, { ...box, x: first.x, y: first.y }, by, 0, {})
  const left = traceThrough(cells, { ...box, x: right.x, y: right.y }, -by, 0, {})
  if (left.hitX && right.x - left.x < by - SKIN_PX) return false
  if (first.hitX || right.hitX) state.x = left.x + (box.width + by) / 2
  if (left.feet < state.y - SKIN_PX) state.y = left.feet
  return true
}

function heighten(state: BodyState, cells: Cells, box: Box, by: number): boolean {
  const up = traceThrough(cells, box, 0, -by, {})
  const lacking = by - (box.y - up.y)
  if (!up.hitY || lacking <= SKIN_PX) return true
  const down = traceThrough(cells, box, 0, lacking, {})
  if (down.y - box.y < lacking - SKIN_PX) return false
  state.y = down.feet
  return true
}
