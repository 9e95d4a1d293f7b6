import { Plus, Trash2 } from 'lucide-react'
import { basename } from 'pathe'
import type { JSX } from 'react'
import { titleOf } from '#shared/formats/formats'
import { t } from '#shared/messages/translate'
import { IconButton } from '../ui/Button'
import { ListRow } from '../ui/ListRow'
import { Hint, Section } from '../ui/Section'
import type { Draft } from './drafts'
import css from './ExportPanel.module.css'

interface Props {
  drafts: Draft[]
  index: number
  onChoose: (index: number) => void
  onAdd: () => void
  onRemove: () => void
}

export function TargetList({ drafts, index, onChoose, onAdd, onRemove }: Props): JSX.Element {
  const tools = (
    <>
      <IconButton icon={Plus} label={t('export.addTarget')} onClick={onAdd} />
      <IconButton icon={Trash2} label={t('export.removeTarget')} disabled={drafts.length === 0} onClick={onRemove} />
    </>
  )
  return (
    <Section title={t('export.targets')} count={drafts.length} tools={tools} flush>
      {drafts.map(({ target: { format, folder } }, at) => (
        <ListRow
          key={at}
          label={titleOf(format)}
          detail={folder && <span className={css.folderName}>{basename(folder)}</span>}
          selected={at === index}
          onClick={() => onChoose(at)}
        />
      ))}
      {drafts.length === 0 && <Hint>{t('export.noTargetsHint')}</Hint>}
    </Section>
  )
}
