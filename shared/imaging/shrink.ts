import { createImage, type RgbaImage } from './image'

/** No side longer than `side`. Each pixel is the mean of those that it stands for, weighted by their alpha. */
export function shrinkToFit(image: RgbaImage, side: number): RgbaImage {
  const scale = side / Math.max(image.width, image.height)
  if (scale >= 1) return image
  const shrunk = createImage(
    Math.max(1, Math.round(image.width * scale)),
    Math.max(1, Math.round(image.height * scale)),
  )
  const { data } = image
  const columnAt = (x: number): number => Math.floor((x * image.width) / shrunk.width)
  const rowAt = (y: number): number => Math.floor((y * image.height) / shrunk.height)
  for (let y = 0; y < shrunk.height; y++) {
    for (let x = 0; x < shrunk.width; x++) {
      const [left, right, top, bottom] = [columnAt(x), columnAt(x + 1), rowAt(y), rowAt(y + 1)]
      let [red, green, blue, alpha] = [0, 0, 0, 0]
      for (let row = top; row < bottom; row++) {
        for (let at = (row * image.width + left) * 4; at < (row * image.width + right) * 4; at += 4) {
          const weight = data[at + 3] ?? 0
          red += (data[at] ?? 0) * weight
          green += (data[at + 1] ?? 0) * weight
          blue += (data[at + 2] ?? 0) * weight
          alpha += weight
        }
      }
      const mean = [red / alpha, green / alpha, blue / alpha, alpha / ((right - left) * (bottom - top))]
      if (alpha > 0) shrunk.data.set(mean.map(Math.round), (y * shrunk.width + x) * 4)
    }
  }
  return shrunk
}
