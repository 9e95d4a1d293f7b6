import type { Context } from 'konva/lib/Context'
import type { Size } from '#shared/base/geometry'
import type { ThemeColors } from '../../ui/theme'
import type { PlacedFrame } from './placedFrames'

const GHOST_OPACITY = 0.4
const GHOST_TINT = 0.6
const GHOST_COLORS = { before: '#ff5c5c', after: '#4da3ff' }

const ghosts = {
  before: new WeakMap<ImageBitmap, OffscreenCanvas>(),
  after: new WeakMap<ImageBitmap, OffscreenCanvas>(),
}

/** Draws each compiled pose about its pivot, as a game would. */
export function drawPlacedFrames(
  { _context: canvas }: Context,
  placedFrames: PlacedFrame[],
  colors: ThemeColors,
): void {
  const { a: zoom } = canvas.getTransform()
  for (const placed of placedFrames) {
    const { bitmap, ghost, slice } = placed
    canvas.save()
    place(canvas, placed)
    // Shrunk art would shimmer without smoothing.
    canvas.imageSmoothingEnabled = zoom < 1
    canvas.globalAlpha = ghost ? GHOST_OPACITY : 1
    if (bitmap) canvas.drawImage(ghost ? ghostOf(bitmap, ghost) : bitmap, 0, 0)
    else if (bitmap === null && !ghost) drawPlaceholder(canvas, slice, colors.danger, 1 / zoom)
    canvas.restore()
  }
}

function place(canvas: CanvasRenderingContext2D, { origin, mount, pose }: PlacedFrame): void {
  canvas.translate(origin.x, origin.y)
  if (mount) {
    canvas.translate(mount.x, mount.y)
    canvas.rotate((mount.degrees * Math.PI) / 180)
    canvas.scale(1, mount.isMirrored ? -1 : 1)
  }
  canvas.scale(pose.flipX ? -1 : 1, 1)
  canvas.translate(-pose.pivot[0], -pose.pivot[1])
  // A pivot between two pixels could put the picture's edges between two of the screen's.
  const { a, b, c, d, e, f } = canvas.getTransform()
  canvas.setTransform(a, b, c, d, Math.round(e), Math.round(f))
}

function ghostOf(bitmap: ImageBitmap, side: keyof typeof ghosts): OffscreenCanvas {
  const kept = ghosts[side].get(bitmap)
  if (kept) return kept
  const ghost = new OffscreenCanvas(bitmap.width, bitmap.height)
  const canvas = ghost.getContext('2d')
  if (!canvas) return ghost
  canvas.drawImage(bitmap, 0, 0)
  canvas.globalCompositeOperation = 'source-atop'
  canvas.globalAlpha = GHOST_TINT
  canvas.fillStyle = GHOST_COLORS[side]
  canvas.fillRect(0, 0, bitmap.width, bitmap.height)
  ghosts[side].set(bitmap, ghost)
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
