// A pixel is one number, as `pixelsOf` gives it. The rounding is Aseprite's, so that the result is equal to the bit.

import { intersection, type Point, type Size } from '../base/geometry'
import { boundsOf, signedPixelsOf, type RgbaImage } from './image'

/** The colour that a blend mode makes of two pixels, alpha aside. */
type BlendMode = (backdrop: number, source: number) => number
type ChannelMode = (backdrop: number, source: number) => number

/** The product of two fractions of 255. */
export function multiply(a: number, b: number): number {
  const product = a * b + 128
  return (product + (product >> 8)) >> 8
}

/** Draws `source` over `backdrop`. Without a mode it is plain alpha compositing. */
function blendPixel(backdrop: number, source: number, opacity: number, mode: BlendMode | undefined): number {
  const sourceAlpha = multiply(source >>> 24, opacity)
  const backdropAlpha = backdrop >>> 24
  if (sourceAlpha === 0) return backdrop
  if (backdropAlpha === 0 || (sourceAlpha === 255 && !mode)) return (source & 0xffffff) | (sourceAlpha << 24)

  const alpha = sourceAlpha + backdropAlpha - multiply(backdropAlpha, sourceAlpha)
  const plain = cover(backdrop, source, sourceAlpha, alpha)
  if (!mode) return plain | (alpha << 24)

  // A mode fades to normal as the backdrop thins out, in two steps.
  const blended = cover(backdrop, mode(backdrop, source), sourceAlpha, alpha)
  return toward(toward(plain, blended, backdropAlpha), blended, multiply(backdropAlpha, sourceAlpha)) | (alpha << 24)
}

function cover(below: number, above: number, sourceAlpha: number, alpha: number): number {
  let color = 0
  for (let shift = 0; shift < 24; shift += 8) {
    const start = (below >> shift) & 255
    color |= (start + ((((((above >> shift) & 255) - start) * sourceAlpha) / alpha) | 0)) << shift
  }
  return color
}

function toward(from: number, to: number, amount: number): number {
  let color = 0
  for (let shift = 0; shift < 24; shift += 8) {
    const start = (from >> shift) & 255
    color |= (start + multiply(((to >> shift) & 255) - start, amount)) << shift
  }
  return color
}

function mixChannels(a: number, b: number, mix: ChannelMode): number {
  const green = mix((a >> 8) & 255, (b >> 8) & 255)
  const blue = mix((a >> 16) & 255, (b >> 16) & 255)
  return mix(a & 255, b & 255) | (green << 8) | (blue << 16)
}

const screen: ChannelMode = (a, b) => a + b - multiply(a, b)
const hardLight: ChannelMode = (a, b) => (b < 128 ? multiply(a, b * 2) : screen(a, b * 2 - 255))

function divide(a: number, b: number): number {
  if (a === 0) return 0
  return a >= b ? 255 : Math.floor((a * 255 + (b >> 1)) / b)
}

function softLight(backdrop: number, source: number): number {
  const [base, light] = [backdrop / 255, source / 255]
  const lifted = base <= 0.25 ? ((16 * base - 12) * base + 4) * base : Math.sqrt(base)
  const result = light <= 0.5 ? base - (1 - 2 * light) * base * (1 - base) : base + (2 * light - 1) * (lifted - base)
  return Math.floor(result * 255 + 0.5)
}

function byChannel(mix: ChannelMode): BlendMode {
  return (backdrop, source) => mixChannels(backdrop, source, mix)
}

function byColor(mix: (backdrop: Rgb, source: Rgb) => Rgb): BlendMode {
  const toRgb = (pixel: number): Rgb => [(pixel & 255) / 255, ((pixel >> 8) & 255) / 255, ((pixel >> 16) & 255) / 255]
  return (backdrop, source) => {
    const [red, green, blue] = mix(toRgb(backdrop), toRgb(source))
    return ((red * 255) & 255) | (((green * 255) & 255) << 8) | (((blue * 255) & 255) << 16)
  }
}

/** In the order that the file numbers them. */
const MODES_BY_NAME: Record<string, BlendMode | undefined> = {
  normal: undefined,
  multiply: byChannel(multiply),
  screen: byChannel(screen),
  overlay: byChannel((a, b) => hardLight(b, a)),
  darken: byChannel(Math.min),
  lighten: byChannel(Math.max),
  color_dodge: byChannel((a, b) => divide(a, 255 - b)),
  color_burn: byChannel((a, b) => 255 - divide(255 - a, b)),
  hard_light: byChannel(hardLight),
  soft_light: byChannel(softLight),
  difference: byChannel((a, b) => Math.abs(a - b)),
  exclusion: byChannel((a, b) => a + b - 2 * multiply(a, b)),
  hsl_hue: byColor((a, b) => blendColor(a, withSaturation(b, saturationOf(a)))),
  hsl_saturation: byColor((a, b) => blendColor(a, withSaturation(a, saturationOf(b)))),
  hsl_color: byColor(blendColor),
  hsl_luminosity: byColor((a, b) => blendColor(b, a)),
  addition: byChannel((a, b) => Math.min(a + b, 255)),
  subtract: byChannel((a, b) => Math.max(a - b, 0)),
  divide: byChannel(divide),
}

export const BLEND_MODES = Object.values(MODES_BY_NAME)
/** As Aseprite's JSON has them. */
export const BLEND_MODE_NAMES = Object.keys(MODES_BY_NAME)

// The non-separable modes of the W3C's Compositing and Blending.

/** Each from 0 to 1. */
type Rgb = [number, number, number]
type RgbIndex = 0 | 1 | 2

function blendColor(backdrop: Rgb, source: Rgb): Rgb {
  const shift = luminosityOf(backdrop) - luminosityOf(source)
  return intoGamut(mapRgb(source, (value) => value + shift))
}

const mapRgb = ([r, g, b]: Rgb, change: (value: number) => number): Rgb => [change(r), change(g), change(b)]
const luminosityOf = ([r, g, b]: Rgb): number => 0.3 * r + 0.59 * g + 0.11 * b
const saturationOf = (color: Rgb): number => Math.max(...color) - Math.min(...color)

function intoGamut(color: Rgb): Rgb {
  const [grey, least, most] = [luminosityOf(color), Math.min(...color), Math.max(...color)]
  const raised = least < 0 ? mapRgb(color, (value) => grey + ((value - grey) * grey) / (grey - least)) : color
  return most > 1 ? mapRgb(raised, (value) => grey + ((value - grey) * (1 - grey)) / (most - grey)) : raised
}

function withSaturation(color: Rgb, saturation: number): Rgb {
  const [least, middle, most] = rankChannels(color)
  const range = color[most] - color[least]
  const result: Rgb = [...color]
  result[middle] = range > 0 ? ((color[middle] - color[least]) * saturation) / range : 0
  result[most] = range > 0 ? saturation : 0
  result[least] = 0
  return result
}

/** On a tie Aseprite can give one channel two ranks and leave another unchanged. It shows in the picture, so we do too. */
function rankChannels(color: Rgb): [RgbIndex, RgbIndex, RgbIndex] {
  const lesser = (a: RgbIndex, b: RgbIndex): RgbIndex => (color[a] < color[b] ? a : b)
  const greater = (a: RgbIndex, b: RgbIndex): RgbIndex => (color[a] > color[b] ? a : b)
  const [red, green, blue] = color
  let middle: RgbIndex = 1
  if (red > green && green <= blue) middle = lesser(2, 0)
  if (red <= green && green > blue) middle = greater(2, 0)
  return [lesser(0, lesser(1, 2)), middle, greater(0, greater(1, 2))]
}

/** Something to draw. It is asked only for the pixels that land on the canvas. */
export interface PixelSource extends Size {
  /** Those from `left` up to `right`. They last until the next call. */
  rowAt(y: number, left: number, right: number): Int32Array
}

/** `blendMode` is an index of `BLEND_MODES`. */
export function drawOver(
  canvas: RgbaImage,
  source: RgbaImage | PixelSource,
  at: Point,
  blendMode = 0,
  opacity = 255,
): void {
  const area = intersection({ ...boundsOf(source), x: at.x, y: at.y }, boundsOf(canvas))
  if (!area) return
  const drawn = 'data' in source ? pixelSourceOf(source, signedPixelsOf(source)) : source
  const [pixels, left] = [signedPixelsOf(canvas), area.x - at.x]
  for (let y = area.y; y < area.y + area.height; y++) {
    const row = drawn.rowAt(y - at.y, left, left + area.width)
    drawRow(pixels, y * canvas.width + area.x, row, opacity, BLEND_MODES[blendMode])
  }
}

function drawRow(pixels: Int32Array, start: number, row: Int32Array, opacity: number, mode?: BlendMode): void {
  const covers = opacity === 255 && !mode
  for (let x = 0; x < row.length; x++) {
    const source = row[x] ?? 0
    if (source === 0) continue
    const isOpaque = covers && source >>> 24 === 255
    pixels[start + x] = isOpaque ? source : blendPixel(pixels[start + x] ?? 0, source, opacity, mode)
  }
}

export function pixelSourceOf({ width, height }: Size, pixels: Int32Array): PixelSource {
  return { width, height, rowAt: (y, left, right) => pixels.subarray(y * width + left, y * width + right) }
}
