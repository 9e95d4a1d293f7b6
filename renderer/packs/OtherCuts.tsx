import { useEffect, useState, type JSX } from 'react'
import { isSame } from '#shared/document/merge'
import type { Grid } from '#shared/imaging/grid'
import type { ImageRef } from '#shared/imaging/picture'
import type { GuessedSlicing } from '#shared/imaging/slicing/slicing'
import { t } from '#shared/messages/translate'
import { call } from '../bridge/call'
import { Readings } from '../tilesetPanes/source/Readings'

const MOST_READINGS = 3

interface Props {
  picture: ImageRef
  /** How it is cut now. */
  current: Grid
  onPick: (grid: Grid) => void
}

/** The grids that one image may have, side by side. */
export function OtherCuts({ picture: { file, colorKey }, current, onPick }: Props): JSX.Element | null {
  const [guesses, setGuesses] = useState<GuessedSlicing[]>([])
  // The import has reported an image that cannot be read.
  useEffect(() => void call('guessSlicings', { file, colorKey }).then(setGuesses, () => {}), [file, colorKey])

  const readings = guesses.flatMap(({ grid, frames }) => {
    if (!grid || frames.length < 2) return []
    const detail = t('packs.frames', { count: frames.length })
    return { grid, frames, detail, isInUse: isSame(grid, current), pick: () => onPick(grid) }
  })
  if (readings.every(({ isInUse }) => isInUse)) return null
  return <Readings picture={{ file, colorKey }} readings={readings.slice(0, MOST_READINGS)} />
}
