import { FolderOpen } from 'lucide-react'
import type { JSX } from 'react'
import { relative, resolve } from '#shared/base/paths'
import type { DraftTarget } from '#shared/document/exportTarget'
import { titleOf } from '#shared/formats/formats'
import { t } from '#shared/messages/translate'
import { attempt } from '../notices/notices'
import { IconButton } from '../ui/Button'
import { Field, Section } from '../ui/Section'
import { Select } from '../ui/Select'
import { TextField } from '../ui/TextField'
import { chooseFolder, formatsIn, inFormat, type Draft, type TargetScope } from './drafts'

export interface DraftProps {
  scope: TargetScope
  draft: Draft
  onChange: (draft: Draft) => void
}

export function TargetFields({ scope, draft, onChange }: DraftProps): JSX.Element {
  const { format, folder } = draft.target
  const { home } = scope
  const set = (changes: Partial<DraftTarget>): void => onChange({ ...draft, target: { ...draft.target, ...changes } })

  async function choose(): Promise<void> {
    const chosen = await chooseFolder(scope)
    if (chosen !== null) set({ folder: chosen })
  }

  return (
    <Section title={t('export.output')}>
      <Field label={t('export.format')}>
        <Select<string>
          label={t('export.format')}
          value={format}
          placeholder={format}
          options={formatsIn(scope).map((value) => ({ value, label: titleOf(value) }))}
          onChange={(chosen) => onChange({ ...draft, target: inFormat(draft.target, chosen) })}
        />
      </Field>
      <Field label={t('export.folder')}>
        <TextField
          label={t('export.folder')}
          value={folder !== undefined && home !== undefined ? relative(home, folder) || '.' : (folder ?? '')}
          title={folder}
          placeholder={t('export.noFolderYet')}
          // With nothing for a typed path to start from, the picker is the only way.
          readOnly={home === undefined}
          onClick={() => home === undefined && void attempt(choose)}
          validate={(text) => (text.trim() === '' ? t('cli.badPath') : undefined)}
          onCommit={(text) => set({ folder: resolve(home ?? '/', text.trim()) })}
        />
        <IconButton icon={FolderOpen} label={t('app.choose')} onClick={() => void attempt(choose)} />
      </Field>
    </Section>
  )
}
