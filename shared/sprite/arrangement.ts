import { basename, dirname } from 'pathe'
import type { Rect } from '../base/geometry'
import { stemOf } from '../base/names'
import type { Slice, SliceId, SourceId, Sprite } from './model'

/** Where a slice lies among the others. */
export interface PlacedSlice extends Rect {
  id: SliceId
}

/** Slices that follow each other and belong together, such as one folder's. */
export interface SliceGroup {
  title: string
  slices: Slice[]
}

export function slicesFrom({ slices }: Sprite, source: SourceId): Slice[] {
  return slices.filter((slice) => slice.source === source)
}

export function rectOf({ picture, width, height }: Slice): Rect {
  return picture.rect ?? { x: 0, y: 0, width, height }
}

export function placeOnSheet(slice: Slice): PlacedSlice {
  return { id: slice.id, ...rectOf(slice) }
}

export function groupSlices({ slices, sources }: Pick<Sprite, 'slices' | 'sources'>): SliceGroup[] {
  const paths = new Map(sources.map(({ id, path }) => [id, path]))
  const groups: SliceGroup[] = []
  for (const slice of slices) {
    const title = runName(slice) || basename(paths.get(slice.source) ?? '')
    const last = groups.at(-1)
    if (last && last.title === title && last.slices[0]?.source === slice.source) last.slices.push(slice)
    else groups.push({ title, slices: [slice] })
  }
  return groups
}

/** For slices that share no sheet: each group is a row. */
export function placeInGroups(sprite: Sprite): PlacedSlice[] {
  return groupSlices(sprite).flatMap(({ slices }, y) => slices.map(({ id }, x) => ({ id, x, y, width: 1, height: 1 })))
}

/** `Run.png` for a strip's `Run.png 3`. */
export function imageNameOf(sliceName: string): string {
  return sliceName.replace(/(\.\w+) \d+$/, '$1')
}

/** `idle/left` for `idle/left/3.png`, `run` for `run_01.png`, and `attack2` for a cut of the strip `attack2.png`. */
function runName({ name }: Slice): string {
  // GameMaker names a frame by an id, which says nothing of its run.
  if (name === undefined || /^[\da-f]{8}(-[\da-f]+){4}$/.test(name)) return ''
  const isOfStrip = imageNameOf(name) !== name
  const stem = stemOf(imageNameOf(name))
  const run = isOfStrip ? stem : /\d$/.test(stem) ? stem.replace(/[\s_.#-]*\d+$/, '') : ''
  return [dirname(name), run].filter((part) => part !== '' && part !== '.').join('/')
}
