// A frame that the artist adds among frames that all have a box would otherwise be a hole in it.

import { derivedId } from '../../base/ids'
import { buildFields, hasPoseMetadata, isPoseList, POSE_FIELDS } from '../fields'
import { mapPoses, poseOf, posesIn } from '../lookup'
import type { Animation, Frame, Pose, ArtReview, Sprite } from '../model'
import { itemsOn, type PoseItem } from '../poseItems'
import type { AllocateId } from './adoptIds'
import type { Reimport } from './reimport'
import { withReviews } from './reviews'

/** Each new pose takes, from its neighbour, the pivot and the designer's boxes and sockets that all the old ones have. */
export function withInheritedWork(sprite: Sprite, { added, returned, base }: Reimport, allocateId: AllocateId): Sprite {
  if (added.size === 0) return sprite
  const fromSource = new Set(
    base.animations
      .flatMap(posesIn)
      .flatMap(itemsOn)
      .map(({ id }) => id),
  )
  const reviews = new Map<string, ArtReview>()

  function inherit(animation: Animation, pose: Pose, frame: Frame): Pose {
    const oldIn = (frames: Frame[]): Pose[] =>
      frames
        .flatMap((each) => poseOf(each, pose.direction) ?? [])
        .filter(({ slice }) => !added.has(slice) && !returned.has(slice))
    const olds = oldIn(animation.frames)
    const neighbour = oldIn(animation.frames.slice(0, animation.frames.indexOf(frame))).at(-1) ?? olds[0]
    if (!neighbour || !olds.every(hasPoseMetadata)) return pose
    const inherited = buildFields(POSE_FIELDS, (key) => {
      if (!isPoseList(key)) return pose[key] ?? (olds.every((old) => old[key]) ? neighbour[key] : undefined)
      const [own, offered]: [PoseItem[], PoseItem[]] = [pose[key] ?? [], neighbour[key] ?? []]
      const isDue = ({ id, name }: PoseItem): boolean =>
        !fromSource.has(id) &&
        own.every((item) => item.name !== name) &&
        olds.every((old) => old[key]?.some((item) => item.name === name))
      const copies = offered.filter(isDue).map((item) => ({ ...item, id: allocateId(derivedId(item.id, pose.slice)) }))
      if (copies.length === 0) return pose[key]
      const id = derivedId('inherited', animation.id, frame.id)
      reviews.set(id, { id, kind: 'inherited', animation: animation.id, frame: frame.id })
      return [...own, ...copies]
    })
    return { ...pose, ...inherited }
  }

  const animations = sprite.animations.map((animation) =>
    mapPoses(animation, (pose, frame) => (added.has(pose.slice) ? inherit(animation, pose, frame) : pose)),
  )
  return withReviews({ ...sprite, animations }, [...reviews.values()])
}
