import { Plus, Trash2 } from 'lucide-react'
import { basename } from 'pathe'
import type { JSX } from 'react'
import { titleOf } from '#shared/formats/formats'
import { t } from '#shared/messages/translate'
import { IconButton } from '../ui/Button'
import { ListRow } from '../ui/ListRow'
import { Hint, Section } from '../ui/Section'
import type { DraftEditing } from './drafts'
import css from './ExportPanel.module.css'

export function TargetList({ rows, draft, choose, add, remove }: DraftEditing): JSX.Element {
  const tools = (
    <>
      <IconButton icon={Plus} label={t('export.addTarget')} onClick={add} />
      <IconButton
        icon={Trash2}
        label={t('export.removeTarget')}
        disabled={!draft || draft.isInherited}
        onClick={remove}
      />
    </>
  )
  return (
    <Section title={t('export.targets')} count={rows.length} tools={tools} flush>
      {rows.map((row, at) => (
        <ListRow
          key={at}
          label={titleOf(row.target.format)}
          detail={row.target.folder && <span className={css.folderName}>{basename(row.target.folder)}</span>}
          selected={row === draft}
          onClick={() => choose(at)}
        />
      ))}
      {draft?.isInherited && <Hint>{t('export.inheritedHint')}</Hint>}
      {rows.length === 0 && <Hint>{t('export.noTargetsHint')}</Hint>}
    </Section>
  )
}
