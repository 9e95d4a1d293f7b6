import { partition, sumBy } from 'es-toolkit'
import type { Size } from '../../base/geometry'
import { SIGNATURE } from '../../host/host'
import type { RgbaImage, TimedImage } from '../../imaging/image'

/** The 256th is transparency. */
export const MAX_COLORS = 255
/** Sizes and delays are 16 bits. */
export const MAX_FIELD = 0xffff

const TRANSPARENT_INDEX = 0
const CLEAR_AFTERWARDS = 2
const LEAST_DRAWN_ALPHA = 128
const COMMENT_BLOCK = Uint8Array.of(0x21, 0xfe, SIGNATURE.length, ...new TextEncoder().encode(SIGNATURE), 0)

/**
 * Every image is of `size`, and every duration a multiple of 10 ms. `lostColors` says whether some frame had more
 * colours than a GIF can hold.
 */
export async function encodeGif(
  frames: TimedImage[],
  { width, height }: Size,
  loops: boolean,
): Promise<{ bytes: Uint8Array; lostColors: boolean }> {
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

/** Colours are `0xrrggbb`. This is how many pixels have each. */
type Histogram = Map<number, number>

interface Palette {
  colors: number[]
  /** For each colour of the histogram, the place in `colors` that stands for it. */
  indexes: Map<number, number>
}

type Counted = [color: number, count: number]

/** Colours that one entry will stand for. */
interface Cluster {
  members: Counted[]
  mean: number
  /** The summed squared distance of its pixels from their mean. */
  error: number
  /** The channel that varies most, and its mean. */
  cut: { shift: number; mean: number }
}

const CHANNEL_SHIFTS = [16, 8, 0] as const

/**
 * Halves the cluster with the most error until there are `size` of them, or each is one colour, which is then exact.
 * The usual libraries first cut a channel to five or six bits, and so merge an artist's near shades.
 */
function paletteFor(histogram: Histogram, size: number): Palette {
  const clusters = histogram.size > 0 ? [clusterOf([...histogram])] : []
  while (clusters.length < Math.min(size, histogram.size)) {
    const worst = clusters.reduce((a, b) => (b.error > a.error ? b : a))
    const halves = partition(worst.members, ([color]) => ((color >> worst.cut.shift) & 0xff) <= worst.cut.mean)
    clusters.splice(clusters.indexOf(worst), 1, ...halves.map(clusterOf))
  }
  const indexes = new Map(clusters.flatMap(({ members }, index) => members.map(([color]) => [color, index] as const)))
  return { colors: clusters.map(({ mean }) => mean), indexes }
}

function clusterOf(members: Counted[]): Cluster {
  const pixels = sumBy(members, ([, count]) => count)
  const channels = CHANNEL_SHIFTS.map((shift) => {
    const mean = sumBy(members, ([color, count]) => count * ((color >> shift) & 0xff)) / pixels
    const error = sumBy(members, ([color, count]) => count * (((color >> shift) & 0xff) - mean) ** 2)
    return { shift, mean, error }
  })
  return {
    members,
    mean: channels.reduce((color, { shift, mean }) => color | (Math.round(mean) << shift), 0),
    error: sumBy(channels, ({ error }) => error),
    cut: channels.reduce((a, b) => (b.error > a.error ? b : a)),
  }
}
