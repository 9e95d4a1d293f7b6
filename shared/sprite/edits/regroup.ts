// Corrections to how a source's pictures were grouped. Each is an ordinary edit, which a refresh keeps.

import { difference, partition, unionBy } from 'es-toolkit'
import { byId, groupBy, idsOf, namesOf } from '../../base/collections'
import { derivedId } from '../../base/ids'
import { nameAllocator, stemOf } from '../../base/names'
import { patched } from '../../base/patching'
import { isWithin } from '../../base/paths'
import { isSame } from '../../document/merge'
import { inRows } from '../../imaging/grid'
import { imageNameOf, slicesFrom } from '../arrangement'
import { DEFAULT_DIRECTION } from '../create'
import { durationOf, posesIn, sliceOf, slicesShownBy } from '../lookup'
import {
  MIN_DURATION_MS,
  type Animation,
  type AnimationId,
  type Frame,
  type FrameId,
  type LinkedSource,
  type Slice,
  type Source,
  type Sprite,
} from '../model'
import { knownFingerprints, withAllFingerprints } from '../reconcile/mergeBase'
import { withOrphans } from '../reconcile/orphans'
import { withoutReviews } from '../reconcile/reviews'
import { editAnimation } from './animations'
import { withComboTestsWithin, withMovesMapped } from './combos'
import { editTransitions, withExitsCopied, withoutStates, withStatesMapped } from './graph'
import { gatherHitData, scatterHitData } from './hits'
import { splitOffAnimations } from './showSlices'
import { removeSlices } from './slices'

/** Whether it is a folder whose images Framefall cut and grouped. */
export function isFrameFolder(sprite: Sprite, source: Source): source is LinkedSource {
  const [slice] = slicesFrom(sprite, source.id)
  if (!slice || source.kind !== 'linked' || source.files) return false
  return slice.picture.file !== source.path && isWithin(source.path, slice.picture.file)
}

export function chosenIn({ animations }: Pick<Sprite, 'animations'>, ids: AnimationId[]): Animation[] {
  return animations.filter(({ id }) => ids.includes(id))
}

export function slicesOfAnimations(sprite: Sprite, ids: AnimationId[]): Slice[] {
  return Array.from(new Set(chosenIn(sprite, ids).flatMap(slicesShownBy)), (id) => sliceOf(sprite, id))
}

/** Parts a sprite in two. When all are taken, their sources go with them whole, and so do the animations that those gain. */
export function takeAnimations(sprite: Sprite, ids: AnimationId[]): { taken: Sprite; rest: Sprite | null } {
  const animations = sprite.animations.filter(({ id }) => !ids.includes(id))
  if (animations.length === 0) return { taken: sprite, rest: null }
  const shown = new Set(animations.flatMap(slicesShownBy))
  const freed = idsOf(slicesOfAnimations(sprite, ids)).filter((id) => !shown.has(id))
  const whole = withAllFingerprints(sprite)
  const [moved, kept] = partition(sprite.strays ?? [], ({ animation }) => ids.includes(animation))
  const part = splitOffAnimations(whole, chosenIn(sprite, ids))
  // An orphan waits for its source, which may have no other picture in the part.
  const awaited = whole.sources.filter(({ id }) => moved.some(({ source }) => source === id))
  const sources = unionBy(
    part.sources,
    awaited.map((source) => ({ ...source, partial: true })),
    ({ id }) => id,
  )
  const rest = withoutReviews(withoutStates(removeSlices({ ...whole, animations }, freed), ids), [])
  const isUsed = ({ id, partial }: Source): boolean =>
    !partial || slicesFrom(rest, id).length > 0 || kept.some(({ source }) => source === id)
  return {
    taken: withOrphans({ ...part, sources }, moved),
    rest: withComboTestsWithin(withOrphans({ ...rest, sources: rest.sources.filter(isUsed) }, kept), sprite),
  }
}

/** One animation, with the first's name and settings, that plays them in turn, each as it played before. */
export function joinAnimations(sprite: Sprite, ids: AnimationId[]): Sprite {
  const [first, ...later] = chosenIn(sprite, ids)
  if (!first || later.length === 0) return sprite
  const timed = sprite.animations.map((each) =>
    ids.includes(each.id) ? asPartOf(first, scatterHitData(sprite, each), sprite) : each,
  )
  // A transition that led from one part on to a later one would now restart the whole.
  const unlinked = editTransitions(sprite, (each) =>
    idsOf(later).includes(each.to) && each.from ? { ...each, from: difference(each.from, ids) } : each,
  )
  const whole = regrouped({ ...unlinked, animations: timed }, ids, (animations) => {
    const parts = chosenIn({ animations }, ids)
    const joined = {
      frames: parts.flatMap(({ frames }) => frames),
      notifies: parts.flatMap(({ notifies }) => notifies),
    }
    return animations.flatMap((each) => (each === parts[0] ? { ...each, ...joined } : parts.includes(each) ? [] : each))
  })
  return gatherHitData(whole)
}

/** With its speed, default duration and reversal written into its frames, so that it plays the same within `whole`. */
function asPartOf(whole: Animation, part: Animation, sprite: Sprite): Animation {
  // A speed of zero holds the animation until the game sets another, and says nothing of its frames.
  const stretch = whole.speed > 0 && part.speed > 0 ? whole.speed / part.speed : 1
  const frames = (part.reverse ? part.frames.toReversed() : part.frames).map((frame) => {
    const durationMs = Math.max(MIN_DURATION_MS, durationOf(sprite, part, frame) * stretch)
    return durationOf(sprite, whole, frame) === durationMs ? frame : { ...frame, durationMs }
  })
  return { ...part, reverse: false, frames }
}

/** Whether it shows several image files, in one direction. */
export function canSplitByImage(sprite: Sprite, { id, frames }: Animation): boolean {
  const files = new Set(slicesOfAnimations(sprite, [id]).map(({ picture }) => picture.file))
  return files.size > 1 && frames.every(({ poses }) => poses.length === 1)
}

/** An animation for each image file, for numbered pictures that are not frames. */
export function splitByImage(sprite: Sprite, id: AnimationId): Sprite {
  const [animation] = chosenIn(sprite, [id])
  if (!animation || !canSplitByImage(sprite, animation)) return sprite
  const known = byId(sprite.sources.flatMap((source) => knownFingerprints(sprite, source)))
  const slices = byId(sprite.slices)
  const imageOf = (slice = ''): string => imageNameOf(known.get(slice)?.name ?? slices.get(slice)?.picture.file ?? '')
  const byImage = (whole: Animation): Animation[] =>
    Array.from(
      groupBy(whole.frames, ({ poses }) => imageOf(poses[0]?.slice)),
      ([image, frames]) => partOf(whole, frames, stemOf(image), image),
    )
  return regrouped(sprite, [id], splitInto(id, byImage))
}

/** The frames of an animation that shows one image, by that image's rows. */
function rowsOf(sprite: Sprite, animation: Animation): Frame[][] {
  const placed = animation.frames.flatMap((frame) => {
    const [pose, other] = frame.poses
    const picture = pose && !other ? sliceOf(sprite, pose.slice).picture : undefined
    return picture?.rect ? { ...picture.rect, file: picture.file, frame } : []
  })
  const isOneImage = placed.length === animation.frames.length && placed.every(({ file }) => file === placed[0]?.file)
  return isOneImage ? inRows(placed).map((row) => row.map(({ frame }) => frame)) : []
}

export function canSplitByRow(sprite: Sprite, animation: Animation): boolean {
  return rowsOf(sprite, animation).length > 1
}

/** An animation for each row of a sheet. The merge base stays as it is, since it has one place for each image. */
export function splitByRow(sprite: Sprite, id: AnimationId): Sprite {
  const [animation] = chosenIn(sprite, [id])
  if (!animation || !canSplitByRow(sprite, animation)) return sprite
  const stem = animation.name === 'all' ? 'row' : animation.name
  const byRow = (whole: Animation): Animation[] =>
    rowsOf(sprite, whole).map((frames, row) => partOf(whole, frames, `${stem} ${row + 1}`, String(row)))
  return withWorkMoved(sprite, { ...sprite, animations: splitInto(id, byRow)(sprite.animations) }, [id])
}

/** Some of an animation's frames, with the notifies that start on them. `key` tells it from the other parts. */
export function partOf(whole: Animation, frames: Frame[], name: string, key: string): Animation {
  const own = new Set(idsOf(frames))
  const notifies = whole.notifies
    .filter(({ frame }) => own.has(frame))
    .map((notify) => (own.has(notify.lastFrame ?? notify.frame) ? notify : { ...notify, lastFrame: frames.at(-1)?.id }))
  return { ...whole, id: derivedId(whole.id, key), name, frames, notifies }
}

type Regrouping = (animations: Animation[]) => Animation[]

/** Puts an animation's parts in its place, under names that are free. */
export function splitInto(id: AnimationId, partsOf: (whole: Animation) => Animation[]): Regrouping {
  return (animations) => {
    const unique = nameAllocator(namesOf(animations.filter((each) => each.id !== id)))
    return animations.flatMap((each) =>
      each.id === id ? partsOf(each).map((part) => ({ ...part, name: unique(part.name) })) : each,
    )
  }
}

/** A folder is grouped as its merge base says, so the change is made there too, and new files then follow it. */
export function regrouped(sprite: Sprite, ids: AnimationId[], change: Regrouping): Sprite {
  const sources = sprite.sources.map((source) => {
    const { seen } = source
    const holdsAll = seen && isFrameFolder(sprite, source) && chosenIn(seen, ids).length === ids.length
    const inOrder = holdsAll && isSame(idsOf(chosenIn(seen, ids)), idsOf(chosenIn(sprite, ids)))
    if (!inOrder) return source
    const animations = change(seen.animations)
    const faced = new Set(animations.flatMap(posesIn).map(({ direction }) => direction))
    // The folder's own names for its directions stay, whatever the designer has called them since.
    const named = seen.directions.filter(({ name }) => name !== DEFAULT_DIRECTION.name)
    const directions = unionBy(named, sprite.directions, ({ id }) => id).filter(({ id }) => faced.has(id))
    return { ...source, seen: { ...seen, animations, directions } }
  })
  return withWorkMoved(sprite, { ...sprite, sources, animations: change(sprite.animations) }, ids)
}

/** What spoke of one of `ids` that has gone now speaks of the animation that has its pictures. Each part is left as the whole was. */
function withWorkMoved(before: Sprite, after: Sprite, ids: AnimationId[]): Sprite {
  const untouched = new Set(idsOf(before.animations).filter((id) => !ids.includes(id)))
  const results = after.animations.filter(({ id }) => !untouched.has(id))
  function successorOf(id: AnimationId, frame?: FrameId): AnimationId {
    if (!ids.includes(id)) return id
    const holder = results.find(({ frames }) => frames.some((each) => each.id === frame))
    return (holder ?? results[0])?.id ?? id
  }
  const mapped = withMovesMapped(withStatesMapped(after, successorOf), successorOf)
  const [first = '', ...others] = idsOf(results)
  return patched(
    others.reduce((sprite, other) => withExitsCopied(sprite, first, other), mapped),
    {
      strays: after.strays?.map((orphan) => ({ ...orphan, animation: successorOf(orphan.animation, orphan.after) })),
      reviews: after.reviews?.map((review) =>
        review.kind === 'inherited' ? { ...review, animation: successorOf(review.animation, review.frame) } : review,
      ),
    },
  )
}

/** Every frame lasts the same, whatever its source or the designer said before. */
export function setFrameRate(sprite: Sprite, id: AnimationId, framesPerSecond: number): Sprite {
  const durationMs = 1000 / framesPerSecond
  return editAnimation(sprite, id, (animation) => {
    animation.defaultDurationMs = durationMs
    for (const frame of animation.frames) {
      const [pose] = frame.poses
      if (pose && sliceOf(sprite, pose.slice).durationMs !== undefined) frame.durationMs = durationMs
      else delete frame.durationMs
    }
  })
}
