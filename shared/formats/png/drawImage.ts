import type { Rect } from '../../base/geometry'
import type { RgbaImage } from '../../imaging/image'
import { invert, transformedBounds, type Matrix } from '../../map/drawing/matrix'
import { channelsOf, type PlacedLayer } from '../../map/drawing/placedLayers'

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
  for (let y = top; y < bottom; y++) {
    for (let x = left; x < right; x++) {
      // On a border between two source pixels, Tiled takes the earlier one.
      const across = Math.ceil(a * (x + 0.5) + c * (y + 0.5) + e) - 1
      const down = Math.ceil(b * (x + 0.5) + d * (y + 0.5) + f) - 1
      if (!(across >= 0 && across < width && down >= 0 && down < height)) continue
      const from = ((rect.y + down) * source.width + rect.x + across) * 4
      blend(target.data, (y * target.width + x) * 4, source.data, from, shade)
    }
  }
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
