import { differenceWith, partition, union } from 'es-toolkit'
import { byId } from '../../base/collections'
import { changeById } from '../../base/patching'
import { warning, type Problem } from '../../base/problems'
import { isSame } from '../../document/merge'
import { buildFields, FRAME_FIELDS, hasPoseMetadata, isPoseList, keysOf, pickFields, POSE_FIELDS } from '../fields'
import { poseOf, posesIn } from '../lookup'
import type { Animation, AnimationId, Frame, FrameId, Notify, Orphan, Pose, Sprite } from '../model'
import { itemsOn } from '../poseItems'
import type { Reimport } from './reimport'

/** Puts an orphan's timing, notifies, pivots, boxes and sockets on a frame, beside what is there. */
export function placeOrphan(sprite: Sprite, orphanId: string, animationId: AnimationId, frameId: FrameId): Sprite {
  const orphan = sprite.strays?.find(({ id }) => id === orphanId)
  const animation = sprite.animations.find(({ id }) => id === animationId)
  const frame = animation?.frames.find(({ id }) => id === frameId)
  const firstPose = frame?.poses[0]
  if (!orphan || !animation || !frame || !firstPose) return sprite

  const targetOf = (lost: Pose): Pose => poseOf(frame, lost.direction) ?? firstPose
  const poses = frame.poses.map((pose) =>
    orphan.frame.poses
      .filter((lost) => targetOf(lost) === pose)
      .reduce((sum, lost) => withMetadataOf(lost, sum, 'id'), pose),
  )
  const placed = withTimingOf(orphan, withFrame(animation, { ...frame, poses }), frameId)
  return discardOrphan(withAnimation(sprite, placed), orphanId)
}

export function discardOrphan(sprite: Sprite, orphanId: string): Sprite {
  const orphans = sprite.strays ?? []
  const others = orphans.filter(({ id }) => id !== orphanId)
  return others.length === orphans.length ? sprite : withOrphans(sprite, others)
}

/** What was lost, where from, and the names of what was on it. */
export function describeOrphan(sprite: Sprite, orphan: Orphan): Record<'picture' | 'animation' | 'work', string> {
  const { frame, notifies, slices } = orphan
  const [fingerprint] = slices
  const named = [...notifies, ...frame.poses.flatMap(itemsOn)]
  const timing = frame.durationMs === undefined ? [] : [`${frame.durationMs} ms`]
  return {
    picture: fingerprint?.name ?? (fingerprint?.rect ? `(${fingerprint.rect.x}, ${fingerprint.rect.y})` : ''),
    animation: sprite.animations.find(({ id }) => id === orphan.animation)?.name ?? '?',
    work: [...new Set(named.map(({ name }) => `"${name}"`)), ...timing].join(', '),
  }
}

export function hasOwnPivot({ frame }: Orphan): boolean {
  return frame.poses.some(({ pivot }) => pivot)
}

/** One warning for each orphan. */
export function orphanWarnings(sprite: Sprite, file: string): Problem[] {
  return (sprite.strays ?? []).map((orphan) => {
    const { work, ...lost } = describeOrphan(sprite, orphan)
    if (work) return warning(file, 'import.linkStrayWork', { ...lost, work })
    return warning(file, hasOwnPivot(orphan) ? 'import.linkStrayPivot' : 'import.linkStrayFrame', lost)
  })
}

export function withOrphans(sprite: Sprite, orphans: Orphan[]): Sprite {
  return { ...sprite, strays: orphans.length > 0 ? orphans : undefined }
}

function withAnimation(sprite: Sprite, animation: Animation): Sprite {
  return { ...sprite, animations: changeById(sprite.animations, animation.id, () => animation) }
}

function withFrame(animation: Animation, frame: Frame): Animation {
  return { ...animation, frames: changeById(animation.frames, frame.id, () => frame) }
}

/** Lost boxes and sockets take the place of those with the same `key`. */
function withMetadataOf(lost: Pose, pose: Pose, key: 'id' | 'name'): Pose {
  const metadata = buildFields(POSE_FIELDS, (field) => {
    if (!isPoseList(field)) return lost[field]
    const [present = [], added] = [pose[field], lost[field]]
    return added && [...present.filter((item) => !added.some((other) => other[key] === item[key])), ...added]
  })
  return { ...pose, ...metadata }
}

/** Gives a frame the orphan's frame metadata and notifies. A range that was shortened gets its end back. */
function withTimingOf({ frame: lost, notifies }: Orphan, animation: Animation, frameId: FrameId): Animation {
  const hasFrame = (id: FrameId | undefined): boolean => animation.frames.some((frame) => frame.id === id)
  const retargeted = notifies.map((notify): Notify => {
    const present = animation.notifies.find(({ id }) => id === notify.id) ?? notify
    const endOf = (end: 'frame' | 'lastFrame'): FrameId =>
      (notify[end] !== lost.id && [present[end]].find(hasFrame)) || frameId
    return { ...present, frame: endOf('frame'), ...(notify.lastFrame && { lastFrame: endOf('lastFrame') }) }
  })
  const updated = animation.notifies.map((notify) => retargeted.find(({ id }) => id === notify.id) ?? notify)
  const metadata = pickFields(FRAME_FIELDS, lost)
  const frames = changeById(animation.frames, frameId, (frame) => ({ ...frame, ...metadata }))
  return { ...animation, frames, notifies: union(updated, retargeted) }
}

interface Restored {
  animation: Animation
  /** The poses whose slices are still missing. */
  waiting: Pose[]
  /** The frame that replaces the lost one. */
  restoredFrame: FrameId
}

/** One of the source's animations, before and after this reimport. */
interface Change {
  base: Animation | undefined
  theirs: Animation
}

/**
 * Puts orphans back on the slices that have returned, or that the source has moved into another animation. An orphan
 * that would overwrite newer edits stays an orphan.
 */
export function restoreOrphans(sprite: Sprite, { base, theirs }: Reimport): Sprite {
  const [slices, directions, bases] = [byId(sprite.slices), byId(sprite.directions), byId(base.animations)]
  const canShow = ({ slice, direction }: Pose): boolean => slices.has(slice) && directions.has(direction)
  const changes = theirs.animations.map((animation) => ({ base: bases.get(animation.id), theirs: animation }))
  let result = sprite
  const orphans: Orphan[] = []
  const replacementIds = new Map<string, FrameId>()
  const retargeted = (orphan: Orphan): Orphan => ({
    ...orphan,
    after: replacementIds.get(`${orphan.animation} ${orphan.after}`) ?? orphan.after,
  })
  for (const orphan of sprite.strays ?? []) {
    const restored = orphan.arranged
      ? restoreArranged(retargeted(orphan), result, canShow)
      : restoreTracked(orphan, result, changes)
    if (!restored) {
      orphans.push(orphan)
      continue
    }
    const isOutOfPlace = orphan.reordered && restored.animation.id === orphan.animation
    result = withAnimation(result, isOutOfPlace ? movedBack(restored, retargeted(orphan), orphans) : restored.animation)
    const isStillThere = restored.animation.frames.some(({ id }) => id === orphan.frame.id)
    if (!isStillThere) replacementIds.set(`${restored.animation.id} ${orphan.frame.id}`, restored.restoredFrame)
    const poses = restored.waiting.filter((pose) => orphan.arranged || hasPoseMetadata(pose))
    const fingerprints = orphan.slices.filter(({ id }) => poses.some(({ slice }) => slice === id))
    if (poses.length > 0)
      orphans.push({ ...orphan, frame: { id: orphan.frame.id, poses }, notifies: [], slices: fingerprints })
  }
  return withOrphans(result, orphans.map(retargeted))
}

/** The merge has brought the frame back already, so only the metadata needs restoring. */
function restoreTracked(orphan: Orphan, { animations }: Sprite, changes: Change[]): Restored | undefined {
  // Moving one end of a range into another animation would make a second range.
  const mayMove = orphan.notifies.every(({ frame, lastFrame = frame }) => frame === lastFrame)
  const own = changes.filter(({ theirs }) => theirs.id === orphan.animation)
  for (const change of mayMove ? [...own, ...changes] : own) {
    const animation = animations.find(({ id }) => id === change.theirs.id)
    const restored = animation && restoreInto(animation, orphan, change)
    if (restored) return restored
  }
  return undefined
}

function restoreInto(animation: Animation, orphan: Orphan, change: Change): Restored | undefined {
  let result = animation
  let restoredFrame: Frame | undefined
  const waiting: Pose[] = []
  for (const lost of orphan.frame.poses) {
    const frame = newFrameShowing(lost, result, change)
    restoredFrame ??= frame
    const poses = frame?.poses.map((pose) => (pose.slice === lost.slice ? withMetadataOf(lost, pose, 'name') : pose))
    if (frame && poses) result = withFrame(result, { ...frame, poses })
    else waiting.push(lost)
  }
  if (!restoredFrame) return undefined
  const frameId = restoredFrame.id
  const offered = byId(change.theirs.frames).get(frameId)
  const wouldOverwrite = keysOf(FRAME_FIELDS).some(
    (key) => orphan.frame[key] !== undefined && !isSame(restoredFrame[key], offered?.[key]),
  )
  if (wouldOverwrite) return undefined
  const timed = withTimingOf(orphan, withoutOriginals(result, orphan, frameId, change), frameId)
  return { animation: timed, waiting, restoredFrame: frameId }
}

/** The frame on which the source has just put this picture, if nobody has worked on it there. */
function newFrameShowing({ slice }: Pose, { frames }: Animation, { base, theirs }: Change): Frame | undefined {
  if (base && posesIn(base).some((pose) => pose.slice === slice)) return undefined
  const offered = posesIn(theirs).filter((pose) => pose.slice === slice)
  return frames.find(({ poses }) => poses.some((pose) => offered.some((their) => isSame(their, pose))))
}

/** A notify that the designer had changed takes the place of the original, which came back with the frame. */
function withoutOriginals(animation: Animation, orphan: Orphan, frameId: FrameId, { base, theirs }: Change): Animation {
  const olds = byId(base?.notifies ?? [])
  const originals = theirs.notifies.filter(
    ({ id, name, frame }) => frame === frameId && !olds.has(id) && orphan.notifies.some((lost) => lost.name === name),
  )
  return { ...animation, notifies: differenceWith(animation.notifies, originals, isSame) }
}

/** Puts back a frame, or a direction of one, that the designer had made. */
function restoreArranged(orphan: Orphan, sprite: Sprite, canShow: (pose: Pose) => boolean): Restored | undefined {
  const { animations, strays: orphans = [] } = sprite
  const animation = animations.find(({ id }) => id === orphan.animation)
  const [returned, waiting] = partition(orphan.frame.poses, canShow)
  if (!animation || returned.length === 0) return undefined
  const present = animation.frames.find(({ id }) => id === orphan.frame.id)
  const others = present?.poses.filter(({ direction }) => !returned.some((pose) => pose.direction === direction)) ?? []
  // A pose that the designer has since worked on is not overwritten.
  if (present?.poses.some((pose) => !others.includes(pose) && hasPoseMetadata(pose))) return undefined
  const frame = { ...present, id: orphan.frame.id, poses: [...others, ...returned] }
  const withIt = present
    ? withFrame(animation, frame)
    : { ...animation, frames: animation.frames.toSpliced(placeOf(orphan, animation, orphans), 0, frame) }
  return { animation: withTimingOf(orphan, withIt, frame.id), waiting, restoredFrame: frame.id }
}

function movedBack({ animation, restoredFrame }: Restored, orphan: Orphan, orphans: Orphan[]): Animation {
  const [moved, others] = partition(animation.frames, ({ id }) => id === restoredFrame)
  const place = placeOf(orphan, { ...animation, frames: others }, orphans)
  return { ...animation, frames: others.toSpliced(place, 0, ...moved) }
}

/**
 * The index after the frame that it followed. If that is gone: after a frame with the same slice, or where that frame
 * would go.
 */
function placeOf({ after, frame }: Orphan, animation: Animation, orphans: Orphan[]): number {
  if (after === undefined) return 0
  const { frames } = animation
  const index = frames.findIndex(({ id }) => id === after)
  if (index >= 0) return index + 1
  const earlier = orphans.find((other) => other.animation === animation.id && other.frame.id === after)
  const twin = frames.findLastIndex(({ poses }) => poses[0]?.slice === frame.poses[0]?.slice)
  if (twin >= 0 && !earlier?.arranged) return twin + 1
  const others = orphans.filter((other) => other !== earlier)
  return earlier ? placeOf(earlier, animation, others) : frames.length
}
