import type { JSX } from 'react'
import { useStore } from 'zustand'
import { documentKindOf } from '#shared/documents/document'
import { t } from '#shared/messages/translate'
import { stemOf } from '#shared/names'
import { runJob } from '../../bridge/call'
import { Tab } from '../../documents/Tab'
import { tabsOfKind, useTabs } from '../../documents/tabs'
import { attempt, report } from '../../notices/notices'
import { Field } from '../../ui/Section'
import { Select } from '../../ui/Select'
import { Switch } from '../../ui/Switch'
import { useWorkspace } from '../../workspace/workspace'
import { attach, attachedSprite, attachmentView } from '../preview/attachments'
import type { SpriteTab } from '../view'

/** An open sprite, or the file of one that is not. */
type Choice = SpriteTab | string

export function AttachmentFields({ tab, socket }: { tab: SpriteTab; socket: string }): JSX.Element {
  const attachment = useStore(attachmentView(tab), ({ attachments }) =>
    attachments.find((each) => each.socket === socket),
  )
  const open = tabsOfKind(
    useTabs((state) => state.tabs),
    'sprite',
  )
  const files = useWorkspace((state) => state.files)
  const fileOf = (file: string | null): Choice | undefined =>
    file === null ? undefined : (open.find((other) => other.document.file === file) ?? file)
  const documents = files.filter((file) => documentKindOf(file) === 'sprite').map(fileOf)
  const chosen = attachment && (fileOf(attachment.source.document.file) ?? attachment.source)
  const choices = [...new Set([undefined, ...open, ...documents, chosen])].filter((choice) => choice !== tab)

  async function choose(choice: Choice | undefined): Promise<void> {
    const source = typeof choice === 'string' ? await load(choice) : choice
    attach(tab, socket, source && { source, isBehind: attachment?.isBehind ?? false })
  }

  return (
    <>
      <Field label={t('pose.attach')}>
        <Select
          label={t('pose.attachedSprite')}
          value={chosen}
          options={choices.map((value) => ({ value, label: nameOf(value) }))}
          onChange={(choice) => void attempt(() => choose(choice))}
        />
      </Field>
      {attachment && (
        <>
          <Field label={t('pose.plays')}>
            <Select
              label={t('pose.attachedAnimation')}
              value={attachment.animation}
              options={[
                { value: undefined, label: t('pose.sameAnimation') },
                ...attachedSprite(attachment).animations.map(({ name }) => ({ value: name, label: name })),
              ]}
              onChange={(animation) => attach(tab, socket, { ...attachment, animation })}
            />
          </Field>
          <Field label={t('pose.behind')}>
            <Switch
              label={t('pose.behind')}
              checked={attachment.isBehind}
              onChange={(isBehind) => attach(tab, socket, { ...attachment, isBehind })}
            />
          </Field>
        </>
      )}
    </>
  )
}

function nameOf(choice: Choice | undefined): string {
  if (choice === undefined) return t('pose.nothing')
  return typeof choice === 'string' ? stemOf(choice) : choice.document.name
}

async function load(file: string): Promise<SpriteTab | undefined> {
  const { documents, problems } = await runJob(t('app.opening', { name: stemOf(file) }), 'importFile', { file })
  report(problems, `attach ${file}`)
  return tabsOfKind(
    documents.map((document) => new Tab(document)),
    'sprite',
  )[0]
}
