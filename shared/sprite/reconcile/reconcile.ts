import { difference, differenceBy, uniqBy } from 'es-toolkit'
import { byId, idsOf, namesOf } from '../../base/collections'
import { derivedId } from '../../base/ids'
import { nameAllocator } from '../../base/names'
import { changeById } from '../../base/patching'
import { isSame, mergeFields, mergeList, mergeOrder, mergeValue } from '../../document/merge'
import { slicesFrom } from '../arrangement'
import { isUntouchedStarter } from '../create'
import { posesIn, slicesShownBy } from '../lookup'
import type { Animation, Direction, Orphan, ArtReview, Slice, SliceId, Source, Sprite } from '../model'
import { idAllocator, type AllocateId } from './adoptIds'
import { deletedPictures, withoutDeleted } from './deletedPictures'
import { followCanvas, followNudges } from './followCanvas'
import { withInheritedWork } from './inherit'
import type { Drawings } from './matchSlices'
import { mergeAnimation, type MergedAnimation, type OrphanDraft } from './mergeAnimation'
import { fingerprintOf, mergeBaseOf } from './mergeBase'
import { restoreOrphans, withOrphans } from './orphans'
import { growAnimation, matchReimport, type Reimport } from './reimport'
import { matchReviews, withReviews } from './reviews'

/**
 * Merges a fresh import of one source into a sprite, three ways: what differs from the source as it was last seen is
 * the designer's work if it is in the sprite, and the artist's if it is in `fresh`. Gives the very same sprite when
 * the source changed nothing in it.
 */
export function reconcile(sprite: Sprite, source: Source, fresh: Sprite, drawings: Drawings): Sprite {
  const allocateId = idAllocator(sprite)
  const matched = matchReimport(sprite, source, fresh, drawings, allocateId)
  const reimport = withoutDeleted(matched, source)
  const { base, theirs } = reimport
  const offered = mergeDirections(sprite, reimport)
  const merged = mergeAnimations(sprite, source, reimport, offered)
  const animations = merged.map(({ animation }) =>
    growAnimation(animation, withoutDeleted(matched, source, animation.id), allocateId),
  )
  const orphans = [
    ...(sprite.strays ?? []),
    ...merged.flatMap(({ orphanDrafts }) => orphansFrom(orphanDrafts, sprite, source, allocateId)),
  ]
  const slices = mergeSlices(sprite, source, reimport, animations)
  const directions = keptDirections(offered, sprite, reimport, animations)
  const pivot = mergeValue({ base: base.pivot, ours: sprite.pivot, theirs: theirs.pivot })

  const joined = withOrphans({ ...sprite, slices, directions, pivot, animations }, orphans)
  const { sprite: placed, unplaced } = followCanvas(sprite, followNudges(sprite, joined, reimport), reimport)
  const whole = withInheritedWork(withoutVanished(restoreOrphans(placed, reimport), reimport), reimport, allocateId)
  const doubted = [...reimport.doubted, ...sprite.slices.filter(({ id }) => unplaced.includes(id)).map(fingerprintOf)]
  const result = withReviews(whole, [
    ...matchReviews(
      sprite,
      base,
      uniqBy(doubted, ({ id }) => id),
    ),
    ...renameReviews(whole, reimport),
  ])
  if (isSame(result, sprite)) return sprite

  const remembered = withoutRemoved(matched.theirs.animations, sprite, result)
  const deleted = deletedPictures(sprite, source, matched)
  const seen = {
    ...mergeBaseOf({ ...theirs, animations: remembered, slices: reimport.slices }),
    ...(deleted.length > 0 && { deleted }),
  }
  const sources = changeById(sprite.sources, source.id, () => ({ ...source, seen }))
  return { ...result, sources }
}

function mergeDirections(sprite: Sprite, { base, theirs }: Reimport): Direction[] {
  // Directions that left the source stay for now: `keptDirections` drops them if no pose uses them.
  const left = differenceBy(base.directions, theirs.directions, ({ id }) => id)
  const lists = { base: base.directions, ours: sprite.directions, theirs: [...theirs.directions, ...left] }
  return mergeList(lists, (versions) => mergeFields(versions, ['name', 'angle', 'mirrorOf']))
}

function keptDirections(
  offered: Direction[],
  sprite: Sprite,
  { base, theirs }: Reimport,
  animations: Animation[],
): Direction[] {
  const faced = new Set(animations.flatMap(posesIn).map(({ direction }) => direction))
  const [ours, current] = [byId(sprite.directions), byId(theirs.directions)]
  const kept = offered.filter((direction) => {
    const { id, mirrorOf } = direction
    if (faced.has(id) || offered.some((other) => other.mirrorOf === id)) return true
    if (!ours.has(id)) return mirrorOf !== undefined
    return current.has(id) || !base.directions.some((old) => isSame(old, direction))
  })
  const ids = byId(kept)
  const whole = kept.map(({ mirrorOf, ...rest }) => (mirrorOf && ids.has(mirrorOf) ? { ...rest, mirrorOf } : rest))
  return whole.length > 0 ? withUniqueNames(whole, sprite.directions) : sprite.directions
}

function mergeAnimations(
  sprite: Sprite,
  source: Source,
  reimport: Reimport,
  directions: Direction[],
): MergedAnimation[] {
  const gone = new Set(difference(idsOf(slicesFrom(sprite, source.id)), idsOf(reimport.slices)))
  const context = { gone, directions: idsOf(directions) }
  const lists = { base: reimport.base.animations, ours: sprite.animations, theirs: reimport.theirs.animations }
  const [bases, ours, theirs] = [byId(lists.base), byId(lists.ours), byId(lists.theirs)]
  // With no record of the source, only new pictures show that an animation is new rather than deleted.
  const shouldAdd = (animation: Animation): boolean =>
    !source.partial && (source.seen !== undefined || posesIn(animation).every(({ slice }) => reimport.added.has(slice)))

  const merged = mergeOrder(lists).flatMap((id) => {
    const [our, their] = [ours.get(id), theirs.get(id)]
    const settings = our ?? (their && shouldAdd(their) ? their : undefined)
    if (!settings) return []
    const empty = { ...settings, frames: [], notifies: [] }
    return mergeAnimation({ base: bases.get(id) ?? empty, ours: our ?? empty, theirs: their ?? empty }, context)
  })
  const animations = merged.map(({ animation }) => animation)
  const named = withUniqueNames(animations, sprite.animations)
  return merged.map((each, index) => ({ ...each, animation: named[index] ?? each.animation }))
}

/** Where names clash, the sprite's item keeps its name and the source's gets a new one. */
function withUniqueNames<Item extends { id: string; name: string }>(items: Item[], before: Item[]): Item[] {
  const olds = byId(before)
  const isSettled = ({ id, name }: Item): boolean => olds.get(id)?.name === name
  const unique = nameAllocator(namesOf(items.filter(isSettled)))
  return items.map((item) => (isSettled(item) ? item : { ...item, name: unique(item.name) }))
}

function orphansFrom(orphanDrafts: OrphanDraft[], sprite: Sprite, source: Source, allocateId: AllocateId): Orphan[] {
  // Nobody has arranged the frames of a sheet that was only opened.
  if (sprite.animations.every((animation) => isUntouchedStarter(animation, sprite.slices))) return []
  return orphanDrafts.map((each) => {
    const shown = each.frame.poses.map(({ slice }) => slice)
    const slices = sprite.slices.filter(({ id }) => shown.includes(id)).map(fingerprintOf)
    return { id: allocateId(derivedId('stray', each.animation, each.frame.id)), source: source.id, ...each, slices }
  })
}

/** A new slice is added if a frame shows it, or if none of the source's animations does. */
function mergeSlices(sprite: Sprite, source: Source, reimport: Reimport, animations: Animation[]): Slice[] {
  const [ours, fresh] = [byId(sprite.slices), byId(reimport.slices)]
  const [shown, animated] = [slicesShownIn(animations), slicesShownIn(reimport.theirs.animations)]
  const isSpare = (id: SliceId): boolean => !source.partial && reimport.added.has(id) && !animated.has(id)
  const theirs = reimport.slices.filter(
    ({ id }) => ours.has(id) || shown.has(id) || reimport.returned.has(id) || isSpare(id),
  )
  return mergeOrder({ base: [], ours: sprite.slices, theirs }).flatMap((id) => {
    const [our, their] = [ours.get(id), fresh.get(id)]
    if (our && our.source !== source.id) return our
    return their ? { ...(our?.name !== undefined && { name: our.name }), ...their } : []
  })
}

function slicesShownIn(animations: Animation[]): Set<SliceId> {
  return new Set(animations.flatMap(slicesShownBy))
}

/** An animation that left the source is removed, unless it has orphans. */
function withoutVanished(sprite: Sprite, { theirs }: Reimport): Sprite {
  const isVanished = (animation: Animation): boolean =>
    animation.frames.length === 0 &&
    theirs.animations.some((their) => isSame(their, animation)) &&
    !sprite.strays?.some((orphan) => orphan.animation === animation.id)
  return { ...sprite, animations: sprite.animations.filter((animation) => !isVanished(animation)) }
}

/** Forgets the animations that went with their source, so that they count as new if they return. */
function withoutRemoved(animations: Animation[], before: Sprite, after: Sprite): Animation[] {
  const [had, has] = [byId(before.animations), byId(after.animations)]
  return animations.filter(({ id }) => has.has(id) || !had.has(id))
}

/** A game plays an animation by its name, so a new name in the source is only offered. */
function renameReviews({ animations }: Sprite, { base, theirs }: Reimport): ArtReview[] {
  const [olds, ours] = [byId(base.animations), byId(animations)]
  return theirs.animations.flatMap(({ id, name }): ArtReview[] => {
    const isNews = [olds, ours].every((each) => (each.get(id)?.name ?? name) !== name)
    return isNews ? [{ id: derivedId('renamed', id), kind: 'renamed', animation: id, name }] : []
  })
}
