import { difference, intersection } from 'es-toolkit'
import { basename } from 'pathe'
import { byId, idsOf } from '../../base/collections'
import { COMMON_RULES } from '../../document/commonFields'
import {
  idAt,
  isSame,
  keepUsed,
  listBy,
  mapVersions,
  mergeDeep,
  mergeFreeForm,
  mergeQuietly,
  mergeValue,
  unrecorded,
  variantBy,
  withDistinctNames,
  within,
  type Conflict,
  type MergeContext,
  type Rules,
  type Versions,
} from '../../document/merge'
import { slicesFrom } from '../arrangement'
import { createSprite } from '../create'
import { removeAnimation, removeFrames } from '../edits/animations'
import { removeDirection } from '../edits/directions'
import { removeParameter, removeTrigger } from '../edits/graph'
import { removeSlices } from '../edits/slices'
import type { Animation, Attachment, Design, HitData, Pose, Slice, Socket, Source, Sprite } from '../model'
import { hasOtherArt, inheritedArt, type VariantArt } from '../variant'
import { withAttachmentsRenamed, withHitsRenamed } from './followRenames'
import { mergeGraph, neededBy } from './mergeGraph'

const RULES: Rules = {
  ...COMMON_RULES,
  sources: listBy<Source>(
    ({ id }) => id,
    variantBy('kind'),
    ({ path }) => basename(path),
  ),
  animations: listBy<Animation>(({ id }) => id, mergeAnimation),
  attachments: listBy<Attachment>(
    ({ socket }) => socket,
    mergeDeep,
    ({ socket }) => socket,
  ),
  hits: listBy<HitData>(({ name }) => name),
  poses: listBy<Pose>(({ direction }) => direction),
  sockets: mergeSockets,
  slices: listBy<Slice>(({ id }) => id, mergeSlice),
  payload: mergeFreeForm,
  // One side's animation may not be in the other side's sprite.
  effect: mergeValue,
  // The next refresh compares these with the art, whichever side's that is.
  seen: mergeQuietly,
  hash: mergeQuietly,
  signature: mergeQuietly,
  imageSize: mergeQuietly,
}

/** Of variants, only their own changes are compared: all three first take the original as ours last saw it. */
export function mergeSprites(versions: Versions<Sprite>, at: MergeContext): Sprite {
  const seen = versions.ours.variantOf?.seen
  if (!seen) return mergeWhole(versions, at)
  const { sources, slices } = inheritedArt(versions.ours)
  const aligned = (sprite: Sprite): Sprite => {
    if (isSame(sprite.variantOf?.seen, seen)) return sprite
    const own = byId(sprite.sources.filter(({ id }) => hasOtherArt(sprite, id)))
    return withDesign(sprite, seen, { sources: sources.map((source) => own.get(source.id) ?? source), slices })
  }
  return mergeWhole(mapVersions(versions, aligned), at)
}

/** Takes in what a variant's original has changed, in its design and in its `art`. The variant's own changes hold. */
export function withDesign(variant: Sprite, design: Design, art: VariantArt = inheritedArt(variant)): Sprite {
  const { variantOf } = variant
  if (!variantOf) return variant
  const base = createSprite({ ...variantOf.seen, ...inheritedArt(variant) })
  const theirs = createSprite({ ...design, sources: art.sources, slices: art.slices })
  const merged = mergeWhole({ base, ours: variant, theirs }, unrecorded())
  // The merge brings back a deleted animation for a new transition that leads there.
  const restored = intersection(difference(idsOf(base.animations), idsOf(variant.animations)), idsOf(merged.animations))
  const followed = restored.reduce(removeAnimation, merged)
  return { ...followed, variantOf: { ...variantOf, sources: idsOf(art.sources), seen: design } }
}

function mergeWhole(sprites: Versions<Sprite>, at: MergeContext): Sprite {
  const versions = withAttachmentsRenamed(sprites)
  const graph: Rules[string] = (_, place) => mergeGraph(versions, place)
  const fields = mergeDeep(versions, { ...at, rules: { ...RULES, graph } })
  const animations = keepUsed(
    fields.animations,
    mapVersions(versions, (sprite) => sprite.animations),
    neededBy(fields.graph, versions, 'animations'),
    within(at, 'animations'),
  )
  const merged = { ...fields, animations }
  function kept<Key extends 'slices' | 'sources' | 'directions'>(key: Key, used: string[]): Sprite[Key] {
    const lists = mapVersions(versions, (sprite): Sprite[Key][number][] => sprite[key])
    return keepUsed<Sprite[Key][number]>(merged[key], lists, used, within(at, key)) as Sprite[Key]
  }
  const poses = merged.animations.flatMap(({ frames }) => frames.flatMap((frame) => frame.poses))
  const slices = kept(
    'slices',
    poses.map(({ slice }) => slice),
  )
  const sources = kept(
    'sources',
    slices.map(({ source }) => source),
  )

  // A sprite has at least one direction, and one that comes back may mirror another that went.
  const needed = new Set([...poses.map(({ direction }) => direction), ...merged.directions.map(({ id }) => id)])
  if (needed.size === 0) for (const { id } of versions.ours.directions) needed.add(id)
  const known = [merged, versions.theirs, versions.ours].flatMap(({ directions }) => directions)
  for (const id of needed) needed.add(known.find((direction) => direction.id === id)?.mirrorOf ?? id)
  function named<Of extends { id: string; name: string }>(key: 'animations' | 'directions', items: Of[]): Of[] {
    return withDistinctNames(
      items,
      mapVersions(versions, (sprite) => sprite[key]),
      within(at, key),
    )
  }
  const directions = named('directions', kept('directions', [...needed]))
  return { ...merged, slices, sources, directions, animations: named('animations', merged.animations) }
}

/** What other things depend on takes them with it. */
export function takeSideInSprite(sprite: Sprite, { path, heldBack }: Conflict): Sprite | undefined {
  if (!heldBack) return undefined
  const [list, id] = [path[0], idAt(path, 1)]
  if (list === 'animations' && path[2] === 'frames' && path.length === 4)
    return removeFrames(sprite, id, [idAt(path, 3)])
  if (list === 'graph' && path.length === 3 && path[1] === 'triggers') return removeTrigger(sprite, idAt(path, 2))
  if (list === 'graph' && path.length === 3 && path[1] === 'parameters') return removeParameter(sprite, idAt(path, 2))
  if (path.length !== 2) return undefined
  if (list === 'animations') return removeAnimation(sprite, id)
  if (list === 'directions') return removeDirection(sprite, id)
  if (list === 'slices') return removeSlices(sprite, [id])
  if (list !== 'sources') return undefined
  const without = removeSlices(sprite, idsOf(slicesFrom(sprite, id)))
  return { ...without, sources: without.sources.filter((source) => source.id !== id) }
}

function mergeAnimation(versions: Versions<Animation>, at: MergeContext): Animation {
  const merged = mergeDeep(withHitsRenamed(versions), at)
  const used = merged.notifies.flatMap(({ frame, lastFrame = frame }) => [frame, lastFrame])
  const frames = mapVersions(versions, (animation?: Animation) => animation?.frames ?? [])
  return { ...merged, frames: keepUsed(merged.frames, frames, used, within(at, 'frames')) }
}

/** Its size and its hash are its picture's, so the side that changed that gives them all. */
function mergeSlice(versions: Versions<Slice>, at: MergeContext): Slice {
  const { base, ours, theirs } = mapVersions(versions, (slice?: Slice) => slice?.picture)
  if (isSame(ours, theirs)) return mergeDeep(versions, at)
  return isSame(base, theirs) ? versions.ours : isSame(base, ours) ? versions.theirs : mergeValue(versions, at)
}

/** A game asks for a socket by its name. */
function mergeSockets(versions: Versions<Socket[] | undefined>, at: MergeContext): Socket[] | undefined {
  const merged = mergeDeep(versions, at)
  return merged && withDistinctNames(merged, versions, at)
}
