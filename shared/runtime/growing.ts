// A cell that a body already overlaps does not stop it, so one that grows must not grow into a wall.

import { boxOf } from './bodyMove.js'
import { type BodyState, placeAtRest } from './bodyState.js'
import type { Cells } from './cells.js'
import type { BodySettings } from './mapData.js'
import { SKIN_PX } from './outline.js'
import type { Spot } from './rooms.js'
import type { Box } from './sweep.js'
import { traceThrough } from './tileMap.js'

/** How many places `growNearby` finds before it gives up. */
const MOST_PLACES = 1024
const WAYS = [
  [-1, 0],
  [1, 0],
  [0, -1],
  [0, 1],
] as const

/** Eases a body that had the size of `from` out of the way of what is round it. False if it does not fit. */
export function grow(state: BodyState, cells: Cells, from: BodySettings, to: BodySettings): boolean {
  const [width, height] = [Math.min(from.width, to.width), Math.min(from.height, to.height)]
  return (
    widen(state, cells, boxOf(state, { width, height }), to.width - width) &&
    heighten(state, cells, boxOf(state, { width: to.width, height }), to.height - height)
  )
}

/**
 * Puts it at the nearest place in the room where it can stand at its new size. The old box feels its way there by half
 * tiles, through no wall, lock or hazard. If there is none, it is put at the spot.
 */
export function growNearby(state: BodyState, cells: Cells, spot: Spot, from: BodySettings, to: BodySettings): void {
  const size = { width: Math.min(from.width, to.width), height: Math.min(from.height, to.height) }
  const { room } = spot
  const step = Math.min(room.cells.tileWidth, room.cells.tileHeight) / 2
  const places = [{ x: spot.x, y: spot.y }]
  const seen = new Set([0])
  // The list grows meanwhile.
  for (const place of places) {
    placeAtRest(state, place.x, place.y)
    const box = boxOf(state, size)
    if (grow(state, cells, from, to) && standsSafely(state, cells, to)) return
    for (const [across, down] of WAYS) {
      const end = traceThrough(cells, box, across * step, down * step, { drop: true })
      const [x, y] = [end.x + size.width / 2, end.feet]
      if (end.hazard || x < room.left || x > room.right || y <= room.top || y > room.bottom) continue
      const key = Math.floor((x - spot.x) / step + 0.5) * 4 * MOST_PLACES + Math.floor((y - spot.y) / step + 0.5)
      if (seen.has(key) || places.length === MOST_PLACES) continue
      seen.add(key)
      places.push({ x, y })
    }
  }
  placeAtRest(state, spot.x, spot.y)
}

function standsSafely(state: BodyState, cells: Cells, settings: BodySettings): boolean {
  const { landed, hazard } = traceThrough(cells, boxOf(state, settings), 0, settings.topDown ? 0 : 1, {})
  return (landed || settings.topDown) && !hazard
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
