import type { Point, Size } from '../base/geometry'
import type { Drop, GameMap } from '../map/model'
import { TICK_MS } from '../runtime/bodyState'
import { Body, TileMap, type BodySettings, type Cell, type Landing } from '../runtime/index'
import { boxAt, findCellUnder, partAt, tileMapOf } from './collision'

/** Where the feet are, at a time since the drop. */
export interface PathPoint extends Point {
  timeMs: number
}

export interface Fall {
  size: Size
  /** Every tick, from the start. */
  path: PathPoint[]
  /** When the game draws each frame, from 0. */
  frameTimesMs: number[]
  landing?: Landing & { tile: Cell }
  hitHazard: boolean
  /** The same fall in a game that only looks for tiles where each frame ends. */
  unswept: { path: PathPoint[]; verdict: 'caught' | 'passedThrough' | 'fell' }
}

const LONGEST_FALL_MS = 60_000

/** Runs the shipped `Body` until it lands, meets a hazard, or has left the map for good. */
export function simulateDrop(map: GameMap, settings: Partial<BodySettings>, drop: Drop): Fall {
  const tiles = tileMapOf(map)
  const bottom = (map.bounds.y + map.bounds.height) * map.tileHeight
  const body = release(tiles, settings, drop)
  const { width, height } = body.settings
  const path: PathPoint[] = [{ x: body.x, y: body.y, timeMs: 0 }]
  let landing: Fall['landing']
  let hitHazard = false
  body.on('hazard', () => (hitHazard = true))
  body.on('land', (fall) => {
    const { hitY } = tiles.trace(boxAt(body, body.settings), 0, 1)
    if (hitY) landing = { ...fall, tile: { column: hitY.column, row: hitY.row } }
  })

  // A body ends up in the same place however time is cut, so single ticks show the path that any frame takes.
  while (!landing && !hitHazard && body.y - height < bottom && path.length * TICK_MS < LONGEST_FALL_MS) {
    body.update(TICK_MS)
    path.push({ x: body.x, y: body.y, timeMs: path.length * TICK_MS })
  }
  const unswept = fallUnswept(tiles, settings, drop, bottom, landing && body.y)
  const endMs = Math.max(path.at(-1)?.timeMs ?? 0, unswept.path.at(-1)?.timeMs ?? 0)
  const frameTimesMs = [0]
  for (let timeMs = 0; timeMs < endMs;) frameTimesMs.push((timeMs += lengthOf(drop, frameTimesMs.length - 1)))
  return { size: { width, height }, path, frameTimesMs, landing, hitHazard, unswept }
}

function fallUnswept(
  tiles: TileMap,
  settings: Partial<BodySettings>,
  drop: Drop,
  bottom: number,
  floorY: number | undefined,
): Fall['unswept'] {
  const nothing = new TileMap({ tileWidth: 1, tileHeight: 1, width: 0, height: 0, cellAt: () => 'empty' })
  const body = release(nothing, settings, drop)
  const path: PathPoint[] = [{ x: body.x, y: body.y, timeMs: 0 }]
  const { height } = body.settings
  for (let timeMs = 0; body.y - height < bottom && timeMs < LONGEST_FALL_MS;) {
    const frameMs = lengthOf(drop, path.length - 1)
    body.update(frameMs)
    path.push({ x: body.x, y: body.y, timeMs: (timeMs += frameMs) })
    const box = boxAt(body, body.settings)
    if (!findCellUnder(tiles, box, (column, row) => stopsBody(tiles, column, row, body.vy > 0))) continue
    // Overlapping the floor's own row is enough: a game would push the body back up out of it.
    const isBelowFloor = floorY !== undefined && body.y - height >= floorY + tiles.tileHeight
    return { path, verdict: isBelowFloor ? 'passedThrough' : 'caught' }
  }
  return { path, verdict: floorY === undefined ? 'fell' : 'passedThrough' }
}

function stopsBody(tiles: TileMap, column: number, row: number, isFalling: boolean): boolean {
  const role = partAt(tiles, { column, row })?.role
  if (role === 'blocked') return true
  return isFalling && (role ? role !== 'hazard' : tiles.cellAt(column, row) === 'ladderTop')
}

function release(tiles: TileMap, settings: Partial<BodySettings>, { x, y, vx, vy }: Drop): Body {
  return Object.assign(new Body(tiles, { ...settings, x, y }), { vx, vy })
}

function lengthOf({ frameMs, spike }: Drop, frame: number): number {
  return spike?.frame === frame ? spike.ms : frameMs
}

/** A landing's figures as they are shown. */
export function roundedLanding({ height, timeMs }: Landing): Pick<Landing, 'height' | 'timeMs'> {
  return { height: Math.round(height), timeMs: Math.round(timeMs) }
}
