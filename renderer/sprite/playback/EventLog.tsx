import { Eraser, Zap } from 'lucide-react'
import { memo, type JSX } from 'react'
import { useStore } from 'zustand'
import { t } from '#shared/messages/translate'
import { ticksOfMs } from '#shared/sprite/ticks'
import { describePayload, looksOfName } from '../../spriteDrawing/labels'
import { IconButton } from '../../ui/Button'
import { Hint, Section } from '../../ui/Section'
import { countsInTicks, useDurationUnit } from '../durationUnit'
import type { SpriteTab } from '../view'
import css from './EventLog.module.css'
import type { LoggedEvent } from './events'
import { playerOf } from './Player'

export function EventLog({ tab }: { tab: SpriteTab }): JSX.Element {
  const { log } = playerOf(tab)
  const events = useStore(log, (state) => state.events)
  const clear = <IconButton icon={Eraser} label={t('timeline.clearLog')} onClick={() => log.setState({ events: [] })} />
  return (
    <>
      <Section title={t('timeline.events')} tools={clear} flush grow>
        {events.length === 0 && <Hint>{t('timeline.noEvents')}</Hint>}
        {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- the keyboard scrolls only what has the focus */}
        <div className={css.scroller} tabIndex={0}>
          <ol className={css.events}>
            {events.map((event) => (
              <EventRow key={event.id} event={event} color={looksOfName(tab.content, 'notify', event.name).color} />
            ))}
          </ol>
        </div>
      </Section>
      <SpikeSummary tab={tab} />
    </>
  )
}

const EventRow = memo(function EventRow({ event, color }: { event: LoggedEvent; color: string }): JSX.Element {
  const { type, name, wouldBeMissed } = event
  const { at, late } = describeTimes(event, useDurationUnit(countsInTicks))
  const isAuthored = type === 'notify' || type === 'rangeStart' || type === 'rangeEnd'
  return (
    <li className={css.event} data-type={type} title={event.cause ?? describePayload(event.payload)}>
      <span className={css.time}>{at}</span>
      <span className={css.dot} style={{ background: isAuthored ? color : undefined }} />
      <span className={css.name}>
        {t(`timeline.event_${type}`, { name })}
        {event.cause && <span className={css.cause}>{event.cause}</span>}
      </span>
      {wouldBeMissed && (
        <span className={css.missed} title={t('timeline.missedHelp')}>
          {t('timeline.missed')}
        </span>
      )}
      <span className={css.late}>{type !== 'spike' && type !== 'trigger' && late}</span>
    </li>
  )
})

/** In ticks, an event belongs to the first tick that can see it. */
function describeTimes({ atMs, lateMs }: LoggedEvent, inTicks: boolean): Record<'at' | 'late', string> {
  if (!inTicks)
    return { at: t('timeline.ms', { ms: Math.round(atMs) }), late: t('timeline.late', { ms: Math.round(lateMs) }) }
  return {
    at: t('timeline.ticks', { count: Math.ceil(ticksOfMs(atMs)) }),
    late: t('timeline.ticksLate', { count: Math.floor(ticksOfMs(lateMs)) }),
  }
}

function SpikeSummary({ tab }: { tab: SpriteTab }): JSX.Element | null {
  const spike = useStore(playerOf(tab).log, (log) => log.spike)
  if (!spike) return null
  const { fired, neverDrawn } = spike
  const missed = t('timeline.spikeMissed', { names: [...new Set(neverDrawn)].join(', ') })
  return (
    <div role="status" className={css.summary}>
      <Zap />
      <p>{fired.length > 0 ? t('timeline.spikeFired', { count: fired.length }) : t('timeline.spikeEmpty')}</p>
      {neverDrawn.length > 0 && (
        <p className={css.neverDrawn} title={`${missed}\n${t('timeline.missedHelp')}`}>
          {missed}
        </p>
      )}
    </div>
  )
}
