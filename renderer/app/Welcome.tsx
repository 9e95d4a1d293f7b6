import { ImageDown } from 'lucide-react'
import type { JSX } from 'react'
import { t } from '#shared/messages/translate'
import { perform, type Action } from '../actions/action'
import { openFiles, openFolder, openSample } from '../explorer/actions'
import { RecentFolders } from '../explorer/RecentFolders'
import { Button } from '../ui/Button'
import { describeChord } from '../ui/keys'
import { useWorkspace } from '../workspace/workspace'
import { newMap, showCommands, showShortcuts } from './registry'
import css from './Welcome.module.css'

const STARTS: Action[] = [openSample, openFiles, openFolder, newMap]

export function Welcome(): JSX.Element {
  const current = useWorkspace((state) => state.folder)
  const recent = useWorkspace((state) => state.recentFolders).filter((folder) => folder !== current)
  return (
    <main className={css.welcome}>
      <div className={css.column}>
        <h1>Framefall</h1>
        <p>{t('app.tagline')}</p>
        <div className={css.dropZone}>
          <ImageDown />
          <strong>{t('app.dropHere')}</strong>
          <p>{t('app.dropKinds')}</p>
        </div>
        <div className={css.starts}>
          {STARTS.map((action) => (
            <Button
              key={action.label}
              icon={action.icon}
              variant={action === openSample && current === null ? 'primary' : 'plain'}
              onClick={() => perform(action)}
            >
              {t(action.label)}
            </Button>
          ))}
        </div>
        {recent.length > 0 && (
          <section aria-label={t('app.recentFolders')}>
            <h2>{t('app.recentFolders')}</h2>
            <RecentFolders folders={recent} />
          </section>
        )}
        <div className={css.tips}>
          {[showCommands, showShortcuts].map((action) => (
            <Button key={action.label} variant="quiet" onClick={() => perform(action)}>
              {t(action.label)}
              <kbd aria-hidden>{describeChord(action.keys?.[0] ?? '')}</kbd>
            </Button>
          ))}
        </div>
      </div>
    </main>
  )
}
