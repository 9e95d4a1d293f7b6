import { ArrowDown, ArrowUp } from 'lucide-react'
import type { JSX } from 'react'
import { idsOf, namesOf } from '#shared/base/collections'
import { patched } from '#shared/base/patching'
import { t } from '#shared/messages/translate'
import {
  firingOrder,
  renameNotifies,
  reorderNotify,
  setNotifyKind,
  setRangeEnd,
  shiftNotifies,
  updateNotifies,
} from '#shared/sprite/edits/notifies'
import { notifySpan, type Span } from '#shared/sprite/lookup'
import type { Animation, Notify, Sprite } from '#shared/sprite/model'
import { ActionButton } from '../../actions/ActionButton'
import { PayloadSections, TypeChoice, type InstancesProps } from '../../properties/InstanceFields'
import { IconButton } from '../../ui/Button'
import { commonValue, useNamingFocus } from '../../ui/fields'
import { NumberField } from '../../ui/NumberField'
import { Field, Hint, Row, Section } from '../../ui/Section'
import { Segmented } from '../../ui/Segmented'
import { ToolbarSpace } from '../../ui/Toolbar'
import { findingUses } from '../../uses/actions'
import { RenameField } from '../../uses/RenameField'
import { notifySubject } from '../playback/selection'
import { openSprites, type SpriteTab } from '../view'
import { SoundAndEffect } from './SoundAndEffect'
import { timelineView } from './view'

interface Props {
  tab: SpriteTab
  animation: Animation
  notifies: Notify[]
}

const KINDS = ['marker', 'range'] as const

export function NotifyInspector(props: Props): JSX.Element {
  const { tab, animation, notifies } = props
  const ids = idsOf(notifies)
  const kind = commonValue(notifies, ({ lastFrame }) => (lastFrame === undefined ? 'marker' : 'range'))
  const typed: InstancesProps = {
    tab,
    user: tab.content,
    instances: notifies,
    onChange: (change, link = {}) =>
      tab.edit((sprite) => patched(updateNotifies(sprite, animation.id, ids, change), link)),
  }
  const title = notifies.length > 1 ? t('timeline.notifyCount', { count: notifies.length }) : t('timeline.notify')
  return (
    <>
      <Section title={title} tools={<ActionButton action={findingUses(notifySubject)} tab={tab} />}>
        <NotifyName {...props} />
        <TypeChoice {...typed} />
        <Field label={t('timeline.kind')}>
          <Segmented
            label={t('timeline.kind')}
            value={kind}
            options={KINDS.map((value) => ({ value, label: t(`timeline.kind_${value}`) }))}
            onChange={(chosen) => tab.edit((sprite) => setNotifyKind(sprite, animation.id, ids, chosen))}
          />
        </Field>
        <NotifyFrames {...props} isRange={kind === 'range'} />
        <FiringOrder {...props} />
        <SoundAndEffect {...props} />
      </Section>
      <PayloadSections {...typed} />
    </>
  )
}

function NotifyName({ tab, animation, notifies }: Props): JSX.Element {
  function rename(to: string): string {
    tab.edit((sprite) => renameNotifies(sprite, animation.id, idsOf(notifies), to))
    return to
  }

  return (
    <RenameField
      ref={useNamingFocus(timelineView(tab))}
      tab={tab}
      kind="notify"
      label={t('timeline.notifyName')}
      name={commonValue(notifies, ({ name }) => name)}
      known={openSprites().flatMap(({ content }) => notifyNames(content))}
      onRename={rename}
    />
  )
}

function NotifyFrames({ tab, animation, notifies, isRange }: Props & { isRange: boolean }): JSX.Element {
  const { id, frames } = animation

  function move(sprite: Sprite, end: keyof Span, to: number): Sprite {
    if (isRange) return setRangeEnd(sprite, id, idsOf(notifies), end, to)
    const distanceOf = (notify: Notify): number => to - notifySpan(animation, notify).first
    return notifies.reduce((moved, notify) => shiftNotifies(moved, id, [notify.id], distanceOf(notify)), sprite)
  }

  const field = (end: keyof Span): JSX.Element => (
    <NumberField
      label={t(isRange ? `timeline.${end}Frame` : 'timeline.frame')}
      value={commonValue(notifies, (notify) => notifySpan(animation, notify)[end])}
      placeholder={t('timeline.mixed')}
      min={0}
      max={frames.length - 1}
      integer
      onCommit={(to) => tab.edit((sprite) => move(sprite, end, to))}
    />
  )
  return (
    <Field label={t(isRange ? 'timeline.frames' : 'timeline.frame')}>
      {field('first')}
      {isRange && <>–{field('last')}</>}
    </Field>
  )
}

function FiringOrder({ tab, animation, notifies: [notify, ...others] }: Props): JSX.Element | null {
  const peers = notify && others.length === 0 ? firingOrder(animation, notify) : []
  if (!notify || peers.length < 2) return null
  const place = peers.indexOf(notify)
  const reorder = (step: 1 | -1): void => tab.edit((sprite) => reorderNotify(sprite, animation.id, notify.id, step))
  return (
    <Row>
      <Hint>{t('timeline.firesAs', { place: place + 1, total: peers.length })}</Hint>
      <ToolbarSpace />
      <IconButton icon={ArrowUp} label={t('timeline.fireEarlier')} disabled={place === 0} onClick={() => reorder(-1)} />
      <IconButton
        icon={ArrowDown}
        label={t('timeline.fireLater')}
        disabled={place === peers.length - 1}
        onClick={() => reorder(1)}
      />
    </Row>
  )
}

function notifyNames({ animations }: Sprite): string[] {
  return animations.flatMap(({ notifies }) => namesOf(notifies))
}
