// What shows the player and the objects that act, for as long as they have no art.

import { type BodySettings, type MapData, type ObjectData, project } from '../runtime/index.js'
import { behaviorOf, boxOfObject, type Edges } from '../runtime/rooms.js'
import type { CanvasPicture } from './drawText.js'
import { PLAYER_BOX, STAND_INS, standInKindOf } from './standInLooks.js'

const SIGN_SIDE = 7
const SIGN_COLOR = '#16181d'
/** Every graphics card takes a texture of this size. */
const LONGEST_SIDE = 4096

/** The box that play takes it to have, which is turned already. Undefined for an object that does not act. */
export function objectStandIn(map: MapData, object: ObjectData): CanvasPicture | undefined {
  const behavior = behaviorOf(object)
  if (!behavior) return undefined
  const [{ x, y }, { color, sign }] = [object, STAND_INS[standInKindOf(behavior)]]
  const { left, top, right, bottom } = boxOfObject(object, map)
  const picture = boxPicture(map, { left: left - x, top: top - y, right: right - x, bottom: bottom - y }, color, color)
  drawSign(picture.canvas, sign)
  return picture
}

/** With its pivot at the feet. */
export function playerStandIn(map: MapData, { width, height }: BodySettings): CanvasPicture {
  const box = { left: -width / 2, top: -height, right: width / 2, bottom: 0 }
  return boxPicture(map, box, PLAYER_BOX.color, PLAYER_BOX.edge)
}

/** Takes a box on the ground, measured from the pivot. */
function boxPicture(map: MapData, { left, top, right, bottom }: Edges, color: string, edge: string): CanvasPicture {
  const corner = (x: number, y: number): { x: number; y: number } => project(map, { x, y })
  const corners = [corner(left, top), corner(right, top), corner(right, bottom), corner(left, bottom)]
  const [xs, ys] = [corners.map(({ x }) => x), corners.map(({ y }) => y)]
  const pivot: [number, number] = [Math.ceil(-Math.min(...xs)), Math.ceil(-Math.min(...ys))]
  const sideOf = (end: number): number => Math.min(Math.max(Math.ceil(end), 1), LONGEST_SIDE)
  const canvas = document.createElement('canvas')
  canvas.width = sideOf(pivot[0] + Math.max(...xs))
  canvas.height = sideOf(pivot[1] + Math.max(...ys))
  const context = canvas.getContext('2d')
  if (!context) return { canvas, pivot }
  for (const { x, y } of corners) context.lineTo(pivot[0] + x, pivot[1] + y)
  context.closePath()
  context.clip()
  Object.assign(context, { fillStyle: color, strokeStyle: edge, lineWidth: 2 }).fill()
  context.stroke()
  return { canvas, pivot }
}

/** In the middle, and as large as fits in whole pixels. */
function drawSign(canvas: HTMLCanvasElement, sign: string): void {
  const context = canvas.getContext('2d')
  if (!context) return
  const scale = Math.max(1, Math.floor(Math.min(canvas.width, canvas.height) / (SIGN_SIDE + 1)))
  const centred = (side: number): number => Math.floor((side - SIGN_SIDE * scale) / 2)
  context.setTransform(scale, 0, 0, scale, centred(canvas.width), centred(canvas.height))
  context.fillStyle = SIGN_COLOR
  for (let y = 0; y < SIGN_SIDE; y++) {
    const row = parseInt(sign.slice(2 * y, 2 * y + 2), 16)
    for (let x = 0; x < SIGN_SIDE; x++) if ((row >> (SIGN_SIDE - 1 - x)) & 1) context.fillRect(x, y, 1, 1)
  }
}
