import { clamp } from 'es-toolkit'
import type { Rect } from '../../base/geometry'
import type { RgbaImage } from '../../imaging/image'
import { invert, transformedBounds, type Matrix } from './matrix'
import { channelsOf, type PlacedLayer } from './placedLayers'

/** Multiplies red, green, blue and alpha. Each is from 0 to 1. */
export type Shade = readonly [red: number, green: number, blue: number, alpha: number]

export function shadeOf({ tint = '#ffffff', opacity }: Pick<PlacedLayer, 'tint' | 'opacity'>): Shade {
  const [red, green, blue, alpha] = channelsOf(tint)
  // Rounded down as Tiled rounds it, so that a translucent layer comes out the same.
  const level = (Math.floor(opacity * 256) * 255) >> 8
  return [red / 255, green / 255, blue / 255, (level / 255) * (alpha / 255)]
}

/** Draws a part of an image over the target, unsmoothed: each pixel takes the source pixel under its middle. */
export function drawImage(target: RgbaImage, source: RgbaImage, rect: Rect, transform: Matrix, shade: Shade): void {
  const drawn = transformedBounds(transform, rect)
  const [left, right] = [Math.max(0, Math.floor(drawn.x)), Math.min(target.width, drawn.x + drawn.width)]
  const [top, bottom] = [Math.max(0, Math.floor(drawn.y)), Math.min(target.height, drawn.y + drawn.height)]
  const [width, height] = [Math.min(rect.width, source.width - rect.x), Math.min(rect.height, source.height - rect.y)]
  const [a, b, c, d, e, f] = invert(transform)
  const [stepAcross, stepDown] = [toFixedPoint(a), toFixedPoint(b)]
  for (let y = top; y < bottom; y++) {
    let [across, down] = [NaN, NaN]
    for (let x = left; x < right; x++) {
      const u = a * (x + 0.5) + c * (y + 0.5) + e
      const v = b * (x + 0.5) + d * (y + 0.5) + f
      if (!(u > 0 && u <= width && v > 0 && v <= height)) continue
      // Tiled steps along a row in fixed point, starting a little early, which decides the pixels near a border.
      across = Number.isNaN(across) ? toFixedPoint(u - 1 / FIXED_ONE) : across + stepAcross
      down = Number.isNaN(down) ? toFixedPoint(v - 1 / FIXED_ONE) : down + stepDown
      const column = rect.x + clamp(Math.floor(across), 0, width - 1)
      const row = rect.y + clamp(Math.floor(down), 0, height - 1)
      blend(target.data, (y * target.width + x) * 4, source.data, (row * source.width + column) * 4, shade)
    }
  }
}

const FIXED_ONE = 2 ** 16

function toFixedPoint(value: number): number {
  return Math.trunc(value * FIXED_ONE) / FIXED_ONE
}

function blend(target: Uint8Array, to: number, source: Uint8Array, from: number, shade: Shade): void {
  const over = (source[from + 3] ?? 0) * shade[3]
  if (over === 0) return
  const under = (target[to + 3] ?? 0) * (1 - over / 255)
  for (let channel = 0; channel < 3; channel++) {
    const color = (source[from + channel] ?? 0) * (shade[channel] ?? 1)
    target[to + channel] = Math.round((color * over + (target[to + channel] ?? 0) * under) / (over + under))
  }
  target[to + 3] = Math.round(over + under)
}
