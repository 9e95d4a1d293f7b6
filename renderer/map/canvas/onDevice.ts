import type { Context } from 'konva/lib/Context'
import type { Rect, Size } from '#shared/base/geometry'

/** Where cells are on the canvas, in whole device pixels. Neighbours share their edges exactly, so no seam shows. */
export interface DeviceGrid {
  /** Device pixels for each pixel of the world. */
  zoom: number
  xOf: (column: number) => number
  yOf: (row: number) => number
  rectOf: (cells: Rect) => [x: number, y: number, width: number, height: number]
}

/** Draws in a `sceneFunc` with device pixels for units. */
export function onDevice(
  context: Context,
  cell: Size,
  draw: (canvas: CanvasRenderingContext2D, grid: DeviceGrid) => void,
): void {
  const canvas = context._context
  const { a: zoom, e: left, f: top } = canvas.getTransform()
  const xOf = (column: number): number => Math.round(left + column * cell.width * zoom)
  const yOf = (row: number): number => Math.round(top + row * cell.height * zoom)
  canvas.save()
  canvas.resetTransform()
  canvas.imageSmoothingEnabled = false
  draw(canvas, {
    zoom,
    xOf,
    yOf,
    rectOf: ({ x, y, width, height }) => [xOf(x), yOf(y), xOf(x + width) - xOf(x), yOf(y + height) - yOf(y)],
  })
  canvas.restore()
}

export function cellSizeOf({ tileWidth, tileHeight }: { tileWidth: number; tileHeight: number }): Size {
  return { width: tileWidth, height: tileHeight }
}
