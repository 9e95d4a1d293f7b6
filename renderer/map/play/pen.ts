import type { Context } from 'konva/lib/Context'
import { cornersOf, type Point, type Rect } from '#shared/base/geometry'

/** Draws at points of the world, with lines and letters that are one size at any zoom. */
export interface Pen {
  context: Context
  zoom: number
}

/** These lie on the art, which is the same in both themes. */
export const INKS = { plain: '#ffffff', faint: '#b4b9c6', player: '#5eb1ff', good: '#6fd39b', bad: '#ff7a7a' }
const SHADE = '#14151a'

// All in screen pixels.
const DOT_RADIUS = 1.75
const CROSS_ARM = 6
const CAPTION_HEIGHT = 20
const CAPTION_PADDING = 6

/** The other functions draw inside this. */
export function inScreenPixels(pen: Pen, draw: (pen: Pen) => void): void {
  const { context, zoom } = pen
  context.save()
  context.scale(1 / zoom, 1 / zoom)
  context.font = `11px ${getComputedStyle(document.body).fontFamily}`
  context.textBaseline = 'middle'
  draw(pen)
  context.restore()
}

/** It has a dark edge, to show on any art. */
export function drawPath({ context, zoom }: Pen, points: Point[], color: string, width = 1.25): void {
  context.beginPath()
  for (const { x, y } of points) context.lineTo(x * zoom, y * zoom)
  context.lineJoin = 'round'
  context.strokeStyle = `${SHADE}80`
  context.lineWidth = width + 2
  context.stroke()
  context.strokeStyle = color
  context.lineWidth = width
  context.stroke()
}

export function drawOutline(pen: Pen, rect: Rect, color: string): void {
  drawPath(pen, [...cornersOf(rect), rect], color, 1)
}

export function drawFilledBox(pen: Pen, rect: Rect, color: string): void {
  const { context, zoom } = pen
  context.fillStyle = `${color}77`
  context.fillRect(rect.x * zoom, rect.y * zoom, rect.width * zoom, rect.height * zoom)
  drawOutline(pen, rect, color)
}

export function drawDashed({ context }: Pen, draw: () => void): void {
  context.setLineDash([5, 3])
  draw()
  context.setLineDash([])
}

export function drawDots({ context, zoom }: Pen, points: Point[], color: string): void {
  context.beginPath()
  for (const { x, y } of points) {
    context.moveTo(x * zoom, y * zoom)
    context.arc(x * zoom, y * zoom, DOT_RADIUS, 0, 2 * Math.PI)
  }
  context.fillStyle = color
  context.fill()
}

export function drawCross(pen: Pen, { x, y }: Point): void {
  const arm = CROSS_ARM / pen.zoom
  for (const slant of [arm, -arm]) {
    const ends = [-1, 1].map((side) => ({ x: x + side * arm, y: y + side * slant }))
    drawPath(pen, ends, INKS.bad, 2.5)
  }
}

/** Centred on `at`, or starting there. */
export function drawCaption(
  { context, zoom }: Pen,
  text: string,
  at: Point,
  color: string,
  align: 'center' | 'left' = 'center',
): void {
  const width = Math.ceil(context.measureText(text).width) + 2 * CAPTION_PADDING
  const [x, y] = [Math.round(at.x * zoom - (align === 'center' ? width / 2 : 0)), Math.round(at.y * zoom)]
  context.beginPath()
  context.roundRect(x, y - CAPTION_HEIGHT / 2, width, CAPTION_HEIGHT, 4)
  context.fillStyle = `${SHADE}e0`
  context.fill()
  context.fillStyle = color
  context.textAlign = 'left'
  context.fillText(text, x + CAPTION_PADDING, y + 0.5)
}
