// The ticks that frame data is counted in. They are a unit of the editor: documents hold milliseconds.

const TICKS_PER_SECOND = 60
/** Six frames of 1/60 s do not add up to exactly 100 ms. */
const TOLERANCE_TICKS = 1e-6

export function msOfTicks(ticks: number): number {
  return (ticks * 1000) / TICKS_PER_SECOND
}

/** Whole where it is whole but for rounding. */
export function ticksOfMs(ms: number): number {
  const ticks = (ms * TICKS_PER_SECOND) / 1000
  return Math.abs(ticks - Math.round(ticks)) < TOLERANCE_TICKS ? Math.round(ticks) : ticks
}
