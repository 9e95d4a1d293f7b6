/**
 * Makes each duration a multiple of `unitMs`, and at least `leastMs`. The running total is what is rounded, so that
 * errors never add up: what one frame gains, the next ones give back.
 */
export function roundDurations<Timed extends { durationMs: number }>(
  steps: readonly Timed[],
  unitMs = 1,
  leastMs = unitMs,
): Timed[] {
  let exactMs = 0
  let writtenMs = 0
  return steps.map((step) => {
    exactMs += step.durationMs
    const durationMs = Math.max(leastMs, Math.round(exactMs / unitMs) * unitMs - writtenMs)
    writtenMs += durationMs
    return { ...step, durationMs }
  })
}
