import pLimit from 'p-limit'
import { areaOf, type Rect, type Size } from '../base/geometry'
import { LIMITS, MEBIBYTE, MEGAPIXELS } from '../base/limits'
import { InputError } from '../base/problems'
import { copyImage, createImage, withHole, type RgbaImage } from './image'

/** One of a file's frames. It is drawn whenever it is asked for, so that they need not all be in memory. */
export interface LazyFrame<Drawn = RgbaImage | Promise<RgbaImage>> {
  durationMs: number
  draw: () => Drawn
}

/** A small file can describe any number of large frames, so together they have the pixel limit of one image. */
export function refuseHugeAnimation({ width, height }: Size, frames: number, file: string): void {
  if (width * height * frames <= LIMITS.imagePixels) return
  throw new InputError(file, 'import.animatedTooLarge', { frames, width, height, megapixels: MEGAPIXELS })
}

/** The part of the picture that one frame paints, over what the frames before it have left. */
export interface FrameRegion extends Rect {
  durationMs: number
  disposal: 'keep' | 'clear' | 'restore'
}

const KEYFRAME_BYTES = 32 * MEBIBYTE

/** Each frame whole. As in browsers, the background is transparent whatever colour the file names. */
export function composePatches<Part extends FrameRegion>(
  { width, height, patches }: Size & { patches: Part[] },
  file: string,
  paint: (patch: Part, canvas: RgbaImage) => void | Promise<void>,
): LazyFrame[] {
  const size = { width, height }
  refuseHugeAnimation(size, patches.length, file)
  // What a frame is painted on is kept at intervals, so that going back does not start from the first.
  const interval = Math.ceil((4 * areaOf(size) * patches.length) / KEYFRAME_BYTES) || 1
  const keyframes: RgbaImage[] = []
  let next = { index: 0, backdrop: createImage(width, height) }

  async function paintNext(patch: Part): Promise<RgbaImage> {
    const { index, backdrop } = next
    if (index % interval === 0) keyframes[index / interval] = backdrop
    const image = copyImage(backdrop)
    await paint(patch, image)
    const left = patch.disposal === 'keep' ? copyImage(image) : patch.disposal === 'clear' && withHole(image, patch)
    next = { index: index + 1, backdrop: left || backdrop }
    return image
  }

  async function draw(patch: Part, index: number): Promise<RgbaImage> {
    const nearest = Math.min(Math.floor(index / interval), keyframes.length - 1)
    const backdrop = keyframes[nearest]
    if (backdrop && (next.index > index || next.index < nearest * interval))
      next = { index: nearest * interval, backdrop }
    for (const earlier of patches.slice(next.index, index)) await paintNext(earlier)
    return paintNext(patch)
  }

  const inTurn = pLimit(1)
  return patches.map((patch, index) => ({ durationMs: patch.durationMs, draw: () => inTurn(draw, patch, index) }))
}
