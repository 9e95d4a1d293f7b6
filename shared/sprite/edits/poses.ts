import { isEqual } from 'es-toolkit'
import { idsOf } from '../../base/collections'
import type { Point } from '../../base/geometry'
import { newId } from '../../base/ids'
import { offsetBetween, type FrameAlignment } from '../../imaging/alignment'
import { visibleBounds, type RgbaImage } from '../../imaging/image'
import { inheritedPivot, mapPoses, pivotOf, poseOf, posesFacing } from '../lookup'
import type { AnimationId, DirectionId, Frame, FrameId, Pose, SliceId, Sprite } from '../model'
import {
  byItemKey,
  isBox,
  isSocket,
  itemsOn,
  mirrorItem,
  shiftItem,
  type KeyedItems,
  type PoseItem,
  type PoseItemKey,
} from '../poseItems'
import { withCancelsAfterHits } from './cancelRange'

/** An animation, as one direction shows it. */
export interface AnimationDirection {
  animation: AnimationId
  direction: DirectionId
}

/** Some of its frames. */
export interface PoseTarget extends AnimationDirection {
  frames: FrameId[]
}

export function wholeTarget({ animations }: Sprite, { animation, direction }: AnimationDirection): PoseTarget {
  return { animation, direction, frames: idsOf(animations.find(({ id }) => id === animation)?.frames ?? []) }
}

/** In frame order. When `mirrored`, they belong to the direction that the target's is the mirror of. */
export function targetPoses(sprite: Sprite, target: PoseTarget): { poses: Map<FrameId, Pose>; mirrored: boolean } {
  const animation = sprite.animations.find(({ id }) => id === target.animation)
  const direction = sprite.directions.find(({ id }) => id === target.direction)
  if (!animation || !direction) return { poses: new Map(), mirrored: false }
  const { poses, mirrored } = posesFacing(animation, direction)
  const wanted = new Set(target.frames)
  const entries = animation.frames.flatMap(({ id }, index) => {
    const pose = poses[index]
    return pose && wanted.has(id) ? [[id, pose] as const] : []
  })
  return { poses: new Map(entries), mirrored }
}

/** A frame that only repeated an earlier pose gets one of its own. When nothing changes, the same sprite comes back. */
export function editPoses(
  sprite: Sprite,
  target: PoseTarget,
  change: (pose: Pose, mirrored: boolean, frame: FrameId) => Pose,
): Sprite {
  const { poses, mirrored } = targetPoses(sprite, target)
  const edits = Array.from(poses, ([frame, pose]) => ({ frame, pose, next: change(pose, mirrored, frame) }))
  const differing = edits.filter(({ pose, next }) => next !== pose && JSON.stringify(next) !== JSON.stringify(pose))
  // A frame that is to stay as it is can no longer repeat a pose that changes.
  const replaced = new Set(differing.map(({ pose }) => pose))
  const changed = new Map(edits.filter(({ pose }) => replaced.has(pose)).map(({ frame, next }) => [frame, next]))
  if (changed.size === 0) return sprite
  const animations = sprite.animations.map((animation) =>
    animation.id === target.animation
      ? { ...animation, frames: animation.frames.map((frame) => withPose(frame, changed.get(frame.id))) }
      : animation,
  )
  return { ...sprite, animations }
}

function withItems(pose: Pose, items: PoseItem[]): Pose {
  const next: Pose = { ...pose, boxes: items.filter(isBox), sockets: items.filter(isSocket) }
  if (next.boxes?.length === 0) delete next.boxes
  if (next.sockets?.length === 0) delete next.sockets
  return next
}

function withPose(frame: Frame, pose: Pose | undefined): Frame {
  if (!pose) return frame
  const old = poseOf(frame, pose.direction)
  return { ...frame, poses: old ? frame.poses.with(frame.poses.indexOf(old), pose) : [...frame.poses, pose] }
}

// The edits below work on boxes and sockets as the target's direction shows them, so mirrored if it is a mirror.

/** One table for each of the target's frames. */
export function shownPoseItems(sprite: Sprite, target: PoseTarget): Map<PoseItemKey, PoseItem>[] {
  const { poses, mirrored } = targetPoses(sprite, target)
  return Array.from(poses.values(), (pose) => byItemKey(mirrored ? itemsOn(pose).map(mirrorItem) : itemsOn(pose)))
}

export function addPoseItem(sprite: Sprite, target: PoseTarget, item: PoseItem): Sprite {
  return withCancelsAfterHits(
    sprite,
    editItems(sprite, target, (items) => [...items.values(), item]),
  )
}

/** Frames that lack the item are left alone. */
export function changePoseItem(
  sprite: Sprite,
  target: PoseTarget,
  key: PoseItemKey,
  change: (item: PoseItem) => PoseItem,
): Sprite {
  return editItems(sprite, target, (items) => Array.from(items, ([each, item]) => (each === key ? change(item) : item)))
}

export function removePoseItem(sprite: Sprite, target: PoseTarget, key: PoseItemKey): Sprite {
  return editItems(sprite, target, (items) => [...items].flatMap(([each, item]) => (each === key ? [] : [item])))
}

/** Each copy replaces its counterpart, if there is one. */
export function withCopies(own: ItemTable, copies: KeyedItems): PoseItem[] {
  const items = new Map(own)
  for (const [key, copy] of copies) {
    // A duplicated frame's item may have kept this id under another name.
    const isIdTaken = [...items.values()].some(({ id }) => id === copy.id)
    if (!isEqual(items.get(key), copy))
      items.set(key, { ...copy, id: items.get(key)?.id ?? (isIdTaken ? newId() : copy.id) })
  }
  return [...items.values()]
}

type ItemTable = Map<PoseItemKey, PoseItem>

/** Edits every frame, given its index. */
export function editItemsByFrame(
  sprite: Sprite,
  facing: AnimationDirection,
  change: (items: ItemTable, index: number) => PoseItem[],
): Sprite {
  const whole = wholeTarget(sprite, facing)
  return editItems(sprite, whole, (items, frame) => change(items, whole.frames.indexOf(frame)))
}

export function editItems(
  sprite: Sprite,
  target: PoseTarget,
  change: (items: ItemTable, frame: FrameId) => PoseItem[],
): Sprite {
  return editPoses(sprite, target, (pose, mirrored, frame) => {
    if (!mirrored) return withItems(pose, change(byItemKey(itemsOn(pose)), frame))
    // Mirroring twice would rewrite the untouched ones: an angle of -30 would come back as 330.
    const originals = new Map(itemsOn(pose).map((item) => [mirrorItem(item), item]))
    const changed = change(byItemKey([...originals.keys()]), frame)
    const unmirrored = changed.map((item) => originals.get(item) ?? mirrorItem(item))
    return withItems(pose, unmirrored)
  })
}

// Boxes and sockets are measured from the pivot, so the pivot edits below shift them to stay on their pixels.

/** Undefined means each slice's bottom centre. Frames with a pivot of their own keep it. */
export function setSpritePivot(sprite: Sprite, pivot: Point | undefined): Sprite {
  if (isEqual(pivot, sprite.pivot)) return sprite
  const moved: Sprite = { ...sprite, pivot }
  if (!pivot) delete moved.pivot
  const keep = (pose: Pose): Pose => keepItems(pose, pivotOf(sprite, pose), pivotOf(moved, pose))
  return { ...moved, animations: sprite.animations.map((animation) => mapPoses(animation, keep)) }
}

/** Where `pivotFor` gives undefined, or the sprite's own pivot, the frame follows the sprite again. */
export function setFramePivots(
  sprite: Sprite,
  target: PoseTarget,
  pivotFor: (pose: Pose, isFlipped: boolean) => Point | undefined,
): Sprite {
  return editPoses(sprite, target, (pose, mirrored) => {
    const inherited = inheritedPivot(sprite, pose)
    const pivot = pivotFor(pose, mirrored !== (pose.flipX ?? false)) ?? inherited
    const next: Pose = { ...pose, pivot }
    if (isEqual(pivot, inherited)) delete next.pivot
    return keepItems(next, pivotOf(sprite, pose), pivot)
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
  alignment: FrameAlignment,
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

function keepItems(pose: Pose, from: Point, to: Point): Pose {
  const by = { x: pose.flipX ? to.x - from.x : from.x - to.x, y: from.y - to.y }
  const shifted = itemsOn(pose).map((item) => shiftItem(item, by))
  return withItems(pose, shifted)
}
