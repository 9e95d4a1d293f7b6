import type { JSX } from 'react'
import { namesOf } from '#shared/base/collections'
import type { Rect } from '#shared/base/geometry'
import { stemOf, uniqueName } from '#shared/base/names'
import { patched } from '#shared/base/patching'
import { t } from '#shared/messages/translate'
import { documentKindOf } from '#shared/project/documents'
import { normalAngle } from '#shared/sprite/angles'
import { attach, attachmentOn, carryAttachment } from '#shared/sprite/edits/attachments'
import { changePoseItem } from '#shared/sprite/edits/poses'
import type { Attachment, PoseBox, Socket } from '#shared/sprite/model'
import { isBox, isSocket, type PoseItem, type PoseItemKey } from '#shared/sprite/poseItems'
import { ActionButton } from '../../actions/ActionButton'
import { useTabValue } from '../../documents/editor'
import { spriteNow } from '../../documents/referredDocuments'
import { saveTab } from '../../documents/save'
import { PayloadSections, TypeChoice, type InstancesProps } from '../../properties/InstanceFields'
import { CaptionedSwitch } from '../../ui/captioned'
import { commonValue, useNamingFocus } from '../../ui/fields'
import { NumberField } from '../../ui/NumberField'
import { Field, Section } from '../../ui/Section'
import { Select } from '../../ui/Select'
import { findingUses } from '../../uses/actions'
import { RenameField } from '../../uses/RenameField'
import { useWorkspace } from '../../workspace/workspace'
import { openSprites, useOpenSprites, type SpriteTab } from '../view'
import { itemNamesOf, itemsInTarget, itemSubject, keyOf, poseView, selectItem, type TargetProps } from './view'

interface Props extends TargetProps {
  itemKey: PoseItemKey
  /** The selected item, from each of the frames that has it. */
  items: PoseItem[]
}

const PREFIXES = { x: 'X', y: 'Y', width: 'W', height: 'H' }

export function PoseItemFields(props: Props): JSX.Element | null {
  const [first] = props.items
  if (!first) return null
  const { tab, target, itemKey, items } = props
  const typed: InstancesProps = {
    tab,
    user: tab.content,
    instances: items.filter(isBox),
    onChange: (edit, link = {}) =>
      tab.edit((sprite) =>
        patched(
          changePoseItem(sprite, target, itemKey, (item) => (isBox(item) ? edit(item) : item)),
          link,
        ),
      ),
  }
  return (
    <>
      <Section
        title={t(isBox(first) ? 'pose.box' : 'pose.socket')}
        tools={<ActionButton action={findingUses(itemSubject)} tab={tab} />}
      >
        <ItemName {...props} item={first} />
        {isBox(first) && <TypeChoice {...typed} />}
        <Field label={t('pose.position')}>
          <Measure {...props} name="x" />
          <Measure {...props} name="y" />
        </Field>
        {isBox(first) ? (
          <Field label={t('pose.size')}>
            <Measure {...props} name="width" min={0} />
            <Measure {...props} name="height" min={0} />
          </Field>
        ) : (
          <SocketFields {...props} first={first} />
        )}
      </Section>
      {isBox(first) && <PayloadSections {...typed} />}
    </>
  )
}

function SocketFields({ first, ...props }: Props & { first: Socket }): JSX.Element {
  return (
    <>
      <Field label={t('pose.angle')}>
        <NumberField
          label={t('pose.socketAngle')}
          suffix="°"
          placeholder={t('timeline.mixed')}
          value={commonValue(props.items.filter(isSocket), ({ angle }) => angle)}
          onCommit={(angle) => change(props, { angle: normalAngle(angle) })}
        />
      </Field>
      <AttachmentFields tab={props.tab} socket={first.name} />
    </>
  )
}

function Measure({ name, min, ...props }: Props & { name: keyof Rect; min?: number }): JSX.Element {
  return (
    <NumberField
      label={t(`pose.field_${name}`)}
      prefix={PREFIXES[name]}
      placeholder={t('timeline.mixed')}
      value={commonValue(props.items, (item: Partial<Rect>) => item[name])}
      min={min}
      onCommit={(typed) => change(props, { [name]: typed })}
    />
  )
}

function ItemName({ tab, target, item, itemKey }: Props & { item: PoseItem }): JSX.Element {
  const input = useNamingFocus(poseView(tab))

  function rename(name: string): string {
    // A game asks for a socket by name, so two on one frame cannot share it. Boxes can.
    const others = itemsInTarget(tab).flatMap(([key, other]) => (key === itemKey ? [] : other))
    const rivals = isSocket(item) ? others.filter(isSocket) : []
    const free = uniqueName(name, namesOf(rivals))
    tab.edit((sprite) => {
      const renamed = changePoseItem(sprite, target, itemKey, (each) => ({ ...each, name: free }))
      return isSocket(item) ? carryAttachment(renamed, item.name, free) : renamed
    })
    return free
  }

  return (
    <RenameField
      ref={input}
      tab={tab}
      kind={isBox(item) ? 'box' : 'socket'}
      label={t(isBox(item) ? 'pose.boxName' : 'pose.socketName')}
      name={item.name}
      known={openSprites().flatMap(({ content }) => itemNamesOf(content)[isBox(item) ? 'boxes' : 'sockets'])}
      onRename={rename}
      onRenamed={() => selectItem(tab, keyOf(tab, item))}
    />
  )
}

function change({ tab, target, itemKey }: Props, values: Partial<PoseBox> | Partial<Socket>): void {
  tab.edit((sprite) => changePoseItem(sprite, target, itemKey, (item) => ({ ...item, ...values })))
}

/** A sprite's file, or an open sprite that has none yet. */
type Choice = SpriteTab | string

function AttachmentFields({ tab, socket }: { tab: SpriteTab; socket: string }): JSX.Element {
  const attachment = useTabValue(tab, ({ content }) => attachmentOn(content, socket))
  const attached = useTabValue(tab, () => attachment && spriteNow(attachment.file))
  const open = useOpenSprites().map((other) => other.document.file ?? other)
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
