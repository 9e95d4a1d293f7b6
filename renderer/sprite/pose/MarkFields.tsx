import { useEffect, useRef, type JSX } from 'react'
import { useStore } from 'zustand'
import { t } from '#shared/messages/translate'
import { uniqueName } from '#shared/names'
import { normalAngle } from '#shared/sprite/angles'
import { carryAttachment } from '#shared/sprite/edits/attachments'
import { changeMark } from '#shared/sprite/edits/marks'
import { isBox, isSocket, type Mark, type MarkKey } from '#shared/sprite/marks'
import type { Box, Socket } from '#shared/sprite/model'
import { tabsOfKind, useTabs } from '../../documents/tabs'
import { commonValue } from '../../ui/commonValue'
import { NameField } from '../../ui/NameField'
import { NumberField } from '../../ui/NumberField'
import { PayloadEditor } from '../../ui/PayloadEditor'
import { Field, Hint, Section } from '../../ui/Section'
import { AttachmentFields } from './AttachmentFields'
import { markNamesOf } from './markNames'
import { keyOf, marksInTarget } from './newMark'
import { poseView, selectMark, type TargetProps } from './view'

interface Props extends TargetProps {
  markKey: MarkKey
  /** The selected mark, from each of the frames that has it. */
  marks: Mark[]
}

const PREFIXES = { x: 'X', y: 'Y', width: 'W', height: 'H' }

export function MarkFields(props: Props): JSX.Element | null {
  const { tab, marks } = props
  const [first] = marks
  if (!first) return null
  const [boxes, sockets] = [marks.filter(isBox), marks.filter(isSocket)]

  const field = (name: keyof typeof PREFIXES, value: number | undefined, min?: number): JSX.Element => (
    <NumberField
      label={t(`pose.field_${name}`)}
      prefix={PREFIXES[name]}
      placeholder={t('timeline.mixed')}
      {...{ value, min }}
      onCommit={(typed) => change(props, { [name]: typed })}
    />
  )

  return (
    <Section title={t(isBox(first) ? 'pose.box' : 'pose.socket')}>
      <MarkName {...props} mark={first} />
      <Field label={t('pose.position')}>
        {field(
          'x',
          commonValue(marks, ({ x }) => x),
        )}
        {field(
          'y',
          commonValue(marks, ({ y }) => y),
        )}
      </Field>
      {isBox(first) ? (
        <>
          <Field label={t('pose.size')}>
            {field(
              'width',
              commonValue(boxes, ({ width }) => width),
              0,
            )}
            {field(
              'height',
              commonValue(boxes, ({ height }) => height),
              0,
            )}
          </Field>
          {commonValue(boxes, ({ payload }) => JSON.stringify(payload ?? {})) === undefined && (
            <Hint>{t('timeline.payloadsDiffer')}</Hint>
          )}
          <Hint>{t('timeline.payload')}</Hint>
          <PayloadEditor payload={first.payload} onChange={(payload) => change(props, { payload })} />
        </>
      ) : (
        <>
          <Field label={t('pose.angle')}>
            <NumberField
              label={t('pose.socketAngle')}
              suffix="°"
              placeholder={t('timeline.mixed')}
              value={commonValue(sockets, ({ angle }) => angle)}
              onCommit={(angle) => change(props, { angle: normalAngle(angle) })}
            />
          </Field>
          <AttachmentFields tab={tab} socket={first.name} />
        </>
      )}
    </Section>
  )
}

function MarkName({ tab, target, mark, markKey }: Props & { mark: Mark }): JSX.Element {
  const input = useRef<HTMLInputElement>(null)
  const isNaming = useStore(poseView(tab), (view) => view.isNaming)
  useEffect(() => {
    if (!isNaming) return
    input.current?.focus()
    poseView(tab).setState({ isNaming: false })
  }, [tab, isNaming])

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
