import type { JSX } from 'react'
import { useStore } from 'zustand'
import { t } from '#shared/messages/translate'
import { formatNumbers, parseNumbers } from '#shared/sprite/sliceNumbers'
import { ActionButtons } from '../../actions/ActionButton'
import { useTabValue } from '../../documents/editor'
import { useContent } from '../../documents/Tab'
import { describeChord } from '../../ui/keys'
import { Field, Hint, Section } from '../../ui/Section'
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
import { RectFields } from './RectFields'
import { loneSlice } from './tools'
import { select, selectedSlices, sheetView, shownSource, sliceNumbers } from './view'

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

  function selectTyped(text: string): void {
    const typed = parseNumbers(text, count) ?? []
    select(
      tab,
      typed.flatMap((number) => sprite.slices[number]?.id ?? []),
    )
  }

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
          onCommit={selectTyped}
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
