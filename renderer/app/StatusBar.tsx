import { X } from 'lucide-react'
import type { JSX } from 'react'
import { t } from '#shared/messages/translate'
import { useJobs } from '../bridge/call'
import { useReadout } from '../canvas/readout'
import { useNotices } from '../notices/notices'
import { IconButton } from '../ui/Button'
import css from './StatusBar.module.css'

export function StatusBar(): JSX.Element {
  const { position, zoom } = useReadout()
  const jobs = useJobs((state) => state.jobs)
  const status = useNotices((state) => state.status)
  return (
    <footer className={css.bar}>
      <output className={css.status}>{status}</output>
      {jobs.map(({ callId, label, fraction }) => (
        <span key={callId} className={css.job}>
          {label}
          <progress aria-label={label} value={fraction} />
          <IconButton icon={X} label={t('app.cancel')} onClick={() => window.framefall.cancel(callId)} />
        </span>
      ))}
      <span>{position}</span>
      <span className={css.zoom}>{zoom !== null && `${Number((zoom * 100).toPrecision(3))}%`}</span>
    </footer>
  )
}
