import { create } from 'zustand'
import { persist } from 'zustand/middleware'
import { msOfTicks, ticksOfMs } from '#shared/sprite/ticks'

export const DURATION_UNITS = ['ms', 'fps', 'ticks'] as const
export type DurationUnit = (typeof DURATION_UNITS)[number]

/** People think in one unit, so the choice holds for every document. */
export const useDurationUnit = create<{ unit: DurationUnit }>()(
  persist((): { unit: DurationUnit } => ({ unit: 'ms' }), { name: 'durationUnit' }),
)

export function countsInTicks({ unit } = useDurationUnit.getState()): boolean {
  return unit === 'ticks'
}

export function fromMs(durationMs: number, unit: DurationUnit): number {
  return unit === 'fps' ? 1000 / durationMs : unit === 'ticks' ? ticksOfMs(durationMs) : durationMs
}

export function toMs(value: number, unit: DurationUnit): number {
  return unit === 'fps' ? 1000 / value : unit === 'ticks' ? msOfTicks(value) : value
}

/** The nearest duration that is a round number in the unit, for dragging. */
export function snapDuration(durationMs: number, unit: DurationUnit, fine: boolean): number {
  const step = unit === 'ms' && !fine ? 10 : 1
  return toMs(Math.max(step, Math.round(fromMs(Math.max(durationMs, 1), unit) / step) * step), unit)
}

export function formatDuration(durationMs: number, unit: DurationUnit): string {
  return String(Number(fromMs(durationMs, unit).toFixed(1)))
}
