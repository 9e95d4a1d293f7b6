import type { Point, Rect, Size } from '../../geometry'
import { boundsOf, copyPixels, createImage, hashImage, pixelsOf, type RgbaImage } from '../image'
import { packPages } from './packPages'

export interface AtlasSettings {
  maxPageSide: number
  /** The width of the border of its own edge that each image gets, so that filtering never reads a neighbour. */
  extrusion: number
}

export const DEFAULT_ATLAS: AtlasSettings = { maxPageSide: 2048, extrusion: 1 }

export interface AtlasPage extends Size {
  /** Where each image lies, without its border. Images with the same pixels have the same rectangle. */
  rects: Map<RgbaImage, Rect>
  /** Makes the pixels, so that a caller need hold only one page's at a time. */
  draw(): RgbaImage
}

interface Twins extends Size {
  images: [RgbaImage, ...RgbaImage[]]
}

export function layOutAtlas(images: RgbaImage[], { maxPageSide, extrusion }: AtlasSettings): AtlasPage[] {
  return packPages(groupTwins(images, extrusion), maxPageSide).map(({ width, height, placed }) => {
    const spots = placed.map(({ item, x, y }) => {
      return { twins: item.images, rect: { ...boundsOf(item.images[0]), x: x + extrusion, y: y + extrusion } }
    })
    const rects = new Map(spots.flatMap(({ twins, rect }) => twins.map((image) => [image, rect])))
    const draw = (): RgbaImage => {
      const page = createImage(width, height)
      for (const { twins, rect } of spots) drawExtruded(twins[0], page, rect, extrusion)
      return page
    }
    return { width, height, rects, draw }
  })
}

function groupTwins(images: RgbaImage[], extrusion: number): Twins[] {
  const byHash = new Map<string, Twins[]>()
  for (const image of images) {
    const hash = hashImage(image)
    const groups = byHash.get(hash) ?? []
    byHash.set(hash, groups)
    const twins = groups.find((group) => haveSamePixels(group.images[0], image))
    if (twins) twins.images.push(image)
    else groups.push({ images: [image], width: image.width + 2 * extrusion, height: image.height + 2 * extrusion })
  }
  return [...byHash.values()].flat()
}

function haveSamePixels(a: RgbaImage, b: RgbaImage): boolean {
  const theirs = pixelsOf(b)
  return a.width === b.width && a.height === b.height && pixelsOf(a).every((pixel, index) => pixel === theirs[index])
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
