import type { Context } from 'konva/lib/Context'
import type { Point, Rect } from '#shared/base/geometry'
import type { SocketData } from '#shared/runtime/spriteData'
import type { Sprite } from '#shared/sprite/model'
import { byItemKey, isBox, itemsOn, type PoseItemKey } from '#shared/sprite/poseItems'
import { drawHandles, fill, inScreenPixels, onScreen, outline } from '../../canvas/screenDrawing'
import { drawBox, drawTag, drawTagRow, INK, TAG_HEIGHT, TAG_PADDING, type Label } from '../../spriteDrawing/labels'
import type { ThemeColors } from '../../ui/theme'
import type { Figure } from '../preview/figures'
import { artOfPose } from './art'
import { drawTrail } from './drawTrail'
import { ARM_LENGTH } from './gestures'
import { looksOfItem } from './view'

export interface Guides {
  figures: Figure[]
  cell: Rect
  visible: Rect
  zoom: number
  colors: ThemeColors
  sprite: Sprite
  showsMarks: boolean
  selected: PoseItemKey | undefined
  /** The indexes of the frames being edited. */
  edited: Set<number>
}

// All in screen pixels.
const CROSS_ARM = 6
const SOCKET_RADIUS = 3.5
const SHORT_ARM_LENGTH = 14
/** Names would hide much of a figure that is lower than this, so they go under it. */
const LEAST_TAGGED_HEIGHT = 12 * TAG_HEIGHT

/** The ground, the trail, the pivot, and the boxes and sockets: in screen pixels, so that they are crisp at any zoom. */
export function drawGuides(context: Context, guides: Guides): void {
  const { figures, zoom, showsMarks } = guides
  const drawAt = ({ x, y }: Point, draw: () => void): void =>
    inScreenPixels(context, zoom, () => {
      context.translate(Math.round(x * zoom), Math.round(y * zoom))
      draw()
    })

  for (const figure of figures) {
    drawAt(figure.home, () => {
      if (figures.length > 1) drawCaption(context, figure, guides)
      if (!showsMarks) return
      drawGround(context, figure, guides)
      drawTrail(context, figure.trail, guides.edited, zoom, guides.colors)
    })
    if (!showsMarks) continue
    drawAt(figure.origin, () => {
      drawItems(context, figure, guides)
      drawPivot(context, guides.colors)
    })
  }
}

function drawCaption(context: Context, { direction, isCurrent }: Figure, { cell, zoom, colors }: Guides): void {
  const { x, y, width, height } = onScreen(cell, zoom)
  if (isCurrent) outline(context, [{ x, y, width, height }], colors.accent)
  context.fillStyle = isCurrent ? colors.accent : colors.muted
  context.textAlign = 'left'
  context.fillText(direction.name, x + TAG_PADDING, y + height - TAG_HEIGHT / 2, Math.max(1, width - 2 * TAG_PADDING))
}

function drawGround(context: Context, { home }: Figure, { figures, cell, visible, zoom, colors }: Guides): void {
  const { x, width } = onScreen(figures.length > 1 ? cell : { ...visible, x: visible.x - home.x }, zoom)
  fill(context, [{ x, y: 0, width, height: 1 }], colors.grid)
}

function drawPivot(context: Context, colors: ThemeColors): void {
  const cross = (arm: number, halo: number): Rect[] => [
    { x: -arm, y: -halo, width: 2 * arm + 1, height: 2 * halo + 1 },
    { x: -halo, y: -arm, width: 2 * halo + 1, height: 2 * arm + 1 },
  ]
  fill(context, cross(CROSS_ARM + 1, 1), colors.canvas)
  fill(context, cross(CROSS_ARM, 0), colors.text)
}

function drawItems(context: Context, { pose, isCurrent }: Figure, guides: Guides): void {
  const { figures, zoom, colors, sprite, selected } = guides
  const items = byItemKey(itemsOn(pose))
  const art = onScreen(artOfPose(sprite, pose), zoom)
  const [tags, below]: [Rect[], Label[]] = [[], []]
  let bottom = Math.max(art.y + art.height, CROSS_ARM)
  for (const [key, item] of items) {
    const looks = looksOfItem(sprite, item)
    const { color } = looks
    const isSelected = isCurrent && key === selected
    const rect = onScreen({ width: 0, height: 0, ...item }, zoom)
    if (isBox(item)) drawBox(context, rect, color, isSelected)
    else drawSocket(context, { ...item, ...rect }, color, isSelected)
    const corner = { x: rect.x, y: rect.y - TAG_HEIGHT - (isBox(item) ? 0 : 2 * SOCKET_RADIUS) }
    bottom = Math.max(bottom, rect.y + rect.height)
    // With every direction in view there is no room for names.
    if (figures.length > 1 && !isSelected) continue
    if (art.height < LEAST_TAGGED_HEIGHT) below.push({ name: item.name, looks, x: rect.x })
    else tags.push(drawTag(context, item.name, corner, !isBox(item), tags, looks))
  }
  drawTagRow(context, below, bottom + TAG_PADDING)
  const chosen = isCurrent && selected !== undefined && items.get(selected)
  if (chosen && isBox(chosen)) drawHandles(context, onScreen(chosen, zoom), colors)
}

function drawSocket(context: Context, { x, y, angle }: SocketData, color: string, isSelected: boolean): void {
  const length = isSelected ? ARM_LENGTH : SHORT_ARM_LENGTH
  const tip = isSelected ? circleAt(length) : `M${length - 4} -3l4 3l-4 3`
  const shape = new Path2D(`${circleAt(0)}M${SOCKET_RADIUS} 0H${isSelected ? length - SOCKET_RADIUS : length}${tip}`)
  context.save()
  context.translate(x + 0.5, y + 0.5)
  context.rotate((angle * Math.PI) / 180)
  context.lineCap = context.lineJoin = 'round'
  // Dark first and wider, so that it shows on art of its own colour.
  Object.assign(context, { strokeStyle: INK, lineWidth: 3.5 }).stroke(shape)
  Object.assign(context, { strokeStyle: color, lineWidth: 1.5 }).stroke(shape)
  context.restore()
}

function circleAt(x: number): string {
  const half = (dx: number): string => `a${SOCKET_RADIUS} ${SOCKET_RADIUS} 0 0 0 ${dx} 0`
  return `M${x - SOCKET_RADIUS} 0${half(2 * SOCKET_RADIUS)}${half(-2 * SOCKET_RADIUS)}`
}
