import { colorDistance, type Ink } from './ink'

/**
 * A sheet summed onto one axis. A *line* is a column or a row of pixels, and *edge* `n` lies between lines `n - 1`
 * and `n`.
 */
export interface Profile {
  length: number
  /** By line: how many pixels are ink. */
  ink: Float64Array
  /** By line: whether it is all one opaque colour, like a rule drawn between cells. */
  ruled: Uint8Array
  /** By edge: how much ink runs across it, counting less where the colour changes. */
  cut: Float64Array
  /** By edge: how many pixels differ across it, counting less where they differ only a little. */
  change: Float64Array
}

/** Glows fade out over whole cells, so ink this faint says nothing about where a sprite ends. */
const FAINT_ALPHA = 16

/** The `colorDistance` at which two pixels are plainly different. */
const FULL_CHANGE = 160

export function profilesOf({ pixels, width, height }: Ink): { x: Profile; y: Profile } {
  const [columns, rows] = [emptyProfile(width), emptyProfile(height)]
  for (let y = 0, index = 0; y < height; y++) {
    for (let x = 0; x < width; x++, index++) {
      const pixel = pixels[index] ?? 0
      const left = x > 0 ? (pixels[index - 1] ?? 0) : 0
      const above = y > 0 ? (pixels[index - width] ?? 0) : 0
      if (pixel !== 0 || left !== 0) tally(columns, x, left, pixel)
      if (pixel !== 0 || above !== 0) tally(rows, y, above, pixel)
    }
  }
  for (let y = 0; y < height; y++) tally(columns, width, pixels[(y + 1) * width - 1] ?? 0, 0)
  for (let x = 0; x < width; x++) tally(rows, height, pixels[(height - 1) * width + x] ?? 0, 0)
  markRules(columns, pixels, 1, width)
  markRules(rows, pixels, width, 1)
  return { x: columns, y: rows }
}

function emptyProfile(length: number): Profile {
  const [cut, change] = [new Float64Array(length + 1), new Float64Array(length + 1)]
  return { length, ink: new Float64Array(length), ruled: new Uint8Array(length), cut, change }
}

function tally({ ink, cut, change }: Profile, at: number, before: number, pixel: number): void {
  const difference = before === pixel ? 0 : Math.min(1, colorDistance(before, pixel) / FULL_CHANGE)
  change[at] = (change[at] ?? 0) + difference
  if (pixel >>> 24 <= FAINT_ALPHA) return
  ink[at] = (ink[at] ?? 0) + 1
  if (before >>> 24 > FAINT_ALPHA) cut[at] = (cut[at] ?? 0) + 1 - 0.75 * difference
}

/** Rules share one colour, so only the commonest among the plain lines counts. */
function markRules({ length, ruled }: Profile, pixels: Uint32Array, lineStep: number, pixelStep: number): void {
  const linesByColor = new Map<number, number[]>()
  const lineLength = pixels.length / length
  for (let line = 0; line < length; line++) {
    const color = pixels[line * lineStep] ?? 0
    if (color >>> 24 < 255) continue
    let along = 1
    while (along < lineLength && pixels[line * lineStep + along * pixelStep] === color) along++
    if (along < lineLength) continue
    const lines = linesByColor.get(color) ?? []
    lines.push(line)
    linesByColor.set(color, lines)
  }
  const lines = [...linesByColor.values()].reduce((most, some) => (some.length > most.length ? some : most), [])
  // Any more, and it is a flat part of the picture.
  if (lines.length <= length * 0.45) for (const line of lines) ruled[line] = 1
}
