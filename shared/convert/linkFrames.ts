import { basename } from 'pathe'
import { derivedId } from '../base/ids'
import { stemOf } from '../base/names'
import type { Host } from '../host/host'
import { withoutColor } from '../imaging/image'
import type { LazyFrame } from '../imaging/lazyFrames'
import type { ImportOptions } from '../imaging/slicing/slicing'
import { hashTrimmed, trim } from '../imaging/trim'
import type { LinkedSource, Slice } from '../sprite/model'

/** `folders` tell apart the sprites of an atlas that holds several. */
export function linkedSourceOf(path: string, folders: string[] = []): LinkedSource {
  return { id: derivedId('source', basename(path).normalize('NFC'), ...folders), kind: 'linked', path }
}

/** Links a file that holds several frames, with one slice for each. */
export async function linkFrames(
  path: string,
  frames: LazyFrame[],
  { colorKey, layers }: ImportOptions,
  { cache }: Pick<Host, 'cache'>,
): Promise<{ sources: LinkedSource[]; slices: Slice[] }> {
  const options = { ...(colorKey && { colorKey }), ...(layers && { layers }) }
  const source = { ...linkedSourceOf(path), ...((colorKey || layers) && { options }) }
  const slices: Slice[] = []
  for (const [index, { draw, durationMs }] of frames.entries()) {
    const image = await draw()
    const trimmed = trim(colorKey ? withoutColor(image, colorKey) : image)
    const slice = {
      id: derivedId(source.id, 'slice', index),
      source: source.id,
      name: `${stemOf(path)} ${index + 1}`,
      picture: { file: path, index, ...options },
      ...trimmed.source,
      hash: hashTrimmed(trimmed),
      durationMs,
    }
    cache.frames.keep(slice, trimmed)
    slices.push(slice)
  }
  return { sources: [source], slices }
}
