import { useState, type JSX } from 'react'
import { useStore } from 'zustand'
import type { Rect } from '#shared/base/geometry'
import { t, type MessageKey } from '#shared/messages/translate'
import type { PlacedSlice } from '#shared/sprite/arrangement'
import { putSlice } from '#shared/sprite/edits/slices'
import { formatNumbers, parseNumbers } from '#shared/sprite/sliceNumbers'
import { ActionButtons } from '../../actions/ActionButton'
import { useImagesRevision } from '../../canvas/images'
import { useTabValue } from '../../documents/editor'
import { useContent } from '../../documents/Tab'
import { describeChord } from '../../ui/keys'
import { NumberField } from '../../ui/NumberField'
import { Field, Hint, Section } from '../../ui/Section'
import { Segmented } from '../../ui/Segmented'
import { Select } from '../../ui/Select'
import { TextField } from '../../ui/TextField'
import { showDirection, type SpriteTab } from '../view'
import { addSlice, deleteSelection, mergeSelection, splitOffSelection } from './actions'
import {
  animateColumnDirections,
  animateRowDirections,
  animateRows,
  appendToAnimation,
  replaceFrames,
  targetDirection,
} from './animateActions'
import css from './inspector.module.css'
import { loneSlice } from './tools'
import { select, selectedSlices, sheetView, shownSheet, shownSource, sliceNumbers, slicesNumbered } from './view'

const BLOCK_COMMANDS = [animateRowDirections, animateColumnDirections]

export function SelectionSection({ tab }: { tab: SpriteTab }): JSX.Element {
  const sprite = useContent(tab)
  useStore(sheetView(tab))
  const selection = selectedSlices(tab)
  const lone = loneSlice(tab)
  const count = sprite.slices.length
  const numbers = sliceNumbers(sprite)
  const tools = [...(shownSource(tab) ? [addSlice, mergeSelection] : []), splitOffSelection, deleteSelection]
  const commands = [animateRows, ...(selection.length > 1 ? BLOCK_COMMANDS : []), appendToAnimation, replaceFrames]

  return (
    <Section
      title={t('sprite.selection')}
      count={selection.length || undefined}
      tools={<ActionButtons actions={tools} tab={tab} />}
    >
      <Field label={t('sprite.slices')}>
        <TextField
          label={t('sprite.selectedSlices')}
          placeholder={t('sprite.numbersExample')}
          value={formatNumbers(selection.map((id) => numbers.get(id) ?? 0))}
          disabled={count === 0}
          validate={(text) => (parseNumbers(text, count) ? undefined : t('sprite.badNumbers', { last: count - 1 }))}
          onCommit={(text) => select(tab, slicesNumbered(sprite, parseNumbers(text, count) ?? []))}
        />
      </Field>
      {lone && <RectFields tab={tab} slice={lone} />}
      {selection.length === 0 ? (
        <Hint>{t(count === 0 ? 'sprite.noSlices' : 'sprite.selectionHint', { mod: describeChord('Mod') })}</Hint>
      ) : (
        <>
          <DirectionField tab={tab} />
          <div className={css.commands}>
            <ActionButtons actions={commands} tab={tab} labelled />
          </div>
        </>
      )}
    </Section>
  )
}

function DirectionField({ tab }: { tab: SpriteTab }): JSX.Element | null {
  const target = useTabValue(tab, targetDirection)
  const drawn = useContent(tab).directions.filter(({ mirrorOf }) => mirrorOf === undefined)
  if (drawn.length < 2) return null
  return (
    <Field label={t('sprite.direction')}>
      <Select
        label={t('sprite.targetDirection')}
        value={target?.id}
        options={drawn.map(({ id, name }) => ({ value: id, label: name }))}
        onChange={(directionId) => showDirection(tab, directionId)}
      />
    </Field>
  )
}

type Change = (typed: number) => Partial<Rect>

const NOTATIONS = ['size', 'corners'] as const

/** A slice's rectangle, typed as position and size or as two corners. The far corner is the first pixel outside it. */
function RectFields({ tab, slice }: { tab: SpriteTab; slice: PlacedSlice }): JSX.Element | null {
  const [notation, setNotation] = useState<(typeof NOTATIONS)[number]>('size')
  useImagesRevision()
  const sheet = shownSheet(tab)
  if (!sheet) return null
  const { x, y, width, height } = slice
  const [right, bottom] = [x + width, y + height]
  const limit = sheet.image
  const moveLeft: Change = (to) => ({ x: to, width: to < right ? right - to : width })
  const moveTop: Change = (to) => ({ y: to, height: to < bottom ? bottom - to : height })

  const field = (label: MessageKey, prefix: string, [min, value, max]: number[], change: Change): JSX.Element => (
    <NumberField
      label={t(label)}
      {...{ prefix, min, value, max }}
      integer
      onCommit={(typed) => tab.edit((sprite) => putSlice(sprite, sheet, { ...slice, ...change(typed) }))}
    />
  )

  return (
    <>
      <Field label={t('sprite.rectangle')}>
        <Segmented
          label={t('sprite.rectangle')}
          value={notation}
          options={NOTATIONS.map((value) => ({ value, label: t(`sprite.by_${value}`) }))}
          onChange={setNotation}
        />
      </Field>
      {notation === 'size' ? (
        <>
          <Field label={t('sprite.position')}>
            {field('sprite.sliceX', 'X', [0, x, limit.width - 1], (x) => ({ x }))}
            {field('sprite.sliceY', 'Y', [0, y, limit.height - 1], (y) => ({ y }))}
          </Field>
          <Field label={t('sprite.size')}>
            {field('sprite.sliceWidth', 'W', [1, width, limit.width - x], (width) => ({ width }))}
            {field('sprite.sliceHeight', 'H', [1, height, limit.height - y], (height) => ({ height }))}
          </Field>
        </>
      ) : (
        <>
          <Field label={t('sprite.topLeft')}>
            {field('sprite.sliceLeft', 'X', [0, x, limit.width - 1], moveLeft)}
            {field('sprite.sliceTop', 'Y', [0, y, limit.height - 1], moveTop)}
          </Field>
          <Field label={t('sprite.bottomRight')}>
            {field('sprite.sliceRight', 'X', [x + 1, right, limit.width], (edge) => ({ width: edge - x }))}
            {field('sprite.sliceBottom', 'Y', [y + 1, bottom, limit.height], (edge) => ({ height: edge - y }))}
          </Field>
        </>
      )}
    </>
  )
}
