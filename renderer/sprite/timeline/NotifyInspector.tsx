import { ArrowDown, ArrowUp, ReplaceAll } from 'lucide-react'
import { useState, type JSX } from 'react'
import { idsOf, namesOf } from '#shared/base/collections'
import { t } from '#shared/messages/translate'
import {
  firingOrder,
  renameNotifies,
  renameNotifyEverywhere,
  reorderNotify,
  setNotifyKind,
  setNotifyPayload,
  setRangeEnd,
  shiftNotifies,
} from '#shared/sprite/edits/notifies'
import { notifySpan, type Span } from '#shared/sprite/lookup'
import type { Animation, Notify, Sprite } from '#shared/sprite/model'
import { IconButton } from '../../ui/Button'
import { commonValue, useNamingFocus } from '../../ui/fields'
import { NameField } from '../../ui/NameField'
import { NumberField } from '../../ui/NumberField'
import { PayloadEditor } from '../../ui/PayloadEditor'
import { Field, Hint, Row, Section } from '../../ui/Section'
import { Segmented } from '../../ui/Segmented'
import { ToolbarSpace } from '../../ui/Toolbar'
import { openSprites, type SpriteTab } from '../view'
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
  const sharePayload = commonValue(notifies, ({ payload }) => JSON.stringify(payload ?? {})) !== undefined
  const title = notifies.length > 1 ? t('timeline.notifyCount', { count: notifies.length }) : t('timeline.notify')
  return (
    <>
      <Section title={title}>
        <NotifyName {...props} />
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
      </Section>
      <Section title={t('timeline.payload')}>
        {!sharePayload && <Hint>{t('timeline.payloadsDiffer')}</Hint>}
        <PayloadEditor
          payload={notifies[0]?.payload}
          onChange={(payload) => tab.edit((sprite) => setNotifyPayload(sprite, animation.id, ids, payload))}
        />
      </Section>
    </>
  )
}

function NotifyName({ tab, animation, notifies }: Props): JSX.Element {
  const input = useNamingFocus(timelineView(tab))
  const [isEverywhere, setIsEverywhere] = useState(false)

  const name = commonValue(notifies, (notify) => notify.name)
  const known = openSprites().flatMap(({ content }) => notifyNames(content))
  const rename = (sprite: Sprite, to: string): Sprite =>
    isEverywhere && name !== undefined
      ? renameNotifyEverywhere(sprite, name, to)
      : renameNotifies(sprite, animation.id, idsOf(notifies), to)

  const countNamesakes = (): number => notifyNames(tab.content).filter((each) => each === name).length

  function toggleEverywhere(): void {
    setIsEverywhere(!isEverywhere)
    if (!isEverywhere) input.current?.focus()
  }

  return (
    <>
      <Field label={t('timeline.name')}>
        <NameField
          ref={input}
          label={t('timeline.notifyName')}
          value={name ?? ''}
          placeholder={t('timeline.mixed')}
          known={known}
          onCommit={(to) => tab.edit((sprite) => rename(sprite, to))}
        />
        <IconButton
          icon={ReplaceAll}
          label={t('timeline.renameEverywhere')}
          aria-pressed={isEverywhere}
          disabled={name === undefined}
          onClick={toggleEverywhere}
        />
      </Field>
      {isEverywhere && <Hint>{t('timeline.renamesAll', { count: countNamesakes() })}</Hint>}
    </>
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
