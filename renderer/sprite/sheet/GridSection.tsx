import weakMemoize from '@emotion/weak-memoize'
import { useEffect, useState, type JSX } from 'react'
import { useStore } from 'zustand'
import { isSameRect } from '#shared/base/geometry'
import type { Grid } from '#shared/imaging/grid'
import type { RgbaImage } from '#shared/imaging/image'
import type { Slicing } from '#shared/imaging/slicing/slicing'
import { t, type MessageKey } from '#shared/messages/translate'
import { rectOf, slicesFrom } from '#shared/sprite/arrangement'
import type { Sheet } from '#shared/sprite/edits/slices'
import type { SheetSource } from '#shared/sprite/model'
import { ActionButton } from '../../actions/ActionButton'
import { runJob } from '../../bridge/call'
import { usePicture } from '../../canvas/images'
import { useContent } from '../../documents/Tab'
import { attempt } from '../../notices/notices'
import { Button } from '../../ui/Button'
import { ColorField } from '../../ui/ColorField'
import { NumberField } from '../../ui/NumberField'
import { Field, Section } from '../../ui/Section'
import type { SpriteTab } from '../view'
import { eyedropper, newMapFromSheet } from './actions'
import css from './inspector.module.css'
import { applySlicing, changeColorKey, changeGrid, resliceView } from './reslice'

const NONE = { x: 0, y: 0 }
/** A key must match exactly, so only the backgrounds that artists commonly use are worth offering. */
const USUAL_KEYS = ['#ff00ff', '#00ff00', '#00ffff', '#0000ff', '#008080', '#808080', '#ffffff', '#000000']

export function GridSection({ tab, source }: { tab: SpriteTab; source: SheetSource }): JSX.Element | null {
  const sprite = useContent(tab)
  const refusal = useStore(resliceView(tab), (state) => state.refusal)
  const image = usePicture({ file: source.path })?.pixels
  if (!image) return null
  const slices = slicesFrom(sprite, source.id)
  // Free rectangles have no grid to correct, so typing one side starts from the size of the first.
  const { width, height } = slices[0] ?? image
  const grid = source.grid ?? { width, height, margin: NONE, spacing: NONE }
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

/** The ways in which the sheet might be cut, best first. */
function Guesses({ tab, sheet }: { tab: SpriteTab; sheet: Sheet }): JSX.Element | null {
  const rects = slicesFrom(useContent(tab), sheet.source.id).map(rectOf)
  const guesses = useGuesses(sheet).filter(({ frames }) => frames.length > 0)
  if (guesses.length === 0) return null
  const isInUse = ({ grid, frames }: Slicing): boolean =>
    Boolean(grid) === Boolean(sheet.source.grid) &&
    frames.length === rects.length &&
    frames.every((frame, index) => rects[index] && isSameRect(frame, rects[index]))

  return (
    <fieldset aria-label={t('sprite.guesses')} className={css.guesses}>
      <span>{t('sprite.guesses')}</span>
      <div>
        {guesses.map((guess, index) => (
          <Button
            key={index}
            title={describe(guess)}
            aria-label={`${nameOf(guess)}: ${describe(guess)}`}
            aria-pressed={isInUse(guess)}
            onClick={() => applySlicing(tab, sheet, { ...guess, colorKey: sheet.source.colorKey ?? guess.colorKey })}
          >
            {nameOf(guess)}
            <small>{guess.frames.length}</small>
          </Button>
        ))}
      </div>
    </fieldset>
  )
}

function nameOf({ grid }: Slicing): string {
  return grid ? `${grid.width}×${grid.height}` : t('sprite.separateSprites')
}

function describe({ grid, frames }: Slicing): string {
  const count = frames.length
  if (!grid) return t('sprite.sliceCount', { count })
  const [margin = '', spacing = ''] = [grid.margin, grid.spacing].map(({ x, y }) => `${x},${y}`)
  return t('sprite.gridGuess', { count, margin, spacing })
}

const LONGEST_WAIT_MS = 500

/** By image, which is a new object once the file is repainted, and then by colour key. */
const guessesFor = weakMemoize((_image: RgbaImage) => new Map<string | undefined, Slicing[]>())

function useGuesses({ source: { path: file, colorKey }, image }: Sheet): Slicing[] {
  const [, noteArrival] = useState<Slicing[]>()
  useEffect(() => {
    const known = guessesFor(image)
    if (known.has(colorKey)) return undefined
    async function guess(): Promise<void> {
      const guesses = await runJob(t('sprite.guessing'), 'guessSlicings', { file, colorKey })
      known.set(colorKey, guesses)
      noteArrival(guesses)
    }
    // The sheet's first drawing comes first: on two cores, guessing would hold it up.
    const request = requestIdleCallback(() => void attempt(guess), { timeout: LONGEST_WAIT_MS })
    return () => cancelIdleCallback(request)
  }, [file, colorKey, image])
  return guessesFor(image).get(colorKey) ?? []
}
