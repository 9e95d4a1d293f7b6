import type { Context } from 'konva/lib/Context'
import { inflated, intersection, type Rect } from '#shared/base/geometry'
import type { PlacedSlice } from '#shared/sprite/arrangement'
import { drawHandles, fill, inScreenPixels, onScreen, outline } from '../../canvas/screenDrawing'
import type { ThemeColors } from '../../ui/theme'
import type { SliceHighlights } from './view'

interface SliceOverlay {
  slices: PlacedSlice[]
  highlights: SliceHighlights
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
  const { highlights, colors, zoom, visible, withHandles, marquee } = overlay
  const slices = overlay.slices
    .filter((slice) => intersection(slice, visible))
    .map((slice) => ({ id: slice.id, ...onScreen(slice, zoom) }))
  const selected = slices.filter(({ id }) => highlights.selected.has(id))
  const animated = slices.filter(({ id }) => highlights.animated.has(id))

  inScreenPixels(context, zoom, () => {
    context.globalAlpha = 0.5
    outline(context, slices, colors.muted)
    context.globalAlpha = 1
    fill(context, selected, colors.accentSoft)
    outline(context, animated, colors.success)
    outline(context, [...selected, ...selected.filter(isRoomy).map((slice) => inflated(slice, -1))], colors.accent)
    drawTags(context, slices, overlay)
    if (withHandles) drawHandles(context, onScreen(withHandles, zoom), colors)
    if (marquee) {
      context.setLineDash([4, 3])
      outline(context, [onScreen(marquee, zoom)], colors.text)
    }
  })
}

function drawTags(context: Context, slices: PlacedSlice[], { highlights, colors }: SliceOverlay): void {
  context.textAlign = 'center'

  function tag(text: string, x: number, y: number, color?: string): void {
    context.globalAlpha = color ? 1 : 0.75
    fill(context, [{ x, y, width: tagWidth(text), height: TAG_HEIGHT }], color ?? colors.panel)
    context.globalAlpha = 1
    context.fillStyle = color ? colors.onAccent : colors.text
    context.fillText(text, x + tagWidth(text) / 2, y + TAG_HEIGHT / 2 + 0.5)
  }

  const widestTag = tagWidth(String(highlights.numbers.size - 1))
  for (const { id, x, y, width, height } of slices.filter(isRoomy)) {
    if (width < widestTag) continue
    tag(String(highlights.numbers.get(id)), x + 1, y + 1, highlights.animated.has(id) ? colors.success : undefined)
    const turn = highlights.turns.get(id)
    if (turn !== undefined) tag(turn, x + width - tagWidth(turn), y + height - TAG_HEIGHT, colors.accent)
  }
}

function isRoomy({ width, height }: Rect): boolean {
  return width >= LEAST_TAGGED_WIDTH && height >= TAG_HEIGHT
}

function tagWidth(text: string): number {
  return text.length * DIGIT_WIDTH + 4
}
