import { clamp, type Size } from '#shared/geometry'
import { pixelsOf, type RgbaImage } from '#shared/imaging/image'
import { blitBounds, type Blit } from '#shared/map/drawing/blits'
import { invert } from '#shared/map/drawing/matrix'
import { channelsOf } from '#shared/map/drawing/placedLayers'
import type { Color } from '#shared/map/model'
import type { Detail } from './detail'
import type { Glyph } from './paintPiece'

export const ONE_CELL = { x: 0, y: 0, width: 1, height: 1 }

const MOST_SAMPLES = 8

export function pixelOf(color: Color): number {
  return pack(...channelsOf(color))
}

/** A glyph that fills its block with a pattern. */
export function patternGlyph({ width, height }: Size, pixelAt: (x: number, y: number) => number): Glyph {
  const pixels = Uint32Array.from({ length: width * height }, (_, at) => pixelAt(at % width, Math.floor(at / width)))
  return { x: 0, y: 0, width, height, pixels, untilMs: Infinity }
}

/** A tile as it lies in cell 0, 0, multiplied by `factors` (red, green, blue, alpha). Shrinking averages its pixels. */
export function tileGlyph(blit: Blit, source: RgbaImage, { scale }: Detail, factors: number[]): Glyph {
  const bounds = blitBounds(blit)
  const [x, y] = [Math.round(bounds.x * scale.x), Math.round(bounds.y * scale.y)]
  const width = Math.max(1, Math.round((bounds.x + bounds.width) * scale.x) - x)
  const height = Math.max(1, Math.round((bounds.y + bounds.height) * scale.y) - y)
  const samples = clamp(Math.round(1 / scale.x), 1, MOST_SAMPLES)
  const [stepX, stepY] = [bounds.width / width / samples, bounds.height / height / samples]
  const sample = samplerOf(blit, source)
  const [redFactor = 1, greenFactor = 1, blueFactor = 1, alphaFactor = 1] = factors

  function average(column: number, row: number): number {
    let [red, green, blue, alpha] = [0, 0, 0, 0]
    for (let down = row * samples; down < (row + 1) * samples; down++) {
      for (let across = column * samples; across < (column + 1) * samples; across++) {
        const pixel = sample(bounds.x + (across + 0.5) * stepX, bounds.y + (down + 0.5) * stepY)
        const weight = pixel >>> 24
        red += (pixel & 255) * weight
        green += ((pixel >> 8) & 255) * weight
        blue += ((pixel >> 16) & 255) * weight
        alpha += weight
      }
    }
    if (alpha === 0) return 0
    const coverage = (alpha / samples ** 2) * alphaFactor
    return pack((red / alpha) * redFactor, (green / alpha) * greenFactor, (blue / alpha) * blueFactor, coverage)
  }

  return { ...patternGlyph({ width, height }, average), x, y }
}

function samplerOf({ rect, transform }: Blit, source: RgbaImage): (x: number, y: number) => number {
  const [a, b, c, d, e, f] = invert(transform)
  const pixels = pixelsOf(source)
  return (x, y) => {
    const column = rect.x + clamp(Math.floor(a * x + c * y + e), 0, rect.width - 1)
    const row = rect.y + clamp(Math.floor(b * x + d * y + f), 0, rect.height - 1)
    // The file may have shrunk since the document last measured it.
    return column < source.width ? (pixels[row * source.width + column] ?? 0) : 0
  }
}

function pack(red: number, green: number, blue: number, alpha: number): number {
  return Math.round(red) | (Math.round(green) << 8) | (Math.round(blue) << 16) | (Math.round(alpha) << 24)
}
