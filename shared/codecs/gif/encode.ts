import { once } from 'es-toolkit'
import { pMapIterable } from 'p-map'
import type { Point, Size } from '../../base/geometry'
import { SIGNATURE } from '../../host/host'
import { signedPixelsOf, type RgbaImage } from '../../imaging/image'
import type { LazyFrame } from '../../imaging/lazyFrames'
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

/** It lies within the canvas, of which the rest is transparent. */
export interface PlacedImage {
  image: RgbaImage
  at: Point
}

/** Its duration is a multiple of 10 ms. */
export type GifFrame = LazyFrame<Promise<PlacedImage>>

/** Frames are drawn a few at a time. `lostColors` says whether one had more colours than a GIF can hold. */
export async function encodeGif(
  frames: GifFrame[],
  canvas: Size,
  loops: boolean,
): Promise<{ bytes: Uint8Array; lostColors: boolean }> {
  const size = [...word(canvas.width), ...word(canvas.height)]
  const indexes = new Uint8Array(canvas.width * canvas.height)
  const pictures = new Map<GifFrame, Uint8Array[]>()

  function encode(frame: GifFrame, placed: PlacedImage, palette: Palette): void {
    const bits = Math.max(1, Math.ceil(Math.log2(palette.length + 1)))
    const delay = word(Math.min(frame.durationMs / 10, MAX_FIELD))
    drawIndexes(indexes.fill(TRANSPARENT_INDEX), canvas, placed, palette)
    pictures.set(frame, [
      Uint8Array.of(0x21, 0xf9, 4, CLEAR_AFTERWARDS | HAS_TRANSPARENCY, ...delay, TRANSPARENT_INDEX, 0),
      Uint8Array.of(0x2c, ...word(0), ...word(0), ...size, HAS_OWN_PALETTE | (bits - 1)),
      tableOf(palette, bits),
      compressIndexes(indexes, Math.max(bits, 2)),
    ])
  }

  // Frames that must lose colours lose the same ones, or what stands still would flicker. They are drawn twice.
  const overflowColors: Histogram = { colors: [], counts: [] }
  for await (const [frame, placed] of drawnAhead(frames)) {
    const own = countColors(placed.image, { colors: [], counts: [] }, MAX_COLORS)
    if (own.colors.length <= MAX_COLORS) encode(frame, placed, paletteFor(own, MAX_COLORS))
    else countColors(placed.image, overflowColors)
  }
  const overflowing = frames.filter((frame) => !pictures.has(frame))
  const reduced = paletteFor(overflowColors, MAX_COLORS)
  for await (const [frame, placed] of drawnAhead(overflowing)) encode(frame, placed, reduced)

  const header = Uint8Array.of(...asciiBytes('GIF89a'), ...size, 0, 0, 0)
  const body = frames.flatMap((frame) => pictures.get(frame) ?? [])
  const bytes = joinBytes([header, ...(loops ? [LOOP_BLOCK] : []), COMMENT_BLOCK, ...body, END])
  return { bytes, lostColors: overflowing.length > 0 }
}

/** In order. The next is decoded on another thread meanwhile. */
function drawnAhead(frames: GifFrame[]): AsyncIterable<readonly [GifFrame, PlacedImage]> {
  return pMapIterable(frames, async (frame) => [frame, await frame.draw()] as const, { concurrency: 2 })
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

/** Adds to a histogram, in the order that colours first appear. It stops once that has more than `most`. */
function countColors(image: RgbaImage, histogram: Histogram, most = Infinity): Histogram {
  const numbers = numbersByColor()
  histogram.colors.forEach((color, index) => (numbers[color] = index + 1))
  count(signedPixelsOf(image), numbers, histogram, most)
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

function drawIndexes(target: Uint8Array, { width }: Size, { image, at }: PlacedImage, palette: Palette): void {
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
