import { stemOf } from '../../base/names'
import { warning } from '../../base/problems'
import type { Host } from '../../host/host'
import type { LazyFrame } from '../../imaging/lazyFrames'
import { createSprite } from '../../sprite/create'
import { defaultModeOf } from '../../sprite/stateNames'
import { importedFrom, type Imported } from '../format'
import type { LinkOptions } from '../grouping/known'
import { linkFrames } from '../linkFrames'
import { animationsOf } from '../timeline/animations'
import { importIfSheet } from './importSheet'

/** A file that is one animation, which is named for it. `plays` is undefined where the file does not say how often. */
export async function importAnimation(
  path: string,
  pictures: LazyFrame[],
  plays: number | undefined,
  options: LinkOptions,
  host: Host,
): Promise<Imported> {
  const sheet = await importIfSheet(path, pictures, options)
  if (sheet) return sheet
  const name = stemOf(path)
  const { countsPlays = true } = options
  const { sources, slices } = await linkFrames(path, pictures, options, host)
  const isCounted = plays !== undefined && plays > 1 && plays < Infinity
  const isEndless = plays === undefined ? defaultModeOf(name) === 'loop' : isCounted ? !countsPlays : plays > 1
  const repeat = isEndless ? 0 : (plays ?? 1)
  const tags = [{ name, from: 0, to: slices.length - 1, repeat, reverse: false, pingPong: false }]
  const frames = slices.map(() => ({ cels: new Map() }))
  const { animations, problems } = animationsOf(
    { path, width: 0, height: 0, tags, slices: [], layers: [], frames },
    slices,
  )
  if (isCounted && isEndless) problems.push(warning(path, 'import.animatedRepeats', { name, plays }))
  const links = sources.map((source) => ({ ...source, countsPlays }))
  return importedFrom(path, createSprite({ sources: links, slices, animations }), problems)
}
