import weakMemoize from '@emotion/weak-memoize'
import { clamp } from 'es-toolkit'
import type { Rect } from '../../base/geometry'
import { signedPixelsOf, type RgbaImage } from '../../imaging/image'
import { invert, transformedBounds, transformPoint, type Matrix } from './matrix'
import { channelsOf, type PlacedLayer } from './placedLayers'

/** Multiplies red, green, blue and alpha. Each is from 0 to 1. */
export type Shade = readonly [red: number, green: number, blue: number, alpha: number]

export function shadeOf({ tint = '#ffffff', opacity }: Pick<PlacedLayer, 'tint' | 'opacity'>): Shade {
  const [red, green, blue, alpha] = channelsOf(tint)
  // Rounded down as Tiled rounds it, so that a translucent layer comes out the same.
  const level = (Math.floor(opacity * 256) * 255) >> 8
  return [red / 255, green / 255, blue / 255, (level / 255) * (alpha / 255)]
}

const pixelsIn = weakMemoize(signedPixelsOf)

/** Draws a part of an image over the target, unsmoothed: each pixel takes the source pixel under its middle. */
export function drawImage(target: RgbaImage, source: RgbaImage, rect: Rect, transform: Matrix, shade: Shade): void {
  const part = {
    x: rect.x,
    y: rect.y,
    width: Math.min(rect.width, source.width - rect.x),
    height: Math.min(rect.height, source.height - rect.y),
  }
  if (part.width <= 0 || part.height <= 0) return
  const drawn = transformedBounds(transform, part)
  const [x, y] = [Math.max(0, Math.floor(drawn.x)), Math.max(0, Math.floor(drawn.y))]
  const width = Math.min(target.width, Math.ceil(drawn.x + drawn.width)) - x
  const height = Math.min(target.height, Math.ceil(drawn.y + drawn.height)) - y
  const draw = movesWholePixels(transform) ? drawAligned : drawSampled
  draw(target, { x, y, width, height }, source, part, invert(transform), shade)
}

/** Fills `area` of the target from `part` of the source. `inverse` leads from the target into that part. */
type Draw = (target: RgbaImage, area: Rect, source: RgbaImage, part: Rect, inverse: Matrix, shade: Shade) => void

/** As most tiles are drawn: moved, flipped or turned by quarters. */
function movesWholePixels(matrix: Matrix): boolean {
  return (
    matrix.every(Number.isInteger) &&
    (matrix[0] ** 2 + matrix[1] ** 2) * (matrix[2] ** 2 + matrix[3] ** 2) === 1 &&
    matrix[0] * matrix[2] + matrix[1] * matrix[3] === 0
  )
}

const drawAligned: Draw = (target, area, source, part, inverse, shade) => {
  const [into, from] = [pixelsIn(target), pixelsIn(source)]
  const first = transformPoint(inverse, { x: area.x + 0.5, y: area.y + 0.5 })
  // `| 0` keeps the loop in small integers.
  const start = ((part.y + Math.floor(first.y)) * source.width + part.x + Math.floor(first.x)) | 0
  const stepAcross = (inverse[0] + inverse[1] * source.width) | 0
  const stepDown = (inverse[2] + inverse[3] * source.width) | 0
  const isPlain = shade[0] * shade[1] * shade[2] * shade[3] === 1
  for (let row = 0; row < area.height; row++) {
    let read = (start + row * stepDown) | 0
    for (let at = ((area.y + row) * target.width + area.x) | 0, end = (at + area.width) | 0; at < end; at++) {
      const pixel = from[read] ?? 0
      const under = into[at] ?? 0
      into[at] = isPlain ? blendPlainly(under, pixel) : blend(under, pixel, shade)
      read += stepAcross
    }
  }
}

const drawSampled: Draw = (target, area, source, { x: left, y: top, width, height }, [a, b, c, d, e, f], shade) => {
  const [into, from] = [pixelsIn(target), pixelsIn(source)]
  const [stepAcross, stepDown] = [toFixedPoint(a), toFixedPoint(b)]
  for (let y = area.y; y < area.y + area.height; y++) {
    let [across, down] = [NaN, NaN]
    for (let x = area.x, at = y * target.width + x; x < area.x + area.width; x++, at++) {
      const u = a * (x + 0.5) + c * (y + 0.5) + e
      const v = b * (x + 0.5) + d * (y + 0.5) + f
      if (!(u > 0 && u <= width && v > 0 && v <= height)) continue
      // Tiled steps along a row in fixed point, starting a little early, which decides the pixels near a border.
      across = Number.isNaN(across) ? toFixedPoint(u - 1 / FIXED_ONE) : across + stepAcross
      down = Number.isNaN(down) ? toFixedPoint(v - 1 / FIXED_ONE) : down + stepDown
      const column = left + clamp(Math.floor(across), 0, width - 1)
      const row = top + clamp(Math.floor(down), 0, height - 1)
      into[at] = blend(into[at] ?? 0, from[row * source.width + column] ?? 0, shade)
    }
  }
}

const FIXED_ONE = 2 ** 16

function toFixedPoint(value: number): number {
  return Math.trunc(value * FIXED_ONE) / FIXED_ONE
}

const UNSHADED: Shade = [1, 1, 1, 1]
const RED_AND_BLUE = 0xff00ff

/** `blend` without a shade, in whole numbers where they give the same. */
function blendPlainly(backdrop: number, pixel: number): number {
  // All ones where it is opaque, and zero where it is clear. Choosing between those by a branch takes twice as long.
  const mask = pixel >> 31
  if (pixel >> 24 === mask) return (pixel & mask) | (backdrop & ~mask)
  if (backdrop >> 24 !== -1) return blend(backdrop, pixel, UNSHADED)
  return mixColors(backdrop, pixel, pixel >>> 24) | 0xff000000
}

/** With so many parts in 255 of `above`, and no alpha. */
export function mixColors(below: number, above: number, share: number): number {
  return (mixPair(below, above, share) | (mixPair(below >> 8, above >> 8, share) << 8)) & 0xffffff
}

/** Two channels at once, each rounded to the nearest. */
function mixPair(below: number, above: number, alpha: number): number {
  const sums = (Math.imul(above & RED_AND_BLUE, alpha) + Math.imul(below & RED_AND_BLUE, 255 - alpha) + 0x800080) | 0
  return ((sums + ((sums >>> 8) & RED_AND_BLUE)) >>> 8) & RED_AND_BLUE
}

function blend(backdrop: number, pixel: number, shade: Shade): number {
  const over = (pixel >>> 24) * shade[3]
  if (over === 0) return backdrop
  const under = (backdrop >>> 24) * (1 - over / 255)
  let blended = Math.round(over + under) << 24
  for (let channel = 0, shift = 0; channel < 3; channel++, shift += 8) {
    const color = ((pixel >> shift) & 255) * (shade[channel] ?? 1)
    blended |= Math.round((color * over + ((backdrop >> shift) & 255) * under) / (over + under)) << shift
  }
  return blended
}
