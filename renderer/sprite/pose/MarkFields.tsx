import type { JSX } from 'react'
import type { Rect } from '#shared/base/geometry'
import { uniqueName } from '#shared/base/names'
import { t } from '#shared/messages/translate'
import { normalAngle } from '#shared/sprite/angles'
import { carryAttachment } from '#shared/sprite/edits/attachments'
import { changeMark } from '#shared/sprite/edits/marks'
import { isBox, isSocket, type Mark, type MarkKey } from '#shared/sprite/marks'
import type { Box, Socket } from '#shared/sprite/model'
import { tabsOfKind, useTabs } from '../../documents/tabs'
import { commonValue, useNamingFocus } from '../../ui/fields'
import { NameField } from '../../ui/NameField'
import { NumberField } from '../../ui/NumberField'
import { PayloadEditor } from '../../ui/PayloadEditor'
import { Field, Hint, Section } from '../../ui/Section'
import { AttachmentFields } from './AttachmentFields'
import { keyOf, markNamesOf, marksInTarget } from './marks'
import { poseView, selectMark, type TargetProps } from './view'

interface Props extends TargetProps {
  markKey: MarkKey
  /** The selected mark, from each of the frames that has it. */
  marks: Mark[]
}

const PREFIXES = { x: 'X', y: 'Y', width: 'W', height: 'H' }

export function MarkFields(props: Props): JSX.Element | null {
  const [first] = props.marks
  if (!first) return null
  return (
    <Section title={t(isBox(first) ? 'pose.box' : 'pose.socket')}>
      <MarkName {...props} mark={first} />
      <Field label={t('pose.position')}>
        <Measure {...props} name="x" />
        <Measure {...props} name="y" />
      </Field>
      {isBox(first) ? <BoxFields {...props} first={first} /> : <SocketFields {...props} first={first} />}
    </Section>
  )
}

function BoxFields({ first, ...props }: Props & { first: Box }): JSX.Element {
  const payload = commonValue(props.marks.filter(isBox), (box) => JSON.stringify(box.payload ?? {}))
  return (
    <>
      <Field label={t('pose.size')}>
        <Measure {...props} name="width" min={0} />
        <Measure {...props} name="height" min={0} />
      </Field>
      <Hint>{t('timeline.payload')}</Hint>
      {payload === undefined && <Hint>{t('timeline.payloadsDiffer')}</Hint>}
      <PayloadEditor payload={first.payload} onChange={(changed) => change(props, { payload: changed })} />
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
          value={commonValue(props.marks.filter(isSocket), ({ angle }) => angle)}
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
      value={commonValue(props.marks, (mark: Partial<Rect>) => mark[name])}
      min={min}
      onCommit={(typed) => change(props, { [name]: typed })}
    />
  )
}

function MarkName({ tab, target, mark, markKey }: Props & { mark: Mark }): JSX.Element {
  const input = useNamingFocus(poseView(tab))

  function rename(name: string): void {
    // A game asks for a socket by name, so two on one frame cannot share it. Boxes can.
    const rivals = marksInTarget(tab).filter(([key, other]) => key !== markKey && isSocket(other) && isSocket(mark))
    const taken = rivals.map(([, other]) => other.name)
    const free = uniqueName(name, taken)
    tab.edit((sprite) => {
      const renamed = changeMark(sprite, target, markKey, (each) => ({ ...each, name: free }))
      return isSocket(mark) ? carryAttachment(renamed, mark.name, free) : renamed
    })
    selectMark(tab, keyOf(tab, mark))
  }

  const known = tabsOfKind(useTabs.getState().tabs, 'sprite').flatMap(
    ({ content }) => markNamesOf(content)[isBox(mark) ? 'boxes' : 'sockets'],
  )
  return (
    <Field label={t('timeline.name')}>
      <NameField
        ref={input}
        label={t(isBox(mark) ? 'pose.boxName' : 'pose.socketName')}
        value={mark.name}
        known={known}
        onCommit={rename}
      />
    </Field>
  )
}

function change({ tab, target, markKey }: Props, values: Partial<Box> | Partial<Socket>): void {
  tab.edit((sprite) => changeMark(sprite, target, markKey, (mark) => ({ ...mark, ...values })))
}
