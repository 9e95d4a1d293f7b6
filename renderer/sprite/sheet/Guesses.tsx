import weakMemoize from '@emotion/weak-memoize'
import { uniqBy } from 'es-toolkit'
import { useEffect, type JSX } from 'react'
import { createStore, useStore, type StoreApi } from 'zustand'
import { idsOf } from '#shared/base/collections'
import { isSameRect } from '#shared/base/geometry'
import type { RgbaImage } from '#shared/imaging/image'
import type { GuessedSlicing, Slicing } from '#shared/imaging/slicing/slicing'
import { t } from '#shared/messages/translate'
import { rectOf, slicesFrom } from '#shared/sprite/arrangement'
import type { Sheet } from '#shared/sprite/edits/slices'
import type { SheetSource, Sprite } from '#shared/sprite/model'
import { runJob } from '../../bridge/call'
import { useImage } from '../../canvas/images'
import { useTabValue } from '../../documents/editor'
import { defineView, useContent } from '../../documents/Tab'
import { attempt } from '../../notices/notices'
import { nameOfCut, Readings, type GridChoice } from '../../tilesetPanes/source/Readings'
import { Button } from '../../ui/Button'
import type { SpriteTab } from '../view'
import css from './inspector.module.css'
import { applySlicing } from './reslice'

interface Props {
  tab: SpriteTab
  sheet: Sheet
}

/** The ways in which the sheet might be cut, best first. */
export function Guesses({ tab, sheet }: Props): JSX.Element | null {
  const { readings } = useReadings({ tab, sheet })
  if (readings.length === 0) return null
  return (
    <fieldset aria-label={t('sprite.guesses')} className={css.guesses}>
      <span>{t('sprite.guesses')}</span>
      <div>
        {readings.map((reading, index) => (
          <Button
            key={index}
            title={describe(reading)}
            aria-label={`${nameOfCut(reading.grid)}: ${describe(reading)}`}
            aria-pressed={reading.isInUse}
            onClick={reading.pick}
          >
            {nameOfCut(reading.grid)}
            <small>{reading.frames.length}</small>
          </Button>
        ))}
      </div>
    </fieldset>
  )
}

const questionView = defineView<Sprite, { isAnswered: boolean; importedIds: string[] }>(({ animations }) => ({
  isAnswered: false,
  importedIds: idsOf(animations),
}))

/** Under a sheet that was cut by an unsure guess: its readings side by side, until one is kept, built on or saved. */
export function UnsureCut({ tab, source }: { tab: SpriteTab; source: SheetSource }): JSX.Element | null {
  const isAnswered = useStore(questionView(tab), (state) => state.isAnswered)
  const isNew = useTabValue(tab, () => tab.document.file === null && !isBuiltOn(tab))
  const image = useImage({ file: source.path })
  return image && isNew && !isAnswered ? <Question tab={tab} sheet={{ source, image }} /> : null
}

/** Whoever makes an animation or a notify has accepted the cut. */
function isBuiltOn(tab: SpriteTab): boolean {
  const { importedIds } = questionView(tab).getState()
  return tab.content.animations.some(({ id, notifies }) => !importedIds.includes(id) || notifies.length > 0)
}

const MOST_READINGS = 3

function Question({ tab, sheet }: Props): JSX.Element | null {
  const { readings, isSure } = useReadings({ tab, sheet })
  // A cut that is none of these was made by the user, who has answered the question.
  if (isSure || readings.length < 2 || !readings.some(({ isInUse }) => isInUse)) return null
  const { path: file, colorKey } = sheet.source
  return (
    <div className={css.unsure}>
      <Readings picture={{ file, colorKey }} readings={readings.slice(0, MOST_READINGS)}>
        <Button onClick={() => questionView(tab).setState({ isAnswered: true })}>{t('slicing.keepReading')}</Button>
      </Readings>
    </div>
  )
}

function useReadings({ tab, sheet }: Props): { readings: GridChoice[]; isSure: boolean } {
  const { source } = sheet
  const rects = slicesFrom(useContent(tab), source.id).map(rectOf)
  const guesses = useGuesses(sheet).filter(({ frames }) => frames.length > 0)
  // Grids that differ only by an empty margin cut the same frames.
  const distinct = uniqBy(guesses, ({ grid, frames }) => JSON.stringify([Boolean(grid), frames]))
  const readings = distinct.map(({ grid, frames, colorKey }) => ({
    grid,
    frames,
    detail: t('sprite.sliceCount', { count: frames.length }),
    isInUse:
      Boolean(grid) === Boolean(source.grid) &&
      frames.length === rects.length &&
      frames.every((frame, index) => rects[index] && isSameRect(frame, rects[index])),
    pick: () => applySlicing(tab, sheet, { grid, frames, colorKey: source.colorKey ?? colorKey }),
  }))
  return { readings, isSure: guesses[0]?.sure ?? true }
}

function describe({ grid, frames }: Slicing): string {
  const count = frames.length
  if (!grid) return t('sprite.sliceCount', { count })
  const [margin = '', spacing = ''] = [grid.margin, grid.spacing].map(({ x, y }) => `${x},${y}`)
  return t('sprite.gridGuess', { count, margin, spacing })
}

const LONGEST_WAIT_MS = 500

/** By image, which is a new object once the file is repainted, and then by colour key. Null while it is asked for. */
const guessesFor = weakMemoize((_image: RgbaImage): StoreApi<Record<string, GuessedSlicing[] | null>> =>
  createStore(() => ({})),
)

function useGuesses({ source: { path: file, colorKey }, image }: Sheet): GuessedSlicing[] {
  const store = guessesFor(image)
  const key = colorKey ?? ''
  useEffect(() => {
    async function guess(): Promise<void> {
      if (key in store.getState()) return
      store.setState({ [key]: null })
      store.setState({ [key]: await runJob(t('sprite.guessing'), 'guessSlicings', { file, colorKey }) })
    }
    // The sheet's first drawing comes first: on two cores, guessing would hold it up.
    const request = requestIdleCallback(() => void attempt(guess), { timeout: LONGEST_WAIT_MS })
    return () => cancelIdleCallback(request)
  }, [file, colorKey, key, store])
  return useStore(store, (state) => state[key]) ?? []
}
