import type { Size } from '../../base/geometry'
import { InputError } from '../../base/problems'
import type { Host } from '../../host/host'
import { drawOver } from '../../imaging/blend'
import { composePatches, type LazyFrame, type FrameRegion } from '../../imaging/lazyFrames'
import { boundsOf, copyPixels } from '../../imaging/image'
import { DEFAULT_DURATION_MS, MIN_DURATION_MS } from '../../sprite/model'

/** An animated PNG or WebP, with its pixels still compressed. */
export interface AnimatedImage extends Size {
  /** `Infinity` for an endless loop. */
  plays: number
  patches: FramePatch[]
}

export interface FramePatch extends FrameRegion {
  /** Otherwise it replaces what is there, alpha and all. */
  blends: boolean
  /** Its pixels as a file of their own, which any decoder reads. */
  toStill(): Uint8Array
}

export function renderAnimated({ width, height, patches }: AnimatedImage, file: string, host: Host): LazyFrame[] {
  const timed = patches.map((patch) =>
    patch.durationMs < MIN_DURATION_MS ? { ...patch, durationMs: DEFAULT_DURATION_MS } : patch,
  )
  const frames = composePatches({ width, height, patches: timed }, file, async (patch, canvas) => {
    const pixels = await host.decodeImage(patch.toStill(), file)
    // A WebP's frame states its size twice, and only the first has been counted against the limit.
    if (pixels.width !== patch.width || pixels.height !== patch.height)
      throw new InputError(file, 'import.binaryDamaged')
    if (patch.blends) drawOver(canvas, pixels, patch)
    else copyPixels(pixels, boundsOf(patch), canvas, patch)
  })
  const fits = (patch: FramePatch): boolean => patch.x + patch.width <= width && patch.y + patch.height <= height
  if (patches.length === 0 || !patches.every(fits)) throw new InputError(file, 'import.binaryDamaged')
  return frames
}
