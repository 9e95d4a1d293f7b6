import { poseOf, posesFacing } from '../lookup'
import { isBox, isSocket, type Mark } from '../marks'
import type { AnimationId, DirectionId, Frame, FrameId, Pose, Sprite } from '../model'

/** Some frames of an animation, as one direction shows them. */
export interface PoseTarget {
  animation: AnimationId
  direction: DirectionId
  frames: FrameId[]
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
export function editPoses(sprite: Sprite, target: PoseTarget, change: (pose: Pose, mirrored: boolean) => Pose): Sprite {
  const { poses, mirrored } = targetPoses(sprite, target)
  const changed = new Map<FrameId, Pose>()
  for (const [id, pose] of poses) {
    const next = change(pose, mirrored)
    if (JSON.stringify(next) !== JSON.stringify(pose)) changed.set(id, next)
  }
  if (changed.size === 0) return sprite
  const animations = sprite.animations.map((animation) =>
    animation.id === target.animation
      ? { ...animation, frames: animation.frames.map((frame) => withPose(frame, changed.get(frame.id))) }
      : animation,
  )
  return { ...sprite, animations }
}

export function withMarks(pose: Pose, marks: Mark[]): Pose {
  const next: Pose = { ...pose, boxes: marks.filter(isBox), sockets: marks.filter(isSocket) }
  if (next.boxes?.length === 0) delete next.boxes
  if (next.sockets?.length === 0) delete next.sockets
  return next
}

function withPose(frame: Frame, pose: Pose | undefined): Frame {
  if (!pose) return frame
  const old = poseOf(frame, pose.direction)
  return { ...frame, poses: old ? frame.poses.with(frame.poses.indexOf(old), pose) : [...frame.poses, pose] }
}
