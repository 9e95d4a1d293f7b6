import { foldName, uniqueName } from '../../base/names'
import { COMMON_RULES } from '../../document/commonFields'
import {
  addConflict,
  keepUsed,
  listBy,
  mapVersions,
  mergeDeep,
  mergeFreeForm,
  mergeValue,
  variantBy,
  within,
  type Place,
  type Rules,
  type Versions,
} from '../../document/merge'
import type { Animation, Attachment, Pose, Source, Sprite } from '../model'

const RULES: Rules = {
  ...COMMON_RULES,
  sources: listBy<Source>(({ id }) => id, variantBy('kind')),
  animations: listBy<Animation>(({ id }) => id, mergeAnimation),
  attachments: listBy<Attachment>(({ socket }) => socket),
  poses: listBy<Pose>(({ direction }) => direction),
  picture: mergeValue,
  payload: mergeFreeForm,
}

export function mergeSprites(versions: Versions<Sprite>, at: Place): Sprite {
  const merged = mergeDeep(versions, { ...at, rules: RULES })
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
  const directions = kept('directions', [...needed])
  return { ...merged, slices, sources, directions, animations: withDistinctNames(merged.animations, versions.ours, at) }
}

function mergeAnimation(versions: Versions<Animation>, at: Place): Animation {
  const merged = mergeDeep(versions, at)
  const used = merged.notifies.flatMap(({ frame, lastFrame = frame }) => [frame, lastFrame])
  const frames = mapVersions(versions, (animation?: Animation) => animation?.frames ?? [])
  return { ...merged, frames: keepUsed(merged.frames, frames, used, within(at, 'frames')) }
}

/** Where each side gave one name to a different animation, theirs gets a number. */
function withDistinctNames(animations: Animation[], ours: Sprite, at: Place): Animation[] {
  const names = animations.map(({ name }) => name)
  return animations.map((animation) => {
    const isNamesake = ({ id, name }: Animation): boolean =>
      id !== animation.id && foldName(name) === foldName(animation.name)
    const rival = animations.find(isNamesake)
    if (!rival || ours.animations.some(({ id, name }) => id === animation.id && name === animation.name))
      return animation
    addConflict(within(at, 'animations', animation.name), { ours: rival, theirs: animation })
    const name = uniqueName(animation.name, names)
    names.push(name)
    return { ...animation, name }
  })
}
