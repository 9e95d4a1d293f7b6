import type { TimeUnit } from '#shared/combat/verdict'
import { countsInTicks, useDurationUnit } from '../durationUnit'

/** Frames a second is no unit for a span of time. */
export function useTimeUnit(): TimeUnit {
  return useDurationUnit(countsInTicks) ? 'ticks' : 'ms'
}
