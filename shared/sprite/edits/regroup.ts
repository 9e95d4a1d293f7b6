// Corrections to how a source's pictures were grouped. Each is an ordinary edit, which a refresh keeps.

import { difference, mapValues } from 'es-toolkit'
import { byId, groupBy, idsOf, namesOf } from '../../base/collections'
import type { Size } from '../../base/geometry'
import { derivedId, newId } from '../../base/ids'
import { foldName, nameAllocator, stemOf } from '../../base/names'
import { isWithin } from '../../base/paths'
import { isSame } from '../../document/merge'
import { slicesFrom } from '../arrangement'
import { DEFAULT_DIRECTION } from '../create'
import { inheritedPivot, mapPoses, sliceOf, slicesShownBy } from '../lookup'
import type { Animation, AnimationId, Direction, LinkedSource, Slice, Source, Sprite } from '../model'
import { knownFingerprints, withAllFingerprints } from '../reconcile/mergeBase'
import { addAnimation, editAnimation } from './animations'
import { withGraphOf, withoutStates } from './graph'
import { splitOffAnimations } from './showSlices'
import { removeSlices } from './slices'

/** `Run.png` for a strip's `Run.png 3`. */
export function imageNameOf(sliceName: string): string {
  return sliceName.replace(/(\.\w+) \d+$/, '$1')
}

/** Whether it is a folder whose images Framefall cut and grouped. */
export function isFrameFolder(sprite: Sprite, source: Source): source is LinkedSource {
  const [slice] = slicesFrom(sprite, source.id)
  if (!slice || source.kind !== 'linked' || source.files) return false
  return slice.picture.file !== source.path && isWithin(source.path, slice.picture.file)
}

function chosenIn({ animations }: Pick<Sprite, 'animations'>, ids: AnimationId[]): Animation[] {
  return animations.filter(({ id }) => ids.includes(id))
}

export function slicesOfAnimations(sprite: Sprite, ids: AnimationId[]): Slice[] {
  return Array.from(new Set(chosenIn(sprite, ids).flatMap(slicesShownBy)), (id) => sliceOf(sprite, id))
}

/** Parts a sprite in two. When all are taken, their sources go with them whole, and so do the animations that those gain. */
export function takeAnimations(sprite: Sprite, ids: AnimationId[]): { taken: Sprite; rest: Sprite | null } {
  const animations = sprite.animations.filter(({ id }) => !ids.includes(id))
  if (animations.length === 0) return { taken: sprite, rest: null }
  const shown = new Set(animations.flatMap(slicesShownBy))
  const freed = idsOf(slicesOfAnimations(sprite, ids)).filter((id) => !shown.has(id))
  const whole = withAllFingerprints(sprite)
  const rest = removeSlices(withoutStates({ ...whole, animations }, ids), freed)
  const sources = rest.sources.filter(({ id, partial }) => !partial || slicesFrom(rest, id).length > 0)
  return { taken: splitOffAnimations(whole, chosenIn(sprite, ids)), rest: { ...rest, sources } }
}

/** Adds all of another sprite's animations, each still linked to its own source. */
export function mergeInto(target: Sprite, other: Sprite): Sprite {
  const { directions, directionIds } = mergedDirections(target, other)
  // Importers derive ids from names, so two characters' `idle` have the same. Parts of one import keep theirs alike.
  const origin = other.sources.map(({ id, path }) => id + path).join()
  const salts = [undefined, origin]
  const fitting = salts
    .map((salt) => withOtherIds(other, directionIds, salt))
    .find((each, index) => fits(target, each, index === 0))
  const added = fitting ?? withOtherIds(other, directionIds, newId())

  const [sources, slices] = [byId(target.sources), byId(target.slices)]
  const joined = {
    ...target,
    directions,
    sources: [...target.sources, ...added.sources.filter(({ id }) => !sources.has(id))],
    slices: [...target.slices, ...added.slices.filter(({ id }) => !slices.has(id))],
  }
  const keepsPivots = isSame(target.pivot, added.pivot)
  const merged = added.animations
    .map((each) => (keepsPivots ? each : mapPoses(each, (pose) => ({ pivot: inheritedPivot(added, pose), ...pose }))))
    .reduce((sprite, animation) => addAnimation(sprite, animation), joined)
  return target.graph ? merged : withGraphOf(merged, other)
}

/** Whether ids that the two have in common mean the same things. */
function fits(target: Sprite, other: Sprite, mustShare: boolean): boolean {
  const [sources, animations] = [byId(target.sources), byId(target.animations)]
  const isAlike = ({ id, path, seen }: Source): boolean => {
    const own = sources.get(id)
    return own ? own.path === path && isSame(own.seen, seen) : !mustShare
  }
  return other.sources.every(isAlike) && !other.animations.some(({ id }) => animations.has(id))
}

/** Directions go by name, and a sprite that has none takes the other's first. */
function mergedDirections(
  target: Sprite,
  other: Sprite,
): { directions: Direction[]; directionIds: Map<string, string> } {
  const isPlain = ({ directions }: Sprite): boolean =>
    directions.length === 1 && directions[0]?.name === DEFAULT_DIRECTION.name
  const [first = DEFAULT_DIRECTION] = target.directions
  const directions = isPlain(target)
    ? [{ ...other.directions[0], id: first.id, name: other.directions[0]?.name ?? first.name }]
    : [...target.directions]
  const directionIds = new Map<string, string>()
  for (const direction of other.directions) {
    const own = isPlain(other) ? first : directions.find(({ name }) => foldName(name) === foldName(direction.name))
    const id = own?.id ?? (directions.some((each) => each.id === direction.id) ? newId() : direction.id)
    directionIds.set(direction.id, id)
    if (!own) directions.push({ ...direction, id })
  }
  const own = byId(isPlain(target) ? [] : target.directions)
  const withMirror = (direction: Direction): Direction =>
    direction.mirrorOf && !own.has(direction.id)
      ? { ...direction, mirrorOf: directionIds.get(direction.mirrorOf) }
      : direction
  return { directions: directions.map(withMirror), directionIds }
}

/** Rewrites the directions' ids and, with a `salt`, all others, in the merge base too. */
function withOtherIds(sprite: Sprite, directionIds: Map<string, string>, salt: string | undefined): Sprite {
  const ID_KEYS = ['id', 'source', 'slice', 'direction', 'mirrorOf', 'frame', 'lastFrame']
  function rewritten(value: unknown, key: string): unknown {
    if (typeof value === 'string' && ID_KEYS.includes(key)) {
      return directionIds.get(value) ?? (salt === undefined ? value : derivedId(salt, value))
    }
    if (typeof value !== 'object' || value === null || key === 'payload') return value
    return Array.isArray(value)
      ? value.map((item) => rewritten(item, ''))
      : mapValues(value as Record<string, unknown>, rewritten)
  }
  const { sources, slices, animations } = withAllFingerprints(sprite)
  return { ...sprite, ...(rewritten({ sources, slices, animations }, '') as Partial<Sprite>) }
}

/** One animation, with the first's name and settings, that plays them in turn. */
export function joinAnimations(sprite: Sprite, ids: AnimationId[]): Sprite {
  return regrouped(sprite, ids, (animations) => {
    const parts = chosenIn({ animations }, ids)
    const joined = {
      frames: parts.flatMap(({ frames }) => frames),
      notifies: parts.flatMap(({ notifies }) => notifies),
    }
    return animations.flatMap((each) => (each === parts[0] ? { ...each, ...joined } : parts.includes(each) ? [] : each))
  })
}

/** Whether it shows several image files, in one direction. */
export function canSplitByImage(sprite: Sprite, { id, frames }: Animation): boolean {
  const files = new Set(slicesOfAnimations(sprite, [id]).map(({ picture }) => picture.file))
  return files.size > 1 && frames.every(({ poses }) => poses.length === 1)
}

/** An animation for each image file, for numbered pictures that are not frames. */
export function splitByImage(sprite: Sprite, id: AnimationId): Sprite {
  const [animation] = chosenIn(sprite, [id])
  if (!animation || !canSplitByImage(sprite, animation)) return sprite
  const known = byId(sprite.sources.flatMap((source) => knownFingerprints(sprite, source)))
  const slices = byId(sprite.slices)
  const imageOf = (slice = ''): string => imageNameOf(known.get(slice)?.name ?? slices.get(slice)?.picture.file ?? '')
  return regrouped(sprite, [id], (animations) => {
    const unique = nameAllocator(namesOf(animations.filter((each) => each.id !== id)))
    return animations.flatMap((each) => {
      if (each.id !== id) return each
      return Array.from(
        groupBy(each.frames, ({ poses }) => imageOf(poses[0]?.slice)),
        ([image, frames]): Animation => {
          const own = new Set(idsOf(frames))
          const notifies = each.notifies
            .filter(({ frame }) => own.has(frame))
            .map((notify) =>
              own.has(notify.lastFrame ?? notify.frame) ? notify : { ...notify, lastFrame: frames.at(-1)?.id },
            )
          return { ...each, id: derivedId(id, image), name: unique(stemOf(image)), frames, notifies }
        },
      )
    })
  })
}

/** A folder is grouped as its merge base says, so the change is made there too, and new files then follow it. */
function regrouped(sprite: Sprite, ids: AnimationId[], change: (animations: Animation[]) => Animation[]): Sprite {
  const sources = sprite.sources.map((source) => {
    const { seen } = source
    const holdsAll = seen && isFrameFolder(sprite, source) && chosenIn(seen, ids).length === ids.length
    const inOrder = holdsAll && isSame(idsOf(chosenIn(seen, ids)), idsOf(chosenIn(sprite, ids)))
    return inOrder ? { ...source, seen: { ...seen, animations: change(seen.animations) } } : source
  })
  const animations = change(sprite.animations)
  return withoutStates({ ...sprite, sources, animations }, difference(ids, idsOf(animations)))
}

/** Says how the folder's images in these animations are cut; without a `cell`, not at all. The next refresh cuts them. */
export function setStripCell(sprite: Sprite, ids: AnimationId[], cell: Size | undefined): Sprite {
  const shown = slicesOfAnimations(sprite, ids)
  const sources = sprite.sources.map((source) => {
    const files = new Set(shown.flatMap((slice) => (slice.source === source.id ? slice.picture.file : [])))
    if (files.size === 0 || !isFrameFolder(sprite, source)) return source
    const images = Array.from(files, (file) => file.slice(source.path.length + 1).normalize('NFC'))
    const others = source.options?.strips?.filter(({ image }) => !images.includes(image)) ?? []
    const strips = [...others, ...images.map((image) => ({ image, ...(cell && { cell }) }))]
    return { ...source, options: { ...source.options, strips } }
  })
  return { ...sprite, sources }
}

/** Every frame lasts the same, whatever its source or the designer said before. */
export function setFrameRate(sprite: Sprite, id: AnimationId, framesPerSecond: number): Sprite {
  const durationMs = 1000 / framesPerSecond
  return editAnimation(sprite, id, (animation) => {
    animation.defaultDurationMs = durationMs
    for (const frame of animation.frames) {
      const [pose] = frame.poses
      if (pose && sliceOf(sprite, pose.slice).durationMs !== undefined) frame.durationMs = durationMs
      else delete frame.durationMs
    }
  })
}
