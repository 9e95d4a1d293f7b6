import weakMemoize from '@emotion/weak-memoize'
import { useEffect, useState, type JSX } from 'react'
import { isSameRect } from '#shared/base/geometry'
import type { RgbaImage } from '#shared/imaging/image'
import type { Slicing } from '#shared/imaging/slicing/slicing'
import { t } from '#shared/messages/translate'
import { rectOf, slicesFrom } from '#shared/sprite/arrangement'
import type { Sheet } from '#shared/sprite/edits/slices'
import { runJob } from '../../bridge/call'
import { useContent } from '../../documents/Tab'
import { attempt } from '../../notices/notices'
import { Button } from '../../ui/Button'
import type { SpriteTab } from '../view'
import css from './inspector.module.css'
import { applySlicing } from './reslice'

/** The ways in which the sheet might be cut, best first. */
export function Guesses({ tab, sheet }: { tab: SpriteTab; sheet: Sheet }): JSX.Element | null {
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
