import type { JSX } from 'react'
import { stemOf } from '#shared/base/names'
import { t } from '#shared/messages/translate'
import { documentKindOf } from '#shared/project/documents'
import { attach, attachmentOn } from '#shared/sprite/edits/attachments'
import type { Attachment } from '#shared/sprite/model'
import { useTabValue } from '../../documents/editor'
import { spriteNow } from '../../documents/referredDocuments'
import { saveTab } from '../../documents/save'
import { tabsOfKind, useTabs } from '../../documents/tabs'
import { CaptionedSwitch } from '../../ui/captioned'
import { Field } from '../../ui/Section'
import { Select } from '../../ui/Select'
import { useWorkspace } from '../../workspace/workspace'
import type { SpriteTab } from '../view'

/** A sprite's file, or an open sprite that has none yet. */
type Choice = SpriteTab | string

export function AttachmentFields({ tab, socket }: { tab: SpriteTab; socket: string }): JSX.Element {
  const attachment = useTabValue(tab, ({ content }) => attachmentOn(content, socket))
  const attached = useTabValue(tab, () => attachment && spriteNow(attachment.file))
  const open = tabsOfKind(
    useTabs((state) => state.tabs),
    'sprite',
  ).map((other) => other.document.file ?? other)
  const documents = useWorkspace((state) => state.files).filter((file) => documentKindOf(file) === 'sprite')
  const others = [...open, ...documents].filter((choice) => choice !== (tab.document.file ?? tab))
  const choices = [...new Set([undefined, ...others, attachment?.file])]
  const hold = (held: Omit<Attachment, 'socket'> | undefined): void =>
    tab.edit((sprite) => attach(sprite, socket, held))

  async function choose(choice: Choice | undefined): Promise<void> {
    if (choice === undefined) return hold(undefined)
    // A document can refer only to a file.
    if (typeof choice !== 'string') await saveTab(choice)
    const file = typeof choice === 'string' ? choice : choice.document.file
    if (file !== null) hold({ file, behind: attachment?.behind })
  }

  return (
    <>
      <Field label={t('pose.attach')}>
        <Select
          label={t('pose.attachedSprite')}
          value={attachment?.file}
          options={choices.map((value) => ({ value, label: nameOf(value) }))}
          onChange={(choice) => void choose(choice)}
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
                ...(attached?.animations ?? []).map(({ name }) => ({ value: name, label: name })),
              ]}
              onChange={(animation) => hold({ ...attachment, animation })}
            />
          </Field>
          <CaptionedSwitch
            label={t('pose.behind')}
            checked={attachment.behind ?? false}
            onChange={(behind) => hold({ ...attachment, behind })}
          />
        </>
      )}
    </>
  )
}

function nameOf(choice: Choice | undefined): string {
  if (choice === undefined) return t('pose.nothing')
  return typeof choice === 'string' ? stemOf(choice) : t('pose.saveToAttach', { name: choice.document.name })
}
