import { differenceBy, maxBy } from 'es-toolkit'
import { byId, groupBy } from '../../base/collections'
import { derivedId } from '../../base/ids'
import { foldName } from '../../base/names'
import { buildFields, isPoseList, POSE_FIELDS } from '../fields'
import { mapPoses, poseOf, posesIn } from '../lookup'
import type { Animation, Direction, Frame, MergeBase, Notify, Pose, SliceId, Sprite } from '../model'
import type { PoseItem } from '../poseItems'
import { Pairing } from './pairing'

/** The part of a source that the designer builds on. */
export type SourceContent = Omit<MergeBase, 'slices' | 'deleted'>

/** Returns the id that the importer chose, or one derived from it if the sprite uses that id already. */
export type AllocateId = (wanted: string) => string

export function idAllocator(sprite: Sprite): AllocateId {
  const taken = new Set<string>()
  const collect = (value: unknown): void => {
    if (typeof value !== 'object' || value === null) return
    if ('id' in value && typeof value.id === 'string') taken.add(value.id)
    Object.values(value).forEach(collect)
  }
  collect(sprite)
  return (wanted) => {
    let id = wanted
    while (taken.has(id)) id = derivedId(id)
    taken.add(id)
    return id
  }
}

/**
 * Importers derive ids from names and positions, which shift. This rewrites a fresh import so that whatever existed
 * before keeps its id. An animation that has gone stays as an empty one, so that it is recognised if it returns.
 */
export function adoptIds(
  fresh: SourceContent,
  sliceIds: Map<SliceId, SliceId>,
  base: SourceContent,
  ours: SourceContent,
  allocate: AllocateId,
): SourceContent {
  const withSliceId = (pose: Pose): Pose => ({ ...pose, slice: sliceIds.get(pose.slice) ?? pose.slice })
  const withSlices = fresh.animations.map((each) => mapPoses(each, withSliceId))
  const directionIds = matchDirections({ ...fresh, animations: withSlices }, base, ours, allocate)
  const directionId = (id: string): string => directionIds.get(id) ?? id
  const directions = fresh.directions.map(({ id, mirrorOf, ...rest }) => {
    return { id: directionId(id), ...rest, ...(mirrorOf && { mirrorOf: directionId(mirrorOf) }) }
  })

  const animations = withSlices.map((each) =>
    mapPoses(each, (pose) => ({ ...pose, direction: directionId(pose.direction) })),
  )
  const pairing = new Pairing<Animation>().addByKey(base.animations, animations, ({ name }) => foldName(name))
  pairByShownSlices(pairing, base.animations, animations, posesIn, posesIn)
  const ourAnimations = byId(ours.animations)
  const adopted = animations.map((animation) => {
    const old = pairing.oldOf.get(animation)
    if (!old) return { ...animation, id: allocate(animation.id) }
    return adoptAnimation(animation, old, ourAnimations.get(old.id)?.notifies ?? [], base.directions, allocate)
  })
  base.animations.forEach((old, index) => {
    if (!pairing.newOf.has(old)) adopted.splice(index, 0, { ...old, frames: [], notifies: [] })
  })
  return { directions, ...(fresh.pivot && { pivot: fresh.pivot }), animations: adopted }
}

function matchDirections(
  fresh: SourceContent,
  base: SourceContent,
  ours: SourceContent,
  allocate: AllocateId,
): Map<string, string> {
  const posesFacing =
    ({ animations }: SourceContent) =>
    ({ id }: Direction): Pose[] =>
      animations.flatMap(posesIn).filter(({ direction }) => direction === id)
  const byName = ({ name }: Direction): string => foldName(name)
  const pairing = new Pairing<Direction>().addByKey(base.directions, fresh.directions, byName)
  pairByShownSlices(pairing, base.directions, fresh.directions, posesFacing(base), posesFacing(fresh))
  const designed = differenceBy(ours.directions, base.directions, ({ id }) => id)
  pairing.addByKey(designed, fresh.directions, byName)
  return new Map(fresh.directions.map((each) => [each.id, pairing.oldOf.get(each)?.id ?? allocate(each.id)]))
}

/** Recognises what the artist renamed: each old one pairs with the new one that shows most of its pictures. */
function pairByShownSlices<Item>(
  pairing: Pairing<Item>,
  olds: Item[],
  news: Item[],
  oldPoses: (item: Item) => Pose[],
  newPoses: (item: Item) => Pose[],
): void {
  for (const old of olds.filter((each) => !pairing.newOf.has(each))) {
    const slices = new Set(oldPoses(old).map(({ slice }) => slice))
    const sharedBy = (fresh: Item): number => newPoses(fresh).filter(({ slice }) => slices.has(slice)).length
    const unpaired = news.filter((fresh) => !pairing.oldOf.has(fresh))
    const best = maxBy(unpaired, sharedBy)
    if (best && sharedBy(best) > 0) pairing.add(old, best)
  }
}

function adoptAnimation(
  fresh: Animation,
  old: Animation,
  ourNotifies: Notify[],
  directions: Direction[],
  allocate: AllocateId,
): Animation {
  const pairing = matchFrames(old.frames, fresh.frames, directions)
  const oldPoses = new Map(posesIn(old).map((pose) => [pose.slice, pose]))
  const frameIds = new Map(fresh.frames.map((frame) => [frame.id, pairing.oldOf.get(frame)?.id ?? allocate(frame.id)]))
  const frameId = (id: string): string => frameIds.get(id) ?? id

  const frames = fresh.frames.map((frame) => {
    const poses = frame.poses.map((pose) => {
      // Two directions may show one slice, each with its own boxes.
      const alike = pairing.oldOf.get(frame)?.poses.filter(({ slice }) => slice === pose.slice) ?? []
      const oldPose =
        alike.find(({ direction }) => direction === pose.direction) ?? alike[0] ?? oldPoses.get(pose.slice)
      const lists = buildFields(POSE_FIELDS, (key) =>
        isPoseList(key) ? pose[key] && adoptByName(pose[key], oldPose?.[key] ?? [], allocate) : undefined,
      )
      return { ...pose, ...lists }
    })
    return { ...frame, id: frameId(frame.id), poses }
  })
  const notifies = fresh.notifies.map(({ frame, lastFrame, ...rest }) => {
    return { ...rest, frame: frameId(frame), ...(lastFrame && { lastFrame: frameId(lastFrame) }) }
  })
  return { ...fresh, id: old.id, frames, notifies: adoptNotifies(notifies, old.notifies, ourNotifies, allocate) }
}

/**
 * A frame follows its picture in the first direction that still has it. A vote would fail the artist who inserts a
 * frame into one direction at a time: each time, the others would outvote it.
 */
function matchFrames(olds: Frame[], news: Frame[], directions: Direction[]): Pairing<Frame> {
  const pairing = new Pairing<Frame>()
  const showings = news.flatMap((frame) => frame.poses.map(({ slice }) => ({ slice, frame })))
  const showingsOf = groupBy(showings, ({ slice }): string | undefined => slice)
  for (const { id } of directions) {
    for (const old of olds) {
      const free = showingsOf.get(poseOf(old, id)?.slice)?.find(({ frame }) => !pairing.oldOf.has(frame))
      if (free) pairing.add(old, free.frame)
    }
  }
  return pairing
}

function adoptByName(news: PoseItem[], olds: PoseItem[], allocate: AllocateId): PoseItem[] {
  const { oldOf } = new Pairing<PoseItem>().addByKey(olds, news, ({ name }) => name)
  return news.map((item) => ({ ...item, id: oldOf.get(item)?.id ?? allocate(item.id) }))
}

/** A notify that the designer had already placed where the source now puts one is the same notify, not a second. */
function adoptNotifies(news: Notify[], olds: Notify[], ours: Notify[], allocate: AllocateId): Notify[] {
  const byNameAndFrame = ({ name, frame }: Notify): string => `${frame} ${name}`
  const designed = differenceBy(ours, olds, ({ id }) => id)
  const { oldOf } = new Pairing<Notify>()
    .addByKey([...olds, ...designed], news, byNameAndFrame)
    .addByKey(olds, news, ({ name }) => name)
    .addByKey(olds, news, ({ frame }) => frame)
  return news.map((notify) => ({ ...notify, id: oldOf.get(notify)?.id ?? allocate(notify.id) }))
}
