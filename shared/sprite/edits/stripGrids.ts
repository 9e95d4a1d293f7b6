// Corrections to how a folder's images are cut. They are kept with the link, and the next refresh cuts by them.

import { groupBy } from '../../base/collections'
import { pathIn } from '../../base/paths'
import { gridThrough, isCellOf, plainGrid, type Grid } from '../../imaging/grid'
import { slicesFrom } from '../arrangement'
import type { AnimationId, Slice, Sprite, StripGrid } from '../model'
import { isFrameFolder, slicesOfAnimations } from './regroup'

/** What to change in each image's grid, of which the rest stays. Null leaves the image uncut. */
export type GridChange = Partial<Grid> | null

/** The grid by which a slice's image is cut. Where there is none, a plain one of the slice's size. */
export function gridBehind(sprite: Sprite, slice: Slice): Grid {
  const { file } = slice.picture
  const source = sprite.sources.find(({ id }) => id === slice.source)
  if (source?.kind !== 'linked') return source?.grid ?? plainGrid(slice)
  const stated = source.options?.strips?.find(({ image }) => image === pathIn(source.path, file))?.grid
  if (stated) return stated
  const cells = slicesFrom(sprite, source.id).flatMap(({ picture }) => (picture.file === file && picture.rect) || [])
  const grid = gridThrough(slice, cells)
  return cells.every((cell) => isCellOf(grid, cell)) ? grid : plainGrid(slice)
}

/** For the folders' images in these animations. */
export function changeStripGrids(sprite: Sprite, ids: AnimationId[], change: GridChange): Sprite {
  const shown = groupBy(slicesOfAnimations(sprite, ids), ({ source }) => source)
  const sources = sprite.sources.map((source) => {
    const own = shown.get(source.id)
    if (!own || !isFrameFolder(sprite, source)) return source
    const byImage = groupBy(own, ({ picture }) => pathIn(source.path, picture.file))
    const changed = Array.from(byImage, ([image, [slice]]): StripGrid =>
      change ? { image, grid: { ...gridBehind(sprite, slice), ...change } } : { image },
    )
    const others = source.options?.strips?.filter(({ image }) => !byImage.has(image)) ?? []
    return { ...source, options: { ...source.options, strips: [...others, ...changed] } }
  })
  return { ...sprite, sources }
}
