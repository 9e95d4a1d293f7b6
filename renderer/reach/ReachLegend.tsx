import { Check, ChevronDown, ChevronUp, X } from 'lucide-react'
import { useLayoutEffect, useRef, type JSX, type ReactNode } from 'react'
import { t } from '#shared/messages/translate'
import type { Playable } from '#shared/playtest/playable'
import { countOf, summarize, surfacesOf, type Proof } from '#shared/playtest/reach/proof'
import { CASING, MARK_COLORS } from '../canvas/Badge'
import { useTabValue } from '../documents/editor'
import { gameKeyOf } from '../rooms/playable'
import { IconButton } from '../ui/Button'
import { findingsOf, type Finding } from './findings'
import { legendEntriesOf, type LegendEntry } from './legendEntries'
import css from './ReachLegend.module.css'
import { showLandmark, landmarkOfSurface, type Viewer } from './landmarks'
import { changeReachView, currentProof, followReach, reachViewOf, type LevelTab } from './view'

const MOST_LISTED = 100

interface Props<Of extends LevelTab> {
  tab: Of
  playableOf: (tab: Of) => Playable | undefined
  viewer: Viewer
  /** The one whose surfaces are counted, unless that is all of them. */
  room?: string
  /** Hides the legend without stopping the search. */
  hidden?: boolean
  /** At the end of the first line. */
  tools?: ReactNode
  /** What the editor has to say or to offer, above the findings. */
  children?: ReactNode
}

/** Under the canvas: the overlay's key, and its findings in words. The search follows edits for as long as it is mounted. */
export function ReachLegend<Of extends LevelTab>(props: Props<Of>): JSX.Element {
  const { tab, playableOf, viewer, room, hidden, tools, children } = props
  const gameKey = useTabValue(tab, gameKeyOf)
  // Before anything is drawn, since the level may have changed while no tab was following it.
  // oxlint-disable-next-line react/exhaustive-deps -- a map that joins a world goes over to that world's search
  useLayoutEffect(() => followReach(tab, () => playableOf(tab)), [tab, playableOf, gameKey])
  const proof = useTabValue(tab, currentProof)
  const outcome = useTabValue(tab, () => reachViewOf(tab).outcome)
  const isFolded = useTabValue(tab, () => reachViewOf(tab).isFolded === true)
  const note = outcome && 'note' in outcome ? outcome.note : t('reach.searching')
  return (
    <section hidden={hidden} aria-label={t('reach.title')} className={css.legend}>
      <div className={css.top}>
        <p role="status" className={proof ? css.headline : css.note}>
          {proof ? headlineOf(proof, room) : note}
        </p>
        {tools && <div className={css.tools}>{tools}</div>}
        <IconButton
          icon={isFolded ? ChevronUp : ChevronDown}
          label={t(isFolded ? 'reach.unfold' : 'reach.fold')}
          onClick={() => changeReachView(tab, { isFolded: !isFolded })}
        />
      </div>
      {!isFolded && (
        <div className={css.columns}>
          <div>
            {children}
            {proof && <Verdicts proof={proof} viewer={viewer} />}
          </div>
          {proof && <Entries proof={proof} viewer={viewer} room={room} />}
          {proof && <Findings proof={proof} viewer={viewer} findings={itemsOf(proof)} title={t('reach.itemOrder')} />}
        </div>
      )}
    </section>
  )
}

function headlineOf(proof: Proof, room: string | undefined): string {
  const summary = summarize(surfacesOf(proof, room))
  return room !== undefined && proof.playable.length > 1 ? t('reach.inThisRoom', { summary }) : summary
}

interface Showing {
  proof: Proof
  viewer: Viewer
}

const itemsOf = (proof: Proof): Finding[] => findingsOf(proof).filter(({ kind }) => kind === 'pickup')

function Verdicts(showing: Showing): JSX.Element {
  const { cutShort, softLocks, goals } = showing.proof.reach
  return (
    <>
      {cutShort && <p className={css.warning}>{t('reach.cutShort')}</p>}
      <Findings {...showing} findings={findingsOf(showing.proof).filter(({ kind }) => kind !== 'pickup')} />
      {!cutShort && softLocks.length === 0 && goals.some(({ reached }) => reached) && (
        <p className={css.row}>
          <Mark tone="good" />
          {t('reach.noSoftLock')}
        </p>
      )}
    </>
  )
}

function Entries({ room, ...showing }: Showing & { room?: string }): JSX.Element {
  const entries = legendEntriesOf(showing.proof, room).filter(({ kind, surfaces }) =>
    kind === 'deadEnd' ? showing.proof.reach.goals.length > 0 : kind === 'noRoute' || surfaces.length > 0,
  )
  return (
    <div className={css.entries}>
      {entries.map((entry) => (
        <EntryLine key={entry.label} {...showing} of={entry} />
      ))}
    </div>
  )
}

function Findings({
  proof,
  viewer,
  findings,
  title,
}: Showing & { findings: Finding[]; title?: string }): JSX.Element | null {
  if (findings.length === 0) return null
  return (
    <div role="group" aria-label={title}>
      {title && <p className={css.note}>{title}</p>}
      {findings.slice(0, MOST_LISTED).map((finding, index) => (
        <button
          key={index}
          type="button"
          className={css.row}
          data-kind={finding.kind}
          title={t(finding.lastSegment === undefined ? 'reach.showPlace' : 'reach.watch')}
          onClick={() => showLandmark(viewer, proof, finding)}
        >
          <Mark tone={finding.tone} sign={finding.sign} />
          <span>{finding.text}</span>
        </button>
      ))}
      {findings.length > MOST_LISTED && (
        <p className={css.note}>{t('reach.more', { more: findings.length - MOST_LISTED })}</p>
      )}
    </div>
  )
}

function Mark({ tone, sign }: Pick<Finding, 'tone' | 'sign'>): JSX.Element {
  return (
    <span aria-hidden className={css.badge} style={{ background: MARK_COLORS[tone], color: CASING }}>
      {sign ?? (tone === 'good' ? <Check /> : <X />)}
    </span>
  )
}

/** Each press goes to its next surface, which is also the keyboard's way to a route. */
function EntryLine({ proof, viewer, of }: Showing & { of: LegendEntry }): JSX.Element {
  const { label, color, dash, symbol, surfaces } = of
  const presses = useRef(0)
  function visitNext(): void {
    const surface = surfaces[presses.current++ % surfaces.length]
    if (surface) showLandmark(viewer, proof, landmarkOfSurface(proof, surface))
  }
  return (
    <button
      type="button"
      className={css.row}
      title={t('reach.next')}
      disabled={surfaces.length === 0}
      onClick={visitNext}
    >
      <svg aria-hidden width={21} height={14} viewBox="-10.5 -7 21 14" className={css.swatch}>
        <path d="M-10.5 0h21" stroke={CASING} strokeWidth={5} />
        <path
          d="M-10.5 0h21"
          stroke={color}
          strokeWidth={3}
          strokeDasharray={dash.map((length) => 3 * length).join()}
        />
        {symbol && (
          <path d={symbol} fill={color} stroke={CASING} strokeWidth={3} strokeLinejoin="round" paintOrder="stroke" />
        )}
      </svg>
      <span>{label}</span>
      <span className={css.count}>{countOf(surfaces)}</span>
    </button>
  )
}
