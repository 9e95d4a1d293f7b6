import { once } from 'es-toolkit'
import type { Point, Size } from '../../base/geometry'
import { SIGNATURE } from '../../host/host'
import { signedPixelsOf, type RgbaImage, type TimedImage } from '../../imaging/image'
import { asciiBytes, joinBytes } from '../binary/joinBytes'
import { compressIndexes } from './compress'
import { paletteFor, type Histogram, type Palette } from './quantize'

/** The 256th is transparency. */
export const MAX_COLORS = 255
/** Sizes and delays are 16 bits. */
export const MAX_FIELD = 0xffff

const TRANSPARENT_INDEX = 0
const CLEAR_AFTERWARDS = 2 << 2
const HAS_TRANSPARENCY = 1
const HAS_OWN_PALETTE = 0x80
const LOOP_BLOCK = Uint8Array.of(0x21, 0xff, 11, ...asciiBytes('NETSCAPE2.0'), 3, 1, 0, 0, 0)
const COMMENT_BLOCK = Uint8Array.of(0x21, 0xfe, SIGNATURE.length, ...asciiBytes(SIGNATURE), 0)
const END = Uint8Array.of(0x3b)

/** Its image lies within the canvas, of which the rest is transparent. Its duration is a multiple of 10 ms. */
export interface GifFrame extends TimedImage {
  at: Point
}

/** `lostColors` says whether some frame had more colours than a GIF can hold. */
export function encodeGif(
  frames: GifFrame[],
  canvas: Size,
  loops: boolean,
): { bytes: Uint8Array; lostColors: boolean } {
  const histograms = frames.map(({ image }) => histogramOf([image], MAX_COLORS))
  const ownPalettes = histograms.map((each) => each.colors.length <= MAX_COLORS && paletteFor(each, MAX_COLORS))
  // Frames that must lose colours lose the same ones, or what stands still would flicker.
  const crowded = frames.flatMap(({ image }, index) => (ownPalettes[index] ? [] : image))
  const reduced = paletteFor(histogramOf(crowded), MAX_COLORS)

  const size = [...word(canvas.width), ...word(canvas.height)]
  const indexes = new Uint8Array(canvas.width * canvas.height)
  const pictures = frames.flatMap((frame, index) => {
    const palette = ownPalettes[index] || reduced
    const bits = Math.max(1, Math.ceil(Math.log2(palette.length + 1)))
    const delay = word(Math.min(frame.durationMs / 10, MAX_FIELD))
    drawIndexes(indexes.fill(TRANSPARENT_INDEX), canvas, frame, palette)
    return [
      Uint8Array.of(0x21, 0xf9, 4, CLEAR_AFTERWARDS | HAS_TRANSPARENCY, ...delay, TRANSPARENT_INDEX, 0),
      Uint8Array.of(0x2c, ...word(0), ...word(0), ...size, HAS_OWN_PALETTE | (bits - 1)),
      tableOf(palette, bits),
      compressIndexes(indexes, Math.max(bits, 2)),
    ]
  })
  const header = Uint8Array.of(...asciiBytes('GIF89a'), ...size, 0, 0, 0)
  const bytes = joinBytes([header, ...(loops ? [LOOP_BLOCK] : []), COMMENT_BLOCK, ...pictures, END])
  return { bytes, lostColors: crowded.length > 0 }
}

function word(value: number): number[] {
  return [value & 255, value >> 8]
}

/**
 * A number for every colour there is, which is many times quicker than a `Map`. Whoever uses it leaves it all zeros.
 * The system gives it memory only where it is touched.
 */
const numbersByColor = once(() => new Int32Array(2 ** 24))
const COLOR_BITS = 0xffffff

/** From half opaque up. */
const isDrawn = (signedPixel: number): boolean => signedPixel < 0

/** In the order that they first appear. It stops once it has found more than `most`. */
function histogramOf(images: RgbaImage[], most = Infinity): Histogram {
  const histogram: Histogram = { colors: [], counts: [] }
  const numbers = numbersByColor()
  for (const image of images) count(signedPixelsOf(image), numbers, histogram, most)
  for (const color of histogram.colors) numbers[color] = 0
  return histogram
}

function count(pixels: Int32Array, numbers: Int32Array, { colors, counts }: Histogram, most: number): void {
  for (let at = 0; at < pixels.length && colors.length <= most; at++) {
    const pixel = pixels[at] ?? 0
    if (!isDrawn(pixel)) continue
    const number = (numbers[pixel & COLOR_BITS] ||= colors.push(pixel & COLOR_BITS))
    counts[number - 1] = (counts[number - 1] ?? 0) + 1
  }
}

function drawIndexes(target: Uint8Array, { width }: Size, { image, at }: GifFrame, palette: Palette): void {
  const [numbers, pixels] = [numbersByColor(), signedPixelsOf(image)]
  for (const [index, { colors }] of palette.entries()) for (const color of colors) numbers[color] = index + 1
  for (let y = 0; y < image.height; y++)
    drawRow(target, (at.y + y) * width + at.x, pixels.subarray(y * image.width, (y + 1) * image.width), numbers)
  for (const { colors } of palette) for (const color of colors) numbers[color] = 0
}

function drawRow(target: Uint8Array, start: number, pixels: Int32Array, numbers: Int32Array): void {
  for (let x = 0; x < pixels.length; x++) {
    const pixel = pixels[x] ?? 0
    if (isDrawn(pixel)) target[start + x] = numbers[pixel & COLOR_BITS] ?? 0
  }
}

/** Transparency, then the colours, filled up with black. */
function tableOf(palette: Palette, bits: number): Uint8Array {
  const table = new Uint8Array(3 << bits)
  for (const [index, { mean }] of palette.entries()) table.set([mean, mean >> 8, mean >> 16], 3 * (index + 1))
  return table
}
