import type { Size } from '../../base/geometry'
import { SIGNATURE } from '../../host/host'
import type { RgbaImage, TimedImage } from '../../imaging/image'
import { paletteFor, type Histogram, type Palette } from './palette'

/** The 256th is transparency. */
export const MAX_COLORS = 255
/** Sizes and delays are 16 bits. */
export const MAX_FIELD = 0xffff

const TRANSPARENT_INDEX = 0
const CLEAR_AFTERWARDS = 2
const LEAST_DRAWN_ALPHA = 128
const COMMENT_BLOCK = Uint8Array.of(0x21, 0xfe, SIGNATURE.length, ...new TextEncoder().encode(SIGNATURE), 0)

export interface EncodedGif {
  bytes: Uint8Array
  /** Whether some frame had more colours than a GIF can hold. */
  lostColors: boolean
}

/** Every image is of `size`, and every duration a multiple of 10 ms. */
export async function encodeGif(frames: TimedImage[], { width, height }: Size, loops: boolean): Promise<EncodedGif> {
  const { GifWriter } = await import('omggif')
  const counted = frames.map((frame) => ({ ...frame, histogram: histogramOf([frame.image]) }))
  // Frames that must lose colours lose the same ones, or what stands still would flicker.
  const crowded = counted.filter(({ histogram }) => histogram.size > MAX_COLORS)
  const reduced = paletteFor(histogramOf(crowded.map(({ image }) => image)), MAX_COLORS)

  // Room for one frame at a time: a pixel takes at most 12 bits.
  const buffer = new Uint8Array(2 * width * height + 1024)
  const writer = new GifWriter(buffer, width, height, loops ? { loop: 0 } : {})
  const parts: Uint8Array<ArrayBuffer>[] = []
  function take(length: number): void {
    parts.push(buffer.slice(0, length))
    writer.setOutputBufferPosition(0)
  }

  take(writer.getOutputBufferPosition())
  parts.push(COMMENT_BLOCK)
  for (const { image, durationMs, histogram } of counted) {
    const palette = histogram.size > MAX_COLORS ? reduced : paletteFor(histogram, MAX_COLORS)
    const options = { palette: tableOf(palette), transparent: TRANSPARENT_INDEX, disposal: CLEAR_AFTERWARDS }
    const delay = Math.min(durationMs / 10, MAX_FIELD)
    take(writer.addFrame(0, 0, width, height, indexed(image, palette), { ...options, delay }))
  }
  take(writer.end())
  return { bytes: new Uint8Array(await new Blob(parts).arrayBuffer()), lostColors: crowded.length > 0 }
}

function forEachDrawn({ data }: RgbaImage, visit: (color: number, pixel: number) => void): void {
  const view = new DataView(data.buffer, data.byteOffset, data.length)
  for (let pixel = 0; pixel < data.length / 4; pixel++) {
    const rgba = view.getUint32(pixel * 4)
    if ((rgba & 0xff) >= LEAST_DRAWN_ALPHA) visit(rgba >>> 8, pixel)
  }
}

function histogramOf(images: RgbaImage[]): Histogram {
  const histogram: Histogram = new Map()
  for (const image of images) forEachDrawn(image, (color) => histogram.set(color, (histogram.get(color) ?? 0) + 1))
  return histogram
}

function indexed(image: RgbaImage, { indexes }: Palette): number[] {
  const pixels = Array<number>(image.width * image.height).fill(TRANSPARENT_INDEX)
  forEachDrawn(image, (color, pixel) => (pixels[pixel] = 1 + (indexes.get(color) ?? 0)))
  return pixels
}

/** Transparency, then the colours, filled up to a power of two. */
function tableOf({ colors }: Palette): number[] {
  const length = 2 ** Math.max(1, Math.ceil(Math.log2(colors.length + 1)))
  return Array.from({ length }, (_, index) => colors[index - 1] ?? 0)
}
