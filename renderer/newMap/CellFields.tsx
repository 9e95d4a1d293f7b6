import type { JSX } from 'react'
import { STAGGER_AXES, STAGGER_INDEXES } from '#shared/map/model'
import { MAX_TILE_SIDE, withCellSize, withStagger } from '#shared/map/edits/grid'
import { t } from '#shared/messages/translate'
import type { MapGrid } from '#shared/runtime/mapData'
import { isStaggered } from '#shared/runtime/projection'
import { CaptionedNumber, CaptionedSelect } from '../ui/captioned'
import { SizeField } from '../ui/NumberField'

const STAGGERS = STAGGER_AXES.flatMap((axis) => STAGGER_INDEXES.map((index) => ({ axis, index })))

interface Props {
  grid: MapGrid
  sizeLabel: string
  onChange: (grid: MapGrid) => void
}

/** The size of a map's cells, and whatever else its orientation needs. */
export function CellFields({ grid, sizeLabel, onChange }: Props): JSX.Element {
  const { tileWidth, tileHeight, staggerAxis = 'y', staggerIndex = 'odd', hexSideLength = 0 } = grid
  return (
    <>
      <SizeField
        label={sizeLabel}
        value={{ width: tileWidth, height: tileHeight }}
        max={MAX_TILE_SIDE}
        onCommit={(size) => onChange(withCellSize(grid, size))}
      />
      {isStaggered(grid) && (
        <CaptionedSelect
          label={t('orientation.stagger')}
          value={STAGGERS.find(({ axis, index }) => axis === staggerAxis && index === staggerIndex)}
          options={STAGGERS.map((value) => ({ value, label: t(`orientation.shifts_${value.axis}_${value.index}`) }))}
          onChange={(chosen) => chosen && onChange(withStagger(grid, chosen.axis, chosen.index))}
        />
      )}
      {grid.orientation === 'hexagonal' && (
        <CaptionedNumber
          label={t('orientation.sideLength')}
          value={hexSideLength}
          suffix="px"
          integer
          min={0}
          max={staggerAxis === 'x' ? tileWidth : tileHeight}
          onCommit={(length) => onChange({ ...grid, hexSideLength: length })}
        />
      )}
    </>
  )
}
