import { CircleAlert, Info, TriangleAlert, X } from 'lucide-react'
import { basename } from 'pathe'
import { useEffect, useRef, type JSX } from 'react'
import { t } from '#shared/messages/translate'
import { Button, IconButton } from '../ui/Button'
import { Section } from '../ui/Section'
import css from './NoticeList.module.css'
import { attempt, dismiss, identityOf, useNotices, withdrawOffer, type Offer, type ShownNotice } from './notices'

const ICONS = { error: CircleAlert, warning: TriangleAlert, info: Info }
const MOST_SHOWN = 200

export function NoticeList(): JSX.Element | null {
  const notices = useNotices((state) => state.notices)
  const latestTopic = notices.at(-1)?.topic
  const rows = useRef<HTMLUListElement>(null)
  // Only a few rows fit, and news that arrives below them would go unseen.
  useEffect(() => {
    const first = rows.current?.querySelector<HTMLElement>('[data-latest=true]')
    if (first) rows.current?.scrollTo({ top: first.offsetTop })
  }, [latestTopic])
  if (notices.length === 0) return null
  const errorsFirst = notices.toSorted((a, b) => Number(b.severity === 'error') - Number(a.severity === 'error'))
  const dismissAll = (
    <Button variant="quiet" onClick={() => dismiss(notices.map(({ id }) => id))}>
      {t('app.dismissAll')}
    </Button>
  )
  const list = (
    <ul ref={rows} className={css.list} aria-live="polite">
      {errorsFirst.slice(0, MOST_SHOWN).map((notice) => (
        // One that is reported again keeps its row, and with that the focus, or a click that has begun.
        <NoticeRow key={identityOf(notice)} notice={notice} isLatest={notice.topic === latestTopic} />
      ))}
    </ul>
  )
  // The heading "Problems" is left out when there is only information.
  if (notices.every(({ severity }) => severity === 'info')) {
    return (
      <section aria-label={t('app.problems')} className={css.panel}>
        {list}
      </section>
    )
  }
  return (
    <div className={css.panel}>
      <Section title={t('app.problems')} count={notices.length} tools={dismissAll} flush>
        {list}
      </Section>
    </div>
  )
}

function NoticeRow({ notice, isLatest }: { notice: ShownNotice; isLatest: boolean }): JSX.Element {
  const { id, severity, file, key, values, offers = [], locate } = notice
  const Icon = ICONS[severity]
  const text = (
    <>
      {file !== '' && <strong title={file}>{basename(file)} </strong>}
      {t(key, values)}
    </>
  )
  const accept = async (offer: Offer): Promise<void> => {
    if ((await attempt(() => offer.accept())) && !offer.stays) withdrawOffer(id, offer)
  }
  return (
    <li className={css.row} data-severity={severity} data-latest={isLatest}>
      <Icon aria-label={t(`app.${severity}`)} />
      {locate ? (
        <button className={css.text} onClick={locate}>
          {text}
        </button>
      ) : (
        <span className={css.text}>{text}</span>
      )}
      {offers.map((offer) => (
        <Button key={offer.label} onClick={() => void accept(offer)}>
          {t(offer.label)}
        </Button>
      ))}
      <IconButton icon={X} label={t('app.dismiss')} onClick={() => dismiss([id])} />
    </li>
  )
}
