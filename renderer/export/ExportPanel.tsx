import { useState, type JSX } from 'react'
import { targetsOf } from '#shared/document/exportTarget'
import { t } from '#shared/messages/translate'
import type { Tab } from '../documents/Tab'
import { attempt } from '../notices/notices'
import { Button } from '../ui/Button'
import { Dialog } from '../ui/Dialog'
import { applyDrafts, newDraft, type Draft } from './drafts'
import css from './ExportPanel.module.css'
import { exportTab } from './exportTab'
import { FileList } from './FileList'
import { OptionFields } from './OptionFields'
import { PageView } from './PageView'
import { TargetFields } from './TargetFields'
import { TargetList } from './TargetList'
import { usePreview } from './usePreview'

export function ExportPanel({ tab, close }: { tab: Tab; close: () => void }): JSX.Element {
  const [drafts, setDrafts] = useState(() => firstDrafts(tab))
  const [wantedIndex, setIndex] = useState(0)
  const [wantedImage, setImage] = useState<string>()
  const index = Math.min(wantedIndex, drafts.length - 1)
  const draft = drafts[index]
  const { preview, problems, isBusy } = usePreview(tab, draft)
  const images = preview?.files.filter(({ isImage }) => isImage) ?? []
  const image = images.find(({ name }) => name === wantedImage) ?? images[0]

  const change = (changed: Draft): void => setDrafts((before) => before.with(index, changed))

  function add(): void {
    setDrafts([...drafts, newDraft(tab, drafts)])
    setIndex(drafts.length)
  }

  async function finish(then?: (tab: Tab) => Promise<void>): Promise<void> {
    if (!(await attempt(() => applyDrafts(tab, drafts)))) return
    close()
    await then?.(tab)
  }

  const buttons = (
    <>
      <Button onClick={() => void finish()}>{t('export.remember')}</Button>
      <Button variant="primary" data-default disabled={!draft} onClick={() => void finish(exportTab)}>
        {t('app.export')}
      </Button>
    </>
  )
  return (
    <Dialog title={t('app.exportTitle', { name: tab.document.name })} onClose={close} buttons={buttons} full>
      <div className={css.panel} aria-busy={isBusy}>
        <div className={css.settings}>
          <TargetList
            drafts={drafts}
            index={index}
            onChoose={setIndex}
            onAdd={add}
            onRemove={() => setDrafts(drafts.toSpliced(index, 1))}
          />
          {draft && <TargetFields tab={tab} draft={draft} onChange={change} />}
          {draft && <OptionFields tab={tab} draft={draft} sharers={preview?.documents ?? []} onChange={change} />}
        </div>
        <PageView previewId={preview?.id} {...{ images, image, problems, isBusy }} onChoose={setImage} />
        <FileList preview={preview} shown={image} onChoose={setImage} />
      </div>
    </Dialog>
  )
}

function firstDrafts(tab: Tab): Draft[] {
  const remembered = targetsOf(tab).map((target) => ({ target }))
  return remembered.length > 0 ? remembered : [newDraft(tab, [])]
}
