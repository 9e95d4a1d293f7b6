import { basename } from 'pathe'
import type { Size } from '../../geometry'
import { derivedId } from '../../ids'
import { withoutColor, type RgbaImage } from '../../imaging/image'
import { hashImage } from '../../imaging/trim'
import { LIMITS, MEGAPIXELS } from '../../limits'
import { stemOf } from '../../names'
import { InputError } from '../../problems'
import type { LinkedSource, Slice } from '../../sprite/model'
import type { ImportOptions } from '../importer'

export interface TimedImage {
  image: RgbaImage
  durationMs: number
}

/** A file's frames are all decoded at once, so together they get the allowance of one image. */
export function refuseHugeAnimation({ width, height }: Size, frames: number, file: string): void {
  if (width * height * frames <= LIMITS.imagePixels) return
  throw new InputError(file, 'import.animatedTooLarge', { frames, width, height, megapixels: MEGAPIXELS })
}

/** `folders` tell apart the sprites of an atlas that holds several. */
export function linkedSourceOf(path: string, folders: string[] = []): LinkedSource {
  return { id: derivedId('source', basename(path).normalize('NFC'), ...folders), kind: 'linked', path }
}

/** Links a file that holds several frames, with one slice for each. */
export function linkFrames(
  path: string,
  frames: TimedImage[],
  { colorKey }: ImportOptions,
): { sources: LinkedSource[]; slices: Slice[] } {
  const source = { ...linkedSourceOf(path), ...(colorKey && { options: { colorKey } }) }
  const slices = frames.map(({ image, durationMs }, index) => ({
    id: derivedId(source.id, 'slice', index),
    source: source.id,
    name: `${stemOf(path)} ${index + 1}`,
    picture: { file: path, index, ...(colorKey && { colorKey }) },
    width: image.width,
    height: image.height,
    hash: hashImage(colorKey ? withoutColor(image, colorKey) : image),
    durationMs,
  }))
  return { sources: [source], slices }
}
