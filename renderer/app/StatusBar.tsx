import { FolderSearch, X } from 'lucide-react'
import type { JSX } from 'react'
import { t } from '#shared/messages/translate'
import { call, useJobs } from '../bridge/call'
import { useReadout } from '../canvas/camera'
import { attempt, useNotices } from '../notices/notices'
import { Button, IconButton } from '../ui/Button'
import css from './StatusBar.module.css'

export function StatusBar(): JSX.Element {
  const { position, zoom } = useReadout()
  const jobs = useJobs((state) => state.jobs)
  const status = useNotices((state) => state.status)
  const path = useNotices((state) => state.statusFolder)
  return (
    <footer className={css.bar}>
      <div className={css.status}>
        <output title={status}>{status}</output>
        {path !== undefined && (
          <Button
            variant="quiet"
            icon={FolderSearch}
            title={path}
            onClick={() => void attempt(() => call('reveal', { path }))}
          >
            {t('app.showFolder')}
          </Button>
        )}
      </div>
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
