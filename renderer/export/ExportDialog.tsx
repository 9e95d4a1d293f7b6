import { FolderOpen } from 'lucide-react'
import { basename, join } from 'pathe'
import type { JSX } from 'react'
import { useStore } from 'zustand'
import { formatsFor, type ExportFormat } from '#shared/formats/exportDocuments'
import { t } from '#shared/messages/translate'
import { call } from '../bridge/call'
import { folderNear } from '../documents/save'
import { defineView, type Tab } from '../documents/Tab'
import { tabsOfKind, useTabs } from '../documents/tabs'
import { attempt } from '../notices/notices'
import { Button } from '../ui/Button'
import { Dialog } from '../ui/Dialog'
import { NumberField } from '../ui/NumberField'
import { Field, Hint } from '../ui/Section'
import { Select } from '../ui/Select'
import { Switch } from '../ui/Switch'
import { workspaceSettings } from '../workspace/settings'
import { workspaceFolder } from '../workspace/workspace'
import css from './ExportDialog.module.css'
import { exportTabs } from './exportTabs'

/** What is absent comes from the workspace's settings. */
interface ExportChoice {
  format?: ExportFormat
  folder?: string
  withOtherSprites?: boolean
  chunk?: number
}

const SHARED_PAGES_NAME = 'sprites'

const exportChoice = defineView((): ExportChoice => ({}))

export function ExportDialog({ tab, close }: { tab: Tab; close: () => void }): JSX.Element {
  const store = exportChoice(tab)
  const workspace = workspaceFolder()
  const { kind } = tab.content
  const defaults = useStore(workspaceSettings(tab), (settings) => settings.export)
  const {
    format = formatsFor(kind).find((each) => each === defaults?.format) ?? 'framefall',
    folder = workspace && join(workspace, 'export'),
    withOtherSprites = defaults?.sharedPages !== undefined,
    chunk,
  } = { chunk: defaults?.chunk, ...useStore(store) }
  const sprites: Tab[] = tabsOfKind(useTabs.getState().tabs, 'sprite')
  const canSharePages = kind === 'sprite' && sprites.length > 1
  const canChunk = kind === 'map' && format === 'framefall'

  async function chooseFolder(): Promise<string | null> {
    const chosen = await call('chooseFolder', { near: folderNear(tab.document) })
    if (chosen !== null) store.setState({ folder: chosen })
    return chosen
  }

  async function run(): Promise<void> {
    const target = folder ?? (await chooseFolder())
    if (target === null) return
    close()
    const sharedPages = defaults?.sharedPages ?? SHARED_PAGES_NAME
    if (canSharePages && withOtherSprites) await exportTabs(sprites, format, target, { sharedPages })
    else await exportTabs([tab], format, target, { chunk: canChunk ? chunk : undefined })
  }

  const exportButton = (
    <Button look="primary" data-default onClick={() => void attempt(run)}>
      {t('app.export')}
    </Button>
  )
  return (
    <Dialog title={t('app.exportTitle', { name: tab.document.name })} onClose={close} buttons={exportButton}>
      <Field label={t('app.format')}>
        <Select
          label={t('app.format')}
          value={format}
          options={formatsFor(kind).map((value) => ({ value, label: nameOf(value) }))}
          onChange={(chosen) => store.setState({ format: chosen })}
        />
      </Field>
      <Field label={t('app.folder')}>
        <span className={css.folder} title={folder}>
          {folder === undefined ? t('app.noFolderYet') : basename(folder)}
        </span>
        <Button icon={FolderOpen} onClick={() => void attempt(chooseFolder)}>
          {t('app.choose')}
        </Button>
      </Field>
      {canSharePages && (
        <Field label={t('app.sharedPages')}>
          <Switch
            label={t('app.sharedPages')}
            checked={withOtherSprites}
            onChange={(checked) => store.setState({ withOtherSprites: checked })}
          />
          <Hint>{t('app.sharedPagesHint', { count: sprites.length })}</Hint>
        </Field>
      )}
      {canChunk && (
        <Field label={t('app.chunk')}>
          <NumberField
            label={t('app.chunk')}
            value={chunk}
            placeholder={t('app.oneFile')}
            suffix={t('app.cells')}
            min={1}
            integer
            onCommit={(cells) => store.setState({ chunk: cells })}
            onClear={() => store.setState({ chunk: undefined })}
          />
        </Field>
      )}
    </Dialog>
  )
}

function nameOf(format: string): string {
  return format === 'framefall' ? 'Framefall JSON' : format.toUpperCase()
}
