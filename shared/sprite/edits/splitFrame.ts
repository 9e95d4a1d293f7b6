import { newId } from '../../base/ids'
import { changeById, patched } from '../../base/patching'
import { durationOf, notifySpan, poseOf, shownPoses } from '../lookup'
import {
  MIN_DURATION_MS,
  type Animation,
  type AnimationId,
  type Frame,
  type FrameId,
  type Notify,
  type Pose,
  type Sprite,
} from '../model'

/**
 * Makes two frames of one, `firstMs` from its left edge. They show the same drawing, boxes and sockets, and share its
 * time and its motion. The first keeps the id. A split that would change the timing, or leave a part too short, is not
 * made: see `canSplit`.
 */
export function splitFrame(sprite: Sprite, id: AnimationId, frameId: FrameId, firstMs: number): Sprite {
  function split(animation: Animation): Animation {
    const index = animation.frames.findIndex((each) => each.id === frameId)
    // A frame that repeats another's pose repeats its motion, which must not change when that one is split.
    const frames = withRepeatedPoses(sprite, animation, ({ motion }) => motion !== undefined)
    const frame = frames[index]
    if (!frame || !canSplit(animation, frameId)) return animation
    const wholeMs = durationOf(sprite, animation, frame)
    if (Math.min(firstMs, wholeMs - firstMs) < MIN_DURATION_MS) return animation

    const part = (partId: FrameId, durationMs: number): Frame => {
      const poses = frame.poses.map((pose) => withShareOfMotion(pose, durationMs / wholeMs))
      return { ...frame, id: partId, durationMs, poses }
    }
    const second = part(newId(), wholeMs - firstMs)
    return {
      ...animation,
      frames: frames.toSpliced(index, 1, part(frameId, firstMs), second),
      notifies: animation.notifies.map((notify) => afterSplit(notify, animation, index, second.id)),
    }
  }
  return patched(sprite, { animations: changeById(sprite.animations, id, split) })
}

/** A ping-pong would play a part of its end frame twice, and on its way back enter a marker's part last. */
export function canSplit({ mode, frames, notifies }: Animation, id: FrameId): boolean {
  if (mode !== 'pingpong' || frames.length === 1) return true
  const hasMarker = notifies.some(({ frame, lastFrame }) => frame === id && lastFrame === undefined)
  return !hasMarker && id !== frames[0]?.id && id !== frames.at(-1)?.id
}

/** A range that stays open from one pass of a ping-pong into the next. A loop would end it and start it again. */
export function rangeAcrossPasses(animation: Animation): Notify | undefined {
  const { frames, reverse, notifies } = animation
  return notifies.find((notify) => {
    const { first, last } = notifySpan(animation, notify)
    return first < last && (reverse ? last === frames.length - 1 : first === 0)
  })
}

/** Writes a ping-pong's way back out as frames of a loop, with copies of their notifies. It plays as it did. */
export function unfoldPingPong(sprite: Sprite, id: AnimationId): Sprite {
  function unfold(animation: Animation): Animation {
    const { mode, frames, reverse } = animation
    if (mode !== 'pingpong' || rangeAcrossPasses(animation)) return animation
    const copies = withRepeatedPoses(sprite, animation, () => true).map((frame) => ({ ...frame, id: newId() }))
    const back = copies.slice(1, -1).toReversed()
    const notifies = animation.notifies.flatMap((notify): Notify | Notify[] => {
      const { first, last } = notifySpan(animation, notify)
      const covered = back.filter((copy) => copies.slice(first, last + 1).includes(copy))
      const [from, to] = [covered[0]?.id, covered.at(-1)?.id]
      if (from === undefined) return notify
      // A range over the frame where it turns stays open.
      if (first === 0) return { ...notify, frame: from, lastFrame: frames[last]?.id }
      if (last === frames.length - 1) return { ...notify, frame: frames[first]?.id ?? notify.frame, lastFrame: to }
      return [notify, { ...notify, id: newId(), frame: from, ...(notify.lastFrame && { lastFrame: to }) }]
    })
    return { ...animation, mode: 'loop', frames: reverse ? [...back, ...frames] : [...frames, ...back], notifies }
  }
  return patched(sprite, { animations: changeById(sprite.animations, id, unfold) })
}

function withShareOfMotion(pose: Pose, share: number): Pose {
  return pose.motion ? { ...pose, motion: { x: pose.motion.x * share, y: pose.motion.y * share } } : pose
}

/** Its frames, each with the wanted poses that it only goes on showing as its own. */
function withRepeatedPoses({ directions }: Sprite, animation: Animation, isWanted: (pose: Pose) => boolean): Frame[] {
  const shown = directions.map(({ id }) => shownPoses(animation, id))
  return animation.frames.map((frame, index) => {
    const repeated = shown
      .flatMap((poses) => poses[index] ?? [])
      .filter((pose) => isWanted(pose) && !poseOf(frame, pose.direction))
    return repeated.length > 0 ? { ...frame, poses: [...frame.poses, ...repeated] } : frame
  })
}

/** A marker goes to the part that is entered first. */
function afterSplit(notify: Notify, animation: Animation, index: number, second: FrameId): Notify {
  const { first, last } = notifySpan(animation, notify)
  if (last !== index) return notify
  if (notify.lastFrame === undefined) return animation.reverse ? { ...notify, frame: second } : notify
  return { ...notify, frame: animation.frames[first]?.id ?? notify.frame, lastFrame: second }
}
