import { areaOf, intersection, union, type Rect } from '#shared/base/geometry'
import { cellRect, gridCells, type Grid } from '#shared/imaging/grid'
import { boundsOf, copyPixels, createImage, crop, pixelsOf, visibleBounds, type RgbaImage } from '#shared/imaging/image'

/** A sheet, and how it was made. */
export interface KnownSheet {
  name: string
  image: RgbaImage
  grid: Grid | null
  frames: number
  colorKey?: string
}

export const gridOf = (width: number, height: number, margin = 0, spacing = 0): Grid => ({
  width,
  height,
  margin: { x: margin, y: margin },
  spacing: { x: spacing, y: spacing },
})

/** Rows of frames of one size, which may be ragged. */
export function onGrid(rows: RgbaImage[][], { margin = 0, spacing = 0, extrude = 0 } = {}): KnownSheet {
  const grid = gridOf(rows[0][0].width, rows[0][0].height, margin, spacing)
  const last = cellRect(grid, Math.max(...rows.map((row) => row.length)) - 1, rows.length - 1)
  const image = createImage(last.x + last.width + margin, last.y + last.height + margin)
  rows.forEach((frames, row) =>
    frames.forEach((frame, column) => {
      const { x, y } = cellRect(grid, column, row)
      const grown = extruded(frame, extrude)
      copyPixels(grown, boundsOf(grown), image, { x: x - extrude, y: y - extrude })
    }),
  )
  return { name: 'sheet.png', image, grid, frames: rows.flat().length }
}

/** Trimmed frames on shelves, as a packer or a hand would leave them. */
export function onShelves(frames: RgbaImage[], shelfWidth: number, gap: () => number): KnownSheet {
  let [x, y, bottom, right] = [0, 0, 0, 0]
  const placed = frames.map((frame) => {
    const trimmed = crop(frame, visibleBounds(frame)!)
    if (x > 0 && x + trimmed.width > shelfWidth) [x, y] = [0, bottom + gap()]
    const at = { x, y }
    right = Math.max(right, x + trimmed.width)
    bottom = Math.max(bottom, y + trimmed.height)
    x += trimmed.width + gap()
    return { trimmed, at }
  })
  const image = createImage(right, bottom)
  for (const { trimmed, at } of placed) copyPixels(trimmed, boundsOf(trimmed), image, at)
  return { name: 'sheet.png', image, grid: null, frames: frames.length }
}

/** Objects of any size, each standing in the middle of the fewest tiles that hold it, in the first place with room. */
export function onTiles(objects: RgbaImage[], side: number, columns: number): KnownSheet {
  const taken: Rect[] = []
  const placed = objects.map((object) => {
    const [width, height] = [object.width, object.height].map((length) => side * Math.ceil(length / side))
    const places = Math.max(1, columns - width / side + 1)
    const roomAt = (place: number) => ({
      x: side * (place % places),
      y: side * Math.floor(place / places),
      width,
      height,
    })
    let place = 0
    while (taken.some((room) => areaOf(intersection(room, roomAt(place))) > 0)) place++
    const room = roomAt(place)
    taken.push(room)
    return { object, at: { x: room.x + ((width - object.width) >> 1), y: room.y + height - object.height } }
  })
  const { width, height } = taken.reduce(union)
  const image = createImage(width, height)
  for (const { object, at } of placed) copyPixels(object, boundsOf(object), image, at)
  const grid = gridOf(side, side)
  return {
    name: 'sheet.png',
    image,
    grid,
    frames: gridCells(grid, image).filter((cell) => visibleBounds(image, cell)).length,
  }
}

/** The same sheet, flattened onto an opaque colour. */
export function onColor(sheet: KnownSheet, color: string): KnownSheet {
  const image = crop(sheet.image, boundsOf(sheet.image))
  const channels = Buffer.from(color.slice(1), 'hex')
  for (let at = 0; at < image.data.length; at += 4) {
    const alpha = image.data[at + 3] / 255
    channels.forEach((value, c) => (image.data[at + c] = Math.round(image.data[at + c] * alpha + value * (1 - alpha))))
    image.data[at + 3] = 255
  }
  return { ...sheet, image, colorKey: color }
}

/** The same sheet, with each pixel made a square of pixels. */
export function enlarged(sheet: KnownSheet, by: number): KnownSheet {
  const { width, height } = sheet.image
  const pixels = pixelsOf(sheet.image)
  const image = painted(width * by, height * by, (x, y) => pixels[Math.floor(y / by) * width + Math.floor(x / by)])
  return { ...sheet, image, grid: gridOf(sheet.grid!.width * by, sheet.grid!.height * by) }
}

/** The same sheet, in the corner of a power-of-two texture. */
export function padded(sheet: KnownSheet): KnownSheet {
  const [width, height] = [sheet.image.width, sheet.image.height].map((side) => 2 ** Math.ceil(Math.log2(side)))
  return { ...sheet, image: crop(sheet.image, { x: 0, y: 0, width, height }) }
}

/** The frames without the room that none of them uses, so that they touch on a sheet. */
export function tightened(frames: RgbaImage[]) {
  const used = frames.map((frame) => visibleBounds(frame)!).reduce(union)
  return frames.map((frame) => crop(frame, used))
}

export function inRows<Item>(items: Item[], columns: number) {
  return Array.from({ length: Math.ceil(items.length / columns) }, (_, row) =>
    items.slice(row * columns, (row + 1) * columns),
  )
}

/** An image whose every pixel is chosen by `pixelAt`, as `0xAABBGGRR`. */
export function painted(width: number, height: number, pixelAt: (x: number, y: number) => number) {
  const image = createImage(width, height)
  const pixels = pixelsOf(image)
  for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) pixels[y * width + x] = pixelAt(x, y)
  return image
}

function extruded(frame: RgbaImage, by: number) {
  const pixels = pixelsOf(frame)
  const inside = (at: number, length: number) => Math.min(length - 1, Math.max(0, at - by))
  return painted(
    frame.width + 2 * by,
    frame.height + 2 * by,
    (x, y) => pixels[inside(y, frame.height) * frame.width + inside(x, frame.width)],
  )
}
