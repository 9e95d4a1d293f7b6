import { useState, type JSX } from 'react'
import { basename } from 'pathe'
import { t } from '#shared/messages/translate'
import { DOCUMENT_KINDS } from '#shared/project/documents'
import type { WorkspaceConfig } from '#shared/project/workspace/config'
import { call } from '../bridge/call'
import { attempt } from '../notices/notices'
import { Button } from '../ui/Button'
import { Dialog } from '../ui/Dialog'
import { Field, Hint, Section } from '../ui/Section'
import { Switch } from '../ui/Switch'
import { useDrafts, withFolders, type TargetScope } from './drafts'
import { exportAll, setExportOnSave, useExportOnSave } from './exportAll'
import css from './ExportPanel.module.css'
import { OptionFields } from './OptionFields'
import { TargetFields } from './TargetFields'
import { TargetList } from './TargetList'

interface Props {
  folder: string
  settings: WorkspaceConfig
  close: () => void
}

/** The targets that every document of the workspace goes to. */
export function ExportAllDialog({ folder, settings, close }: Props): JSX.Element {
  const scope: TargetScope = { kinds: DOCUMENT_KINDS, home: folder, near: folder, defaults: settings.export }
  const editing = useDrafts(scope, settings.targets ?? [])
  const [isOnSave, setIsOnSave] = useState(() => useExportOnSave.getState().folders.includes(folder))
  const { drafts, draft, change } = editing

  async function finish(then?: (folder: string) => unknown): Promise<void> {
    const targets = (await withFolders(drafts, scope)).map(({ target }) => target)
    await call('saveTargets', { folder, targets })
    close()
    await then?.(folder)
    setExportOnSave(folder, isOnSave)
  }

  const buttons = (
    <>
      <Button onClick={() => void attempt(() => finish())}>{t('export.remember')}</Button>
      <Button variant="primary" data-default onClick={() => void attempt(() => finish(exportAll))}>
        {t('export.allNow')}
      </Button>
    </>
  )
  return (
    <Dialog title={t('export.allTitle', { name: basename(folder) })} onClose={close} buttons={buttons} wide>
      <div className={css.workspace}>
        <div className={css.settings}>
          <TargetList {...editing} />
          {draft && <TargetFields scope={scope} draft={draft} onChange={change} />}
          <Section title={t('export.when')}>
            <Field label={t('export.onSave')}>
              <Switch label={t('export.onSave')} checked={isOnSave} onChange={setIsOnSave} />
            </Field>
            <Hint>{t('export.allHint')}</Hint>
          </Section>
        </div>
        <div className={css.settings}>{draft && <OptionFields scope={scope} draft={draft} onChange={change} />}</div>
      </div>
    </Dialog>
  )
}
