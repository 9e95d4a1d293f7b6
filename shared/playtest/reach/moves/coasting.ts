// Most ticks meet nothing new: the body flies through open air, slips along a wall, or goes along a floor or a ladder.
// Those are run here many at a time, by the runtime's own steps without its sweep. They end as real ticks do,
// to the last bit.

import { TOUCH_PX } from '../../../runtime/axis'
import { TICK_SECONDS, tilt, type BodyState } from '../../../runtime/bodyState'
import { endMove, face, run } from '../../../runtime/bodyStep'
import type { PlayState } from '../../../runtime/course'
import type { BodySettings } from '../../../runtime/index'
import { fall } from '../../../runtime/jumping'
import type { Edges } from '../../../runtime/rooms'
import { walkingSpeed } from '../../../runtime/topDown'
import type { Keys } from '../../route'
import type { StaticZone } from './StaticZone'
import type { CellTable } from './CellTable'
import { FreeSpace, MARGIN_PX } from './FreeSpace'
import { isIn } from './edges'

/** Reused, so that coasting allocates nothing. */
const freeSpace = new FreeSpace()

/**
 * Runs at most so many ticks, with the feet in `zone`, and returns how many. It leaves out the tick that tops out, touches
 * anything new or leaves the floor. If it `watchesLadders`, it leaves out one that falls into another cell by a ladder too.
 */
export function coast(play: PlayState, keys: Keys, zone: StaticZone, most: number, watchesLadders: boolean): number {
  const { body, settings } = play
  const isBusy = body.pressTicks > 0 || body.dashPressed || keys.drop
  const area = isBusy ? undefined : zone.around(body)
  if (!area) return 0
  freeSpace.reset()
  if (body.dashTicks > 0) return dashOn(play, keys, zone.table, area, Math.min(most, body.dashTicks - 1))
  if (body.climbing || settings.topDown) return drift(play, keys, zone.table, area, most)
  if (keys.moveY !== 0) return 0
  if (body.grounded) return runAlong(play, keys, zone.table, area, most)
  return glide(play, keys, zone.table, area, most, watchesLadders)
}

function glide(
  { body, settings }: PlayState,
  keys: Keys,
  cells: CellTable,
  zone: Edges,
  most: number,
  watchesLadders: boolean,
): number {
  const wall = sideOfWall(body, cells, settings, keys.move)
  if (wall !== 0 && settings.wallSlideSpeed > 0) return 0
  const steering = tilt(keys.move)
  let ticks = 0
  for (; ticks < most; ticks++) {
    const { x, y, vx, vy, thrown, jumping } = body
    const dx = run(body, settings, body.wallJumpTicks > 0 ? 0 : steering)
    const dy = fall(body, settings)
    const toX = wall === 0 && Math.abs(dx) > TOUCH_PX ? x + dx : x
    const toY = y + dy
    const isSteady = (vy < 0 ? body.vy < 0 : dy > 0) && (wall === 0 || dx * wall > MARGIN_PX)
    const isClear =
      isSteady &&
      isIn(zone, toX, toY) &&
      (isIn(freeSpace, toX, toY) || freeSpace.findInAir(body, cells, settings, toX, toY, wall, watchesLadders))
    if (!isClear) {
      body.vx = vx
      body.vy = vy
      body.thrown = thrown
      body.jumping = jumping
      break
    }
    face(body, settings, keys)
    body.x = toX
    body.y = toY
    if (wall !== 0) body.vx = 0
    body.wallSliding = false
    endMove(body, cells, settings, keys, 'nothing', dy)
  }
  return ticks
}

function runAlong({ body, settings }: PlayState, keys: Keys, cells: CellTable, zone: Edges, most: number): number {
  const isLevel = body.vy === 0 && body.y === Math.round(body.y / cells.tileHeight) * cells.tileHeight
  if (!isLevel || body.wallJumpTicks > 0 || settings.gravity === 0 || settings.maxFallSpeed === 0) return 0
  const steering = tilt(keys.move)
  let ticks = 0
  for (; ticks < most; ticks++) {
    const { x, y, vx, thrown } = body
    const dx = run(body, settings, steering)
    const toX = x + dx
    const isClear =
      Math.abs(dx) > TOUCH_PX &&
      isIn(zone, toX, y) &&
      (isIn(freeSpace, toX, y) || freeSpace.findOnFloor(body, cells, settings, toX))
    if (!isClear) {
      body.vx = vx
      body.thrown = thrown
      break
    }
    body.x = toX
  }
  if (ticks === 0) return 0
  face(body, settings, keys)
  endMove(body, cells, settings, keys, 'floor', 0)
  return ticks
}

/** Through the air, or held up by a wall. */
function dashOn({ body, settings }: PlayState, keys: Keys, cells: CellTable, zone: Edges, most: number): number {
  const wall = sideOfWall(body, cells, settings, body.facingX)
  const dx = body.facingX * settings.dashSpeed * TICK_SECONDS
  const isSteady = (wall !== 0 || body.vx * TICK_SECONDS === dx) && Math.abs(dx) > MARGIN_PX && body.facingY === 0
  if (!isSteady || body.grounded || settings.topDown) return 0
  let ticks = 0
  for (; ticks < most; ticks++) {
    const { x, y } = body
    const toX = wall === 0 ? x + dx : x
    const isClear =
      isIn(zone, toX, y) && (isIn(freeSpace, toX, y) || freeSpace.findInAir(body, cells, settings, toX, y, wall, false))
    if (!isClear) break
    body.x = toX
    body.dashTicks--
    endMove(body, cells, settings, keys, 'nothing', 0)
  }
  return ticks
}

/** On a ladder, or seen from above, once a tick has given it the velocity that its keys ask for. */
function drift({ body, settings }: PlayState, keys: Keys, cells: CellTable, zone: Edges, most: number): number {
  const moveX = tilt(keys.move)
  const moveY = tilt(keys.moveY)
  const speed = settings.topDown ? walkingSpeed(settings, moveX, moveY) : settings.climbSpeed
  if (!Object.is(body.vx, moveX * speed) || !Object.is(body.vy, moveY * speed)) return 0
  if (settings.topDown && (!body.grounded || body.climbing || body.thrown || body.dashUsed)) return 0
  const dx = Math.abs(body.vx * TICK_SECONDS) > TOUCH_PX ? body.vx * TICK_SECONDS : 0
  const dy = body.vy * TICK_SECONDS
  if (speed === 0) return 0
  let ticks = 0
  for (; ticks < most; ticks++) {
    const toX = body.x + dx
    const toY = body.y + dy
    const isClear =
      isIn(zone, toX, toY) &&
      (isIn(freeSpace, toX, toY) ||
        (freeSpace.findInAir(body, cells, settings, toX, toY, 0, false) &&
          (!body.climbing || freeSpace.keepToLadder(body, cells, toX, toY))))
    if (!isClear) break
    body.x = toX
    body.y = toY
  }
  if (ticks === 0) return 0
  face(body, settings, keys)
  if (body.climbing) body.fallFromY = body.y
  return ticks
}

/** The side of the grid line that has stopped it and that it still pushes on, or else 0. */
function sideOfWall({ x, vx }: BodyState, { tileWidth }: CellTable, { width }: BodySettings, move: number): number {
  if (vx !== 0 || move === 0) return 0
  const side = Math.sign(move)
  const line = Math.round((x + (side * width) / 2) / tileWidth) * tileWidth
  return x === (side > 0 ? line - width : line) + width / 2 ? side : 0
}
