import type { Point, Size } from '../base/geometry'
import type { Drop } from '../map/testModel'
import { TICK_MS } from '../runtime/bodyState'
import { Body, TileMap, type BodySettings, type Cell, type Landing, type Respawn } from '../runtime/index'
import { boxAt, findCellUnder, partAt, tileMapOf } from './collision'
import type { Playable, PlayableRoom } from './playable'
import { extendTrails, placeOf, type RoomPoint, type Trail } from './trail'
import { beginTrial } from './trialStart'

/** Where the feet are, at a time since the drop. */
export interface PathPoint extends Point {
  timeMs: number
}

export interface Fall {
  size: Size
  /** Every tick, from the start until it leaves its room. */
  path: PathPoint[]
  trails: Trail[]
  end: RoomPoint
  /** At the end. */
  items: string[]
  /** When the game draws each frame, from 0. */
  frameTimesMs: number[]
  /** It has no tile on a lock or a mover, or in another room. */
  landing?: Landing & { tile?: Cell }
  hitHazard: boolean
  /** The same fall in a game that only looks for tiles where each frame ends. */
  unswept: { path: PathPoint[]; verdict: 'caught' | 'passedThrough' | 'fell' }
}

const LONGEST_FALL_MS = 60_000

/** Runs the shipped `Playthrough` until the body lands, meets a hazard, or has left every room. */
export function simulateDrop(playable: Playable, room: PlayableRoom, drop: Drop): Fall {
  const tiles = tileMapOf(room.map)
  const play = beginTrial(playable, room, drop)
  const body = Object.assign(play.body, { vx: drop.vx, vy: drop.vy })
  const { settings } = body
  const path: PathPoint[] = [{ x: body.x, y: body.y, timeMs: 0 }]
  const trails: Trail[] = []
  let landing: Fall['landing']
  let respawn: Respawn | undefined
  extendTrails(play, trails)
  play.on('respawn', (heard) => (respawn = heard))
  body.on('land', (fall) => {
    const hit = play.room === room.name ? tiles.trace(boxAt(body, settings), 0, 1).hitY : undefined
    landing = { ...fall, ...(hit && { tile: { column: hit.column, row: hit.row } }) }
  })

  // A body ends up in the same place however time is cut, so single ticks show the path that any frame takes.
  let end = placeOf(play)
  for (let ticks = 1; !landing && !respawn && ticks * TICK_MS < LONGEST_FALL_MS; ticks++) {
    play.update(TICK_MS)
    end = (respawn as Respawn | undefined)?.from ?? placeOf(play)
    if (end.room === room.name && path.length === ticks) path.push({ x: end.x, y: end.y, timeMs: ticks * TICK_MS })
  }
  if (respawn) trails.pop()

  const bottom = (room.map.bounds.y + room.map.bounds.height) * room.map.tileHeight
  const unswept = fallUnswept(tiles, settings, drop, bottom, landing?.tile && body.y)
  const endMs = Math.max(path.at(-1)?.timeMs ?? 0, unswept.path.at(-1)?.timeMs ?? 0)
  const frameTimesMs = [0]
  for (let timeMs = 0; timeMs < endMs;) frameTimesMs.push((timeMs += lengthOf(drop, frameTimesMs.length - 1)))
  const [size, hitHazard] = [{ width: settings.width, height: settings.height }, respawn?.cause === 'hazard']
  return { size, path, trails, end, items: play.items, frameTimesMs, landing, hitHazard, unswept }
}

function fallUnswept(
  tiles: TileMap,
  settings: Partial<BodySettings>,
  drop: Drop,
  bottom: number,
  floorY: number | undefined,
): Fall['unswept'] {
  const nothing = new TileMap({ tileWidth: 1, tileHeight: 1, width: 0, height: 0, cellAt: () => 'empty' })
  const body = Object.assign(new Body(nothing, { ...settings, x: drop.x, y: drop.y }), { vx: drop.vx, vy: drop.vy })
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

function lengthOf({ frameMs, spike }: Drop, frame: number): number {
  return spike?.frame === frame ? spike.ms : frameMs
}

/** A landing's figures as they are shown. */
export function roundedLanding({ height, timeMs }: Landing): Pick<Landing, 'height' | 'timeMs'> {
  return { height: Math.round(height), timeMs: Math.round(timeMs) }
}
