// Corrects a match that was in doubt: which pictures the designer may choose from, and what a choice does.

import { partition, zip } from 'es-toolkit'
import { byId, groupBy } from '../../base/collections'
import { mapKeeping, patched } from '../../base/patching'
import { isSame } from '../../document/merge'
import { slicesFrom } from '../arrangement'
import { buildFields, FRAME_FIELDS, isPoseList, pickFields, POSE_FIELDS } from '../fields'
import { mapPoses, poseOf, sliceOf } from '../lookup'
import type {
  Animation,
  AnimationId,
  ArtReview,
  Frame,
  FrameId,
  MatchReview,
  Pose,
  Slice,
  SliceId,
  Sprite,
} from '../model'
import type { PoseItem } from '../poseItems'
import { carriesTiming, describeMatch, openMatches, posesAtStake, showingsOf, type SliceUse } from './reviews'

const NEIGHBOURS = 2

export interface MatchChoice {
  slice: Slice
  /** Absent when no frame shows it. */
  showing?: SliceUse
}

/** The match itself, and the pictures on each side of it in its source that could be its drawing. */
export function candidatesFor(sprite: Sprite, review: MatchReview): MatchChoice[] {
  const [match, own] = [sliceOf(sprite, review.slice), describeMatch(sprite, review)]
  // A sheet's rows run into each other, but one folder's frames are never another's.
  const isSheet = sprite.sources.some(({ id, kind }) => id === match.source && kind === 'sheet')
  const doubted = new Set(isSheet ? openMatches(sprite).map(({ slice }) => slice) : [])
  const pool = slicesFrom(sprite, match.source).flatMap((slice): MatchChoice | [] => {
    const showings = showingsOf(sprite, slice.id)
    const beside = showings.find(
      ({ animation, pose }) => animation === own?.animation && pose.direction === own.pose.direction,
    )
    return beside || showings.length === 0 || doubted.has(slice.id) ? { slice, showing: beside ?? showings[0] } : []
  })
  const at = pool.findIndex(({ slice }) => slice === match)
  const first = Math.max(0, Math.min(at - NEIGHBOURS, pool.length - 2 * NEIGHBOURS - 1))
  return pool.slice(first, first + 2 * NEIGHBOURS + 1)
}

/**
 * The designer says that the drawing is now the slice `to`, so the two slices trade their work. Where a direction shows
 * both equally often, the pictures stay in order and the work changes frames. Anywhere else the work stays on its
 * frames, and they change pictures.
 */
export function rematch(sprite: Sprite, reviewId: string, to: SliceId): Sprite {
  const from = openMatches(sprite).find(({ id }) => id === reviewId)?.slice
  if (from === undefined || from === to || sprite.slices.every(({ id }) => id !== to)) return sprite
  const otherSlice = (slice: SliceId): SliceId => (slice === from ? to : slice === to ? from : slice)
  const bases = byId(sprite.sources.flatMap(({ seen }) => seen?.animations ?? []))
  const showings = [from, to].flatMap((slice) => showingsOf(sprite, slice))
  const partners = partnersAmong(showings, from)
  const retimed = [...partners].filter((pair) => pair.every(carriesTiming))
  const otherFrame = (animation: AnimationId, id: FrameId): Frame | undefined =>
    retimed.find(([own]) => own.animation.id === animation && own.frame.id === id)?.[1].frame

  const animations = mapKeeping(sprite.animations, (animation) => {
    const own = showings.filter((showing) => showing.animation === animation)
    if (own.length === 0) return animation
    const base = bases.get(animation.id)
    const atStake = new Set(posesAtStake(sprite, animation, base))
    const { frames } = mapPoses(animation, (pose, frame) => {
      const showing = own.find((each) => each.frame === frame && each.pose === pose)
      const partner = showing && partners.get(showing)
      if (partner) return withPoseWorkOf(showing, partner, base)
      return showing && atStake.has(pose) ? { ...pose, slice: otherSlice(pose.slice) } : pose
    })
    const moved = (id: FrameId): FrameId => otherFrame(animation.id, id)?.id ?? id
    return {
      ...animation,
      frames: frames.map((frame) => {
        const other = otherFrame(animation.id, frame.id)
        return other ? { id: frame.id, ...pickFields(FRAME_FIELDS, other), poses: frame.poses } : frame
      }),
      notifies: animation.notifies.map((notify) =>
        base?.notifies.some(({ id, frame }) => id === notify.id && frame === notify.frame)
          ? notify
          : patched(notify, { frame: moved(notify.frame), lastFrame: notify.lastFrame && moved(notify.lastFrame) }),
      ),
    }
  })
  const reviews = sprite.reviews?.map((review): ArtReview => {
    if (review.kind === 'match') return { ...review, slice: otherSlice(review.slice) }
    if (review.kind === 'renamed') return review
    return { ...review, frame: otherFrame(review.animation, review.frame)?.id ?? review.frame }
  })
  return { ...sprite, animations, reviews }
}

/** Pairs the showings of `slice` with the others, in order, in each direction that has as many of both. */
function partnersAmong(showings: SliceUse[], slice: SliceId): Map<SliceUse, SliceUse> {
  const directions = groupBy(showings, ({ animation, pose }) => `${animation.id} ${pose.direction}`)
  const pairs = [...directions.values()].flatMap((all) => {
    const [ones, others] = partition(all, ({ pose }) => pose.slice === slice)
    return ones.length === others.length ? [...zip(ones, others), ...zip(others, ones)] : []
  })
  return new Map(pairs)
}

/** What the source itself puts on a picture is in the right place already, and stays. */
function withPoseWorkOf(own: SliceUse, other: SliceUse, base: Animation | undefined): Pose {
  const [ownBase, otherBase] = [own, other].map(({ frame, pose }) => {
    const given = base?.frames.find(({ id }) => id === frame.id)
    return given && poseOf(given, pose.direction)
  })
  const work = buildFields(POSE_FIELDS, (key) => {
    if (!isPoseList(key)) return isSame(other.pose[key], otherBase?.[key]) ? ownBase?.[key] : other.pose[key]
    const split = (items: PoseItem[] = [], given: PoseItem[] = []): [PoseItem[], PoseItem[]] =>
      partition(items, ({ id }) => given.some((item) => item.id === id))
    const [[staying], [, coming]] = [split(own.pose[key], ownBase?.[key]), split(other.pose[key], otherBase?.[key])]
    return staying.length + coming.length > 0 ? [...staying, ...coming] : undefined
  })
  return { direction: own.pose.direction, slice: own.pose.slice, ...work }
}
