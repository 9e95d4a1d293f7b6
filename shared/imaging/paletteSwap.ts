import { colorOfPixel, copyImage, isVisible, pixelOfColor, pixelsOf, type RgbaImage } from './image'

/** For each colour that is swapped, the one that takes its place. Both are `#rrggbb`. */
export type PaletteSwap = Record<string, string>

const RGB = 0xffffff

/** A copy. Each pixel is swapped once, and keeps its alpha. */
export function withPalette(image: RgbaImage, palette: PaletteSwap): RgbaImage {
  const swaps = new Map(Object.entries(palette).map(([from, to]) => [pixelOfColor(from) & RGB, pixelOfColor(to) & RGB]))
  const swapped = copyImage(image)
  const pixels = pixelsOf(swapped)
  for (let index = 0; index < pixels.length; index++) {
    const pixel = pixels[index] ?? 0
    const color = isVisible(pixel) ? swaps.get(pixel & RGB) : undefined
    if (color !== undefined) pixels[index] = (pixel & ~RGB) | color
  }
  return swapped
}

/** Those that can be seen, the most used first. */
export function colorsOf(images: RgbaImage[]): string[] {
  const counts = new Map<number, number>()
  for (const image of images) {
    for (const pixel of pixelsOf(image))
      if (isVisible(pixel)) counts.set(pixel & RGB, (counts.get(pixel & RGB) ?? 0) + 1)
  }
  return [...counts].sort(([, one], [, other]) => other - one).map(([pixel]) => colorOfPixel(pixel))
}

/** The colour that is as light and as strong, that many degrees further round the wheel. */
export function turnHue(color: string, degrees: number): string {
  const pixel = pixelOfColor(color)
  const [red, green, blue] = [pixel & 255, (pixel >>> 8) & 255, (pixel >>> 16) & 255]
  const [least, most] = [Math.min(red, green, blue), Math.max(red, green, blue)]
  const range = most - least
  if (range === 0) return color
  const sixths =
    most === red ? (green - blue) / range : most === green ? 2 + (blue - red) / range : 4 + (red - green) / range
  function channel(peak: number): number {
    const away = Math.abs(((((sixths + degrees / 60 - peak + 3) % 6) + 6) % 6) - 3)
    return Math.round(least + range * Math.min(Math.max(2 - away, 0), 1))
  }
  return colorOfPixel(channel(0) | (channel(2) << 8) | (channel(4) << 16))
}
