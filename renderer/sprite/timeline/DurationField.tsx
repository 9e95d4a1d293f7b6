import type { JSX } from 'react'
import { t } from '#shared/messages/translate'
import { MIN_DURATION_MS } from '#shared/sprite/model'
import { NumberField } from '../../ui/NumberField'
import { formatDuration, fromMs, toMs, type DurationUnit } from '../durationUnit'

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
  const isWhole = unit === 'ticks'
  return (
    <NumberField
      value={valueMs === undefined ? undefined : fromMs(valueMs, unit)}
      placeholder={inheritedMs === undefined ? t('timeline.mixed') : formatDuration(inheritedMs, unit)}
      suffix={t(`timeline.unit_${unit}`)}
      min={isWhole ? Math.ceil(Math.min(...limits)) : Math.min(...limits)}
      max={Math.max(...limits)}
      step={unit === 'ms' ? 10 : 1}
      integer={isWhole}
      onCommit={(value) => onCommit(Math.max(leastMs, toMs(value, unit)))}
      {...rest}
    />
  )
}
