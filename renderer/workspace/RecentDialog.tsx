import { Folder } from 'lucide-react'
import { basename, dirname } from 'pathe'
import type { JSX } from 'react'
import { t } from '#shared/messages/translate'
import { attempt } from '../notices/notices'
import { Dialog } from '../ui/Dialog'
import { ListRow } from '../ui/ListRow'
import { openWorkspace } from './open'
import css from './RecentDialog.module.css'

export function RecentDialog({ folders, close }: { folders: string[]; close: () => void }): JSX.Element {
  function open(folder: string): void {
    close()
    void attempt(() => openWorkspace(folder))
  }

  return (
    <Dialog title={t('app.recentFolders')} onClose={close} closable>
      <section>
        {folders.map((folder) => (
          <ListRow
            key={folder}
            label={basename(folder)}
            title={folder}
            leading={<Folder />}
            detail={<span className={css.parent}>{dirname(folder)}</span>}
            onClick={() => open(folder)}
          />
        ))}
      </section>
    </Dialog>
  )
}
