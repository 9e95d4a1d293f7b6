import { byId } from '../../base/collections'
import { posesIn } from '../lookup'
import type { Animation, Frame, FrameId, Pose, Sprite, Stray } from '../model'
import { hasWork } from './mergeFrames'
import type { Reading } from './readAgain'
import { withAnimation, withFrame, withStrays, withTimingOf, withWorkOf } from './strays'
import { isSame } from './threeWay'

interface Restored {
  animation: Animation
  /** Those that still have no picture. */
  waiting: Pose[]
  /** The frame that now stands for the lost one. */
  home: FrameId
}

/** One of the source's animations, before this reading and in it. */
interface Change {
  base: Animation | undefined
  theirs: Animation
}

/**
 * Gives work back to the pictures that have returned, or that the source has moved into another animation. Work that
 * would overwrite other work stays stray.
 */
export function restoreStrays(sprite: Sprite, { base, theirs }: Reading): Sprite {
  const [slices, directions, bases] = [byId(sprite.slices), byId(sprite.directions), byId(base.animations)]
  const canShow = ({ slice, direction }: Pose): boolean => slices.has(slice) && directions.has(direction)
  const changes = theirs.animations.map((animation) => ({ base: bases.get(animation.id), theirs: animation }))
  let result = sprite
  const strays: Stray[] = []
  const homes = new Map<string, FrameId>()
  const rehomed = (stray: Stray): Stray => ({
    ...stray,
    after: homes.get(`${stray.animation} ${stray.after}`) ?? stray.after,
  })
  for (const stray of sprite.strays ?? []) {
    const restored = stray.arranged ? rearrange(rehomed(stray), result, canShow) : follow(stray, result, changes)
    if (!restored) {
      strays.push(stray)
      continue
    }
    const isOutOfPlace = stray.reordered && restored.animation.id === stray.animation
    result = withAnimation(result, isOutOfPlace ? movedBack(restored, rehomed(stray), strays) : restored.animation)
    const isStillThere = restored.animation.frames.some(({ id }) => id === stray.frame.id)
    if (!isStillThere) homes.set(`${restored.animation.id} ${stray.frame.id}`, restored.home)
    const poses = restored.waiting.filter((pose) => stray.arranged || hasWork(pose))
    const traces = stray.slices.filter(({ id }) => poses.some(({ slice }) => slice === id))
    if (poses.length > 0) strays.push({ ...stray, frame: { id: stray.frame.id, poses }, notifies: [], slices: traces })
  }
  return withStrays(result, strays.map(rehomed))
}

/** The source brings the frame back by itself; only the work has to be put on it. */
function follow(stray: Stray, { animations }: Sprite, changes: Change[]): Restored | undefined {
  // Half a range in another animation would be a second range.
  const mayMove = stray.notifies.every(({ frame, lastFrame = frame }) => frame === lastFrame)
  for (const change of [
    ...changes.filter(({ theirs }) => theirs.id === stray.animation),
    ...(mayMove ? changes : []),
  ]) {
    const animation = animations.find(({ id }) => id === change.theirs.id)
    const restored = animation && followInto(animation, stray, change)
    if (restored) return restored
  }
  return undefined
}

function followInto(animation: Animation, stray: Stray, change: Change): Restored | undefined {
  let result = animation
  let home: Frame | undefined
  const waiting: Pose[] = []
  for (const lost of stray.frame.poses) {
    const frame = arrivalOf(lost, result, change)
    home ??= frame
    const poses = frame?.poses.map((pose) => (pose.slice === lost.slice ? withWorkOf(lost, pose, 'name') : pose))
    if (frame && poses) result = withFrame(result, { ...frame, poses })
    else waiting.push(lost)
  }
  if (!home) return undefined
  const { id: homeId, durationMs } = home
  const isRetimed = durationMs !== byId(change.theirs.frames).get(homeId)?.durationMs
  if (isRetimed && stray.frame.durationMs !== undefined) return undefined
  return {
    animation: withTimingOf(stray, withoutOriginals(result, stray, homeId, change), homeId),
    waiting,
    home: homeId,
  }
}

/** The frame on which the source has just put this picture, if nobody has worked on it there. */
function arrivalOf({ slice }: Pose, { frames }: Animation, { base, theirs }: Change): Frame | undefined {
  if (base && posesIn(base).some((pose) => pose.slice === slice)) return undefined
  const offered = posesIn(theirs).filter((pose) => pose.slice === slice)
  return frames.find(({ poses }) => poses.some((pose) => offered.some((their) => isSame(their, pose))))
}

/** A notify that the designer had changed takes the place of the original, which came back with the frame. */
function withoutOriginals(animation: Animation, stray: Stray, frameId: FrameId, { base, theirs }: Change): Animation {
  const olds = byId(base?.notifies ?? [])
  const originals = theirs.notifies.filter(
    ({ id, name, frame }) => frame === frameId && !olds.has(id) && stray.notifies.some((lost) => lost.name === name),
  )
  return {
    ...animation,
    notifies: animation.notifies.filter((notify) => !originals.some((each) => isSame(each, notify))),
  }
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
    home: frame.id,
  }
}

function movedBack({ animation, home }: Restored, stray: Stray, strays: Stray[]): Animation {
  const others = animation.frames.filter(({ id }) => id !== home)
  const moved = animation.frames.filter(({ id }) => id === home)
  return {
    ...animation,
    frames: others.toSpliced(placeOf(stray, { ...animation, frames: others }, strays), 0, ...moved),
  }
}

/** After the frame that it followed. Failing that, after its twin, or wherever that frame would go. */
function placeOf({ after, frame }: Stray, animation: Animation, strays: Stray[]): number {
  if (after === undefined) return 0
  const { frames } = animation
  const index = frames.findIndex(({ id }) => id === after)
  if (index >= 0) return index + 1
  const earlier = strays.find((other) => other.animation === animation.id && other.frame.id === after)
  const twin = frames.findLastIndex(({ poses }) => poses[0]?.slice === frame.poses[0]?.slice)
  if (twin >= 0 && !earlier?.arranged) return twin + 1
  const others = strays.filter((other) => other !== earlier)
  return earlier ? placeOf(earlier, animation, others) : frames.length
}
