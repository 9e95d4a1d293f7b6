import { clamp } from 'es-toolkit'
import type { Size } from '#shared/base/geometry'
import { drawImage, type Shade } from '#shared/formats/png/drawImage'
import { createImage, pixelsOf, type RgbaImage } from '#shared/imaging/image'
import { blitBounds, type Blit } from '#shared/map/drawing/blits'
import { compose } from '#shared/map/drawing/matrix'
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
  const pixels = new Uint32Array(width * height).map((_, at) => pixelAt(at % width, Math.floor(at / width)))
  return { x: 0, y: 0, width, height, pixels, untilMs: Infinity }
}

/** A tile as it lies in cell 0, 0, drawn as the `png` export draws it. Shrinking averages its pixels. */
export function tileGlyph(blit: Blit, source: RgbaImage, { scale }: Detail, shade: Shade): Glyph {
  const bounds = blitBounds(blit)
  const [x, y] = [Math.round(bounds.x * scale.x), Math.round(bounds.y * scale.y)]
  const width = Math.max(1, Math.round((bounds.x + bounds.width) * scale.x) - x)
  const height = Math.max(1, Math.round((bounds.y + bounds.height) * scale.y) - y)
  const samples = clamp(Math.round(1 / scale.x), 1, MOST_SAMPLES)
  const fine = createImage(width * samples, height * samples)
  const [across, down] = [fine.width / bounds.width, fine.height / bounds.height]
  const toFine = compose([across, 0, 0, down, -bounds.x * across, -bounds.y * down], blit.transform)
  drawImage(fine, source, blit.rect, toFine, shade)
  return { x, y, width, height, pixels: samples === 1 ? pixelsOf(fine) : shrunk(fine, samples), untilMs: Infinity }
}

function shrunk(image: RgbaImage, by: number): Uint32Array {
  const pixels = pixelsOf(image)
  return patternGlyph({ width: image.width / by, height: image.height / by }, (column, row) => {
    let [red, green, blue, alpha] = [0, 0, 0, 0]
    for (let y = row * by; y < (row + 1) * by; y++) {
      for (let x = column * by; x < (column + 1) * by; x++) {
        const pixel = pixels[y * image.width + x] ?? 0
        const weight = pixel >>> 24
        red += (pixel & 255) * weight
        green += ((pixel >> 8) & 255) * weight
        blue += ((pixel >> 16) & 255) * weight
        alpha += weight
      }
    }
    return alpha && pack(red / alpha, green / alpha, blue / alpha, alpha / by ** 2)
  }).pixels
}

function pack(red: number, green: number, blue: number, alpha: number): number {
  return Math.round(red) | (Math.round(green) << 8) | (Math.round(blue) << 16) | (Math.round(alpha) << 24)
}
