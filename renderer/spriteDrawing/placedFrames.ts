import weakMemoize from '@emotion/weak-memoize'
import type { Context } from 'konva/lib/Context'
import { pictureTransform } from '#shared/adapters/mount'
import { IDENTITY, type Transform } from '#shared/adapters/transform'
import type { Point, Rect, Size } from '#shared/base/geometry'
import type { PoseData } from '#shared/runtime/spriteData'
import type { Slice } from '#shared/sprite/model'
import type { ThemeColors } from '../ui/theme'

const GHOST_OPACITY = 0.4
const GHOST_TINT = 0.6

const GHOSTS = {
  before: weakMemoize((bitmap: ImageBitmap) => tinted(bitmap, '#ff5c5c')),
  after: weakMemoize((bitmap: ImageBitmap) => tinted(bitmap, '#4da3ff')),
}

/** Draws each compiled pose about its pivot, as a game would. */
export function drawPlacedFrames({ _context: canvas }: Context, frames: PlacedFrame[], colors: ThemeColors): void {
  const { a: zoom } = canvas.getTransform()
  for (const placed of frames) {
    const { bitmap, ghost, slice } = placed
    canvas.save()
    place(canvas, placed)
    // Shrunk art would shimmer without smoothing.
    canvas.imageSmoothingEnabled = zoom < 1
    canvas.globalAlpha = ghost ? GHOST_OPACITY : 1
    if (bitmap?.width) canvas.drawImage(ghost ? GHOSTS[ghost](bitmap) : bitmap, 0, 0)
    else if (bitmap === null && !ghost) drawPlaceholder(canvas, slice, colors.danger, 1 / zoom)
    canvas.restore()
  }
}

function place(canvas: CanvasRenderingContext2D, { origin, mount = IDENTITY, pose }: PlacedFrame): void {
  canvas.translate(origin.x, origin.y)
  const picture = pictureTransform(pose, mount)
  canvas.transform(picture.a, picture.b, picture.c, picture.d, picture.tx, picture.ty)
  // A pivot between two pixels could put the picture's edges between two of the screen's.
  const { a, b, c, d, e, f } = canvas.getTransform()
  canvas.setTransform(a, b, c, d, Math.round(e), Math.round(f))
}

function tinted(bitmap: ImageBitmap, color: string): OffscreenCanvas {
  const ghost = new OffscreenCanvas(bitmap.width, bitmap.height)
  const canvas = ghost.getContext('2d')
  if (!canvas) return ghost
  canvas.drawImage(bitmap, 0, 0)
  canvas.globalCompositeOperation = 'source-atop'
  canvas.globalAlpha = GHOST_TINT
  canvas.fillStyle = color
  canvas.fillRect(0, 0, bitmap.width, bitmap.height)

  return ghost
}

function drawPlaceholder(canvas: CanvasRenderingContext2D, { width, height }: Size, color: string, line: number): void {
  canvas.fillStyle = canvas.strokeStyle = color
  canvas.lineWidth = line
  canvas.globalAlpha = 0.6
  canvas.stroke(new Path2D(`M0 0H${width}V${height}H0Z L${width} ${height}M${width} 0L0 ${height}`))
  canvas.globalAlpha = 0.15
  canvas.fillRect(0, 0, width, height)
}

/** One picture on the canvas. */
export interface PlacedFrame {
  origin: Point
  pose: PoseData
  slice: Slice
  /** Undefined while it loads, and null when it is missing. */
  bitmap: ImageBitmap | null | undefined
  /** How its pivot is moved, turned and mirrored from `origin`. */
  mount?: Transform
  /** For the onion skin: whether it is the frame before or the one after. */
  ghost?: 'before' | 'after'
}

/** Where a rectangle of a pose's picture is shown, measured from the pivot. */
export function shownRect({ pivot: [pivotX, pivotY], flipX }: PoseData, { x, y, width, height }: Rect): Rect {
  return { x: flipX ? pivotX - x - width : x - pivotX, y: y - pivotY, width, height }
}

/** The nearest corner of a pixel of the art, which lies between whole numbers when the pivot does. */
export function snapToArt(pose: PoseData, { x, y }: Point): Point {
  const corner = shownRect(pose, { x: 0, y: 0, width: 0, height: 0 })
  return { x: corner.x + Math.round(x - corner.x), y: corner.y + Math.round(y - corner.y) }
}
