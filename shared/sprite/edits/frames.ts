import { newId } from '../../base/ids'
import { notifySpan } from '../lookup'
import { MIN_DURATION_MS, type AnimationId, type FrameId, type Notify, type Sprite } from '../model'
import { editAnimation } from './animation'

/** Undefined gives the frames back to the source's duration, or to the animation's default. */
export function setFrameDurations(sprite: Sprite, id: AnimationId, frameIds: FrameId[], durationMs?: number): Sprite {
  return editAnimation(sprite, id, ({ frames }) => {
    for (const frame of frames.filter((each) => frameIds.includes(each.id))) {
      if (durationMs === undefined) delete frame.durationMs
      else frame.durationMs = Math.max(MIN_DURATION_MS, durationMs)
    }
  })
}

/** Puts the frames, in their order, into the gap before the frame that is now at `gap`. Their notifies go with them. */
export function moveFrames(sprite: Sprite, id: AnimationId, frameIds: FrameId[], gap: number): Sprite {
  return editAnimation(sprite, id, (animation) => {
    const { frames } = animation
    const staying = (part: typeof frames): typeof frames => part.filter((frame) => !frameIds.includes(frame.id))
    const moving = frames.filter((frame) => frameIds.includes(frame.id))
    const order = [...staying(frames.slice(0, gap)), ...moving, ...staying(frames.slice(gap))]
    if (order.some((frame, index) => frame !== frames[index])) animation.frames = order
  })
}

/** A notify goes with its frame, and a range shrinks to the frames that it has left. */
export function removeFrames(sprite: Sprite, id: AnimationId, frameIds: FrameId[]): Sprite {
  return editAnimation(sprite, id, (animation) => {
    const isKept = (frame: { id: FrameId }): boolean => !frameIds.includes(frame.id)
    if (animation.frames.every(isKept)) return
    animation.notifies = animation.notifies.flatMap((notify): Notify[] => {
      const { first, last } = notifySpan(animation, notify)
      const left = animation.frames.slice(first, last + 1).filter(isKept)
      if (!left[0]) return []
      return [{ ...notify, frame: left[0].id, ...(notify.lastFrame !== undefined && { lastFrame: left.at(-1)?.id }) }]
    })
    animation.frames = animation.frames.filter(isKept)
  })
}

/** Copies go after the last of the frames. They get no notifies, which would then fire twice. */
export function duplicateFrames(sprite: Sprite, id: AnimationId, frameIds: FrameId[]): Sprite {
  const originals = sprite.animations
    .find((each) => each.id === id)
    ?.frames.filter((frame) => frameIds.includes(frame.id))
  return editAnimation(sprite, id, ({ frames }) => {
    const gap = frames.findLastIndex((frame) => frameIds.includes(frame.id)) + 1
    frames.splice(gap, 0, ...(originals ?? []).map((frame) => ({ ...frame, id: newId() })))
  })
}
