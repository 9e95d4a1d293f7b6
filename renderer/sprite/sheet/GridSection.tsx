import type { JSX } from 'react'
import { useStore } from 'zustand'
import { plainGrid, type Grid } from '#shared/imaging/grid'
import { t, type MessageKey } from '#shared/messages/translate'
import { slicesFrom } from '#shared/sprite/arrangement'
import type { SheetSource } from '#shared/sprite/model'
import { ActionButton } from '../../actions/ActionButton'
import { useImage } from '../../canvas/images'
import { useContent } from '../../documents/Tab'
import { ColorField } from '../../ui/ColorField'
import { NumberField } from '../../ui/NumberField'
import { Field, Section } from '../../ui/Section'
import type { SpriteTab } from '../view'
import { eyedropper, newMapFromSheet } from './actions'
import { Guesses } from './Guesses'
import css from './inspector.module.css'
import { changeColorKey, changeGrid, resliceView } from './reslice'

/** A key must match exactly, so only the backgrounds that artists commonly use are worth offering. */
const USUAL_KEYS = ['#ff00ff', '#00ff00', '#00ffff', '#0000ff', '#008080', '#808080', '#ffffff', '#000000']

export function GridSection({ tab, source }: { tab: SpriteTab; source: SheetSource }): JSX.Element | null {
  const sprite = useContent(tab)
  const refusal = useStore(resliceView(tab), (state) => state.refusal)
  const image = useImage({ file: source.path })
  if (!image) return null
  const slices = slicesFrom(sprite, source.id)
  // Free rectangles have no grid to correct, so typing one side starts from the size of the first.
  const grid = source.grid ?? plainGrid(slices[0] ?? image)
  const { margin, spacing } = grid

  type Change = (typed: number) => Partial<Grid>
  const field = (label: MessageKey, prefix: string, min: number, value: number, change: Change): JSX.Element => (
    <NumberField
      label={t(label)}
      prefix={prefix}
      min={min}
      value={source.grid && value}
      placeholder="–"
      integer
      onCommit={(typed) => changeGrid(tab, { ...grid, ...change(typed) }, label)}
    />
  )

  return (
    <Section title={t(source.grid ? 'sprite.grid' : 'sprite.freeSlices')} count={slices.length}>
      <Field label={t('sprite.cell')}>
        {field('sprite.cellWidth', 'W', 1, grid.width, (width) => ({ width }))}
        {field('sprite.cellHeight', 'H', 1, grid.height, (height) => ({ height }))}
      </Field>
      {source.grid && (
        <>
          <Field label={t('sprite.margin')}>
            {field('sprite.marginX', 'X', 0, margin.x, (x) => ({ margin: { ...margin, x } }))}
            {field('sprite.marginY', 'Y', 0, margin.y, (y) => ({ margin: { ...margin, y } }))}
          </Field>
          <Field label={t('sprite.spacing')}>
            {field('sprite.spacingX', 'X', 0, spacing.x, (x) => ({ spacing: { ...spacing, x } }))}
            {field('sprite.spacingY', 'Y', 0, spacing.y, (y) => ({ spacing: { ...spacing, y } }))}
          </Field>
        </>
      )}
      <Field label={t('sprite.colorKey')}>
        <ColorField
          label={t('sprite.colorKey')}
          value={source.colorKey}
          onCommit={(color) => changeColorKey(tab, color)}
          presets={USUAL_KEYS}
          opaque
        />
        <ActionButton action={eyedropper} tab={tab} />
      </Field>
      {refusal?.sprite === sprite && (
        <p role="alert" className={css.refusal}>
          {refusal.reason}
        </p>
      )}
      <Guesses tab={tab} sheet={{ source, image }} />
      <ActionButton action={newMapFromSheet} tab={tab} labelled />
    </Section>
  )
}
