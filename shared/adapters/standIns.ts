// What shows the player and the objects that act, for as long as they have no art.

import type { BodySettings, MapData, ObjectData } from '../runtime/index.js'
import type { CanvasPicture } from './drawText.js'
import { PLAYER_BOX, type SeenBox, seenBox, SIGN, signPixels, signPlace, standInOf } from './standInLooks.js'

/** Every graphics card takes a texture of this size. */
const LONGEST_SIDE = 4096

/** Undefined for an object that does not act. */
export function objectStandIn(map: MapData, object: ObjectData): CanvasPicture | undefined {
  const standIn = standInOf(map, object)
  if (!standIn) return undefined
  const picture = boxPicture(standIn.box, standIn.color, standIn.color)
  drawSign(picture.canvas, standIn.sign)
  return picture
}

/** With its pivot at the feet. */
export function playerStandIn(map: MapData, { width, height }: BodySettings): CanvasPicture {
  const box = seenBox(map, { left: -width / 2, top: -height, right: width / 2, bottom: 0 })
  return boxPicture(box, PLAYER_BOX.color, PLAYER_BOX.edge)
}

function boxPicture({ corners, pivot, width, height }: SeenBox, color: string, edge: string): CanvasPicture {
  const canvas = document.createElement('canvas')
  canvas.width = Math.min(width, LONGEST_SIDE)
  canvas.height = Math.min(height, LONGEST_SIDE)
  const context = canvas.getContext('2d')
  if (!context) return { canvas, pivot }
  for (const { x, y } of corners) context.lineTo(pivot[0] + x, pivot[1] + y)
  context.closePath()
  context.clip()
  Object.assign(context, { fillStyle: color, strokeStyle: edge, lineWidth: 2 }).fill()
  context.stroke()
  return { canvas, pivot }
}

function drawSign(canvas: HTMLCanvasElement, sign: string): void {
  const context = canvas.getContext('2d')
  if (!context) return
  const { x, y, scale } = signPlace(canvas)
  context.setTransform(scale, 0, 0, scale, x, y)
  context.fillStyle = SIGN.color
  for (const [at, isDrawn] of signPixels(sign).entries())
    if (isDrawn) context.fillRect(at % SIGN.side, Math.floor(at / SIGN.side), 1, 1)
}
