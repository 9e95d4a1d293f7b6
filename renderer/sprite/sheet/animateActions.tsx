import weakMemoize from '@emotion/weak-memoize'
import { Columns3, Film, ListPlus, Replace, Rows2, Rows3 } from 'lucide-react'
import { useState, type JSX } from 'react'
import { idsOf, namesOf } from '#shared/base/collections'
import { foldName } from '#shared/base/names'
import { inColumns, inRows } from '#shared/imaging/grid'
import { t } from '#shared/messages/translate'
import { angleInName, commonOrders, namesIn } from '#shared/sprite/angles'
import type { PlacedSlice } from '#shared/sprite/arrangement'
import {
  adoptDirections,
  appendSlices,
  directionNamed,
  showSlices,
  type DirectionSlices,
} from '#shared/sprite/edits/showSlices'
import { sliceOf } from '#shared/sprite/lookup'
import type { Direction, SliceId } from '#shared/sprite/model'
import type { Action } from '../../actions/action'
import { Thumbnail } from '../../canvas/Thumbnail'
import { CaptionedSelect } from '../../ui/captioned'
import { Dialog, showDialog } from '../../ui/Dialog'
import { requireName } from '../../ui/fields'
import { Hint, Row } from '../../ui/Section'
import { TextField } from '../../ui/TextField'
import { createAnimations } from '../newAnimations'
import { editCurrent } from '../playback/selection'
import { editAndReportLosses } from '../sideEffects'
import { chosenDirection, currentAnimation, type SpriteTab } from '../view'
import { selectedSlices, shownSlices } from './view'

export const hasSelection = (tab: SpriteTab): boolean => selectedSlices(tab).length > 0
const canChangeAnimation = (tab: SpriteTab): boolean => hasSelection(tab) && currentAnimation(tab) !== undefined

/** The direction that new pictures go to, even if the animation lacks it so far. A mirror has none of its own. */
export function targetDirection(tab: SpriteTab): Direction | undefined {
  const { directions } = tab.content
  const chosen = chosenDirection(tab)
  return directions.find(({ id }) => id === chosen?.mirrorOf) ?? chosen
}

export function stripOf(tab: SpriteTab, slices = selectedSlices(tab)): DirectionSlices {
  return { direction: targetDirection(tab)?.id ?? '', slices }
}

export const makeAnimation: Action<SpriteTab> = {
  label: 'sprite.makeAnimation',
  icon: Film,
  menu: 'editor',
  separated: true,
  keys: ['A'],
  enabled: hasSelection,
  run: (tab) => createAnimations(tab, [[stripOf(tab)]]),
}

export const animateRows: Action<SpriteTab> = {
  label: 'sprite.animateRows',
  icon: Rows2,
  menu: 'editor',
  keys: ['R'],
  enabled: hasSelection,
  run(tab) {
    const selected = new Set(selectedSlices(tab))
    const rows = inRows(shownSlices(tab)).filter((row) => row.some(({ id }) => selected.has(id)))
    const stripSets = rows.map((row) => [stripOf(tab, idsOf(row))])
    createAnimations(tab, stripSets)
  },
}

export const animateRowDirections: Action<SpriteTab> = {
  label: 'sprite.rowDirections',
  icon: Rows3,
  menu: 'editor',
  ...blockAction(inRows),
}

export const animateColumnDirections: Action<SpriteTab> = {
  label: 'sprite.columnDirections',
  icon: Columns3,
  menu: 'editor',
  ...blockAction(inColumns),
}

export const appendToAnimation: Action<SpriteTab> = {
  label: 'sprite.append',
  icon: ListPlus,
  menu: 'editor',
  keys: ['Shift+A'],
  enabled: canChangeAnimation,
  run: (tab) => editCurrent(tab, (sprite, id) => appendSlices(sprite, id, stripOf(tab))),
}

export const replaceFrames: Action<SpriteTab> = {
  label: 'sprite.replaceFrames',
  icon: Replace,
  menu: 'editor',
  enabled: canChangeAnimation,
  run(tab) {
    const animation = currentAnimation(tab)
    if (!animation) return
    editAndReportLosses(tab, (sprite) => showSlices(sprite, animation.id, stripOf(tab)), { expectsFewerFrames: true })
  },
}

const MAX_BLOCK_DIRECTIONS = 64

function blockAction(split: (slices: PlacedSlice[]) => PlacedSlice[][]): Pick<Action<SpriteTab>, 'enabled' | 'run'> {
  const linesOf = (tab: SpriteTab): SliceId[][] => linesIn(tab)(selectedSlices(tab))
  const linesIn = weakMemoize((tab: SpriteTab) =>
    weakMemoize((selection: SliceId[]) => {
      const selected = new Set(selection)
      return split(shownSlices(tab).filter(({ id }) => selected.has(id))).map(idsOf)
    }),
  )
  return {
    enabled(tab) {
      const { length } = linesOf(tab)
      return length > 1 && length <= MAX_BLOCK_DIRECTIONS
    },
    run(tab) {
      const lines = linesOf(tab)
      const names = namesOf(tab.content.directions.filter(({ mirrorOf }) => mirrorOf === undefined))
      if (names.length === lines.length) return animateBlock(tab, lines, names)
      // Which line faces which way cannot be told from the pixels, so the first block asks.
      showDialog((close) => <DirectionsDialog tab={tab} lines={lines} close={close} />)
    },
  }
}

function animateBlock(tab: SpriteTab, lines: SliceId[][], names: string[]): void {
  const directions = names.map((name) => ({ name, angle: angleInName(name) }))
  const faced = adoptDirections(tab.content, directions)
  const strips = names.map((name, line) => ({
    direction: directionNamed(faced, name)?.id ?? '',
    slices: lines[line] ?? [],
  }))
  createAnimations(tab, [strips], faced)
}

const THUMBNAILS = 4

interface Props {
  tab: SpriteTab
  lines: SliceId[][]
  close: () => void
}

/** Asks which way each row or column of a block faces. */
function DirectionsDialog({ tab, lines, close }: Props): JSX.Element {
  const orders = commonOrders(lines.length)
  const [names, setNames] = useState(() => (orders[0] ? namesIn(orders[0]) : lines.map((_, line) => String(line))))
  // Swapping two names clashes until the second is typed, and the button must not wait for that field to be left.
  const [typed, setTyped] = useState<string[]>()
  const areDistinct = new Set((typed ?? names).map(foldName)).size === names.length

  const accept = {
    label: t('sprite.makeAnimation'),
    disabled: !areDistinct,
    run: () => animateBlock(tab, lines, names),
  }
  return (
    <Dialog title={t('sprite.nameDirections')} onClose={close} accept={accept}>
      {orders.length > 0 && (
        <CaptionedSelect
          label={t('sprite.directionOrder')}
          value={names.join(', ')}
          placeholder={t('sprite.ownOrder')}
          options={orders.map((order) => ({ value: order, label: order }))}
          onChange={(order) => setNames(namesIn(order))}
        />
      )}
      {lines.map((line, index) => (
        <Row key={line[0]}>
          <TextField
            label={t('sprite.directionNumbered', { number: index + 1 })}
            value={names[index] ?? ''}
            validate={requireName}
            onCommit={(text) => setNames(names.with(index, text.trim()))}
            onInput={({ currentTarget }) => setTyped(names.with(index, currentTarget.value.trim()))}
            onBlur={() => setTyped(undefined)}
          />
          {line.slice(0, THUMBNAILS).map((id) => (
            <Thumbnail key={id} picture={sliceOf(tab.content, id).picture} size={32} />
          ))}
        </Row>
      ))}
      <Hint>{t(areDistinct ? 'sprite.directionsHint' : 'sprite.directionsClash')}</Hint>
    </Dialog>
  )
}
