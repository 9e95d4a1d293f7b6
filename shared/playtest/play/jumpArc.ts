import type { Point } from '../../base/geometry'
import { stateAt, TICKS_PER_SECOND } from '../../runtime/bodyState'
import { readKeys, tick } from '../../runtime/bodyStep'
import { TileMap, type BodySettings } from '../../runtime/index'
import { CELLS } from '../../runtime/tileMap'

interface JumpArc {
  /** The feet at every tick. */
  path: Point[]
  peak: Point
  end: Point
  outcome: 'landed' | 'hazard' | 'falling'
}

const MOST_TICKS = 10 * TICKS_PER_SECOND

/** A held jump at full running speed, to the left (-1) or the right (1), until it lands or is well below its start. */
export function jumpArc(tiles: TileMap, settings: BodySettings, from: Point, move: -1 | 1): JumpArc {
  // Coyote time lets it take off wherever it is put.
  const state = { ...stateAt(from.x, from.y), vx: move * settings.runSpeed, coyoteTicks: 1 }
  const lowestY = from.y + Math.max(settings.jumpHeight, 4 * tiles.tileHeight)
  const path = [from]
  let [peak, end] = [from, from]
  readKeys(state, { jump: true }, settings)
  while (!state.grounded && !state.onHazard && state.y < lowestY && path.length < MOST_TICKS) {
    tick(state, tiles[CELLS], settings, { move, jump: true })
    path.push((end = { x: state.x, y: state.y }))
    if (end.y < peak.y) peak = end
  }
  return { path, peak, end, outcome: state.onHazard ? 'hazard' : state.grounded ? 'landed' : 'falling' }
}

const LEVEL_GROUND = new TileMap({
  tileWidth: 1e7,
  tileHeight: 16,
  originColumn: -1,
  width: 2,
  height: 1,
  cellAt: () => 'blocked',
})

/** What that jump clears with nothing in its way. */
export function levelJump(settings: BodySettings): { height: number; distance: number } {
  const { peak, end } = jumpArc(LEVEL_GROUND, settings, { x: 0, y: 0 }, 1)
  return { height: -peak.y, distance: end.x }
}
