import type { Context } from 'konva/lib/Context'
import type { Rect } from '#shared/base/geometry'
import type { ThemeColors } from '../ui/theme'
import { handlePoint, HANDLES } from './handles'

const HANDLE_SIDE = 7
let fontFamily: string | undefined

/** Undoes the zoom for `draw`, so that its lines and text are crisp. `onScreen` gives positions in there. */
export function inScreenPixels(context: Context, zoom: number, draw: () => void, fontPixels = 10): void {
  context.save()
  context.scale(1 / zoom, 1 / zoom)
  context.font = `${fontPixels}px ${(fontFamily ??= getComputedStyle(document.body).fontFamily)}`
  context.textBaseline = 'middle'
  draw()
  context.restore()
}

export function onScreen({ x, y, width, height }: Rect, zoom: number): Rect {
  const [left, top] = [Math.round(x * zoom), Math.round(y * zoom)]
  return {
    x: left,
    y: top,
    width: Math.round((x + width) * zoom) - left,
    height: Math.round((y + height) * zoom) - top,
  }
}

export function fill(context: Context, rects: Rect[], color: string): void {
  context.fillStyle = color
  for (const { x, y, width, height } of rects) context.fillRect(x, y, width, height)
}

export function outline(context: Context, rects: Rect[], color: string): void {
  context.strokeStyle = color
  for (const { x, y, width, height } of rects) context.strokeRect(x + 0.5, y + 0.5, width, height)
}

export function drawHandles(context: Context, rect: Rect, colors: ThemeColors): void {
  const squares = HANDLES.map((handle) => {
    const { x, y } = handlePoint(rect, handle)
    const corner = { x: Math.round(x - HANDLE_SIDE / 2), y: Math.round(y - HANDLE_SIDE / 2) }
    return { ...corner, width: HANDLE_SIDE, height: HANDLE_SIDE }
  })
  fill(context, squares, colors.panel)
  outline(context, squares, colors.accent)
}

/** Where the world is on the canvas, in whole device pixels. Neighbours share their edges exactly, so no seam shows. */
export interface DevicePixels {
  /** Device pixels for each pixel of the world. */
  zoom: number
  xOf: (x: number) => number
  yOf: (y: number) => number
  rectOf: (rect: Rect) => [x: number, y: number, width: number, height: number]
}

/** Draws in a `sceneFunc` with device pixels for units. */
export function onDevice(
  context: Context,
  draw: (canvas: CanvasRenderingContext2D, device: DevicePixels) => void,
): void {
  const canvas = context._context
  const { a: zoom, e: left, f: top } = canvas.getTransform()
  const xOf = (x: number): number => Math.round(left + x * zoom)
  const yOf = (y: number): number => Math.round(top + y * zoom)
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
