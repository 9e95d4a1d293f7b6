// Root motion, as the target's direction shows it: an edit to a mirror goes, mirrored, to its original.

import { sumBy } from 'es-toolkit'
import { minus, plus, type Point } from '../../base/geometry'
import { mirrorAngle } from '../../runtime/mirror'
import { areOppositeSides, facedAngle } from '../angles'
import { durationOf } from '../lookup'
import type { FrameId, Pose, Sprite } from '../model'
import { otherFacings } from './copyItems'
import { editPoses, targetPoses, wholeTarget, type AnimationDirection, type PoseTarget } from './poses'

const STILL: Point = { x: 0, y: 0 }
const DECIMALS = 3

export function shownMotions(sprite: Sprite, target: PoseTarget): Map<FrameId, Point> {
  const { poses, mirrored } = targetPoses(sprite, target)
  return new Map(Array.from(poses, ([frame, { motion = STILL }]) => [frame, mirrored ? mirror(motion) : motion]))
}

export function totalMotion(sprite: Sprite, target: PoseTarget): Point {
  return [...shownMotions(sprite, target).values()].reduce(plus, STILL)
}

/** Gives each frame this motion. An axis that is left out stays as it is. */
export function setMotion(sprite: Sprite, target: PoseTarget, each: Partial<Point>): Sprite {
  return editMotion(sprite, target, (motion) => ({ ...motion, ...each }))
}

/** Makes the frames go so far in all, at a steady speed. An axis that is left out stays as it is. */
export function spreadMotion(sprite: Sprite, target: PoseTarget, total: Partial<Point>): Sprite {
  const shares = sharesOf(sprite, target, { ...STILL, ...total })
  return editMotion(sprite, target, (motion, frame) => {
    const { x, y } = shares.get(frame) ?? STILL
    return { x: total.x === undefined ? motion.x : x, y: total.y === undefined ? motion.y : y }
  })
}

/** Makes the frames go so much further in all, each by its share of their time. */
export function addMotion(sprite: Sprite, target: PoseTarget, by: Point): Sprite {
  const shares = sharesOf(sprite, target, by)
  return editMotion(sprite, target, (motion, frame) => rounded(plus(motion, shares.get(frame) ?? STILL)))
}

/** Turned to the way that each faces, and mirrored for the other side, so that a hop to the left still goes up. */
export function copyMotionToDirections(sprite: Sprite, facing: AnimationDirection): Sprite {
  const motions = shownMotions(sprite, wholeTarget(sprite, facing))
  if (motions.size === 0) return sprite
  const from = facedAngle(sprite, facing.direction)
  return otherFacings(sprite, facing).reduce((result, other) => {
    const to = facedAngle(sprite, other.direction)
    const faced = (motion: Point): Point =>
      areOppositeSides(from, to) ? turned(mirror(motion), to - mirrorAngle(from)) : turned(motion, to - from)
    return editMotion(result, wholeTarget(sprite, other), (_, frame) => rounded(faced(motions.get(frame) ?? STILL)))
  }, sprite)
}

function editMotion(sprite: Sprite, target: PoseTarget, change: (motion: Point, frame: FrameId) => Point): Sprite {
  const motions = shownMotions(sprite, target)
  // Over the whole animation, so that a frame which only repeats a changed pose does not start to move with it.
  return editPoses(sprite, wholeTarget(sprite, target), (pose, mirrored, frame) => {
    const before = motions.get(frame)
    if (!before) return pose
    const motion = change(before, frame)
    const next: Pose = { ...pose, motion: mirrored ? mirror(motion) : motion }
    if (motion.x === 0 && motion.y === 0) delete next.motion
    return next
  })
}

/** It is the running total that is rounded, so that they add up. */
function sharesOf(sprite: Sprite, target: PoseTarget, total: Point): Map<FrameId, Point> {
  const animation = sprite.animations.find(({ id }) => id === target.animation)
  if (!animation) return new Map()
  const frames = animation.frames.filter(({ id }) => target.frames.includes(id))
  const totalMs = sumBy(frames, (frame) => durationOf(sprite, animation, frame))
  const reachedAt = (ms: number): Point => rounded({ x: (total.x * ms) / totalMs, y: (total.y * ms) / totalMs })
  let endMs = 0
  return new Map(
    frames.map((frame) => {
      const start = reachedAt(endMs)
      endMs += durationOf(sprite, animation, frame)
      return [frame.id, rounded(minus(reachedAt(endMs), start))]
    }),
  )
}

function mirror({ x, y }: Point): Point {
  return { x: 0 - x, y }
}

function turned({ x, y }: Point, degrees: number): Point {
  const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)]
  return { x: x * cos - y * sin, y: x * sin + y * cos }
}

// `toFixed` rounds left and right alike, so a drag back undoes a drag. Adding zero turns -0 into 0.
function rounded({ x, y }: Point): Point {
  return { x: Number(x.toFixed(DECIMALS)) + 0, y: Number(y.toFixed(DECIMALS)) + 0 }
}
