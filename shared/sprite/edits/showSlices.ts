import { newId } from '../../base/ids'
import { foldName } from '../../base/names'
import { patched } from '../../base/patching'
import { createAnimation, createSprite, DEFAULT_DIRECTION } from '../create'
import { poseOf, posesByFrame, slicesShownBy } from '../lookup'
import type { Animation, AnimationId, Direction, DirectionId, Frame, SliceId, Sprite } from '../model'
import { openReviews, withReviews } from '../reconcile/reviews'
import { editAnimation } from './animations'
import { attachmentsFitting } from './attachments'
import { withComboTestsWithin } from './combos'
import { withGraphOf } from './graph'
import { withoutEmptyFrames } from './slices'

/** What one direction shows, frame by frame. */
export interface DirectionSlices {
  direction: DirectionId
  slices: SliceId[]
}

export function framesOf(strips: DirectionSlices[]): Frame[] {
  const byDirection = strips.map(({ direction, slices }) => slices.map((slice) => ({ direction, slice })))
  return posesByFrame(byDirection).map((poses) => ({ id: newId(), poses }))
}

/** Makes these slices an animation's pictures from frame `from` on. The frames keep their timing, notifies and boxes. */
export function showSlices(sprite: Sprite, id: AnimationId, { direction, slices }: DirectionSlices, from = 0): Sprite {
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
export function appendSlices(sprite: Sprite, id: AnimationId, strip: DirectionSlices): Sprite {
  const frames = sprite.animations.find((animation) => animation.id === id)?.frames ?? []
  return showSlices(sprite, id, strip, frames.findLastIndex((frame) => poseOf(frame, strip.direction)) + 1)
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

/**
 * A new sprite of these slices, with the animations that show only them. If there are none, it gets one of all the
 * slices.
 */
export function splitOffSlices(sprite: Sprite, strip: DirectionSlices): Sprite {
  const chosen = new Set(strip.slices)
  const within = sprite.animations.filter((animation) => {
    const shown = slicesShownBy(animation)
    return shown.length > 0 && shown.every((id) => chosen.has(id))
  })
  const all = createAnimation({ id: newId(), name: 'all', mode: 'loop', frames: framesOf([strip]) })
  return spriteOfPart(sprite, chosen, within.length > 0 ? within : [all])
}

export function splitOffAnimations(sprite: Sprite, animations: Animation[]): Sprite {
  return spriteOfPart(sprite, new Set(animations.flatMap(slicesShownBy)), animations)
}

function spriteOfPart(sprite: Sprite, ids: Set<SliceId>, animations: Animation[]): Sprite {
  const slices = sprite.slices.filter(({ id }) => ids.has(id))
  const usedSources = new Set(slices.map(({ source }) => source))
  const sources = sprite.sources.filter(({ id }) => usedSources.has(id)).map((source) => ({ ...source, partial: true }))
  const { directions, pivot } = sprite
  const part = createSprite({ sources, slices, directions, animations, ...(pivot && { pivot }) })
  const attachments = attachmentsFitting(part, sprite.attachments)
  const { graph } = withGraphOf(part, sprite)
  const worked = patched(part, {
    typesFile: sprite.typesFile,
    palette: sprite.palette,
    attachments: attachments.length > 0 ? attachments : undefined,
    graph: graph?.transitions.length ? graph : undefined,
  })
  return withReviews(withComboTestsWithin(worked, sprite), openReviews({ ...part, reviews: sprite.reviews }))
}
