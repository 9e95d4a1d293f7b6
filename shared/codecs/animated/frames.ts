import type { Rect, Size } from '../../base/geometry'
import { InputError } from '../../base/problems'
import type { Host } from '../../host/host'
import { drawOver } from '../../imaging/blend'
import {
  boundsOf,
  copyImage,
  copyPixels,
  createImage,
  withHole,
  refuseHugeAnimation,
  type TimedImage,
} from '../../imaging/image'
import { DEFAULT_DURATION_MS, MIN_DURATION_MS } from '../../sprite/model'

/** An animated PNG or WebP, with its pixels still compressed. */
export interface AnimatedImage extends Size {
  /** `Infinity` for an endless loop. */
  plays: number
  patches: FramePatch[]
}

/** The part of the picture that one frame paints. */
export interface FramePatch extends Rect {
  durationMs: number
  /** Otherwise it replaces what is there, alpha and all. */
  blends: boolean
  disposal: 'keep' | 'clear' | 'restore'
  /** Its pixels as a file of their own, which any decoder reads. */
  toStill(): Uint8Array
}

/** Each frame whole. As in browsers, the background is transparent whatever colour the file names. */
export async function renderAnimated(animation: AnimatedImage, file: string, host: Host): Promise<TimedImage[]> {
  const { width, height, patches } = animation
  refuseHugeAnimation(animation, patches.length, file)
  const fits = (patch: FramePatch): boolean => patch.x + patch.width <= width && patch.y + patch.height <= height
  if (patches.length === 0 || !patches.every(fits)) throw new InputError(file, 'import.binaryDamaged')
  const frames: TimedImage[] = []
  let backdrop = createImage(width, height)
  for (const patch of patches) {
    const pixels = await host.decodeImage(patch.toStill(), file)
    // A WebP's frame states its size twice, and only the first has been counted against the limit.
    if (pixels.width !== patch.width || pixels.height !== patch.height)
      throw new InputError(file, 'import.binaryDamaged')
    const image = copyImage(backdrop)
    if (patch.blends) drawOver(image, pixels, patch)
    else copyPixels(pixels, boundsOf(patch), image, patch)
    if (patch.disposal === 'keep') backdrop = image
    if (patch.disposal === 'clear') backdrop = withHole(image, patch)
    frames.push({ image, durationMs: patch.durationMs < MIN_DURATION_MS ? DEFAULT_DURATION_MS : patch.durationMs })
  }
  return frames
}
