import { produce } from 'immer'
import { durationOf } from '../lookup'
import { MIN_DURATION_MS, type Animation, type AnimationId, type Sprite } from '../model'

export type Playback = Pick<Animation, 'mode' | 'reverse' | 'speed' | 'defaultDurationMs'>

/** Changes one animation through a draft. When nothing changes, the same sprite comes back. */
export function editAnimation(sprite: Sprite, id: AnimationId, change: (animation: Animation) => void): Sprite {
  return produce(sprite, (draft: Sprite) => {
    const animation = draft.animations.find((each) => each.id === id)
    if (animation) change(animation)
  })
}

export function setPlayback(sprite: Sprite, id: AnimationId, playback: Partial<Playback>): Sprite {
  return editAnimation(sprite, id, (animation) => Object.assign(animation, playback))
}

export function totalTimeMs(sprite: Sprite, animation: Animation): number {
  return animation.frames.reduce((sum, frame) => sum + durationOf(sprite, animation, frame), 0)
}

/** The least total at which no frame falls under the shortest duration. */
export function leastTotalTimeMs(sprite: Sprite, animation: Animation): number {
  const shortest = Math.min(...animation.frames.map((frame) => durationOf(sprite, animation, frame)))
  return (totalTimeMs(sprite, animation) * MIN_DURATION_MS) / shortest
}

/** Rescales every frame, keeping their proportions. Frames that follow the default go on following it. */
export function setTotalTime(sprite: Sprite, id: AnimationId, wantedMs: number): Sprite {
  return editAnimation(sprite, id, (animation) => {
    if (animation.frames.length === 0) return
    const totalMs = totalTimeMs(sprite, animation)
    const rescaled = (durationMs: number): number => Math.max(MIN_DURATION_MS, (durationMs * wantedMs) / totalMs)
    const wanted = animation.frames.map((frame) => rescaled(durationOf(sprite, animation, frame)))
    animation.defaultDurationMs = rescaled(animation.defaultDurationMs)
    animation.frames.forEach((frame, index) => {
      if (durationOf(sprite, animation, frame) !== wanted[index]) frame.durationMs = wanted[index]
    })
  })
}
