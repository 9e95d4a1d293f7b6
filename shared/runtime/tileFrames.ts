/** Which frame an animated tile shows at a time, and until when. As in Tiled, it stops at a frame of no duration. */
export function tileFrameAt(
  frames: readonly { durationMs: number }[],
  timeMs: number,
): { index: number; untilMs: number } {
  if (frames.length < 2) return { index: 0, untilMs: Infinity }
  const passMs = frames.reduce((sum, { durationMs }) => sum + (durationMs || Infinity), 0)
  let untilMs = timeMs - (timeMs % passMs)
  const index = frames.findIndex(({ durationMs }) => (untilMs += durationMs || Infinity) > timeMs)
  return { index: Math.max(0, index), untilMs }
}
