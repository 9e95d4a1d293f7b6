import type { WorldPointer } from '../../canvas/Viewport'

const CLICK_SLACK_PIXELS = 3

/** Tells a drag from a click with an unsteady hand. Once true, it stays true. */
export function dragDetector(
  start: WorldPointer,
  slackPixels = CLICK_SLACK_PIXELS,
): (pointer: WorldPointer) => boolean {
  let hasMoved = false
  return ({ x, y, zoom }) => (hasMoved ||= Math.hypot(x - start.x, y - start.y) * zoom > slackPixels)
}
