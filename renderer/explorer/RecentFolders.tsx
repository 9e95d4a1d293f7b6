import { Folder } from 'lucide-react'
import { basename, dirname } from 'pathe'
import type { JSX } from 'react'
import { t } from '#shared/messages/translate'
import { openWorkspace } from '../documents/open'
import { attempt } from '../notices/notices'
import { Dialog } from '../ui/Dialog'
import { ListRow } from '../ui/ListRow'
import css from './RecentFolders.module.css'

export function RecentFolders({ folders, onChoose }: { folders: string[]; onChoose?: () => void }): JSX.Element[] {
  function open(folder: string): void {
    onChoose?.()
    void attempt(() => openWorkspace(folder))
  }

  return folders.map((folder) => (
    <ListRow
      key={folder}
      label={basename(folder)}
      title={folder}
      leading={<Folder />}
      detail={<span className={css.parent}>{dirname(folder)}</span>}
      onClick={() => open(folder)}
    />
  ))
}

export function RecentDialog({ folders, close }: { folders: string[]; close: () => void }): JSX.Element {
  return (
    <Dialog title={t('app.recentFolders')} onClose={close} closable>
      <section>
        <RecentFolders folders={folders} onChoose={close} />
      </section>
    </Dialog>
  )
}
