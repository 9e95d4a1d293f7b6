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
 * time and its motion. The first keeps the id. A cut that would leave either too short changes nothing.
 */
export function splitFrame(sprite: Sprite, id: AnimationId, frameId: FrameId, firstMs: number): Sprite {
  function split(animation: Animation): Animation {
    const index = animation.frames.findIndex((each) => each.id === frameId)
    const frames = withOwnMotion(sprite, animation)
    const frame = frames[index]
    if (!frame) return animation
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

function withShareOfMotion(pose: Pose, share: number): Pose {
  return pose.motion ? { ...pose, motion: { x: pose.motion.x * share, y: pose.motion.y * share } } : pose
}

/** A frame that repeats another's pose repeats its motion, which must not change when that one is split. */
function withOwnMotion({ directions }: Sprite, animation: Animation): Frame[] {
  const shown = directions.map(({ id }) => shownPoses(animation, id))
  return animation.frames.map((frame, index) => {
    const repeated = shown
      .flatMap((poses) => poses[index] ?? [])
      .filter(({ motion, direction }) => motion && !poseOf(frame, direction))
    return repeated.length > 0 ? { ...frame, poses: [...frame.poses, ...repeated] } : frame
  })
}

function afterSplit(notify: Notify, animation: Animation, index: number, second: FrameId): Notify {
  const { first, last } = notifySpan(animation, notify)
  if (last !== index) return notify
  if (notify.lastFrame === undefined) return firesOnSecond(animation, index) ? { ...notify, frame: second } : notify
  return { ...notify, frame: animation.frames[first]?.id ?? notify.frame, lastFrame: second }
}

/** A marker goes to the part that is entered first; but where a ping-pong turns, to the part that is entered once. */
function firesOnSecond({ mode, reverse, frames }: Animation, index: number): boolean {
  const isTurn = mode === 'pingpong' && frames.length > 1 && (index === 0 || index === frames.length - 1)
  return isTurn ? index > 0 : reverse
}
