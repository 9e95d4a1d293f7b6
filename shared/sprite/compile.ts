import { mirrorBox, mirrorSocket } from '../runtime/mirror'
import type { AnimationData, DirectionData, NotifyData, PoseData } from '../runtime/spriteData'
import { durationOf, notifySpan, pivotOf, posesFacing, sliceOf } from './lookup'
import type { Animation, Direction, Notify, Pose, Slice, SliceId, Sprite } from './model'

/** A sprite as the runtime plays it, short of pixels: a pose's `image` is an index into `slices`. */
export interface CompiledSprite {
  slices: Slice[]
  animations: AnimationData[]
}

/** Turns ids into indexes and defaults into values. An animation with nothing to show is left out. */
export function compileSprite(sprite: Sprite): CompiledSprite {
  const images = new Map<SliceId, number>()

  function compilePose(pose: Pose, mirrored: boolean): PoseData {
    const image = images.get(pose.slice) ?? images.size
    images.set(pose.slice, image)
    const { x, y } = pivotOf(sprite, pose)
    const boxes = (pose.boxes ?? []).map(({ name, x, y, width, height, payload }) => {
      return { name, x, y, width, height, ...(payload && { payload }) }
    })
    const sockets = (pose.sockets ?? []).map(({ name, x, y, angle }) => ({ name, x, y, angle }))
    return {
      image,
      pivot: [x, y],
      ...(mirrored !== (pose.flipX ?? false) && { flipX: true }),
      ...(boxes.length > 0 && { boxes: mirrored ? boxes.map(mirrorBox) : boxes }),
      ...(sockets.length > 0 && { sockets: mirrored ? sockets.map(mirrorSocket) : sockets }),
    }
  }

  function compileDirection(animation: Animation, direction: Direction): DirectionData {
    const { name, angle } = direction
    const { poses, mirrored } = posesFacing(animation, direction)
    const frames = poses.map((pose) => compilePose(pose, mirrored))
    return { name, ...(angle !== undefined && { angle }), frames }
  }

  const animations = sprite.animations
    .map((animation): AnimationData => ({
      name: animation.name,
      mode: animation.mode,
      reverse: animation.reverse,
      speed: animation.speed,
      durations: animation.frames.map((frame) => durationOf(sprite, animation, frame)),
      notifies: animation.notifies.map((notify) => compileNotify(animation, notify)),
      directions: sprite.directions
        .map((direction) => compileDirection(animation, direction))
        .filter(({ frames }) => frames.length > 0),
    }))
    .filter(({ directions }) => directions.length > 0)
  return { slices: Array.from(images.keys(), (id) => sliceOf(sprite, id)), animations }
}

function compileNotify(animation: Animation, notify: Notify): NotifyData {
  const { name, lastFrame, payload } = notify
  const { first, last } = notifySpan(animation, notify)
  return { name, frame: first, ...(lastFrame !== undefined && { lastFrame: last }), ...(payload && { payload }) }
}
