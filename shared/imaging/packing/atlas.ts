import { sumBy } from 'es-toolkit'
import { groupBy } from '../../base/collections'
import { areaOf, type Point, type Rect, type Size } from '../../base/geometry'
import { hashWords } from '../../base/ids'
import { boundsOf, copyPixels, createImage, pixelsOf, type RgbaImage } from '../image'
import { packPages } from './packPages'

export interface AtlasSettings {
  /** The longest side of a page. An image that is larger gets a page to itself. */
  pageSize: number
  powerOfTwo: boolean
  /** Transparent pixels between neighbours, beyond their extruded borders. */
  padding: number
  /** The width of the border of its own edge that each image gets, so that filtering never reads a neighbour. */
  extrusion: number
  trim: boolean
}

export const DEFAULT_ATLAS: AtlasSettings = { pageSize: 2048, powerOfTwo: false, padding: 0, extrusion: 1, trim: true }

/** The largest texture that graphics cards commonly take. */
export const MAX_PAGE_SIZE = 16_384

export interface AtlasLayout extends Size {
  /** Where each image lies, without its border. Images with the same pixels have the same rectangle. */
  rects: Map<RgbaImage, Rect>
  /** The area of those rectangles. */
  filledPixels: number
  /** Draws the page. It reuses the memory of `reusable`, if that is large enough. */
  draw(reusable?: RgbaImage): RgbaImage
}

interface Duplicates extends Size {
  images: [RgbaImage, ...RgbaImage[]]
}

export function layOutAtlas(images: RgbaImage[], settings: AtlasSettings): AtlasLayout[] {
  const { padding, extrusion, powerOfTwo, pageSize } = settings
  const allowedSide = (side: number, round: typeof Math.ceil): number =>
    powerOfTwo ? 2 ** round(Math.log2(side)) : side
  // Each image carries the padding on its right and below it, where the page's own edge needs none.
  const fit = (side: number): number => allowedSide(side - padding, Math.ceil)
  const items = groupDuplicates(images, 2 * extrusion + padding)
  return packPages(items, allowedSide(pageSize, Math.floor) + padding, fit).map(({ width, height, placed }) => {
    const spots = placed.map(({ item, x, y }) => {
      return { duplicates: item.images, rect: { ...boundsOf(item.images[0]), x: x + extrusion, y: y + extrusion } }
    })
    const rects = new Map(spots.flatMap(({ duplicates, rect }) => duplicates.map((image) => [image, rect])))
    const draw = (reusable?: RgbaImage): RgbaImage => {
      const page = blankPage(width, height, reusable?.data.buffer)
      for (const { duplicates, rect } of spots) drawExtruded(duplicates[0], page, rect, extrusion)
      return page
    }
    const filledPixels = sumBy(spots, ({ rect }) => areaOf(rect))
    return { width, height, rects, filledPixels, draw }
  })
}

// Clearing memory is several times quicker than getting it fresh from the system.
function blankPage(width: number, height: number, reusable: ArrayBuffer | undefined): RgbaImage {
  const bytes = 4 * width * height
  if (reusable && reusable.byteLength >= bytes)
    return { width, height, data: new Uint8Array(reusable, 0, bytes).fill(0) }
  return createImage(width, height)
}

const rowOf = (image: RgbaImage, y: number): Uint32Array =>
  pixelsOf(image).subarray(y * image.width, (y + 1) * image.width)

/** Keys that tell images apart, cheapest first, so that few images are read in full. */
const KEYS: ((image: RgbaImage) => string)[] = [
  ({ width, height }) => `${width}x${height}`,
  (image) => hashWords(rowOf(image, image.height >> 1)),
  (image) => hashWords(pixelsOf(image)),
]

function groupDuplicates(images: RgbaImage[], margin: number): Duplicates[] {
  let alike = [images]
  for (const keyOf of KEYS) {
    alike = alike.flatMap((group) => (group.length > 1 ? [...groupBy(group, keyOf).values()] : [group]))
  }
  return alike.flatMap((group) => {
    const found: Duplicates[] = []
    for (const image of group) {
      const duplicates = found.find((each) => haveSamePixels(each.images[0], image))
      if (duplicates) duplicates.images.push(image)
      else found.push({ images: [image], width: image.width + margin, height: image.height + margin })
    }
    return found
  })
}

function haveSamePixels(a: RgbaImage, b: RgbaImage): boolean {
  const theirs = pixelsOf(b)
  return pixelsOf(a).every((pixel, index) => pixel === theirs[index])
}

function drawExtruded(image: RgbaImage, page: RgbaImage, at: Point, extrusion: number): void {
  copyPixels(image, boundsOf(image), page, at)
  const pixels = pixelsOf(page)
  const top = at.y * page.width + at.x
  const bottom = top + (image.height - 1) * page.width
  for (let left = top; left <= bottom; left += page.width) {
    const right = left + image.width - 1
    for (let step = 1; step <= extrusion; step++) {
      pixels[left - step] = pixels[left] ?? 0
      pixels[right + step] = pixels[right] ?? 0
    }
  }
  const copyRow = (from: number, to: number): unknown =>
    pixels.copyWithin(to - extrusion, from - extrusion, from + image.width + extrusion)
  for (let step = 1; step <= extrusion; step++) {
    copyRow(top, top - step * page.width)
    copyRow(bottom, bottom + step * page.width)
  }
}
