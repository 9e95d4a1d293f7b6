import { clamp, maxBy } from 'es-toolkit'
import { byId, groupBy } from '../../base/collections'
import { areaOf, intersection, isSameRect, minus, plus, union, type Point, type Rect } from '../../base/geometry'
import { derivedId } from '../../base/ids'
import { changeById } from '../../base/patching'
import { inRows } from '../../imaging/grid'
import { boundsOf, type RgbaImage } from '../../imaging/image'
import type { Slicing } from '../../imaging/slicing/slicing'
import { placeOnSheet, rectOf, slicesFrom, type PlacedSlice } from '../arrangement'
import { createSprite, isUntouchedStarter, sheetSlices, starterAnimation } from '../create'
import { mapPoses, posesIn, sliceOf } from '../lookup'
import type { Animation, Pose, SheetSource, Slice, SliceId, SourceId, Sprite } from '../model'
import { mergeBaseOf } from '../reconcile/mergeBase'
import { removeFrames } from './animations'
import { handCutsOf } from './handCuts'

/** A sheet with its pixels, which are needed to hash its slices. */
export interface Sheet {
  source: SheetSource
  image: RgbaImage
}

/** Adds a slice, or gives the one with that id another rectangle. It is cut off at the sheet's edges. */
export function putSlice(sprite: Sprite, sheet: Sheet, placed: PlacedSlice): Sprite {
  const rect = intersection(placed, boundsOf(sheet.image))
  const old = sprite.slices.find(({ id }) => id === placed.id)
  if (!rect || (old && isSameRect(rectOf(old), rect))) return sprite
  return recut(sprite, sheet, [{ id: placed.id, ...rect }])
}

/** Moves them together, as far as they all stay on the sheet. */
export function moveSlices(sprite: Sprite, sheet: Sheet, ids: SliceId[], by: Point): Sprite {
  const moving = chosenOn(sprite, sheet, ids)
  if (moving.length === 0) return sprite
  const bounds = moving.map(rectOf).reduce(union)
  const x = clamp(by.x, -bounds.x, Math.max(0, sheet.image.width - bounds.x - bounds.width))
  const y = clamp(by.y, -bounds.y, Math.max(0, sheet.image.height - bounds.y - bounds.height))
  if (x === 0 && y === 0) return sprite
  const moved = moving.map(placeOnSheet).map((rect) => ({ ...rect, x: rect.x + x, y: rect.y + y }))
  return recut(sprite, sheet, moved)
}

/** The first of `ids` grows around them all, and takes their place in every animation. */
export function mergeSlices(sprite: Sprite, sheet: Sheet, ids: SliceId[]): Sprite {
  const [id] = ids
  const parts = chosenOn(sprite, sheet, ids)
  if (id === undefined || parts.length < 2) return sprite
  const mergedInto = new Map(parts.map((part) => [part.id, id]))
  return recut(sprite, sheet, [{ id, ...parts.map(rectOf).reduce(union) }], mergedInto)
}

export function removeSlices(sprite: Sprite, ids: SliceId[]): Sprite {
  const removed = new Set(ids)
  const sources = new Set(sprite.slices.filter(({ id }) => removed.has(id)).map(({ source }) => source))
  return [...sources].reduce((result, source) => {
    const kept = slicesFrom(result, source).filter(({ id }) => !removed.has(id))
    return replaceSlices(result, source, kept, (slice) => (removed.has(slice.id) ? undefined : slice))
  }, sprite)
}

function withSource(sprite: Sprite, source: SheetSource): Sprite {
  return { ...sprite, sources: changeById(sprite.sources, source.id, () => source) }
}

/** Slices for these rectangles, under their ids. */
function cutSlices({ source, image }: Sheet, placed: PlacedSlice[]): Slice[] {
  return placed.flatMap((rect) =>
    sheetSlices(source, image, [rect], { signed: true }).map((slice) => ({ ...slice, id: rect.id })),
  )
}

/** Slices stay numbered in reading order. */
function recut(sprite: Sprite, sheet: Sheet, placed: PlacedSlice[], mergedInto = new Map<SliceId, SliceId>()): Sprite {
  const source = leavingOutVacated(sheet.source, placed)
  const kept = slicesFrom(sprite, source.id).filter(({ id }) => !mergedInto.has(id))
  const slices = byId([...kept, ...cutSlices(sheet, placed)])
  const ordered = inReadingOrder([...slices.values()])
  return replaceSlices(withSource(sprite, source), source.id, ordered, ({ id }) => slices.get(mergedInto.get(id) ?? id))
}

function inReadingOrder(slices: Slice[]): Slice[] {
  return inRows(slices.map((slice) => ({ ...rectOf(slice), slice }))).flatMap((row) => row.map(({ slice }) => slice))
}

/** Lists the cell that a slice has moved off as left out, or the next refresh would take it for a new one. */
function leavingOutVacated(source: SheetSource, placed: PlacedSlice[]): SheetSource {
  if (!source.seen) return source
  const moved = byId(placed)
  const slices = source.seen.slices.map((fingerprint) => {
    const now = moved.get(fingerprint.id)
    const isVacated = now && fingerprint.rect && !intersection(now, fingerprint.rect)
    return isVacated
      ? { ...fingerprint, id: derivedId('vacated', fingerprint.id, JSON.stringify(fingerprint.rect)) }
      : fingerprint
  })
  return { ...source, seen: { ...source.seen, slices } }
}

function chosenOn(sprite: Sprite, { source }: Sheet, ids: SliceId[]): Slice[] {
  const chosen = new Set(ids)
  return slicesFrom(sprite, source.id).filter(({ id }) => chosen.has(id))
}

/**
 * Replaces a source's slices. An untouched starter animation is rebuilt from the new ones. Any other pose moves to its
 * slice's successor, or is removed if there is none. Frames that end up empty are removed.
 */
function replaceSlices(
  sprite: Sprite,
  source: SourceId,
  slices: Slice[],
  successorOf: (old: Slice) => Slice | undefined,
): Sprite {
  const old = slicesFrom(sprite, source)

  function follow(pose: Pose): Pose[] {
    const slice = sliceOf(sprite, pose.slice)
    if (slice.source !== source) return [pose]
    const successor = successorOf(slice)
    return successor ? [repoint(pose, slice, successor)] : []
  }

  function followAll(animation: Animation): Animation {
    if (!isUntouchedStarter(animation, old)) return mapPoses(animation, follow)
    const direction = animation.frames[0]?.poses[0]?.direction ?? sprite.directions[0]?.id
    return { ...animation, frames: starterAnimation(slices, direction).frames }
  }

  const others = sprite.slices.filter((slice) => slice.source !== source)
  const at = old[0] ? sprite.slices.indexOf(old[0]) : others.length
  return withoutEmptyFrames({
    ...sprite,
    slices: [...others.slice(0, at), ...slices, ...others.slice(at)],
    animations: sprite.animations.map(followAll),
  })
}

export function withoutEmptyFrames(sprite: Sprite): Sprite {
  return sprite.animations.reduce((result, { id, frames }) => {
    const empty = frames.filter(({ poses }) => poses.length === 0).map((frame) => frame.id)
    return empty.length > 0 ? removeFrames(result, id, empty) : result
  }, sprite)
}

/**
 * If the two slices overlap, the pose's own pivot stays on the same pixel of the sheet. Otherwise it moves with the
 * slice.
 */
function repoint(pose: Pose, from: Slice, to: Slice): Pose {
  if (from.id === to.id && from.width === to.width && from.height === to.height) return pose
  const [before, after] = [rectOf(from), rectOf(to)]
  if (!pose.pivot || !intersection(before, after)) return { ...pose, slice: to.id }
  return { ...pose, slice: to.id, pivot: minus(plus(pose.pivot, before), after) }
}

interface Resliced {
  sprite: Sprite
  /** Animations in which a frame now shows a rather different part of the sheet. */
  disturbed: Animation[]
  /** The slices are not just the slicing's, because of the hand cuts. */
  keptHandCuts: boolean
}

/** Below this share of common area, two cuts no longer show the same picture. */
const SAME_PICTURE = 0.5

/**
 * Cuts a sheet again. What was cut or deleted by hand stays so, unless it is cut `afresh`. Each frame keeps its timing
 * and notifies, on the new slice that is most like its old one.
 */
export function reslice(
  sprite: Sprite,
  { source: old, image }: Sheet,
  { grid, colorKey, frames }: Slicing,
  { afresh = false } = {},
): Resliced {
  const source: SheetSource = { ...old, grid: grid ?? undefined, colorKey }
  const byHand = afresh ? undefined : handCutsOf(sprite, old, image)
  const kept = byId(cutSlices({ source, image }, byHand?.slices.map(placeOnSheet) ?? []))
  // A slice that was moved by hand has the id of the cell that it came from.
  const freeId = (id: SliceId): SliceId => (kept.has(id) ? freeId(derivedId(id)) : id)
  const cells = sheetSlices(source, image, frames, { signed: true }).map((cell) => ({ ...cell, id: freeId(cell.id) }))
  const wanted = cells.filter((cell) => !byHand?.replaces(rectOf(cell)))
  const slices = kept.size > 0 ? inReadingOrder([...kept.values(), ...wanted]) : wanted
  // Every cell goes into the merge base, so that one which is deleted is known to be left out.
  if (old.seen) source.seen = mergeBaseOf(createSprite({ slices: [...kept.values(), ...cells] }))

  const closest = closestAmong(slices)
  const successorOf = (slice: Slice): Slice | undefined => kept.get(slice.id) ?? closest(slice)

  function isDisturbed(slice: Slice): boolean {
    const successor = slice.source === source.id && successorOf(slice)
    return successor !== false && (!successor || overlapRatio(rectOf(slice), rectOf(successor)) <= SAME_PICTURE)
  }

  const oldSlices = slicesFrom(sprite, source.id)
  return {
    sprite: replaceSlices(withSource(sprite, source), source.id, slices, successorOf),
    keptHandCuts: kept.size > 0 || wanted.length < cells.length,
    disturbed: sprite.animations.filter(
      (animation) =>
        !isUntouchedStarter(animation, oldSlices) &&
        posesIn(animation).some(({ slice }) => isDisturbed(sliceOf(sprite, slice))),
    ),
  }
}

/** Changes the colour key and keeps the rectangles. */
export function setColorKey(sprite: Sprite, { source: old, image }: Sheet, colorKey: string | undefined): Sprite {
  const source = { ...old, colorKey }
  const slices = cutSlices({ source, image }, slicesFrom(sprite, source.id).map(placeOnSheet))
  const rekeyed = byId(slices)
  return replaceSlices(withSource(sprite, source), source.id, slices, ({ id }) => rekeyed.get(id))
}

/** Searches the rows that a slice overlaps first, so that thousands of slices stay quick. */
function closestAmong(slices: Slice[]): (old: Slice) => Slice | undefined {
  const lines = Array.from(groupBy(slices, (slice) => rectOf(slice).y).values(), (line) => ({
    line,
    bounds: line.map(rectOf).reduce(union),
  }))
  return (old) => {
    const rect = rectOf(old)
    const crossed = lines.filter(({ bounds }) => intersection(bounds, rect)).flatMap(({ line }) => line)
    const near = closestTo(rect, crossed)
    return near && intersection(rectOf(near), rect) ? near : closestTo(rect, slices)
  }
}

function closestTo(rect: Rect, slices: Slice[]): Slice | undefined {
  return maxBy(slices, (slice) => overlapRatio(rect, rectOf(slice)) || -squaredDistance(rect, rectOf(slice)))
}

/** Intersection over union. */
function overlapRatio(a: Rect, b: Rect): number {
  const shared = areaOf(intersection(a, b))
  return shared / (areaOf(a) + areaOf(b) - shared)
}

function squaredDistance(a: Rect, b: Rect): number {
  return (a.x - b.x + (a.width - b.width) / 2) ** 2 + (a.y - b.y + (a.height - b.height) / 2) ** 2
}
