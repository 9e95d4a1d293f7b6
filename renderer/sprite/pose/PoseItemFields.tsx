import type { JSX } from 'react'
import { namesOf } from '#shared/base/collections'
import type { Rect } from '#shared/base/geometry'
import { uniqueName } from '#shared/base/names'
import { patched } from '#shared/base/patching'
import { t } from '#shared/messages/translate'
import type { BoxRole } from '#shared/runtime/spriteData'
import { normalAngle } from '#shared/sprite/angles'
import { carryAttachment } from '#shared/sprite/edits/attachments'
import { changeHitData, hitDataIn, nameBoxForRole, setBoxRole } from '#shared/sprite/edits/hits'
import { changePoseItem } from '#shared/sprite/edits/poses'
import { renameBox } from '#shared/sprite/edits/renameBox'
import { rolesOf } from '#shared/sprite/hitData'
import type { PoseBox, Socket } from '#shared/sprite/model'
import { isBox, isSocket, type PoseItem, type PoseItemKey } from '#shared/sprite/poseItems'
import { ActionButton } from '../../actions/ActionButton'
import { PayloadSections, TypeChoice, type InstancesProps } from '../../properties/InstanceFields'
import { commonValue, useNamingFocus } from '../../ui/fields'
import { NumberField } from '../../ui/NumberField'
import { Field, Section } from '../../ui/Section'
import { findingUses } from '../../uses/actions'
import { isPlaceholder, RenameField } from '../../uses/RenameField'
import { HitSections, RoleField } from '../combat/HitFields'
import { openSprites } from '../view'
import { AttachmentFields } from './AttachmentFields'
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
  const animation = props.sprite.animations.find(({ id }) => id === target.animation)
  const swing = isBox(first) && rolesOf(props.sprite).get(first.name) === 'hit' ? animation : undefined
  const typed: InstancesProps = {
    tab,
    user: tab.content,
    instances: swing ? hitDataIn(props.sprite, swing, first.name) : items.filter(isBox),
    onChange: (edit, link = {}) =>
      tab.edit((sprite) =>
        patched(
          swing
            ? changeHitData(sprite, swing.id, first.name, edit)
            : changePoseItem(sprite, target, itemKey, (item) => (isBox(item) ? edit(item) : item)),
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
        {/* Above the name, whose suggestions would cover it just when a new box needs it. */}
        {isBox(first) && <RoleField tab={tab} name={first.name} onChange={(role) => giveRole(props, first, role)} />}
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
      {swing ? (
        <HitSections {...typed} tab={tab} animation={swing.name} />
      ) : (
        isBox(first) && <PayloadSections {...typed} />
      )}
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
      <AttachmentFields {...props} socket={first.name} sockets={props.items.filter(isSocket)} />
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
      if (isBox(item)) return renameBox(sprite, target, itemKey, free)
      const renamed = changePoseItem(sprite, target, itemKey, (each) => ({ ...each, name: free }))
      return carryAttachment(renamed, item.name, free)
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

/** A box that the designer has not named takes its role's name. */
function giveRole({ tab, target, itemKey }: Props, box: PoseBox, role: BoxRole | undefined): void {
  tab.edit((sprite) => {
    const roles = rolesOf(sprite)
    if (!role || (roles.has(role) && roles.get(role) !== role)) return setBoxRole(sprite, box.name, role)
    // Only here, since the other attacks' `hit` is still meant as one.
    if (box.name === roles.get(box.name)) return renameBox(sprite, target, itemKey, role)
    return (isPlaceholder(box.name) ? nameBoxForRole : setBoxRole)(sprite, box.name, role)
  })
  selectItem(tab, keyOf(tab, box))
}

function change({ tab, target, itemKey }: Props, values: Partial<PoseBox> | Partial<Socket>): void {
  tab.edit((sprite) => changePoseItem(sprite, target, itemKey, (item) => ({ ...item, ...values })))
}
