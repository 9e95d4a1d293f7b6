import { boundsOf, copyPixels, createImage, pixelsOf, type RgbaImage } from '#shared/imaging/image'

/** `0xrrggbb`. */
export type Rgb = number
export type Palette = Record<string, Rgb>

const OUTLINE: Rgb = 0x14121f

/** A small pixel-art canvas. What falls outside it is clipped. */
export class Drawing {
  readonly image: RgbaImage

  constructor(width: number, height: number) {
    this.image = createImage(width, height)
  }

  dot(x: number, y: number, color: Rgb): void {
    const [column, row] = [Math.round(x), Math.round(y)]
    const { width, height, data } = this.image
    if (column < 0 || row < 0 || column >= width || row >= height) return
    data.set([color >> 16, (color >> 8) & 0xff, color & 0xff, 0xff], (row * width + column) * 4)
  }

  /** Asks `colorAt` for every pixel; undefined leaves it as it is. */
  shade(colorAt: (x: number, y: number) => Rgb | undefined): this {
    for (let y = 0; y < this.image.height; y++) {
      for (let x = 0; x < this.image.width; x++) {
        const color = colorAt(x, y)
        if (color !== undefined) this.dot(x, y, color)
      }
    }
    return this
  }

  rect(left: number, top: number, width: number, height: number, color: Rgb): this {
    return this.shade((x, y) => (x >= left && x < left + width && y >= top && y < top + height ? color : undefined))
  }

  disc(centreX: number, centreY: number, radius: number, color: Rgb): this {
    return this.shade((x, y) => (Math.hypot(x - centreX, y - centreY) <= radius ? color : undefined))
  }

  line([fromX, fromY]: [number, number], [toX, toY]: [number, number], color: Rgb, thickness = 1): this {
    const steps = Math.max(Math.abs(toX - fromX), Math.abs(toY - fromY), 1)
    for (let step = 0; step <= steps; step++) {
      const [x, y] = [fromX + ((toX - fromX) * step) / steps, fromY + ((toY - fromY) * step) / steps]
      this.rect(Math.round(x), Math.round(y), thickness, thickness, color)
    }
    return this
  }

  /** One letter a pixel. A letter that is not in the palette draws nothing. */
  letters(left: number, top: number, palette: Palette, rows: string[]): this {
    return this.shade((x, y) => palette[rows[y - top]?.[x - left] ?? ''])
  }

  mirror(): this {
    const { width, height } = this.image
    const pixels = pixelsOf(this.image)
    for (let y = 0; y < height; y++) pixels.subarray(y * width, (y + 1) * width).reverse()
    return this
  }

  /** Puts a dark line round everything drawn so far. */
  outline(): this {
    const { width } = this.image
    const before = pixelsOf(this.image).slice()
    const isInked = (x: number, y: number): boolean => x >= 0 && x < width && Boolean(before[y * width + x])
    const touchesInk = (x: number, y: number): boolean => [-1, 1].some((by) => isInked(x + by, y) || isInked(x, y + by))
    return this.shade((x, y) => (!isInked(x, y) && touchesInk(x, y) ? OUTLINE : undefined))
  }
}

/** Lays out rows of equally large drawings. */
export function sheetOf(rows: Drawing[][]): RgbaImage {
  const { width = 0, height = 0 } = rows[0]?.[0]?.image ?? {}
  const sheet = createImage(width * Math.max(...rows.map(({ length }) => length)), height * rows.length)
  rows.forEach((cells, row) =>
    cells.forEach(({ image }, column) =>
      copyPixels(image, boundsOf(image), sheet, { x: column * width, y: row * height }),
    ),
  )
  return sheet
}
