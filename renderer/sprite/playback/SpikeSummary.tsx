import { Zap } from 'lucide-react'
import type { JSX } from 'react'
import { useStore } from 'zustand'
import { t } from '#shared/messages/translate'
import type { SpriteTab } from '../view'
import css from './EventLog.module.css'
import { playerOf } from './Player'

export function SpikeSummary({ tab }: { tab: SpriteTab }): JSX.Element | null {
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
