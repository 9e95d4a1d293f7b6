import type { JSX } from 'react'
import { create } from 'zustand'
import { persist } from 'zustand/middleware'
import { t } from '#shared/messages/translate'
import { MIN_DURATION_MS } from '#shared/sprite/model'
import { NumberField } from '../../ui/NumberField'

interface Props {
  label: string
  unit: DurationUnit
  valueMs: number | undefined
  /** What applies while there is no value. */
  inheritedMs?: number
  leastMs?: number
  onCommit: (durationMs: number) => void
  onClear?: () => void
}

const LONGEST_MS = 3_600_000

export function DurationField(props: Props): JSX.Element {
  const { unit, valueMs, inheritedMs, leastMs = MIN_DURATION_MS, onCommit, ...rest } = props
  const limits = [fromMs(leastMs, unit), fromMs(LONGEST_MS, unit)]
  return (
    <NumberField
      value={valueMs === undefined ? undefined : fromMs(valueMs, unit)}
      placeholder={inheritedMs === undefined ? t('timeline.mixed') : formatDuration(inheritedMs, unit)}
      suffix={t(`timeline.unit_${unit}`)}
      min={Math.min(...limits)}
      max={Math.max(...limits)}
      step={unit === 'ms' ? 10 : 1}
      onCommit={(value) => onCommit(Math.max(leastMs, toMs(value, unit)))}
      {...rest}
    />
  )
}

export const DURATION_UNITS = ['ms', 'fps', 'ticks'] as const
type DurationUnit = (typeof DURATION_UNITS)[number]

const TICK_MS = 1000 / 60

/** People think in one unit, so the choice holds for every document. */
export const useDurationUnit = create<{ unit: DurationUnit }>()(
  persist((): { unit: DurationUnit } => ({ unit: 'ms' }), { name: 'durationUnit' }),
)

function fromMs(durationMs: number, unit: DurationUnit): number {
  return unit === 'fps' ? 1000 / durationMs : unit === 'ticks' ? durationMs / TICK_MS : durationMs
}

function toMs(value: number, unit: DurationUnit): number {
  return unit === 'fps' ? 1000 / value : unit === 'ticks' ? value * TICK_MS : value
}

/** The nearest duration that is a round number in the unit, for dragging. */
export function snapDuration(durationMs: number, unit: DurationUnit, fine: boolean): number {
  const step = unit === 'ms' && !fine ? 10 : 1
  return toMs(Math.max(step, Math.round(fromMs(Math.max(durationMs, 1), unit) / step) * step), unit)
}

export function formatDuration(durationMs: number, unit: DurationUnit): string {
  return String(Number(fromMs(durationMs, unit).toFixed(1)))
}
