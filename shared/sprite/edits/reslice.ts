import { maxBy } from 'es-toolkit'
import { byId, groupBy } from '../../base/collections'
import { areaOf, intersection, union, type Rect } from '../../base/geometry'
import type { Slicing } from '../../imaging/slicing/slicing'
import { placeOnSheet, rectOf, slicesFrom } from '../arrangement'
import { createSprite, isUntouchedStarter, sheetSlices } from '../create'
import { sliceOf } from '../lookup'
import type { Animation, SheetSource, Slice, Sprite } from '../model'
import { mergeBaseOf } from '../reconcile/mergeBase'
import { cutSlices, replaceSlices, withSource, type Sheet } from './slices'

export interface Resliced {
  sprite: Sprite
  /** Animations in which a frame now shows a rather different part of the sheet. */
  disturbed: Animation[]
}

/** Below this share of common area, two cuts no longer show the same picture. */
const SAME_PICTURE = 0.5

/** Cuts a sheet afresh. Each frame keeps its timing and notifies, on the new slice that is most like its old one. */
export function reslice(sprite: Sprite, { source: old, image }: Sheet, { grid, colorKey, frames }: Slicing): Resliced {
  const source: SheetSource = { ...old, grid: grid ?? undefined, colorKey }
  const slices = sheetSlices(source, image, frames)
  // The new slices become the merge base, so that one deleted later is known to be left out.
  if (old.seen) source.seen = mergeBaseOf(createSprite({ slices }))

  const successorOf = closestAmong(slices)

  function isDisturbed(slice: Slice): boolean {
    const successor = slice.source === source.id && successorOf(slice)
    return successor !== false && (!successor || overlapRatio(rectOf(slice), rectOf(successor)) <= SAME_PICTURE)
  }

  const oldSlices = slicesFrom(sprite, source.id)
  return {
    sprite: replaceSlices(withSource(sprite, source), source.id, slices, successorOf),
    disturbed: sprite.animations.filter(
      (animation) =>
        !isUntouchedStarter(animation, oldSlices) &&
        animation.frames.some(({ poses }) => poses.some(({ slice }) => isDisturbed(sliceOf(sprite, slice)))),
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
