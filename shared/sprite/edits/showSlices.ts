import { newId } from '../../base/ids'
import { foldName } from '../../base/names'
import { DEFAULT_DIRECTION } from '../create'
import { poseOf, posesByFrame } from '../lookup'
import type { AnimationId, Direction, DirectionId, Frame, SliceId, Sprite } from '../model'
import { editAnimation } from './animation'
import { withoutEmptyFrames } from './slices'

/** What one direction shows, frame by frame. */
export interface Lane {
  direction: DirectionId
  slices: SliceId[]
}

export function framesOf(lanes: Lane[]): Frame[] {
  const byDirection = lanes.map(({ direction, slices }) => slices.map((slice) => ({ direction, slice })))
  return posesByFrame(byDirection).map((poses) => ({ id: newId(), poses }))
}

/** Makes the lane an animation's pictures from frame `from` on. The frames keep their timing, notifies and boxes. */
export function showSlices(sprite: Sprite, id: AnimationId, { direction, slices }: Lane, from = 0): Sprite {
  const shown = editAnimation(sprite, id, ({ frames }) => {
    const reused = frames.slice(from)
    reused.forEach((frame, index) => {
      const [slice, pose] = [slices[index], poseOf(frame, direction)]
      if (slice !== undefined && pose) pose.slice = slice
      else if (slice !== undefined) frame.poses.push({ direction, slice })
      else if (pose) frame.poses.splice(frame.poses.indexOf(pose), 1)
    })
    frames.push(...framesOf([{ direction, slices: slices.slice(reused.length) }]))
  })
  return withoutEmptyFrames(shown)
}

/** Appends after the direction's last pose, so that a shorter direction catches up with the others first. */
export function appendSlices(sprite: Sprite, id: AnimationId, lane: Lane): Sprite {
  const frames = sprite.animations.find((animation) => animation.id === id)?.frames ?? []
  return showSlices(sprite, id, lane, frames.findLastIndex((frame) => poseOf(frame, lane.direction)) + 1)
}

/** Adds the directions whose names the sprite lacks. A lone default direction is renamed to the first of them. */
export function adoptDirections(sprite: Sprite, wanted: Pick<Direction, 'name' | 'angle'>[]): Sprite {
  const missing = wanted.filter(({ name }) => !directionNamed(sprite, name))
  const added = missing.map(({ name, angle }) => ({ id: newId(), name, angle }))
  const [first, ...rest] = added
  if (!first) return sprite
  const [own, ...others] = sprite.directions
  const isUnnamed = own?.name === DEFAULT_DIRECTION.name && others.length === 0 && missing.length === wanted.length
  return { ...sprite, directions: isUnnamed ? [{ ...first, id: own.id }, ...rest] : [...sprite.directions, ...added] }
}

export function directionNamed({ directions }: Sprite, name: string): Direction | undefined {
  return directions.find((direction) => foldName(direction.name) === foldName(name))
}
