// What a refresh has done, or left undone, that the designer should look at.

import weakMemoize from '@emotion/weak-memoize'
import { byId, groupBy } from '../../base/collections'
import { derivedId } from '../../base/ids'
import { patched } from '../../base/patching'
import { failure, warning, type Problem } from '../../base/problems'
import { isSame } from '../../document/merge'
import { isUntouchedStarter } from '../create'
import { FRAME_FIELDS, hasPoseMetadata, pickFields } from '../fields'
import { poseOf, posesIn, slicesShownBy } from '../lookup'
import type { Animation, ArtReview, Frame, MatchReview, Pose, SliceFingerprint, SliceId, Sprite } from '../model'
import { itemsOn } from '../poseItems'
import type { SourceContent } from './adoptIds'

/** One place where a slice is shown. `index` is the frame's. */
export interface SliceUse {
  animation: Animation
  frame: Frame
  index: number
  pose: Pose
}

const showingsBySlice = weakMemoize((animations: Animation[]) => {
  const all = animations.flatMap((animation) =>
    animation.frames.flatMap((frame, index) =>
      frame.poses.map((pose): SliceUse => ({ animation, frame, index, pose })),
    ),
  )
  return groupBy(all, ({ pose }) => pose.slice)
})

export function showingsOf({ animations }: Sprite, slice: SliceId): SliceUse[] {
  return showingsBySlice(animations).get(slice) ?? []
}

/** A frame's duration and notifies go with the picture of its first direction. */
export function carriesTiming({ frame, pose }: Pick<SliceUse, 'frame' | 'pose'>): boolean {
  return frame.poses[0] === pose
}

/** Without those whose subject has been deleted or renamed since. */
export function openReviews(sprite: Sprite): ArtReview[] {
  const { reviews = [], animations } = sprite
  const named = byId(animations)
  return reviews.filter((review) => {
    if (review.kind === 'match') return showingsOf(sprite, review.slice).length > 0
    const animation = named.get(review.animation)
    return review.kind === 'renamed'
      ? animation && animation.name !== review.name
      : animation?.frames.some(({ id }) => id === review.frame)
  })
}

export const openMatches = weakMemoize((sprite: Sprite): MatchReview[] =>
  openReviews(sprite).filter((review) => review.kind === 'match'),
)

/** An earlier review of the same thing stays, since it knows the drawing that the work was made for. */
export function withReviews(sprite: Sprite, added: ArtReview[]): Sprite {
  if (added.length === 0) return sprite
  const earlier = (sprite.reviews ?? []).filter(
    ({ id, kind }) => kind !== 'renamed' || added.every((each) => each.id !== id),
  )
  const known = byId(earlier)
  return { ...sprite, reviews: [...earlier, ...added.filter(({ id }) => !known.has(id))] }
}

export function withoutReviews(sprite: Sprite, settled: ArtReview[]): Sprite {
  const ids = byId(settled)
  const left = openReviews(sprite).filter(({ id }) => !ids.has(id))
  return isSame(left, sprite.reviews ?? []) ? sprite : patched(sprite, { reviews: left.length > 0 ? left : undefined })
}

/** Those that the designer has put work on, or has chosen to show. `base` is the animation as its source gives it. */
export function posesAtStake(sprite: Sprite, animation: Animation, base: Animation | undefined): Pose[] {
  if (isUntouchedStarter(animation, sprite.slices)) return []
  if (!base || !isSame(slicesShownBy(base), slicesShownBy(animation))) return posesIn(animation)
  const baseFrames = byId(base.frames)
  const notifies = animation.notifies.filter((notify) => !base.notifies.some((each) => isSame(each, notify)))
  const notified = new Set(notifies.flatMap(({ frame, lastFrame }) => [frame, lastFrame]))
  return animation.frames.flatMap((frame) => {
    const given = baseFrames.get(frame.id) ?? { id: frame.id, poses: [] }
    const isTimed = notified.has(frame.id) || !isSame(pickFields(FRAME_FIELDS, frame), pickFields(FRAME_FIELDS, given))
    return frame.poses.filter(
      (pose) =>
        (isTimed && carriesTiming({ frame, pose })) ||
        (hasPoseMetadata(pose) && !isSame(pose, poseOf(given, pose.direction))),
    )
  })
}

export function matchReviews(sprite: Sprite, base: SourceContent, doubted: SliceFingerprint[]): MatchReview[] {
  if (doubted.length === 0) return []
  const bases = byId(base.animations)
  const poses = sprite.animations.flatMap((animation) => posesAtStake(sprite, animation, bases.get(animation.id)))
  const atStake = new Set(poses.map(({ slice }) => slice))
  return doubted
    .filter(({ id }) => atStake.has(id))
    .map(({ id, name, rect, signature }) => ({
      id: derivedId('match', id),
      kind: 'match',
      slice: id,
      was: { name, rect, signature },
    }))
}

/** The first showing of its slice that has work on it, and the names of that work. */
export function describeMatch(sprite: Sprite, { slice }: MatchReview): (SliceUse & { work: string[] }) | undefined {
  const showings = showingsOf(sprite, slice).map((showing) => {
    const { animation, frame, pose } = showing
    const notifies = animation.notifies.filter((each) => each.frame === frame.id || each.lastFrame === frame.id)
    const duration = frame.durationMs === undefined ? [] : [`${frame.durationMs} ms`]
    const timing = carriesTiming(showing) ? [...notifies.map(({ name }) => name), ...duration] : []
    return { ...showing, work: [...new Set([...timing, ...itemsOn(pose).map(({ name }) => name)])] }
  })
  return showings.find(({ work }) => work.length > 0) ?? showings[0]
}

export function isReviewProblem({ key }: Problem): boolean {
  return key === 'review.unsure' || key === 'review.inherited'
}

/** A match that is in doubt is an error. A frame that has inherited boxes is a warning. */
export function reviewProblems(sprite: Sprite, file: string): Problem[] {
  const animations = byId(sprite.animations)
  const framesOf = new Map<Animation, Record<'match' | 'inherited', number[]>>()
  for (const review of openReviews(sprite)) {
    if (review.kind === 'renamed') continue
    const match = review.kind === 'match' ? describeMatch(sprite, review) : undefined
    const animation = review.kind === 'match' ? match?.animation : animations.get(review.animation)
    if (!animation) continue
    const frames = framesOf.get(animation) ?? { match: [], inherited: [] }
    framesOf.set(animation, frames)
    frames[review.kind].push(
      review.kind === 'match' ? (match?.index ?? 0) : animation.frames.findIndex(({ id }) => id === review.frame),
    )
  }
  return [...framesOf].flatMap(([{ name }, frames]) =>
    (['match', 'inherited'] as const).flatMap((kind) => {
      const indexes = [...new Set(frames[kind])].sort((a, b) => a - b)
      const values = { animation: name, frames: indexes.join(', '), count: indexes.length }
      return indexes.length === 0
        ? []
        : kind === 'match'
          ? failure(file, 'review.unsure', values)
          : warning(file, 'review.inherited', values)
    }),
  )
}
