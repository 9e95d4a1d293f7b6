// What artists do to an animation, at random, with a record of which drawing each frame was.

import fc from 'fast-check'
import {
  boundsOf,
  copyImage,
  copyPixels,
  createImage,
  crop,
  visibleBounds,
  type RgbaImage,
} from '#shared/imaging/image'

export interface Art {
  /** `was` is absent for a new drawing. */
  frames: { image: RgbaImage; was?: number }[]
  /** How far the drawings have moved on their canvas. */
  shift: { x: number; y: number }
}

/** A whole number below `limit`. */
type Pick = (limit: number) => number

export function picker(seed: number): Pick {
  const stream = fc.sample(fc.noBias(fc.nat()), { seed, numRuns: 400 })
  let at = 0
  return (limit) => stream[at++ % stream.length] % limit
}

export function recoloured(image: RgbaImage, change: (rgb: number[]) => number[]) {
  const copy = copyImage(image)
  const data = new Uint8ClampedArray(copy.data.buffer, copy.data.byteOffset, copy.data.length)
  for (let at = 0; at < data.length; at += 4)
    if (data[at + 3]) data.set(change([data[at], data[at + 1], data[at + 2]]), at)
  return copy
}

export function padded(image: RgbaImage, [left, top, right, bottom]: number[]) {
  const canvas = createImage(image.width + left + right, image.height + top + bottom)
  copyPixels(image, boundsOf(image), canvas, { x: left, y: top })
  return canvas
}

export function sheetOf(images: RgbaImage[], columns = images.length) {
  const { width, height } = images[0]
  const sheet = createImage(width * columns, height * Math.ceil(images.length / columns))
  images.forEach((image, at) =>
    copyPixels(image, boundsOf(image), sheet, { x: width * (at % columns), y: height * Math.floor(at / columns) }),
  )
  return sheet
}

/** Paints over, adds to or erases a patch of up to a quarter of the drawing's width and height. */
function retouched(image: RgbaImage, pick: Pick) {
  const [copy, bounds] = [copyImage(image), visibleBounds(image)!]
  const [width, height] = [bounds.width, bounds.height].map((side) => 1 + pick(Math.ceil(side / 4)))
  const [left, top] = [bounds.x + pick(bounds.width), bounds.y + pick(bounds.height)]
  const ink = pick(4) === 0 ? [0, 0, 0, 0] : [pick(256), pick(256), pick(256), 255]
  for (let y = top; y < Math.min(top + height, image.height); y++)
    for (let x = left; x < Math.min(left + width, image.width); x++) copy.data.set(ink, 4 * (y * image.width + x))
  return visibleBounds(copy) ? copy : image
}

const mapped = (art: Art, change: (image: RgbaImage) => RgbaImage): Art => ({
  ...art,
  frames: art.frames.map((frame) => ({ ...frame, image: change(frame.image) })),
})

/** In the order in which they are made. `spare` is a drawing of the same figure that the animation did not have. */
export const EDITS: Record<string, (art: Art, pick: Pick, spare: RgbaImage) => Art> = {
  remove: (art, pick) => ({ ...art, frames: art.frames.toSpliced(pick(art.frames.length), 1) }),
  insert: (art, pick, image) => ({ ...art, frames: art.frames.toSpliced(pick(art.frames.length + 1), 0, { image }) }),
  swap(art, pick) {
    const at = pick(art.frames.length - 1)
    return { ...art, frames: art.frames.toSpliced(at, 2, art.frames[at + 1], art.frames[at]) }
  },
  retouch(art, pick) {
    const oneIn = 1 + pick(3)
    return mapped(art, (image) => (pick(oneIn) === 0 ? retouched(image, pick) : image))
  },
  recolour(art, pick) {
    const factor = (70 + pick(61)) / 100
    const changes = [
      (rgb: number[]) => rgb.map((each) => each * factor),
      ([red, green, blue]: number[]) => [green, blue, red],
      ([red, green, blue]: number[]) => Array(3).fill((red + green + blue) / 3),
      (rgb: number[]) => rgb.map((each) => 48 * Math.round(each / 48)),
    ]
    const change = changes[pick(changes.length)]
    return mapped(art, (image) => recoloured(image, change))
  },
  nudge(art, pick) {
    const shift = { x: pick(3), y: pick(3) }
    const hasRoom = art.frames.every(({ image }) => {
      const { x, y, width, height } = visibleBounds(image)!
      return x + width + shift.x <= image.width && y + height + shift.y <= image.height
    })
    const moved = (image: RgbaImage) => crop(padded(image, [shift.x, shift.y, 0, 0]), boundsOf(image))
    return hasRoom ? { ...mapped(art, moved), shift } : art
  },
  resize(art, pick) {
    const sides = [0, 1, 2, 3].map(() => pick(2) * pick(17))
    return {
      ...mapped(art, (image) => padded(image, sides)),
      shift: { x: art.shift.x + sides[0], y: art.shift.y + sides[1] },
    }
  },
}
