import type { Context } from 'konva/lib/Context'
import { intersection, type Rect } from '#shared/geometry'
import type { PlacedSlice } from '#shared/sprite/arrangement'
import { drawHandles, fill, onScreen, outline } from '../../canvas/screenDrawing'
import type { ThemeColors } from '../../ui/theme'
import type { SliceMarks } from './marks'

export interface SliceOverlay {
  slices: PlacedSlice[]
  marks: SliceMarks
  withHandles?: Rect
  marquee?: Rect
  colors: ThemeColors
  zoom: number
  visible: Rect
}

// All in screen pixels.
const TAG_HEIGHT = 12
const DIGIT_WIDTH = 6
const LEAST_TAGGED_WIDTH = 16

/** Draws in screen pixels, so that lines and numbers are crisp at any zoom. */
export function drawSlices(context: Context, overlay: SliceOverlay): void {
  const { marks, colors, zoom, visible, withHandles, marquee } = overlay
  const slices = overlay.slices
    .filter((slice) => intersection(slice, visible))
    .map((slice) => ({ id: slice.id, ...onScreen(slice, zoom) }))
  const selected = slices.filter(({ id }) => marks.selected.has(id))
  const animated = slices.filter(({ id }) => marks.animated.has(id))

  context.save()
  context.scale(1 / zoom, 1 / zoom)
  context.globalAlpha = 0.5
  outline(context, slices, colors.muted)
  context.globalAlpha = 1
  fill(context, selected, colors.accentSoft)
  outline(context, animated, colors.success)
  outline(context, [...selected, ...selected.filter(isRoomy).map(inset)], colors.accent)
  drawTags(context, slices, overlay)
  if (withHandles) drawHandles(context, onScreen(withHandles, zoom), colors)
  if (marquee) {
    context.setLineDash([4, 3])
    outline(context, [onScreen(marquee, zoom)], colors.text)
  }
  context.restore()
}

function drawTags(context: Context, slices: PlacedSlice[], { marks, colors }: SliceOverlay): void {
  context.font = `10px ${getComputedStyle(document.body).fontFamily}`
  context.textAlign = 'center'
  context.textBaseline = 'middle'

  function tag(text: string, x: number, y: number, color?: string): void {
    context.globalAlpha = color ? 1 : 0.75
    fill(context, [{ x, y, width: tagWidth(text), height: TAG_HEIGHT }], color ?? colors.panel)
    context.globalAlpha = 1
    context.fillStyle = color ? colors.onAccent : colors.text
    context.fillText(text, x + tagWidth(text) / 2, y + TAG_HEIGHT / 2 + 0.5)
  }

  const widestTag = tagWidth(String(marks.numbers.size - 1))
  for (const { id, x, y, width, height } of slices.filter(isRoomy)) {
    if (width < widestTag) continue
    tag(String(marks.numbers.get(id)), x + 1, y + 1, marks.animated.has(id) ? colors.success : undefined)
    const turn = marks.turns.get(id)
    if (turn !== undefined) tag(turn, x + width - tagWidth(turn), y + height - TAG_HEIGHT, colors.accent)
  }
}

function isRoomy({ width, height }: Rect): boolean {
  return width >= LEAST_TAGGED_WIDTH && height >= TAG_HEIGHT
}

function inset({ x, y, width, height }: Rect): Rect {
  return { x: x + 1, y: y + 1, width: width - 2, height: height - 2 }
}

function tagWidth(text: string): number {
  return text.length * DIGIT_WIDTH + 4
}
