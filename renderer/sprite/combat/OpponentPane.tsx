import { sumBy } from 'es-toolkit'
import { CircleCheck, CircleX, Pause, Play, X } from 'lucide-react'
import { useEffect, useMemo, type JSX } from 'react'
import { useStore } from 'zustand'
import type { ComboPlay } from '#shared/combat/comboPlay'
import { withStunToCombo } from '#shared/combat/mendCombo'
import { describeResult, formatAdvantage, hasFailed, hasPassed, type ComboResult } from '#shared/combat/verdict'
import { t } from '#shared/messages/translate'
import { hasHitBox } from '#shared/sprite/hitData'
import type { Combo } from '#shared/sprite/model'
import { useTabValue } from '../../documents/editor'
import { useContent } from '../../documents/Tab'
import { Button, IconButton } from '../../ui/Button'
import { usePanel } from '../../ui/focus'
import { NumberField } from '../../ui/NumberField'
import { Hint } from '../../ui/Section'
import { Toolbar } from '../../ui/Toolbar'
import { SpriteChoice } from '../SpriteChoice'
import type { SpriteTab } from '../view'
import { ArenaStage } from './ArenaStage'
import { clockOf, lengthOf, useRunningClock } from './clock'
import css from './combat.module.css'
import { ComboMoves } from './ComboMoves'
import { FrameMeter } from './FrameMeter'
import { RoleOffer } from './HitFields'
import { useTimeUnit } from './unit'
import { arenaCamera, combatView, opponentOf, placeOpponent, resultOf, shownCombo } from './view'

export function OpponentPane({ tab }: { tab: SpriteTab }): JSX.Element {
  const sprite = useContent(tab)
  const text = useTabValue(tab, () => JSON.stringify(shownCombo(tab)))
  const combo = useMemo(() => JSON.parse(text) as Combo, [text])
  const opponent = useTabValue(tab, () => opponentOf(tab, combo))
  const result = useTabValue(tab, () => resultOf(tab, combo))
  const play = typeof result === 'object' ? result : undefined
  useEffect(() => placeOpponent(tab), [tab, result])

  return (
    <section aria-label={t('combat.opponent')} className={css.pane} {...usePanel('opponent')}>
      <Controls tab={tab} combo={combo} canPlay={play !== undefined} />
      {hasHitBox(sprite) ? (
        <>
          <Verdict tab={tab} result={result} />
          <div className={css.pane}>
            {play && opponent && <ArenaStage tab={tab} play={play} sprites={{ attacker: sprite, opponent }} />}
          </div>
          {play && <Playback tab={tab} play={play} />}
          <ComboMoves tab={tab} moves={combo.moves} played={play?.moves ?? []} />
        </>
      ) : (
        <div className={css.empty}>
          <Hint>{t('combat.noMoves')}</Hint>
          <RoleOffer tab={tab} />
        </div>
      )}
    </section>
  )
}

function Controls({ tab, combo, canPlay }: { tab: SpriteTab; combo: Combo; canPlay: boolean }): JSX.Element {
  const isPaused = useStore(clockOf(tab), (clock) => clock.isPaused)
  function place(changes: Pick<Partial<Combo>, 'opponent' | 'distance'>): void {
    combatView(tab).setState(changes)
    arenaCamera(tab).setState({ camera: null })
  }
  return (
    <Toolbar label={t('combat.opponent')}>
      <IconButton
        icon={isPaused ? Play : Pause}
        label={t(isPaused ? 'combat.play' : 'combat.pause')}
        disabled={!canPlay}
        onClick={() => clockOf(tab).setState({ isPaused: !isPaused })}
      />
      <div className={css.choice}>
        <span>{t('combat.opponent')}</span>
        <SpriteChoice
          tab={tab}
          label={t('combat.opponent')}
          none={t('combat.itself')}
          file={combo.opponent}
          onChange={(opponent) => place({ opponent, distance: undefined })}
        />
      </div>
      <div className={css.distance}>
        <span>{t('combat.distance')}</span>
        <NumberField
          label={t('combat.distance')}
          suffix="px"
          value={combo.distance}
          onCommit={(distance) => place({ distance })}
        />
      </div>
      <IconButton icon={X} label={t('combat.close')} onClick={() => combatView(tab).setState({ isOpen: false })} />
    </Toolbar>
  )
}

function Verdict({ tab, result }: { tab: SpriteTab; result: ComboResult | undefined }): JSX.Element {
  const unit = useTimeUnit()
  const passed = result !== undefined && hasPassed(result)
  const play = typeof result === 'object' ? result : undefined
  const { hits = [], advantageMs } = play ?? {}
  const damage = Number(sumBy(hits, (hit) => hit.damage).toFixed(3))
  const advantage = hits.some(({ stunMs }) => stunMs > 0) && formatAdvantage(advantageMs, unit)
  const figures = [
    damage !== 0 && t('combat.totalDamage', { damage }),
    advantage && t(`combat.advantage_${unit}`, { advantage }),
  ]
  return (
    <div className={css.verdict}>
      <p role="status" aria-label={t('combat.verdict')} data-failed={!passed}>
        {result && (passed ? <CircleCheck /> : <CircleX />)}
        {result && describeResult(result, unit)}
      </p>
      {play?.moves.find(hasFailed)?.outcome.kind === 'drops' ? (
        <Button
          title={t('combat.addStunHelp')}
          onClick={() => tab.edit((sprite) => withStunToCombo(sprite, play, unit))}
        >
          {t('combat.addStun')}
        </Button>
      ) : (
        <span>{figures.filter(Boolean).join(' · ')}</span>
      )}
    </div>
  )
}

function Playback({ tab, play }: { tab: SpriteTab; play: ComboPlay }): JSX.Element {
  useRunningClock(tab, lengthOf(play))
  return <FrameMeter tab={tab} play={play} />
}
