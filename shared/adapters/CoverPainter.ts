import type { Box } from '../runtime/index.js'
import { drawStamp, moved, NO_TINT, type ImageStamp } from './stamps.js'

/** A picture to lay over the player, with its corner at `x` and `y`. */
export interface CoverPicture {
  canvas: HTMLCanvasElement
  x: number
  y: number
}

/** The canvases grow in steps of this many pixels, so that an engine seldom needs a new texture. */
const STEP = 64

/**
 * Draws what is in front of the player again, onto the player's own pixels, as the editor does. So the map's layers stay
 * whole and in their order, and a shadow is not darkened twice. Masks would do that too, but each renderer has its own.
 */
export class CoverPainter {
  #patch = newContext(STEP)
  #covers = newContext(STEP)
  #tinted = newContext(STEP)

  /** `area` is round the player's pictures, and the canvas begins at its corner. */
  paint(player: ImageStamp[], covers: ImageStamp[], area: Box): HTMLCanvasElement {
    const side = Math.ceil(Math.max(area.width, area.height) / STEP) * STEP
    if (side > this.#patch.canvas.width) {
      this.#patch = newContext(side)
      this.#covers = newContext(side)
      this.#tinted = newContext(side)
    }
    const [patch, front] = [cleared(this.#patch), cleared(this.#covers)]
    for (const cover of covers) {
      if (cover.tint === NO_TINT) drawStamp(front, cover, area)
      else front.drawImage(this.#tint(cover, area), 0, 0)
    }
    for (const stamp of player.flatMap(onWholePixels)) drawStamp(patch, stamp, area)
    patch.globalCompositeOperation = 'source-in'
    patch.drawImage(front.canvas, 0, 0)
    return patch.canvas
  }

  #tint(stamp: ImageStamp, area: Box): HTMLCanvasElement {
    const context = cleared(this.#tinted)
    drawStamp(context, { ...stamp, alpha: 1 }, area)
    context.globalCompositeOperation = 'multiply'
    context.fillStyle = `#${stamp.tint.toString(16).padStart(6, '0')}`
    context.fillRect(0, 0, area.width, area.height)
    context.globalCompositeOperation = 'destination-in'
    drawStamp(context, stamp, area)
    return context.canvas
  }
}

/** A camera that zooms shows the player between the map's pixels, and each that it touches must be covered. */
function onWholePixels(stamp: ImageStamp): ImageStamp[] {
  const { tx, ty } = stamp.transform
  const shifts = (at: number): number[] => (Number.isInteger(at) ? [0] : [Math.floor(at) - at, Math.ceil(at) - at])
  return shifts(ty).flatMap((y) => shifts(tx).map((x) => moved(stamp, x, y)))
}

function newContext(side: number): CanvasRenderingContext2D {
  const context = Object.assign(document.createElement('canvas'), { width: side, height: side }).getContext('2d')
  if (!context) throw new Error('This browser has no 2D canvas.')
  return context
}

function cleared(context: CanvasRenderingContext2D): CanvasRenderingContext2D {
  context.globalCompositeOperation = 'source-over'
  context.clearRect(0, 0, context.canvas.width, context.canvas.height)
  return context
}
