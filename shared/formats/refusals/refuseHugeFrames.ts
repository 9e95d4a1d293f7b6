import type { Size } from '../../geometry'
import { refuseHugeImage } from '../../imaging/image'
import { refusePast } from '../../limits'

/** A few bytes of an atlas's data declare a frame of any size. Call this with all of them, before cutting the first. */
export function refuseHugeFrames(frames: Size[], file: string): void {
  refusePast('frames', frames.length, file)
  for (const frame of frames) refuseHugeImage(frame, file)
  const pixels = frames.reduce((total, { width, height }) => total + width * height, 0)
  refusePast('framePixels', pixels, file)
}
