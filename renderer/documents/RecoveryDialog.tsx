import type { JSX } from 'react'
import { t } from '#shared/messages/translate'
import type { NamedDocument } from '#shared/project/documents'
import { Button } from '../ui/Button'
import { Dialog } from '../ui/Dialog'
import popup from '../ui/popup.module.css'
import { DOCUMENT_ICONS } from '../workspace/fileIcon'
import css from './RecoveryDialog.module.css'

interface Props {
  documents: NamedDocument[]
  answer: (keep: boolean) => void
}

export function RecoveryDialog({ documents, answer }: Props): JSX.Element {
  return (
    <Dialog title={t('recovery.title')} onClose={() => answer(true)}>
      <p>{t('recovery.text')}</p>
      <ul className={css.list}>
        {documents.map(({ name, file, content }, index) => {
          const Icon = DOCUMENT_ICONS[content.kind]
          return (
            <li key={index} title={file ?? undefined}>
              <Icon />
              <strong>{name}</strong>
              <span>{file ?? t('app.notSavedYet')}</span>
            </li>
          )
        })}
      </ul>
      <div className={popup.buttons}>
        <Button onClick={() => answer(false)}>{t('recovery.discard')}</Button>
        <Button variant="primary" data-default onClick={() => answer(true)}>
          {t('recovery.keep')}
        </Button>
      </div>
    </Dialog>
  )
}
