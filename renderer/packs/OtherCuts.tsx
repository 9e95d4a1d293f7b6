import { useEffect, useState, type JSX } from 'react'
import type { Size } from '#shared/base/geometry'
import { isSameSize } from '#shared/convert/grouping/strips'
import type { Grid } from '#shared/imaging/grid'
import type { GuessedSlicing } from '#shared/imaging/slicing/slicing'
import { t } from '#shared/messages/translate'
import type { Slice } from '#shared/sprite/model'
import { call } from '../bridge/call'
import { Readings } from '../tilesetPanes/source/Readings'

const MOST_READINGS = 3

interface Props {
  /** One of the image's frames, as it is cut now. */
  slice: Slice
  onPick: (cell: Size) => void
}

/** The frame sizes that one image may have, side by side. */
export function OtherCuts({ slice, onPick }: Props): JSX.Element | null {
  const { file, colorKey } = slice.picture
  const [guesses, setGuesses] = useState<GuessedSlicing[]>([])
  // The import has reported an image that cannot be read.
  useEffect(() => void call('guessSlicings', { file, colorKey }).then(setGuesses, () => {}), [file, colorKey])

  const readings = guesses.flatMap(({ grid, frames }) => {
    if (!grid || !hasNoGaps(grid) || frames.length < 2) return []
    const { width, height } = grid
    const detail = t('packs.frames', { count: frames.length })
    return { grid, frames, detail, isInUse: isSameSize(grid, slice), pick: () => onPick({ width, height }) }
  })
  if (readings.every(({ isInUse }) => isInUse)) return null
  return <Readings picture={{ file, colorKey }} readings={readings.slice(0, MOST_READINGS)} />
}

/** A strip is corrected by its frame size alone. */
function hasNoGaps({ margin, spacing }: Grid): boolean {
  return margin.x + margin.y + spacing.x + spacing.y === 0
}
