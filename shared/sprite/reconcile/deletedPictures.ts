// The merge base forgets a picture that leaves its source, and with it that the designer had deleted it.

import { isEqual, uniqWith } from 'es-toolkit'
import { byId, idsOf } from '../../base/collections'
import { slicesFrom } from '../arrangement'
import { mapPoses, slicesShownBy } from '../lookup'
import type { AnimationId, DeletedPicture, SliceId, Source, Sprite } from '../model'
import { knownFingerprints } from './mergeBase'
import type { Reimport } from './reimport'

/** The source's, after this reimport: with those that have just left, and without those that are back. */
export function deletedPictures(sprite: Sprite, source: Source, reimport: Reimport): DeletedPicture[] {
  const [present, own] = [byId(reimport.slices), idsOf(slicesFrom(sprite, source.id))]
  const gone = knownFingerprints(sprite, source).filter(({ id }) => !present.has(id))
  const bases = byId(reimport.base.animations)
  const timelines = sprite.animations.map((animation) => {
    const base = bases.get(animation.id)
    return { id: animation.id, shown: new Set(slicesShownBy(animation)), given: base && new Set(slicesShownBy(base)) }
  })
  const left = gone.flatMap(({ id, hash }): DeletedPicture[] => {
    if (hash === undefined) return []
    const at = own.indexOf(id)
    if (at < 0) return [{ hash }]
    // An animation of the designer's own would gain a new picture beside one that it shows.
    const neighbours = own.slice(Math.max(0, at - 1), at + 2)
    return timelines
      .filter(({ shown, given }) => !shown.has(id) && (given?.has(id) ?? neighbours.some((each) => shown.has(each))))
      .map((timeline) => ({ hash, animation: timeline.id }))
  })
  const back = new Set(arrivals(reimport).values())
  return uniqWith([...(source.seen?.deleted ?? []).filter(({ hash }) => !back.has(hash)), ...left], isEqual)
}

/** The reimport as an animation may take it, or else the sprite's slices: without the deleted pictures that are back. */
export function withoutDeleted(reimport: Reimport, { seen }: Source, animation?: AnimationId): Reimport {
  const { deleted } = seen ?? {}
  if (!deleted) return reimport
  const hashes = arrivals(reimport)
  const isWanted = (slice: SliceId, where: AnimationId | undefined): boolean =>
    !deleted.some(({ hash, animation: from = where }) => hash === hashes.get(slice) && from === where)
  const animations = reimport.theirs.animations.map((each) =>
    mapPoses(each, (pose) => (isWanted(pose.slice, each.id) ? pose : [])),
  )
  const added = new Set([...reimport.added].filter((slice) => isWanted(slice, animation)))
  return { ...reimport, theirs: { ...reimport.theirs, animations }, added }
}

/** The hashes of the slices that the source did not have last time. */
function arrivals({ slices, added, returned }: Reimport): Map<SliceId, string | undefined> {
  return new Map(slices.filter(({ id }) => added.has(id) || returned.has(id)).map(({ id, hash }) => [id, hash]))
}
