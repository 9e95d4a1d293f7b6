import { clamp } from 'es-toolkit'
import { type JSX, type KeyboardEvent, type ReactNode } from 'react'
import { useStore } from 'zustand'
import { isHitBox } from '#shared/combat/frameData'
import type { ComboPlay, Moment } from '#shared/combat/comboPlay'
import { formatTime } from '#shared/combat/verdict'
import { t } from '#shared/messages/translate'
import { startsDrag, type Drag } from '../../canvas/drag'
import type { SpriteTab } from '../view'
import { clockOf, lengthOf } from './clock'
import css from './combat.module.css'
import { useTimeUnit } from './unit'

type Phase = 'startup' | 'active' | 'recovery' | 'stun' | 'free'

interface Bar {
  phase: Phase
  isStopped: boolean
  /** When the move that it is part of began. */
  moveMs: number | undefined
  fromMs: number
  toMs: number
}

interface Props {
  tab: SpriteTab
  play: ComboPlay
}

/** What the attacker does over what the opponent does, along the combo's time. */
export function FrameMeter({ tab, play }: Props): JSX.Element {
  const unit = useTimeUnit()
  const percent = (ms: number): string => `${(100 * ms) / (lengthOf(play) || 1)}%`
  const lane = (bars: Bar[]): JSX.Element[] =>
    bars.map(({ phase, isStopped, fromMs, toMs }) => (
      <span
        key={fromMs}
        data-phase={phase}
        data-stopped={isStopped}
        style={{ width: percent(toMs - fromMs) }}
        title={`${t(`combat.phase_${isStopped ? 'stop' : phase}`)}: ${formatTime(toMs - fromMs, unit)} ${t(`timeline.unit_${unit}`)}`}
      />
    ))
  return (
    <Scrubber tab={tab} play={play}>
      <div className={css.lane}>{lane(barsOf(play, (moment) => attackerPhase(play, moment)))}</div>
      <div className={css.lane}>
        {lane(barsOf(play, ({ opponent }) => ({ phase: opponent.stunMs > 0 ? 'stun' : 'free', moveMs: undefined })))}
      </div>
      {play.hits.map(
        ({ timeMs, isCombo }, index) =>
          !isCombo &&
          timeMs !== play.hits[0]?.timeMs && (
            <span key={index} className={css.drop} style={{ left: percent(timeMs) }} />
          ),
      )}
    </Scrubber>
  )
}

function Scrubber({ tab, play, children }: Props & { children: ReactNode }): JSX.Element {
  const [unit, lengthMs] = [useTimeUnit(), lengthOf(play)]
  const timeMs = useStore(clockOf(tab), (clock) => Math.min(clock.timeMs, lengthMs))
  const show = (ms: number): void => clockOf(tab).setState({ timeMs: clamp(ms, 0, lengthMs), isPaused: true })

  function scrub(press: PointerEvent): Drag {
    const box = press.target instanceof Element && press.target.closest('[role=slider]')?.getBoundingClientRect()
    const move = ({ clientX }: PointerEvent): void => {
      if (box) show(((clientX - box.left) / box.width) * lengthMs)
    }
    move(press)
    return { move }
  }

  function step(event: KeyboardEvent): void {
    const times = play.moments.map((moment) => moment.timeMs)
    const to = {
      ArrowLeft: times.findLast((ms) => ms < timeMs) ?? 0,
      ArrowRight: times.find((ms) => ms > timeMs) ?? lengthMs,
      Home: 0,
      End: lengthMs,
    }[event.key]
    if (to === undefined) return
    event.preventDefault()
    show(to)
  }

  return (
    <div
      role="slider"
      tabIndex={0}
      aria-label={t('combat.meter')}
      aria-valuemin={0}
      aria-valuemax={Number(formatTime(lengthMs, unit))}
      aria-valuenow={Number(formatTime(timeMs, unit))}
      className={css.meter}
      onKeyDown={step}
      onPointerDown={startsDrag(scrub)}
    >
      {children}
      <span className={css.playhead} style={{ left: `${(100 * timeMs) / (lengthMs || 1)}%` }} />
    </div>
  )
}

function barsOf({ moments }: ComboPlay, phaseOf: (moment: Moment) => Pick<Bar, 'phase' | 'moveMs'>): Bar[] {
  const bars: Bar[] = []
  moments.forEach((moment, index) => {
    const [fromMs, toMs = fromMs] = [moment.timeMs, moments[index + 1]?.timeMs]
    if (toMs === fromMs) return
    const [bar, last] = [{ ...phaseOf(moment), isStopped: moment.attacker.stopMs > 0, fromMs, toMs }, bars.at(-1)]
    if (last?.phase === bar.phase && last.isStopped === bar.isStopped && last.moveMs === bar.moveMs) last.toMs = toMs
    else bars.push(bar)
  })
  return bars
}

function attackerPhase({ moves }: ComboPlay, { timeMs, attacker }: Moment): Pick<Bar, 'phase' | 'moveMs'> {
  const move = moves.findLast(({ startMs = Infinity }) => startMs <= timeMs)
  const { startMs: moveMs, swingMs = Infinity, endMs = Infinity } = move ?? {}
  if (timeMs >= endMs) return { phase: 'free', moveMs }
  return { phase: attacker.boxes.some(isHitBox) ? 'active' : timeMs < swingMs ? 'startup' : 'recovery', moveMs }
}
