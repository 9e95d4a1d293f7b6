import { isEqual } from 'es-toolkit'
import type { Point } from '../../base/geometry'
import { offsetBetween, type Alignment } from '../../imaging/alignment'
import { visibleBounds, type RgbaImage } from '../../imaging/image'
import { mapPoses, pivotOf } from '../lookup'
import { marksOn, shiftMark } from '../marks'
import type { Pose, SliceId, Sprite } from '../model'
import { editPoses, targetPoses, withMarks, type PoseTarget } from './poses'

// Boxes and sockets are measured from the pivot, so every edit here shifts them to stay on their pixels.

/** Undefined means each slice's bottom centre. Frames with a pivot of their own keep it. */
export function setSpritePivot(sprite: Sprite, pivot: Point | undefined): Sprite {
  if (isEqual(pivot, sprite.pivot)) return sprite
  const moved: Sprite = { ...sprite, pivot }
  if (!pivot) delete moved.pivot
  const keep = (pose: Pose): Pose => keepMarks(pose, pivotOf(sprite, pose), pivotOf(moved, pose))
  return { ...moved, animations: sprite.animations.map((animation) => mapPoses(animation, keep)) }
}

/** Where `pivotFor` gives undefined, or the sprite's own pivot, the frame follows the sprite again. */
export function setFramePivots(
  sprite: Sprite,
  target: PoseTarget,
  pivotFor: (pose: Pose, isFlipped: boolean) => Point | undefined,
): Sprite {
  return editPoses(sprite, target, (pose, mirrored) => {
    const inherited = pivotOf(sprite, { ...pose, pivot: undefined })
    const pivot = pivotFor(pose, mirrored !== (pose.flipX ?? false)) ?? inherited
    const next: Pose = { ...pose, pivot }
    if (isEqual(pivot, inherited)) delete next.pivot
    return keepMarks(next, pivotOf(sprite, pose), pivot)
  })
}

/** Moves the pictures by so many pixels as they are shown, which moves their pivots the other way. */
export function nudgeFrames(sprite: Sprite, target: PoseTarget, by: Point): Sprite {
  return setFramePivots(sprite, target, (pose, isFlipped) => {
    const { x, y } = pivotOf(sprite, pose)
    return { x: isFlipped ? x + by.x : x - by.x, y: y - by.y }
  })
}

/** Aligns the target's frames with the first that has visible pixels. Frames with a different flip are left alone. */
export function alignFrames(
  sprite: Sprite,
  target: PoseTarget,
  alignment: Alignment,
  images: Map<SliceId, RgbaImage>,
): Sprite {
  const poses = [...targetPoses(sprite, target).poses.values()]
  const first = poses.find(({ slice }) => {
    const image = images.get(slice)
    return image && visibleBounds(image)
  })
  const reference = first && images.get(first.slice)
  if (!reference) return sprite
  const { x, y } = pivotOf(sprite, first)
  return setFramePivots(sprite, target, (pose) => {
    const image = images.get(pose.slice)
    const offset = image && !pose.flipX === !first.flipX && offsetBetween(reference, image, alignment)
    return offset ? { x: x + offset.x, y: y + offset.y } : pose.pivot
  })
}

function keepMarks(pose: Pose, from: Point, to: Point): Pose {
  const by = { x: pose.flipX ? to.x - from.x : from.x - to.x, y: from.y - to.y }
  const shifted = marksOn(pose).map((mark) => shiftMark(mark, by))
  return withMarks(pose, shifted)
}
