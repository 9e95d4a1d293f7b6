// Keeps boxes and sockets in their place on a drawing that has moved on its canvas.

import { uniqBy } from 'es-toolkit'
import { byId, idsOf } from '../../base/collections'
import { plus, type Point } from '../../base/geometry'
import { patched } from '../../base/patching'
import { isSame } from '../../document/merge'
import { inheritedPivot, mapPoses, pivotOf, posesIn } from '../lookup'
import type { Pose, SliceId, Sprite } from '../model'
import { itemsOn, type PoseItem } from '../poseItems'
import type { Reimport } from './reimport'

/** On a canvas of the same size, the artist has moved the drawing away from the pivot on purpose. */
export function followNudges(before: Sprite, after: Sprite, { theirs, shifts, doubted }: Reimport): Sprite {
  const [resized, unsure] = [resizedSlices(before, after), byId(doubted)]
  const nudges = new Map(
    [...shifts].filter(([id, { x, y }]) => (x !== 0 || y !== 0) && !resized.has(id) && !unsure.has(id)),
  )
  if (nudges.size === 0) return after
  const given = byId(theirs.animations.flatMap(posesIn).flatMap(itemsOn))
  function nudged(pose: Pose): Pose {
    const by = nudges.get(pose.slice)
    const moved = <Item extends PoseItem>(items?: Item[]): Item[] | undefined =>
      items?.map((item) => (by && !given.has(item.id) ? { ...item, ...plus(item, by) } : item))
    return by ? patched(pose, { boxes: moved(pose.boxes), sockets: moved(pose.sockets) }) : pose
  }
  return { ...after, animations: after.animations.map((animation) => mapPoses(animation, nudged)) }
}

/**
 * On a resized canvas it is the pivot that follows, and all else is measured from that. `before` is the sprite as it
 * was, and `after` has the new slices. `unplaced` are those whose pivot cannot be told.
 */
export function followCanvas(
  before: Sprite,
  after: Sprite,
  { base, theirs, shifts }: Reimport,
): { sprite: Sprite; unplaced: SliceId[] } {
  const olds = byId(before.slices)
  const resized = resizedSlices(before, after)
  // A pivot that the source gives has moved with the drawing already.
  const given = new Map(
    [base, theirs].flatMap(({ animations }) => animations.flatMap(posesIn)).map(({ slice, pivot }) => [slice, pivot]),
  )
  const isSources = ({ slice, pivot }: Pose): boolean =>
    pivot ? isSame(pivot, given.get(slice)) : after.pivot !== undefined && isSame(after.pivot, theirs.pivot)
  const poses =
    resized.size === 0
      ? []
      : after.animations.flatMap(posesIn).filter((pose) => olds.has(pose.slice) && !isSources(pose))
  const hasGeometry = (pose: Pose): boolean => (pose.pivot ?? after.pivot) !== undefined || itemsOn(pose).length > 0
  if (!poses.some(hasGeometry)) return { sprite: after, unplaced: [] }

  const wanted = new Map<Pose, Point>()
  for (const pose of poses) {
    const shift = resized.has(pose.slice) ? shifts.get(pose.slice) : undefined
    wanted.set(pose, shift ? plus(pose.pivot ?? inheritedPivot(before, pose), shift) : pivotOf(after, pose))
  }
  const inheriting = poses.filter((pose) => !pose.pivot)
  const [common, another] = uniqBy(
    inheriting.flatMap((pose) => wanted.get(pose) ?? []),
    ({ x, y }) => `${x},${y}`,
  )
  const isInPlace = (sprite: Sprite, pose: Pose): boolean => isSame(pivotOf(sprite, pose), wanted.get(pose))
  const shared = another || inheriting.every((pose) => isInPlace(after, pose)) ? after : { ...after, pivot: common }
  const animations = shared.animations.map((animation) =>
    mapPoses(animation, (pose) =>
      !wanted.has(pose) || isInPlace(shared, pose) ? pose : { ...pose, pivot: wanted.get(pose) },
    ),
  )
  const unplaced = poses.filter((pose) => resized.has(pose.slice) && !shifts.has(pose.slice) && hasGeometry(pose))
  return { sprite: { ...shared, animations }, unplaced: unplaced.map(({ slice }) => slice) }
}

function resizedSlices(before: Sprite, after: Sprite): Set<SliceId> {
  const olds = byId(before.slices)
  const resized = after.slices.filter(({ id, width, height }) => {
    const old = olds.get(id)
    return old && (old.width !== width || old.height !== height)
  })
  return new Set(idsOf(resized))
}
