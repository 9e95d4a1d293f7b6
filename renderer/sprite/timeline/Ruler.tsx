import { range } from 'es-toolkit'
import type { CSSProperties, JSX } from 'react'
import { t } from '#shared/messages/translate'
import { msOfTicks } from '#shared/sprite/ticks'
import { startsDrag } from '../../canvas/drag'
import { countsInTicks, useDurationUnit } from '../durationUnit'
import { scrub, type TrackPart } from './gestures'
import { rulerStep } from './layout'
import css from './Timeline.module.css'

/** Any closer, and a notch for every tick would be a grey smear. */
const LEAST_TICK_WIDTH = 5

export function Ruler({ track, fromX, toX }: TrackPart): JSX.Element {
  const { pixelsPerMs, width } = track.layout
  const inTicks = useDurationUnit(countsInTicks)
  const unitWidth = pixelsPerMs * (inTicks ? msOfTicks(1) : 1)
  const step = rulerStep(unitWidth)
  const stepsTo = (x: number): number => x / unitWidth / step
  const marks = range(Math.floor(stepsTo(fromX)), stepsTo(Math.min(toX, width))).map((index) => index * step)
  return (
    <div
      className={css.ruler}
      title={t('timeline.dragToScrub')}
      onPointerDown={startsDrag((press) => scrub(track, press))}
    >
      {inTicks && unitWidth >= LEAST_TICK_WIDTH && (
        <div className={css.notches} style={{ width, '--tick': `${unitWidth}px` } as CSSProperties} />
      )}
      {marks.map((mark) => (
        <span key={mark} style={{ left: mark * unitWidth }}>
          {inTicks ? t('timeline.ticks', { count: mark }) : describeTime(mark)}
        </span>
      ))}
    </div>
  )
}

function describeTime(ms: number): string {
  return ms < 1000 ? t('timeline.ms', { ms }) : t('timeline.seconds', { seconds: ms / 1000 })
}
