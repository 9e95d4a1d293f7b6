import { dirname } from 'pathe'
import { useCallback, useState, type JSX, type ReactNode } from 'react'
import { useStore } from 'zustand'
import { fileNameFor } from '#shared/base/names'
import { targetsOf, type DraftTarget } from '#shared/document/exportTarget'
import { inheritedTargets } from '#shared/formats/formats'
import { DEMO_SCENE, SPRITE_SCENE } from '#shared/formats/godot/spriteScenes'
import { t } from '#shared/messages/translate'
import type { PreviewFile } from '#shared/pipeline/export/results'
import { folderNear } from '../documents/save'
import type { Tab } from '../documents/Tab'
import { workspaceSettings } from '../documents/workspaceSettings'
import { attempt } from '../notices/notices'
import { Button } from '../ui/Button'
import { Dialog } from '../ui/Dialog'
import { Field, Hint, Section } from '../ui/Section'
import { Switch } from '../ui/Switch'
import { workspaceFolder } from '../workspace/workspace'
import { useDrafts, withFolders, type TargetScope } from './drafts'
import css from './ExportPanel.module.css'
import { exportTab } from './exportTab'
import { FileList } from './FileList'
import { OptionFields } from './OptionFields'
import { PageView } from './PageView'
import { applyDrafts, otherSprites } from './sharing'
import { TargetFields, type DraftProps } from './TargetFields'
import { TargetList } from './TargetList'
import { usePreview } from './usePreview'

const NEXT_STEPS = [
  [SPRITE_SCENE, 'export.godotScene'],
  [DEMO_SCENE, 'export.godotDemo'],
] as const

interface Props {
  tab: Tab
  close: () => void
  /** For a room: turns to its world's export instead. */
  toWorld?: () => unknown
}

export function ExportPanel({ tab, close, toWorld }: Props): JSX.Element {
  const scope = useScope(tab)
  const editing = useDrafts(scope, targetsOf(tab))
  const { drafts, draft, change } = editing
  const [wantedImage, setImage] = useState<string>()
  const { preview, problems, isBusy } = usePreview(tab, draft)
  const images = preview?.files.filter(({ isImage }) => isImage) ?? []
  const image = images.find(({ name }) => name === wantedImage) ?? images[0]

  async function finish(then?: (tab: Tab) => unknown): Promise<void> {
    if (!(await attempt(async () => applyDrafts(tab, await withFolders(drafts, scope))))) return
    close()
    await attempt(() => then?.(tab))
  }

  const sharing = draft && <Sharers tab={tab} draft={draft} sharers={preview?.documents ?? []} onChange={change} />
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
          {toWorld && (
            <Section title={t('export.oneRoom')}>
              <Button onClick={() => void attempt(toWorld)}>{t('export.wholeWorld')}</Button>
            </Section>
          )}
          <TargetList {...editing} />
          {draft && <TargetFields scope={scope} draft={draft} onChange={change} />}
          {draft && <OptionFields scope={scope} draft={draft} sharing={sharing} onChange={change} />}
          <NextSteps name={tab.document.name} files={preview?.files ?? []} />
        </div>
        <PageView previewId={preview?.id} {...{ images, image, problems, isBusy }} onChoose={setImage} />
        <FileList preview={preview} shown={image} onChoose={setImage} />
      </div>
    </Dialog>
  )
}

function useScope(tab: Tab): TargetScope {
  const settings = useStore(workspaceSettings(tab))
  const { document } = tab
  const { kind } = document.content
  // As text, since each preview reads the settings anew, and a new function would ask for another preview.
  const targets = JSON.stringify(settings.targets ?? [])
  const inherited = useCallback(
    (own: DraftTarget[]) => inheritedTargets(kind, own, JSON.parse(targets)),
    [kind, targets],
  )
  const home = document.file === null ? workspaceFolder() : dirname(document.file)
  return { kinds: [kind], home, near: folderNear(document), defaults: settings.export, inherited }
}

/** What to do with the files in the engine, where they say so themselves. */
function NextSteps({ name, files }: { name: string; files: PreviewFile[] }): ReactNode {
  const steps = NEXT_STEPS.flatMap(([ending, key]) => {
    const file = fileNameFor(name) + ending
    return files.some((each) => each.name === file) ? <Hint key={key}>{t(key, { file })}</Hint> : []
  })
  return steps.length > 0 && <Section title={t('export.nextSteps')}>{steps}</Section>
}

function Sharers({
  tab,
  draft,
  sharers,
  onChange,
}: Omit<DraftProps, 'scope'> & { tab: Tab; sharers: string[] }): JSX.Element {
  const names = sharers.filter((name) => name !== tab.document.name).join(', ')
  return (
    <>
      {otherSprites(tab).length > 0 && (
        <Field label={t('export.inviteOthers')}>
          <Switch
            label={t('export.inviteOthers')}
            checked={draft.invitesOthers ?? false}
            disabled={draft.target.folder === undefined}
            onChange={(invitesOthers) => onChange({ ...draft, invitesOthers })}
          />
        </Field>
      )}
      <Hint>{names === '' ? t('export.sharedPagesHint') : t('export.sharedWith', { names })}</Hint>
    </>
  )
}
