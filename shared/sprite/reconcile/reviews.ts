// What a refresh has done, or left undone, that the designer should look at.

import { byId } from '../../base/collections'
import { derivedId } from '../../base/ids'
import { mapKeeping, patched } from '../../base/patching'
import { failure, warning, type Problem } from '../../base/problems'
import { isSame } from '../../document/merge'
import { slicesFrom } from '../arrangement'
import { isUntouchedStarter } from '../create'
import { FRAME_FIELDS, hasFrameMetadata, pickFields, POSE_FIELDS } from '../fields'
import { mapPoses, sliceOf, slicesShownBy } from '../lookup'
import type {
  Animation,
  Frame,
  FrameId,
  MatchReview,
  Pose,
  Review,
  Slice,
  SliceFingerprint,
  SliceId,
  Sprite,
} from '../model'
import { itemsOn } from '../poseItems'
import type { SourceContent } from './adoptIds'

const NEIGHBOURS = 2

/** Without those whose subject has been deleted or renamed since. */
export function openReviews({ reviews = [], animations }: Sprite): Review[] {
  if (reviews.length === 0) return reviews
  const [shown, named] = [new Set(animations.flatMap(slicesShownBy)), byId(animations)]
  return reviews.filter((review) => {
    if (review.kind === 'match') return shown.has(review.slice)
    const animation = named.get(review.animation)
    return review.kind === 'renamed'
      ? animation && animation.name !== review.name
      : animation?.frames.some(({ id }) => id === review.frame)
  })
}

export function openMatches(sprite: Sprite): MatchReview[] {
  return openReviews(sprite).filter((review) => review.kind === 'match')
}

/** An earlier review of the same thing stays, since it knows the drawing that the work was made for. */
export function withReviews(sprite: Sprite, added: Review[]): Sprite {
  if (added.length === 0) return sprite
  const earlier = (sprite.reviews ?? []).filter(
    ({ id, kind }) => kind !== 'renamed' || added.every((each) => each.id !== id),
  )
  const known = byId(earlier)
  return { ...sprite, reviews: [...earlier, ...added.filter(({ id }) => !known.has(id))] }
}

export function withoutReviews(sprite: Sprite, settled: Review[]): Sprite {
  const ids = byId(settled)
  const left = openReviews(sprite).filter(({ id }) => !ids.has(id))
  return isSame(left, sprite.reviews ?? []) ? sprite : patched(sprite, { reviews: left.length > 0 ? left : undefined })
}

/** Only where the designer has work at stake: on a frame that shows it, or in having chosen to show it. */
export function matchReviews(sprite: Sprite, base: SourceContent, doubted: SliceFingerprint[]): MatchReview[] {
  if (doubted.length === 0) return []
  const bases = byId(base.animations)
  const atStake = new Set(
    sprite.animations.flatMap((animation) => {
      if (isUntouchedStarter(animation, sprite.slices)) return []
      const given = bases.get(animation.id)
      const isArranged = !given || !isSame(slicesShownBy(given), slicesShownBy(animation))
      const frames = byId(given?.frames ?? [])
      const notifies = animation.notifies.filter((notify) => !given?.notifies.some((each) => isSame(each, notify)))
      const hasWork = (frame: Frame): boolean =>
        (hasFrameMetadata(frame) && !isSame(frame, frames.get(frame.id))) ||
        notifies.some(({ frame: first, lastFrame }) => [first, lastFrame].includes(frame.id))
      return animation.frames
        .filter((frame) => isArranged || hasWork(frame))
        .flatMap(({ poses }) => poses.map(({ slice }) => slice))
    }),
  )
  return doubted
    .filter(({ id }) => atStake.has(id))
    .map(({ id, name, rect, signature }) => ({
      id: derivedId('match', id),
      kind: 'match',
      slice: id,
      was: { name, rect, signature },
    }))
}

/** Where a slice is shown first, and the names of what the designer has put there. */
export function describeMatch(
  sprite: Sprite,
  { slice }: MatchReview,
): { animation: Animation; index: number; work: string[] } | undefined {
  const showings = sprite.animations.flatMap((animation) =>
    animation.frames.flatMap(({ id, poses, durationMs }, index) => {
      const pose = poses.find((each) => each.slice === slice)
      if (!pose) return []
      const notifies = animation.notifies.filter(({ frame, lastFrame }) => frame === id || lastFrame === id)
      const names = [...notifies, ...itemsOn(pose)].map(({ name }) => name)
      return { animation, index, work: [...new Set(names), ...(durationMs === undefined ? [] : [`${durationMs} ms`])] }
    }),
  )
  return showings.find(({ work }) => work.length > 0) ?? showings[0]
}

/** The match itself, and the pictures on each side of it in its source. `index` is that of its animation's frame. */
export function candidatesFor(sprite: Sprite, review: MatchReview): { slice: Slice; index?: number }[] {
  const match = sliceOf(sprite, review.slice)
  const frames = describeMatch(sprite, review)?.animation.frames ?? []
  const indexOf = ({ id }: Slice): number => frames.findIndex(({ poses }) => poses.some(({ slice }) => slice === id))
  const shown = new Set(sprite.animations.flatMap(slicesShownBy))
  // A sheet's rows run into each other, but one folder's frames are never another's.
  const isSheet = sprite.sources.some(({ id, kind }) => id === match.source && kind === 'sheet')
  const pool = slicesFrom(sprite, match.source).filter(
    (slice) => isSheet || indexOf(slice) >= 0 || !shown.has(slice.id),
  )
  const first = Math.max(0, Math.min(pool.indexOf(match) - NEIGHBOURS, pool.length - 2 * NEIGHBOURS - 1))
  return pool
    .slice(first, first + 2 * NEIGHBOURS + 1)
    .map((slice) => (indexOf(slice) < 0 ? { slice } : { slice, index: indexOf(slice) }))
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

/**
 * The designer says that the drawing is now this other slice. In an animation that shows both, their frames trade their
 * work. Any other shows the right one from now on.
 */
export function rematch(sprite: Sprite, reviewId: string, to: SliceId): Sprite {
  const review = openMatches(sprite).find(({ id }) => id === reviewId)
  if (!review || review.slice === to || sprite.slices.every(({ id }) => id !== to)) return sprite
  const { slice: from } = review
  const animations = mapKeeping(sprite.animations, (animation) => {
    const [one, other] = [from, to].map((slice) =>
      animation.frames.find(({ poses }) => poses.some((pose) => pose.slice === slice)),
    )
    if (!one) return animation
    if (other) return withWorkTraded(animation, [one, from], [other, to])
    return mapPoses(animation, (pose) => (pose.slice === from ? { ...pose, slice: to } : pose))
  })
  const reviews = sprite.reviews?.map((each) => {
    if (each.kind !== 'match' || (each.id !== review.id && each.slice !== to)) return each
    return { ...each, slice: each.id === review.id ? to : from }
  })
  return { ...sprite, animations, reviews }
}

type Showing = [Frame, SliceId]

function withWorkTraded(animation: Animation, one: Showing, other: Showing): Animation {
  const poseIn = ([{ poses }, slice]: Showing): Pose | undefined => poses.find((pose) => pose.slice === slice)
  function withWorkOf(own: Showing, given: Showing): Frame {
    const [[{ id, poses }], work] = [own, poseIn(given)]
    const traded = poses.map((pose) =>
      work && pose === poseIn(own)
        ? { direction: pose.direction, slice: pose.slice, ...pickFields(POSE_FIELDS, work) }
        : pose,
    )
    return { id, ...pickFields(FRAME_FIELDS, given[0]), poses: traded }
  }
  const [a, b] = [one[0].id, other[0].id]
  const traded = (frame: FrameId): FrameId => (frame === a ? b : frame === b ? a : frame)
  return {
    ...animation,
    frames: animation.frames.map((frame) =>
      frame.id === a ? withWorkOf(one, other) : frame.id === b ? withWorkOf(other, one) : frame,
    ),
    notifies: animation.notifies.map((each) =>
      patched(each, { frame: traded(each.frame), lastFrame: each.lastFrame && traded(each.lastFrame) }),
    ),
  }
}
