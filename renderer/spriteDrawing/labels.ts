import type { Context } from 'konva/lib/Context'
import { inflated, intersection, type Point, type Rect } from '#shared/base/geometry'
import { derivedId } from '#shared/base/ids'
import { fill, outline } from '../canvas/screenDrawing'

const HUES = [25, 60, 100, 150, 190, 290, 340]
/** Visits every hue, each far from the one before. */
const FAR_STEP = 4

/** One name has one colour, in every animation and in the log. */
export function colorOfName(name: string): string {
  return colorAt(placeOf(name))
}

/** As `colorOfName`, but a name whose colour is taken moves on to a free one while there are any. */
export function colorsOfNames(names: string[]): Map<string, string> {
  const colors = new Map<string, string>()
  for (const name of names) {
    const taken = new Set(colors.values())
    const choices = HUES.map((_, step) => colorAt(placeOf(name) + step * FAR_STEP))
    colors.set(name, choices.find((color) => !taken.has(color)) ?? colorOfName(name))
  }
  return colors
}

function placeOf(name: string): number {
  return Number.parseInt(derivedId(name), 36) % HUES.length
}

function colorAt(place: number): string {
  return `oklch(0.76 0.13 ${HUES[place % HUES.length]})`
}

export const TAG_HEIGHT = 14

export const TAG_PADDING = 4

export const INK = '#14151a'

export function drawBox(context: Context, rect: Rect, color: string, isSelected: boolean): void {
  context.globalAlpha = isSelected ? 0.22 : 0.08
  fill(context, [rect], color)
  // A dark edge keeps the line apart from art of its own colour, and from a light checkerboard.
  context.globalAlpha = 0.4
  outline(context, [inflated(rect, 1)], INK)
  context.globalAlpha = 1
  outline(context, [rect], color)
}

/** Steps upward until it is clear of the `others`. */
export function drawTag(
  context: Context,
  name: string,
  { x, y }: Point,
  isCentred: boolean,
  others: Rect[],
  color = colorOfName(name),
): Rect {
  const width = Math.ceil(context.measureText(name).width) + 2 * TAG_PADDING
  const tag = { x: isCentred ? x - Math.round(width / 2) : x, y, width, height: TAG_HEIGHT }
  while (others.some((other) => intersection(other, tag))) tag.y--
  fill(context, [tag], color)
  context.fillStyle = INK
  context.textAlign = 'left'
  context.fillText(name, tag.x + TAG_PADDING, tag.y + TAG_HEIGHT / 2 + 0.5)
  return tag
}
