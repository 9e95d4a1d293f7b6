import { moveBody } from './bodyMove.js'
import type { BodyState } from './bodyState.js'
import { HAZARD, ONE_WAY } from './cellKinds.js'
import type { BodySettings } from './mapData.js'
import { Outline, SKIN_PX } from './outline.js'
import { type Actor, extentOfActor } from './rooms.js'
import type { Block, Scene } from './scene.js'
import type { Offset } from './track.js'

/** Takes the room's movers through the tick that begins at `ticks`. True if they crush the body, or a hazard hits it. */
export function advanceMovers(
  state: BodyState,
  scene: Scene,
  settings: BodySettings,
  ticks: number,
  drop: boolean,
): boolean {
  if (scene.movers.length === 0) return false
  if (!scene.movers.some((mover) => isInLane(state, settings, mover.actor))) {
    placeMovers(scene, ticks + 1)
    return false
  }
  placeMovers(scene, ticks)
  const outline = new Outline(settings.width, settings.height)
  const ridden = scene.movers.find((mover) => isRiding(state, mover, outline, settings, drop))
  let isHurt = false
  for (const mover of scene.movers) {
    scene.ignored = mover
    for (const offset of mover.actor.track?.wayFrom(ticks) ?? []) {
      const push = advanceMover(state, mover, offset, outline, settings, mover === ridden, drop)
      if (!push) continue
      const isHazard = (mover.shape.traits & HAZARD) !== 0
      if (!isHazard) shove(state, scene, settings, push, mover === ridden)
      isHurt ||= isHazard || state.onHazard || isBehind(state, outline, settings, push)
    }
  }
  scene.ignored = undefined
  return isHurt
}

/** Whether the body is within a pixel of a mover's lane. */
export function isInLane({ x, y }: BodyState, { width, height }: BodySettings, mover: Actor): boolean {
  const { left, top, right, bottom } = extentOfActor(mover)
  return x + width / 2 >= left - 1 && x - width / 2 <= right + 1 && y >= top - 1 && y - height <= bottom + 1
}

export function placeMovers(scene: Scene, ticks: number): void {
  for (const mover of scene.movers) if (mover.actor.track) mover.moveTo(mover.actor.track.offsetAt(ticks))
}

function isRiding(
  { x, y, vy, climbing }: BodyState,
  mover: Block,
  outline: Outline,
  { width, topDown }: BodySettings,
  drop: boolean,
): boolean {
  if (topDown || climbing || vy < 0 || !bears(mover, drop) || Math.abs(y - mover.y) > SKIN_PX) return false
  return outline.moveTo(mover, 0, 0, mover.shape).spans(x - width / 2)
}

function bears({ shape: { traits } }: Block, drop: boolean): boolean {
  return !(traits & HAZARD) && !(traits & ONE_WAY && drop)
}

interface Push extends Offset {
  /** The face of the mover that does it. */
  face: 'left' | 'right' | 'top' | 'bottom'
}

/** Moves it one straight leg, leaving `outline` round it. Returns how far the body must go to stay out of its way. */
function advanceMover(
  state: BodyState,
  mover: Block,
  to: Offset,
  outline: Outline,
  { width }: BodySettings,
  isRidden: boolean,
  drop: boolean,
): Push | undefined {
  const fromX = mover.x
  const fromY = mover.y
  mover.moveTo(to)
  const dx = mover.x - fromX
  const dy = mover.y - fromY
  const x = state.x - width / 2
  const feet = state.y
  outline.moveTo(mover, 0, 0, mover.shape)
  // As the mover sees it, the body comes from here.
  const startX = x + dx
  const startFeet = feet + dy
  if (isRidden && outline.spans(startX) && Math.abs(startFeet - outline.peakY) <= SKIN_PX)
    return { face: 'top', x: dx, y: outline.peakY - feet }

  const time = outline.entryTime(startX, startFeet, -dx, -dy, SKIN_PX)
  if (time > 1) return undefined
  if (mover.shape.traits & HAZARD) return { face: 'top', x: 0, y: 0 }
  if (outline.holds(startX, startFeet)) return undefined
  const feetThen = startFeet - dy * time
  if (dy < 0 && feetThen <= outline.peakY + 2 * SKIN_PX)
    return bears(mover, drop) ? { face: 'top', x: 0, y: outline.peakY - feet } : undefined
  if (mover.shape.traits & ONE_WAY) return undefined
  if (dy > 0 && feetThen >= outline.bottom - 2 * SKIN_PX) return { face: 'bottom', x: 0, y: outline.bottom - feet }
  return dx < 0 ? { face: 'left', x: outline.left - x, y: 0 } : { face: 'right', x: outline.right - x, y: 0 }
}

/** It keeps its own velocity. */
function shove(state: BodyState, scene: Scene, settings: BodySettings, { x, y }: Push, isRidden: boolean): void {
  const { vx, vy } = state
  moveBody(state, scene, settings, x, y, { follow: state.grounded && !isRidden && y === 0 && !settings.topDown })
  state.vx = vx
  state.vy = vy
}

/** Whether something has kept the body from getting out of the way. */
function isBehind({ x, y }: BodyState, outline: Outline, { width }: BodySettings, { face }: Push): boolean {
  const left = x - width / 2
  const depth = {
    left: left - outline.left,
    right: outline.right - left,
    top: y - outline.peakY,
    bottom: outline.bottom - y,
  }[face]
  const isLevel =
    face === 'top' || face === 'bottom'
      ? outline.spans(left)
      : y > outline.peakY + SKIN_PX && y < outline.bottom - SKIN_PX
  return isLevel && depth > SKIN_PX
}
