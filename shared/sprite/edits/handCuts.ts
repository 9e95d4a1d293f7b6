// What the designer has done to a sheet's slices by hand, which a new grid respects.

import { differenceBy, once, partition, sumBy } from 'es-toolkit'
import { intersection, isSameRect, type Rect } from '../../base/geometry'
import { isCellOf } from '../../imaging/grid'
import { crop, type RgbaImage } from '../../imaging/image'
import { findIslands, inkOf } from '../../imaging/slicing/ink'
import { separateSprites } from '../../imaging/slicing/separateSprites'
import { rectOf, slicesFrom } from '../arrangement'
import { sheetSliceId } from '../create'
import type { SheetSource, Slice, Sprite } from '../model'
import { knownFingerprints } from '../reconcile/mergeBase'

export interface HandCuts {
  /** Drawn, moved, resized or merged. */
  slices: Slice[]
  /** Whether a new cell shows what was deleted, or what one of `slices` shows. */
  replaces: (cell: Rect) => boolean
}

/** A cell may catch the edge of a neighbour's drawing, up to this share of its own. */
const STRAY_SHARE = 0.25

export function handCutsOf(sprite: Sprite, source: SheetSource, image: RgbaImage): HandCuts {
  const { grid, colorKey } = source
  const found = once(() => {
    const ink = inkOf(image, colorKey)
    return separateSprites(ink, findIslands(ink))
  })
  function isHandCut(slice: Slice): boolean {
    const rect = rectOf(slice)
    if (grid) return !isCellOf(grid, rect)
    // A slice that has followed its drawing across the sheet keeps its first id too.
    return slice.id !== sheetSliceId(source.id, rect) && !found().some((each) => isSameRect(each, rect))
  }
  const own = slicesFrom(sprite, source.id)
  const [slices, others] = partition(own, isHandCut)
  const deleted = differenceBy(knownFingerprints(sprite, source), own, ({ id }) => id).flatMap(({ rect }) => rect ?? [])
  const [decided, undecided] = [[...slices.map(rectOf), ...deleted], others.map(rectOf)]

  const inkIn = (cell: Rect, rects: Rect[]): number =>
    sumBy(rects, (rect) => {
      const shared = intersection(cell, rect)
      return shared ? inkOf(crop(image, shared), colorKey).pixels.filter((pixel) => pixel !== 0).length : 0
    })
  function replaces(cell: Rect): boolean {
    if (slices.some((slice) => isSameRect(rectOf(slice), cell))) return true
    const ink = inkIn(cell, decided)
    return ink > 0 && inkIn(cell, undecided) < STRAY_SHARE * ink
  }
  return { slices, replaces }
}
