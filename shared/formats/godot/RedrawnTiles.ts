import { sumBy } from 'es-toolkit'
import type { Point, Size } from '../../base/geometry'
import type { ImageLoader } from '../../codecs/imageLoader'
import { createImage, refuseHugeImage, type RgbaImage } from '../../imaging/image'
import type { Blit } from '../../map/drawing/blits'
import { drawImage } from '../../map/drawing/drawImage'
import { compose, placement } from '../../map/drawing/matrix'

/** Where a row of frames ends, in pixels. */
const ROW_WIDTH = 2048

/** The rows that hold the tiles of one size. */
interface Band extends Size {
  columns: number
  next: Point
  frames: (Point & { blit: Blit })[]
}

/**
 * An image for the tiles that Godot cannot show from the artist's own: it plays only frames that lie side by side, and
 * it neither scales a tile nor moves one by half a pixel.
 */
export class RedrawnTiles {
  readonly #bands = new Map<string, Band>()

  /** Each of `frames` draws into a box of that size at the origin. Gives the first one's cell, and its band's columns. */
  add(size: Size, frames: Blit[]): Point & { columns: number } {
    const columns = Math.max(1, Math.floor(ROW_WIDTH / size.width))
    const band = this.#bands.get(keyOf(size)) ?? { ...size, columns, next: { x: 0, y: 0 }, frames: [] }
    this.#bands.set(keyOf(size), band)
    const { x, y } = band.next
    const first = x > 0 && x + frames.length > columns ? { x: 0, y: y + 1 } : { x, y }
    const cellOf = (index: number): Point => ({
      x: (first.x + index) % columns,
      y: first.y + Math.floor((first.x + index) / columns),
    })
    for (const [index, blit] of frames.entries()) band.frames.push({ ...cellOf(index), blit })
    band.next = cellOf(frames.length)
    return { ...first, columns }
  }

  /** Where the tiles of a size begin, once all have been added. */
  topOf(size: Size): number {
    const above = [...this.#bands.values()].slice(0, [...this.#bands.keys()].indexOf(keyOf(size)))
    return sumBy(above, heightOf)
  }

  async draw(loader: ImageLoader, file: string): Promise<RgbaImage> {
    const bands = [...this.#bands.values()]
    const widths = bands.map(({ width, columns, next }) => width * (next.y > 0 ? columns : next.x))
    const size = { width: Math.max(...widths), height: sumBy(bands, heightOf) }
    refuseHugeImage(size, file)
    const image = createImage(size.width, size.height)
    for (const band of bands) {
      const top = this.topOf(band)
      for (const { x, y, blit } of band.frames) {
        const toCell = placement({ x: x * band.width, y: top + y * band.height })
        drawImage(image, await loader.image(blit.image), blit.rect, compose(toCell, blit.transform), [1, 1, 1, 1])
      }
    }
    return image
  }
}

function keyOf({ width, height }: Size): string {
  return `${width} ${height}`
}

function heightOf({ height, next }: Band): number {
  return height * (next.y + Math.sign(next.x))
}
