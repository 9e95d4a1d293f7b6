import { Check, X } from 'lucide-react'
import { useEffect, useRef, type JSX } from 'react'
import { t } from '#shared/messages/translate'
import { playableMap } from '#shared/playtest/playable'
import { describeGoal, innerSurfaces, summarize } from '#shared/playtest/reach/proof'
import { VERDICTS, type Reach, type Verdict } from '#shared/playtest/reach/reach'
import type { Action } from '../../actions/action'
import { ActionButton } from '../../actions/ActionButton'
import { useTabValue } from '../../documents/editor'
import { CASING, VERDICT_STYLES } from '../canvas/Badge'
import { placeGoal, placeSpawn } from '../objects/tools/actions'
import { SetupNote } from '../play/setup'
import { useSettledMap, type MapProps, type MapTab } from '../view'
import css from './ReachLegend.module.css'
import { currentOutcome, currentReach, followReach, showDestination } from './view'

interface Props extends MapProps {
  /** Hides the legend without stopping the search. */
  hidden: boolean
}

/** The overlay's key, and its verdict in words. The search runs for as long as it is mounted. */
export function ReachLegend({ tab, hidden }: Props): JSX.Element {
  useEffect(() => followReach(tab), [tab])
  const reach = useTabValue(tab, currentReach)
  const hasSpawn = useSettledMap(tab).spawn !== undefined
  const headline = useTabValue(tab, () => (currentReach(tab) ? undefined : whyNoResult(tab)))
  return (
    <section hidden={hidden} aria-label={t('reach.title')} className={css.legend}>
      {hasSpawn && !hidden && <SetupNote tab={tab} />}
      <p role="status" className={reach ? css.headline : css.note}>
        {reach ? summarize(reach.surfaces) : headline}
      </p>
      {!hasSpawn && <Offer tab={tab} action={placeSpawn} />}
      {reach?.cutShort && <p className={css.warning}>{t('reach.cutShort')}</p>}
      {reach && <Goals tab={tab} reach={reach} />}
      {VERDICTS.map((verdict) => (
        <Key key={verdict} tab={tab} reach={reach} verdict={verdict} />
      ))}
    </section>
  )
}

function Offer({ tab, action }: MapProps & { action: Action<MapTab> }): JSX.Element {
  return (
    <div className={css.action}>
      <ActionButton action={{ ...action, checked: undefined }} tab={tab} labelled />
    </div>
  )
}

function whyNoResult(tab: MapTab): string {
  if (!tab.content.spawn) return t('reach.noSpawn')
  const outcome = currentOutcome(tab)
  return outcome && 'failure' in outcome ? t('reach.failed', { cause: outcome.failure }) : t('reach.searching')
}

/** Each press goes to the next surface with that verdict, which is also the keyboard's way to a route. */
function Key({ tab, reach, verdict }: MapProps & { reach?: Reach; verdict: Verdict }): JSX.Element {
  const presses = useRef(0)
  const surfaces = reach ? innerSurfaces(reach.surfaces).filter((surface) => surface.verdict === verdict) : []
  const { color, dash } = VERDICT_STYLES[verdict]
  function visitNext(): void {
    const surface = surfaces[presses.current++ % surfaces.length]
    if (reach && surface) showDestination(tab, reach, surface)
  }
  return (
    <button
      type="button"
      className={css.row}
      title={t('reach.next')}
      disabled={surfaces.length === 0}
      onClick={visitNext}
    >
      <svg aria-hidden width={21} height={5} className={css.swatch}>
        <path d="M0 2.5h21" stroke={CASING} strokeWidth={5} />
        <path d="M0 2.5h21" stroke={color} strokeWidth={3} strokeDasharray={dash.map((length) => 3 * length).join()} />
      </svg>
      <span>{t(`reach.key_${verdict}`)}</span>
      {reach && <span className={css.count}>{surfaces.length}</span>}
    </button>
  )
}

/** Those with no route come first. */
function Goals({ tab, reach }: MapProps & { reach: Reach }): JSX.Element {
  if (reach.goals.length === 0) {
    return (
      <>
        <p className={css.note}>{t('reach.noGoals')}</p>
        <Offer tab={tab} action={placeGoal} />
      </>
    )
  }
  const goals = reach.goals.toSorted((a, b) => Number(a.reached) - Number(b.reached))
  return (
    <div className={css.goals}>
      {goals.map((goal) => (
        <button key={goal.id} type="button" className={css.row} onClick={() => showDestination(tab, reach, goal)}>
          {goal.reached ? <Check className={css.reached} /> : <X className={css.missed} />}
          <span>{describeGoal({ playable: playableMap(tab.content), reach }, goal)}</span>
        </button>
      ))}
    </div>
  )
}
