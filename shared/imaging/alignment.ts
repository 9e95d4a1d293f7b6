import { centerOf, wholePixelsBetween, type Point, type Rect } from '../base/geometry'
import { isVisible, pixelsOf, visibleBounds, type RgbaImage } from './image'

export const ALIGNMENTS = ['pixels', 'feet', 'centre'] as const
export type FrameAlignment = (typeof ALIGNMENTS)[number]

const MOST_SAMPLES = 2500
const SEARCH_STEPS = 4
/** Of a figure's height. */
const FEET_SHARE = 1 / 8
/** Summed over red, green and blue: colours further apart than this have nothing in common. */
const UNLIKE_COLORS = 96

/** How far the figure in `image` lies from where it is in `reference`, in whole pixels. Null when either is empty. */
export function offsetBetween(reference: RgbaImage, image: RgbaImage, alignment: FrameAlignment): Point | null {
  const [from, to] = [visibleBounds(reference), visibleBounds(image)]
  if (!from || !to) return null
  const feet = wholePixelsBetween(feetOf(reference, from), feetOf(image, to))
  const centre = wholePixelsBetween(centerOf(from), centerOf(to))
  if (alignment !== 'pixels') return alignment === 'feet' ? feet : centre
  // A swung sword shifts the centre, and a stride shifts the feet, so the search starts from several guesses.
  const corners = [wholePixelsBetween(from, to), wholePixelsBetween(farCornerOf(from), farCornerOf(to))]
  const likeness = likenessTo(reference, from, image)
  const stride = 2 ** Math.max(0, Math.ceil(Math.log2(Math.max(from.width, from.height) / 64)))
  const found = [{ x: 0, y: 0 }, feet, centre, ...corners].map((start) => search(likeness, start, stride))
  return found.reduce((best, offset) => (likeness(offset) > likeness(best) ? offset : best))
}

/** The middle of the lowest part of a figure, on the ground. */
export function feetOf(image: RgbaImage, figure: Rect): Point {
  const height = Math.ceil(figure.height * FEET_SHARE)
  const bottom = figure.y + figure.height
  return { x: centerOf(visibleBounds(image, { ...figure, y: bottom - height, height }) ?? figure).x, y: bottom }
}

function search(likeness: (offset: Point) => number, start: Point, stride: number): Point {
  let [best, most] = [start, likeness(start)]
  for (let row = -SEARCH_STEPS; row <= SEARCH_STEPS; row++) {
    for (let column = -SEARCH_STEPS; column <= SEARCH_STEPS; column++) {
      const offset = { x: start.x + column * stride, y: start.y + row * stride }
      const score = likeness(offset)
      if (score > most) [best, most] = [offset, score]
    }
  }
  return stride > 1 ? search(likeness, best, Math.ceil(stride / SEARCH_STEPS)) : best
}

/** Scores an offset by how much the two figures overlap, with a bonus where their colours agree. */
function likenessTo(reference: RgbaImage, figure: Rect, image: RgbaImage): (offset: Point) => number {
  const [ours, theirs] = [pixelsOf(reference), pixelsOf(image)]
  const step = Math.ceil(Math.sqrt((figure.width * figure.height) / MOST_SAMPLES))
  return (offset) => {
    let score = 0
    for (let y = figure.y; y < figure.y + figure.height; y += step) {
      // Staggering the rows keeps the samples from missing a vertical edge.
      for (let x = figure.x + (Math.floor(y / step) % step); x < figure.x + figure.width; x += step) {
        const [atX, atY] = [x + offset.x, y + offset.y]
        if (atX < 0 || atX >= image.width) continue
        score += agreement(ours[y * reference.width + x] ?? 0, theirs[atY * image.width + atX] ?? 0)
      }
    }
    return score
  }
}

function agreement(a: number, b: number): number {
  if (!isVisible(a) || !isVisible(b)) return 0
  const apart = (shift: number): number => Math.abs(((a >> shift) & 0xff) - ((b >> shift) & 0xff))
  return 1 + 2 * Math.max(0, 1 - (apart(0) + apart(8) + apart(16)) / UNLIKE_COLORS)
}

function farCornerOf({ x, y, width, height }: Rect): Point {
  return { x: x + width, y: y + height }
}
