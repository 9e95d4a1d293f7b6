import type { Context } from 'konva/lib/Context'
import type { Rect } from '#shared/base/geometry'
import { keyOf } from '#shared/map/cell'
import { nextTileChangeMs, objectBlit } from '#shared/map/drawing/blits'
import { placement } from '#shared/map/drawing/matrix'
import type { Color, GameMap, MapObject } from '#shared/map/model'
import { tilesetOf } from '#shared/map/tiles'
import { drawableOf, drawBlit, MISSING_COLOR } from '../../canvas/drawBlit'
import { boxOf } from '../extent'
import { poseAt, type ShownPose } from '../spritePose'
import { spriteNow } from '../sprites'
import { drawText } from './drawText'

/** Draws a tile, a sprite or a text, and returns the time at which it next looks different. */
export function drawArt(context: Context, map: GameMap, object: MapObject, timeMs: number, tint?: Color): number {
  const { shape } = object
  const blit = objectBlit(map, object, timeMs)
  if (blit && shape.kind === 'tile') {
    drawBlit(context, blit, tint)
    const tileset = tilesetOf(map, shape.cell)?.tileset
    return tileset ? nextTileChangeMs(tileset, keyOf(shape.cell), timeMs) : Infinity
  }

  const sprite = shape.kind === 'sprite' ? spriteNow(shape.file) : null
  const pose = sprite && shape.kind === 'sprite' ? poseAt(sprite, shape, timeMs) : undefined
  const canvas = context._context
  canvas.save()
  canvas.transform(...placement(object, object.rotation))
  if (shape.kind === 'text') drawText(canvas, shape, object)
  else if (pose) drawPose(canvas, pose, tint)
  else if (sprite !== undefined) drawPlaceholder(canvas, boxOf(map, object))
  canvas.restore()
  return pose?.untilMs ?? Infinity
}

function drawPose(canvas: CanvasRenderingContext2D, { slice, box, isMirrored }: ShownPose, tint?: Color): void {
  const source = drawableOf(slice.picture, tint)
  if (source === null) drawPlaceholder(canvas, box)
  if (!source) return
  canvas.imageSmoothingEnabled = false
  if (isMirrored) canvas.scale(-1, 1)
  canvas.drawImage(source, isMirrored ? -box.x - box.width : box.x, box.y)
}

function drawPlaceholder(canvas: CanvasRenderingContext2D, { x, y, width, height }: Rect): void {
  canvas.fillStyle = MISSING_COLOR
  canvas.fillRect(x, y, width, height)
  canvas.fillStyle = 'white'
  canvas.font = `bold ${0.75 * Math.min(width, height)}px sans-serif`
  canvas.textAlign = 'center'
  canvas.textBaseline = 'middle'
  canvas.fillText('?', x + width / 2, y + height / 2)
}
