import type { Rect } from '#shared/base/geometry'
import { t } from '#shared/messages/translate'
import { boxAt, roundedLanding, type Fall, type Moment } from '#shared/playtest/drop'
import { drawCaption, drawDashed, drawDots, drawFilledBox, drawOutline, drawPath, INKS, type Pen } from '../play/pen'
import type { SceneProps } from '../tools/tool'
import { inPixels } from '../view'

const MOST_FRAME_DOTS = 200
const CAPTION_GAP_PIXELS = 6

/** The swept box as far as one of the fall's frames: its path, a dot for each frame, and the tile that it hit. */
export function drawFall(pen: Pen, { map }: SceneProps, fall: Fall, frame: number): void {
  const { size, landing, frameTimesMs } = fall
  const path = until(fall.path, frameTimesMs[frame])
  const feet = path.at(-1)
  if (!feet) return
  const drawnTimesMs = frameTimesMs.slice(0, Math.min(frame + 1, MOST_FRAME_DOTS))
  const dots = drawnTimesMs.flatMap((timeMs) => until(path, timeMs).slice(-1))
  drawPath(pen, path, INKS.player)
  drawDots(pen, dots, INKS.plain)
  drawFilledBox(pen, boxAt(feet, size), INKS.player)
  if (!landing || path.length < fall.path.length) return
  drawFilledBox(pen, inPixels(map, { x: landing.tile.column, y: landing.tile.row, width: 1, height: 1 }), INKS.good)
  drawBeside(pen, boxAt(feet, size), t('playtest.landingLabel', roundedLanding(landing)), INKS.good)
}

/** Where a game that looks for tiles only at the end of each frame has the box. */
export function drawGhost(
  pen: Pen,
  { visible }: SceneProps,
  { size, unswept, frameTimesMs }: Fall,
  frame: number,
): void {
  const path = until(unswept.path, frameTimesMs[frame])
  const feet = path.at(-1)
  if (!feet) return
  const hasFailed = frame === frameTimesMs.length - 1 && unswept.verdict === 'passedThrough'
  const color = hasFailed ? INKS.bad : INKS.faint
  // One that has fallen far below the map would otherwise never be seen.
  const box = boxAt({ x: feet.x, y: Math.min(feet.y, visible.y + visible.height) }, size)
  drawDashed(pen, () => {
    drawPath(pen, path, color)
    drawOutline(pen, box, color)
  })
  if (hasFailed) drawBeside(pen, box, t('playtest.ghostLabel'), color)
}

function drawBeside(pen: Pen, { x, y, width }: Rect, text: string, color: string): void {
  drawCaption(pen, text, { x: x + width + CAPTION_GAP_PIXELS / pen.zoom, y }, color, 'left')
}

function until(path: Moment[], timeMs = 0): Moment[] {
  return path.filter((moment) => moment.timeMs <= timeMs + 1e-6)
}
