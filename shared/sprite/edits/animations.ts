import { clamp, sumBy, uniq } from 'es-toolkit'
import { produce } from 'immer'
import { namesOf } from '../../base/collections'
import { newId } from '../../base/ids'
import { foldName, uniqueName } from '../../base/names'
import { copyTimeline } from '../create'
import { durationOf, notifySpan } from '../lookup'
import { MIN_DURATION_MS, type Animation, type AnimationId, type FrameId, type Notify, type Sprite } from '../model'
import { defaultModeOf } from '../stateNames'
import { withExitsCopied, withoutStates } from './graph'
import { msOfTicks, ticksOfMs } from '../ticks'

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
  return sumBy(animation.frames, (frame) => durationOf(sprite, animation, frame))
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
    retime(sprite, animation, wanted, rescaled(animation.defaultDurationMs))
  })
}

/** As `setTotalTime`, with each frame's end on its nearest whole tick. A frame gets at least one. */
export function setTotalTicks(sprite: Sprite, id: AnimationId, wantedTicks: number): Sprite {
  return editAnimation(sprite, id, (animation) => {
    const { frames, defaultDurationMs } = animation
    if (frames.length === 0) return
    const totalTicks = Math.max(frames.length, Math.round(wantedTicks))
    const ticksPerMs = totalTicks / totalTimeMs(sprite, animation)
    let [endMs, endTick] = [0, 0]
    const wanted = frames.map((frame, index) => {
      const startTick = endTick
      endMs += durationOf(sprite, animation, frame)
      endTick = clamp(Math.round(endMs * ticksPerMs), startTick + 1, totalTicks - (frames.length - 1 - index))
      return msOfTicks(endTick - startTick)
    })
    retime(sprite, animation, wanted, msOfTicks(Math.max(1, Math.round(defaultDurationMs * ticksPerMs))))
  })
}

export function isInWholeTicks(sprite: Sprite, animation: Animation): boolean {
  return animation.frames.every((frame) => Number.isInteger(ticksOfMs(durationOf(sprite, animation, frame))))
}

function retime(sprite: Sprite, draft: Animation, durationsMs: number[], defaultDurationMs: number): void {
  draft.defaultDurationMs = defaultDurationMs
  draft.frames.forEach((frame, index) => {
    if (durationOf(sprite, draft, frame) !== durationsMs[index]) frame.durationMs = durationsMs[index]
  })
}

/** Sets the default. One that no frame follows would seem to do nothing, so there it is given to every frame. */
export function setEachFrameDuration(sprite: Sprite, id: AnimationId, durationMs: number): Sprite {
  return editAnimation(sprite, id, (animation) => {
    animation.defaultDurationMs = durationMs
    if (!usesDefault(sprite, animation)) for (const frame of animation.frames) frame.durationMs = durationMs
  })
}

/** The default; where no frame follows it, the duration that they all have, if there is one. */
export function eachFrameDuration(sprite: Sprite, animation: Animation): number | undefined {
  if (usesDefault(sprite, animation)) return animation.defaultDurationMs
  const [only = animation.defaultDurationMs, another] = uniq(
    animation.frames.map((frame) => durationOf(sprite, animation, frame)),
  )
  return another === undefined ? only : undefined
}

function usesDefault(sprite: Sprite, animation: Animation): boolean {
  return animation.frames.some((frame) => durationOf(sprite, { ...animation, defaultDurationMs: 0 }, frame) === 0)
}

/** Adds it before the one at `gap`, under a name that is free. */
export function addAnimation(sprite: Sprite, animation: Animation, gap = sprite.animations.length): Sprite {
  const added = { ...animation, name: uniqueName(animation.name, namesOf(sprite.animations)) }
  return { ...sprite, animations: sprite.animations.toSpliced(gap, 0, added) }
}

export function isNameFree({ animations }: Sprite, id: AnimationId, name: string): boolean {
  return animations.every((other) => other.id === id || foldName(other.name) !== foldName(name))
}

export function renameAnimation(sprite: Sprite, id: AnimationId, name: string): Sprite {
  if (name === '' || !isNameFree(sprite, id, name)) return sprite
  return editAnimation(sprite, id, (animation) => (animation.name = name))
}

/** Names a new animation, and sets whether it loops from that name. */
export function nameNewAnimation(sprite: Sprite, id: AnimationId, name: string): Sprite {
  return editAnimation(renameAnimation(sprite, id, name), id, (animation) => {
    animation.mode = defaultModeOf(animation.name)
  })
}

export function duplicateAnimation(sprite: Sprite, id: AnimationId, copyId: AnimationId): Sprite {
  const index = sprite.animations.findIndex((each) => each.id === id)
  const original = sprite.animations[index]
  if (!original) return sprite
  const copy = { ...original, id: copyId, ...copyTimeline(original) }
  return withExitsCopied(addAnimation(sprite, copy, index + 1), id, copyId)
}

export function removeAnimation(sprite: Sprite, id: AnimationId): Sprite {
  return withoutStates({ ...sprite, animations: sprite.animations.filter((animation) => animation.id !== id) }, [id])
}

/** Puts it into the gap before the animation that is now at `gap`. */
export function moveAnimation(sprite: Sprite, id: AnimationId, gap: number): Sprite {
  const { animations } = sprite
  const from = animations.findIndex((animation) => animation.id === id)
  const to = gap > from ? gap - 1 : gap
  const moved = animations[from]
  if (!moved || to === from || !animations[to]) return sprite
  return { ...sprite, animations: animations.toSpliced(from, 1).toSpliced(to, 0, moved) }
}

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
  return editAnimation(sprite, id, ({ frames }) => {
    const isChosen = (frame: { id: FrameId }): boolean => frameIds.includes(frame.id)
    const copies = frames.filter(isChosen).map((frame) => ({ ...frame, id: newId() }))
    frames.splice(frames.findLastIndex(isChosen) + 1, 0, ...copies)
  })
}
