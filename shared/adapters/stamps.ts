// An engine's pictures as a 2D canvas can draw them.

import type { Box } from '../runtime/index.js'
import type { Actor } from './Actor.js'
import { pictureTransform } from './mount.js'
import type { Art } from './Rig.js'
import { IDENTITY, mirroredIf, shifted, type Transform, within } from './transform.js'

/** A part of an image. `transform` takes that, with its corner at the origin, to where it is seen. */
export interface ImageStamp {
  image: CanvasImageSource
  frame: Box
  transform: Transform
  alpha: number
  tint: number
}

export const NO_TINT = 0xffffff

/** A sprite with what it holds, in its parent. `imageOf` gives one of its pages. */
export function spriteStamps<Of extends Art>(
  actor: Actor<Of>,
  { alpha, tint }: Pick<ImageStamp, 'alpha' | 'tint'>,
  imageOf: (art: Of, page: number) => CanvasImageSource | undefined,
): ImageStamp[] {
  const own = { art: actor.art, pose: actor.animator.pose, transform: mirroredIf(actor.flipX, IDENTITY) }
  const layers = [...actor.attachedLayers('behind'), own, ...actor.attachedLayers('front')]
  return layers.flatMap(({ art, pose, transform }) => {
    const frame = art.data.images[pose.image]
    const image = frame && imageOf(art, frame.page)
    if (!image) return []
    const inParent = within(actor.toParent(), pictureTransform(pose, transform))
    return { image, frame, transform: shifted(inParent, frame.offsetX, frame.offsetY), alpha, tint }
  })
}

/** Along the axes of the space that it is in. */
export function moved(stamp: ImageStamp, x: number, y: number): ImageStamp {
  const { transform } = stamp
  return { ...stamp, transform: { ...transform, tx: transform.tx + x, ty: transform.ty + y } }
}

/** The whole pixels that they touch. */
export function boundsOf(stamps: ImageStamp[]): Box {
  const [xs, ys]: [number[], number[]] = [[], []]
  for (const { frame, transform } of stamps) {
    const { a, b, c, d, tx, ty } = transform
    for (const x of [0, frame.width]) {
      for (const y of [0, frame.height]) {
        xs.push(a * x + c * y + tx)
        ys.push(b * x + d * y + ty)
      }
    }
  }
  const [x, y] = [Math.floor(Math.min(...xs)), Math.floor(Math.min(...ys))]
  return { x, y, width: Math.ceil(Math.max(...xs)) - x, height: Math.ceil(Math.max(...ys)) - y }
}

/** Without its tint, on a canvas whose corner is at that of `area`. */
export function drawStamp(context: CanvasRenderingContext2D, stamp: ImageStamp, area: Box): void {
  const { x, y, width, height } = stamp.frame
  const { a, b, c, d, tx, ty } = stamp.transform
  context.save()
  context.setTransform(a, b, c, d, tx - area.x, ty - area.y)
  Object.assign(context, { globalAlpha: stamp.alpha, imageSmoothingEnabled: false })
  context.drawImage(stamp.image, x, y, width, height, 0, 0, width, height)
  context.restore()
}
