import type { Context } from 'konva/lib/Context'
import { drawText } from '#shared/adapters/drawText'
import { pictureTransform } from '#shared/adapters/mount'
import type { Rect } from '#shared/base/geometry'
import { keyOf } from '#shared/map/cell'
import { nextTileChangeMs, objectBlit } from '#shared/map/drawing/blits'
import { objectTransform } from '#shared/map/drawing/objectSpace'
import { asSprite, markerTypeOf, opacityOf, tileArtBlit, typeArtOf } from '#shared/map/drawing/typeArt'
import type { Color, GameMap, MapObject } from '#shared/map/model'
import { tilesetOf } from '#shared/map/tiles'
import type { Sprite } from '#shared/sprite/model'
import { stillLayers } from '#shared/sprite/stillLayers'
import { drawableOf, drawBlit, MISSING_COLOR } from '../../../canvas/drawBlit'
import { linkedTypes } from '../../../documents/projectTypes'
import { spriteNow } from '../../../documents/referredDocuments'
import { compiledOf, poseAt, type ShownPose, type SpriteShape } from '../../../spriteDrawing/playback'
import { editorArtOf, linkedArt } from '../../../spriteDrawing/RigScene'
import { boxOf } from '../extent'

/** Draws a tile, a sprite, a text or its type's art, and returns the time at which it next looks different. */
export function drawArt(context: Context, map: GameMap, object: MapObject, timeMs: number, tint?: Color): number {
  const opacity = opacityOf(object, typeArtOf(object, linkedTypes(map)))
  if (opacity === 1) return drawOpaque(context, map, object, timeMs, tint)
  context.save()
  context._context.globalAlpha *= opacity
  const nextMs = drawOpaque(context, map, object, timeMs, tint)
  context.restore()
  return nextMs
}

function drawOpaque(context: Context, map: GameMap, object: MapObject, timeMs: number, tint?: Color): number {
  const type = markerTypeOf(object, linkedTypes(map))
  if (type?.art?.kind === 'sprite') return drawOpaque(context, map, asSprite(map, object, type, type.art), timeMs, tint)
  if (type?.art?.kind === 'tile') {
    drawBlit(context, tileArtBlit(map, object, type, type.art), tint)
    return Infinity
  }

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
  canvas.transform(...objectTransform(map, object))
  if (shape.kind === 'text') drawText(canvas, shape, object)
  else if (sprite && pose && shape.kind === 'sprite') drawPose(canvas, sprite, shape, pose, tint)
  else if (sprite !== undefined) drawPlaceholder(canvas, boxOf(map, object))
  canvas.restore()
  return pose?.untilMs ?? Infinity
}

/** With what it holds. */
function drawPose(
  canvas: CanvasRenderingContext2D,
  sprite: Sprite,
  shape: SpriteShape,
  shown: ShownPose,
  tint?: Color,
): void {
  const art = editorArtOf(compiledOf(sprite), shape.file)
  canvas.imageSmoothingEnabled = false
  for (const layer of stillLayers(art, shown, { find: linkedArt, flipX: shape.flipX, playedMs: shown.playedMs })) {
    const slice = layer.art.slices[layer.pose.image]
    const source = slice && drawableOf(slice.picture, tint)
    if (source === null && layer.art === art) drawPlaceholder(canvas, shown.box)
    if (!source) continue
    const { a, b, c, d, tx, ty } = pictureTransform(layer.pose, layer.transform)
    canvas.save()
    canvas.transform(a, b, c, d, tx, ty)
    canvas.drawImage(source, 0, 0)
    canvas.restore()
  }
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
