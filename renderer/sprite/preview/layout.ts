import type { Point, Rect, Size } from '#shared/base/geometry'

/** Where each direction's pivot stands in the preview. */
export interface Layout {
  /** The room for one direction, measured from its pivot. */
  cell: Rect
  origins: Point[]
  bounds: Rect
}

/** Of the art's height, left under each direction for its name. */
const CAPTION_SHARE = 0.16

/** Rows and columns in reading order, as many of each as show the art largest. */
export function layOut(area: Rect, count: number, viewport: Size = area): Layout {
  const caption = count > 1 ? area.height * CAPTION_SHARE : 0
  const cell = { ...area, width: Math.ceil(area.width), height: Math.ceil(area.height + caption) }
  const sizeWith = (columns: number): Size => ({
    width: columns * cell.width,
    height: Math.ceil(count / columns) * cell.height,
  })
  const zoomWith = (columns: number): number =>
    Math.min(viewport.width / sizeWith(columns).width, viewport.height / sizeWith(columns).height)
  const places = Array.from({ length: count }, (_, index) => index)
  const columns = places.reduce((best, index) => (zoomWith(index + 1) > zoomWith(best) ? index + 1 : best), 1)
  const origins = places.map((index) => ({
    x: (index % columns) * cell.width,
    y: Math.floor(index / columns) * cell.height,
  }))
  return { cell, origins, bounds: { ...cell, ...sizeWith(columns) } }
}
