// Most ticks meet nothing new: the body flies through open air, slips along a wall or runs along a flat floor. Those are
// run here many at a time, by the runtime's own steps without its sweep. They end as real ticks do, to the last bit.

import { TOUCH_PX } from '../../../runtime/axis'
import { tilt, type BodyState } from '../../../runtime/bodyState'
import { endMove, face, run } from '../../../runtime/bodyStep'
import { BLOCKED, HAZARD, LADDER, ONE_WAY, PARTIAL } from '../../../runtime/cellKinds'
import type { PlayState } from '../../../runtime/course'
import type { BodySettings } from '../../../runtime/index'
import { fall } from '../../../runtime/jumping'
import { SKIN_PX } from '../../../runtime/outline'
import type { Edges } from '../../../runtime/rooms'
import type { Keys } from '../../route'
import type { Calm } from './Calm'
import { isIn } from './edges'
import type { Ground } from './Ground'

/** So near to a cell, a sweep must decide. */
const MARGIN_PX = 2 * SKIN_PX
const OFF_GRID = PARTIAL | HAZARD

/**
 * Runs at most so many ticks, with the feet in `calm`, and returns how many. It leaves out the tick that tops out, touches
 * anything new or leaves the floor. If it `watchesLadders`, it leaves out one that falls into another cell by a ladder too.
 */
export function coast(play: PlayState, keys: Keys, calm: Calm, most: number, watchesLadders: boolean): number {
  const { body, settings } = play
  const isBusy = body.climbing || body.pressTicks > 0 || body.dashPressed || body.dashTicks > 0
  const area = isBusy || keys.moveY !== 0 || keys.drop || settings.topDown ? undefined : calm.around(body)
  if (!area) return 0
  return body.grounded
    ? runAlong(play, keys, calm.ground, area, most)
    : glide(play, keys, calm.ground, area, most, watchesLadders)
}

function glide(
  { body, settings }: PlayState,
  keys: Keys,
  cells: Ground,
  calm: Edges,
  most: number,
  watchesLadders: boolean,
): number {
  const wall = sideOfWall(body, cells, settings, keys.move)
  if (wall !== 0 && settings.wallSlideSpeed > 0) return 0
  const steering = tilt(keys.move)
  clearing.reset()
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
      isIn(calm, toX, toY) &&
      (isIn(clearing, toX, toY) || clearing.findInAir(body, cells, settings, toX, toY, wall, watchesLadders))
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

function runAlong({ body, settings }: PlayState, keys: Keys, cells: Ground, calm: Edges, most: number): number {
  const isLevel = body.vy === 0 && body.y === Math.round(body.y / cells.tileHeight) * cells.tileHeight
  if (!isLevel || body.wallJumpTicks > 0 || settings.gravity === 0 || settings.maxFallSpeed === 0) return 0
  const steering = tilt(keys.move)
  clearing.reset()
  let ticks = 0
  for (; ticks < most; ticks++) {
    const { x, y, vx, thrown } = body
    const dx = run(body, settings, steering)
    const toX = x + dx
    const isClear =
      Math.abs(dx) > TOUCH_PX &&
      isIn(calm, toX, y) &&
      (isIn(clearing, toX, y) || clearing.findOnFloor(body, cells, settings, toX))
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

/** The side of the grid line that has stopped it and that it still pushes on, or else 0. */
function sideOfWall({ x, vx }: BodyState, { tileWidth }: Ground, { width }: BodySettings, move: number): number {
  if (vx !== 0 || move === 0) return 0
  const side = Math.sign(move)
  const line = Math.round((x + (side * width) / 2) / tileWidth) * tileWidth
  return x === (side > 0 ? line - width : line) + width / 2 ? side : 0
}

/** Where the feet can go on to from a tick that was found to be clear, with no further cell to look at. */
class Clearing implements Edges {
  left = Infinity
  top = -Infinity
  right = -Infinity
  bottom = Infinity

  reset(): void {
    this.left = Infinity
  }

  findInAir(
    { x, y }: BodyState,
    cells: Ground,
    { width, height }: BodySettings,
    toX: number,
    toY: number,
    wall: number,
    watchesLadders: boolean,
  ): boolean {
    const { tileWidth, tileHeight } = cells
    const half = width / 2 + MARGIN_PX
    const fromColumn = Math.floor((Math.min(x, toX) - half) / tileWidth) + (wall < 0 ? 1 : 0)
    const toColumn = Math.floor((Math.max(x, toX) + half) / tileWidth) - (wall > 0 ? 1 : 0)
    const fromRow = Math.floor((Math.min(y, toY) - height - MARGIN_PX) / tileHeight)
    const toRow = Math.floor((Math.max(y, toY) + MARGIN_PX) / tileHeight)
    const traits = cells.traitsOfBlock(fromColumn, fromRow, toColumn, toRow)
    if (traits & (BLOCKED | OFF_GRID) || toColumn < fromColumn) return false
    this.left = wall === 0 ? fromColumn * tileWidth + half : -Infinity
    this.right = wall === 0 ? (toColumn + 1) * tileWidth - half : Infinity
    this.top = fromRow * tileHeight + height + MARGIN_PX
    this.bottom = (toRow + 1) * tileHeight - MARGIN_PX

    if (wall !== 0) {
      const column = wall > 0 ? toColumn + 1 : fromColumn - 1
      if (cells.traitsOfBlock(column, fromRow, column, toRow) & OFF_GRID) return false
      const lastRow = Math.floor((y - MARGIN_PX) / tileHeight)
      let row = Math.floor((y - height + MARGIN_PX) / tileHeight)
      while (row <= lastRow && !(cells.traitsOfBlock(column, row, column, row) & BLOCKED)) row++
      if (row > lastRow) return false
      this.top = Math.max(this.top, row * tileHeight + MARGIN_PX)
      this.bottom = Math.min(this.bottom, (row + 1) * tileHeight + height - MARGIN_PX)
    }
    if (traits === 0 || toY < y) return true

    const feetRow = Math.floor((y - MARGIN_PX) / tileHeight)
    if (cells.traitsOfBlock(fromColumn, feetRow + 1, toColumn, toRow) & ONE_WAY) return false
    if (!watchesLadders || !(cells.traitsOfBlock(fromColumn, fromRow, toColumn, toRow + 1) & LADDER)) return true
    const column = Math.floor(x / tileWidth)
    this.left = Math.max(this.left, column * tileWidth)
    this.right = Math.min(this.right, (column + 1) * tileWidth)
    this.bottom = Math.min(this.bottom, (feetRow + 1) * tileHeight - MARGIN_PX)
    return isIn(this, toX, toY)
  }

  findOnFloor({ x, y }: BodyState, cells: Ground, { width, height }: BodySettings, toX: number): boolean {
    const { tileWidth, tileHeight } = cells
    const half = width / 2 + MARGIN_PX
    const fromColumn = Math.floor((Math.min(x, toX) - half) / tileWidth)
    const toColumn = Math.floor((Math.max(x, toX) + half) / tileWidth)
    const floorRow = Math.round(y / tileHeight)
    const fromRow = Math.floor((y - height - MARGIN_PX) / tileHeight)
    if (cells.traitsOfBlock(fromColumn, fromRow, toColumn, floorRow - 1) & (BLOCKED | OFF_GRID)) return false
    if (cells.traitsOfBlock(fromColumn, floorRow, toColumn, floorRow) & OFF_GRID) return false
    // One cell must bear it at both ends of the tick.
    const overhang = width / 2 - MARGIN_PX
    const lastColumn = Math.floor((Math.min(x, toX) + overhang) / tileWidth)
    let column = Math.floor((Math.max(x, toX) - overhang) / tileWidth)
    while (column <= lastColumn && !(cells.traitsOfBlock(column, floorRow, column, floorRow) & (BLOCKED | ONE_WAY)))
      column++
    this.left = Math.max(fromColumn * tileWidth + half, column * tileWidth - overhang)
    this.right = Math.min((toColumn + 1) * tileWidth - half, (column + 1) * tileWidth + overhang)
    this.top = -Infinity
    this.bottom = Infinity
    return column <= lastColumn
  }
}

/** It is used again, so that coasting allocates nothing. */
const clearing = new Clearing()
