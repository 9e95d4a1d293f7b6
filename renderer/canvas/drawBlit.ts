import type { Context } from 'konva/lib/Context'
import type { Picture } from '#shared/imaging/picture'
import type { Blit } from '#shared/map/drawing/blits'
import { channelsOf } from '#shared/map/drawing/placedLayers'
import type { Color } from '#shared/map/model'
import { pictureNow, type LoadedPicture } from './images'

export const MISSING_COLOR = '#ff5c8a80'

const tinted = new WeakMap<LoadedPicture, { tint: Color; canvas: OffscreenCanvas }[]>()
const TINTS_KEPT = 4

/** Draws a tile or an image in a `sceneFunc`; a missing one as a placeholder. Redraw on `useImagesRevision`. */
export function drawBlit(context: Context, { image, rect, transform }: Blit, tint?: Color): void {
  const source = drawableOf(image, tint)
  if (source === undefined) return
  context.save()
  context.transform(...transform)
  context.imageSmoothingEnabled = false
  context.fillStyle = MISSING_COLOR
  if (source) context.drawImage(source, rect.x, rect.y, rect.width, rect.height, 0, 0, rect.width, rect.height)
  else context.fillRect(0, 0, rect.width, rect.height)
  context.restore()
}

/** Undefined while it loads, and null when it is missing. */
export function drawableOf(wanted: Picture, tint?: Color): CanvasImageSource | null | undefined {
  const picture = pictureNow(wanted)
  if (!picture || tint === undefined) return picture && picture.bitmap
  const kept = tinted.get(picture) ?? []
  const found = kept.find((entry) => entry.tint === tint)
  if (found) return found.canvas
  const canvas = multiplied(picture, tint)
  tinted.set(picture, [{ tint, canvas }, ...kept].slice(0, TINTS_KEPT))
  return canvas
}

function multiplied({ pixels: { width, height, data } }: LoadedPicture, tint: Color): OffscreenCanvas {
  const factors = channelsOf(tint)
  const product = new ImageData(width, height)
  for (let at = 0; at < data.length; at++) product.data[at] = ((data[at] ?? 0) * (factors[at & 3] ?? 0)) / 255
  const canvas = new OffscreenCanvas(width, height)
  canvas.getContext('2d')?.putImageData(product, 0, 0)
  return canvas
}
