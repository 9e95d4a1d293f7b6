import type { Context } from 'konva/lib/Context'
import type { Point } from '#shared/base/geometry'
import { INK } from '../../spriteDrawing/labels'
import type { ThemeColors } from '../../ui/theme'
import type { TrailSegment } from '../preview/travel'

// In screen pixels.
const DOT_RADIUS = 2.5
const EDITED_DOT_RADIUS = 4

/** The way that the pivot goes, with a dot where each frame ends. `edited` has the indexes of frames to pick out. */
export function drawTrail(
  context: Context,
  trail: TrailSegment[],
  edited: Set<number>,
  zoom: number,
  colors: ThemeColors,
): void {
  const onScreen = ({ x, y }: Point): [number, number] => [Math.round(x * zoom) + 0.5, Math.round(y * zoom) + 0.5]
  for (const isEdited of [false, true]) {
    const [line, dots] = [new Path2D(), new Path2D()]
    const radius = isEdited ? EDITED_DOT_RADIUS : DOT_RADIUS
    for (const { from, to } of trail.filter(({ frame }) => edited.has(frame) === isEdited)) {
      const [x, y] = onScreen(to)
      line.moveTo(...onScreen(from))
      line.lineTo(x, y)
      dots.moveTo(x + radius, y)
      dots.arc(x, y, radius, 0, 2 * Math.PI)
    }
    const color = isEdited ? colors.accent : colors.caution
    // Dark first and wider, so that it shows on art of its own colour.
    for (const path of [line, dots])
      Object.assign(context, { strokeStyle: INK, lineWidth: path === line ? 3.5 : 2 }).stroke(path)
    Object.assign(context, { strokeStyle: color, lineWidth: 1.5 }).stroke(line)
    Object.assign(context, { fillStyle: color }).fill(dots)
  }
}
