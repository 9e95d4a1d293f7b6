import { byId } from '../../collections'
import type { Animation, AnimationId, Frame, NotifyId, Pose, SliceId, Sprite, Stray } from '../model'
import { hasWork } from './mergeFrames'
import { withAnimation, withFrame, withStrays, withTimingOf, withWorkOf } from './strays'

/** What the source holds now. */
export interface Arrivals {
  /** Whether it has just put this slice into this animation. */
  hasArrived: (slice: SliceId, animation: AnimationId) => boolean
  notifies: Set<NotifyId>
}

interface Restored {
  animation: Animation
  /** Those that still have no picture. */
  waiting: Pose[]
}

/** Gives work back to the pictures that have returned, or that the source has moved into another animation. */
export function restoreStrays(sprite: Sprite, arrivals: Arrivals): Sprite {
  const slices = byId(sprite.slices)
  const canShow = ({ slice, direction }: Pose): boolean =>
    slices.has(slice) && sprite.directions.some(({ id }) => id === direction)
  let result = sprite
  const strays: Stray[] = []
  for (const stray of sprite.strays ?? []) {
    const restored = stray.arranged ? rearrange(stray, result, canShow) : follow(stray, result, arrivals)
    if (!restored) {
      strays.push(stray)
      continue
    }
    result = withAnimation(result, restored.animation)
    const poses = restored.waiting.filter((pose) => stray.arranged || hasWork(pose))
    const marks = stray.slices.filter(({ id }) => poses.some(({ slice }) => slice === id))
    if (poses.length > 0) strays.push({ ...stray, frame: { id: stray.frame.id, poses }, notifies: [], slices: marks })
  }
  return withStrays(result, strays)
}

/** The source brings the frame back by itself; only the work has to be put on it. */
function follow(stray: Stray, { animations }: Sprite, arrivals: Arrivals): Restored | undefined {
  // Half a range in another animation would be a second range.
  const mayMove = stray.notifies.every(({ frame, lastFrame = frame }) => frame === lastFrame)
  const candidates = [...animations.filter(({ id }) => id === stray.animation), ...(mayMove ? animations : [])]
  const frameShowing = ({ id, frames }: Animation, { slice }: Pose): Frame | undefined =>
    arrivals.hasArrived(slice, id) ? frames.find(({ poses }) => poses.some((pose) => pose.slice === slice)) : undefined

  let animation = candidates.find((each) => stray.frame.poses.some((lost) => frameShowing(each, lost)))
  if (!animation) return undefined
  const waiting: Pose[] = []
  let home: Frame | undefined
  for (const lost of stray.frame.poses) {
    const frame = frameShowing(animation, lost)
    home ??= frame
    const poses = frame?.poses.map((pose) => (pose.slice === lost.slice ? withWorkOf(lost, pose, 'name') : pose))
    if (frame && poses) animation = withFrame(animation, { ...frame, poses })
    else waiting.push(lost)
  }
  if (!home) return undefined
  // A notify that the designer had changed takes the place of the original, which came back with the frame.
  const { id: homeId } = home
  const originals = animation.notifies.filter(({ id, frame }) => frame === homeId && arrivals.notifies.has(id))
  const replaced = originals.filter(({ name }) => stray.notifies.some((lost) => lost.name === name))
  const notifies = animation.notifies.filter((notify) => !replaced.includes(notify))
  return { animation: withTimingOf(stray, { ...animation, notifies }, homeId), waiting }
}

/** Puts back a frame, or a direction of one, that the designer had made. */
function rearrange(
  stray: Stray,
  { animations, strays = [] }: Sprite,
  canShow: (pose: Pose) => boolean,
): Restored | undefined {
  const animation = animations.find(({ id }) => id === stray.animation)
  const returned = stray.frame.poses.filter(canShow)
  if (!animation || returned.length === 0) return undefined
  const present = animation.frames.find(({ id }) => id === stray.frame.id)
  const others = present?.poses.filter(({ direction }) => !returned.some((pose) => pose.direction === direction)) ?? []
  // A pose that the designer has since worked on is not overwritten.
  if (present?.poses.some((pose) => !others.includes(pose) && hasWork(pose))) return undefined
  const frame = { ...present, id: stray.frame.id, poses: [...others, ...returned] }
  const withIt = present
    ? withFrame(animation, frame)
    : { ...animation, frames: animation.frames.toSpliced(placeOf(stray, animation, strays), 0, frame) }
  return {
    animation: withTimingOf(stray, withIt, frame.id),
    waiting: stray.frame.poses.filter((pose) => !canShow(pose)),
  }
}

/** After the frame that it followed or, if that is a stray too, the one that that followed. */
function placeOf(stray: Stray, animation: Animation, strays: Stray[]): number {
  if (stray.after === undefined) return 0
  const index = animation.frames.findIndex(({ id }) => id === stray.after)
  if (index >= 0) return index + 1
  const earlier = strays.find((other) => other.animation === animation.id && other.frame.id === stray.after)
  return earlier
    ? placeOf(
        earlier,
        animation,
        strays.filter((other) => other !== earlier),
      )
    : animation.frames.length
}
