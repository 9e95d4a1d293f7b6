import { derivedId } from '../../base/ids'
import { stemOf } from '../../base/names'
import { warning } from '../../base/problems'
import type { Host } from '../../host/host'
import type { LazyFrame } from '../../imaging/lazyFrames'
import type { ImportOptions } from '../../imaging/slicing/slicing'
import { createAnimation, createSprite, DEFAULT_DIRECTION } from '../../sprite/create'
import { defaultModeOf } from '../../sprite/stateNames'
import { importedFrom, type Imported } from '../format'
import { linkFrames } from '../linkFrames'
import { importIfSheet } from './importSheet'

/** A file that is one animation, which is named for it. `plays` is undefined where the file does not say how often. */
export async function importAnimation(
  path: string,
  pictures: LazyFrame[],
  plays: number | undefined,
  options: ImportOptions,
  host: Host,
): Promise<Imported> {
  const sheet = await importIfSheet(path, pictures, options)
  if (sheet) return sheet
  const name = stemOf(path)
  const id = derivedId('animation', name)
  const { sources, slices } = await linkFrames(path, pictures, options, host)
  const frames = slices.map((slice, index) => ({
    id: derivedId(id, 'frame', index),
    poses: [{ direction: DEFAULT_DIRECTION.id, slice: slice.id }],
  }))
  const mode = plays === undefined ? defaultModeOf(name) : plays > 1 ? 'loop' : 'once'
  const isCounted = plays !== undefined && plays > 1 && plays < Infinity
  const problems = isCounted ? [warning(path, 'import.animatedRepeats', { name, plays })] : []
  const animations = [createAnimation({ id, name, mode, frames })]
  return importedFrom(path, createSprite({ sources, slices, animations }), problems)
}
