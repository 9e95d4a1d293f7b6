import { isEqual } from 'es-toolkit'
import { Pipette } from 'lucide-react'
import { useState, type JSX, type ReactNode } from 'react'
import { patched } from '#shared/base/patching'
import { gridCells, gridShape } from '#shared/imaging/grid'
import { setColorKey } from '#shared/map/edits/tiles'
import type { SizedImage, TileGrid, Tileset } from '#shared/map/model'
import { gridOf, tilesetShape } from '#shared/map/tiles'
import { t } from '#shared/messages/translate'
import { createCameraStore } from '../../canvas/camera'
import type { WorldPointer } from '../../canvas/drag'
import { colorUnder, usePicture } from '../../canvas/images'
import type { Edit } from '../../documents/Tab'
import { IconButton } from '../../ui/Button'
import { CaptionedNumber } from '../../ui/captioned'
import { ColorField } from '../../ui/ColorField'
import { SizeField } from '../../ui/NumberField'
import { Field } from '../../ui/Section'
import { TileSheet } from '../sheet/TileSheet'
import type { ChosenTileset } from './choose'
import css from './CutEditor.module.css'
import { Readings } from './Readings'

interface Props {
  chosen: ChosenTileset | undefined
  onChange: (chosen: ChosenTileset) => void
  /** In place of the picture, until there is a tileset. */
  placeholder?: ReactNode
  /** More fields, above those of the grid. */
  children?: ReactNode
}

/** A dialog's body: a tileset under its grid, beside the fields that correct a guess. */
export function CutEditor({ chosen, onChange, placeholder, children }: Props): JSX.Element {
  const [camera] = useState(createCameraStore)
  const [isPicking, setPicking] = useState(false)
  const tileset = chosen?.tileset
  const image = chosen?.isGuess ? tileset?.image : undefined
  const edit = (change: (tileset: Tileset) => Tileset): void =>
    chosen && onChange({ ...chosen, tileset: change(chosen.tileset) })
  const cut = (changes: Partial<TileGrid>): void => edit((content) => patched(content, changes))

  function pickKey(pointer: WorldPointer): undefined {
    const color = isPicking && image && colorUnder(image.file, pointer)
    if (color) edit((content) => setColorKey(content, color))
    setPicking(false)
  }

  return (
    <div className={css.columns}>
      <div className={css.picture}>
        {tileset ? (
          <TileSheet
            label={t('tileset.gridPicture')}
            store={camera}
            tileset={tileset}
            emphasis="grid"
            cursor={isPicking ? 'crosshair' : undefined}
            onPress={pickKey}
          />
        ) : (
          placeholder
        )}
      </div>
      <div className={css.fields}>
        {children}
        {tileset && image && (
          <GridFields
            grid={tileset}
            image={image}
            onEdit={edit}
            onCut={cut}
            isPicking={isPicking}
            onPicking={setPicking}
          />
        )}
        {tileset?.image && <output data-fault={!hasTiles(tileset)}>{describeCut(tileset)}</output>}
      </div>
      {tileset && image && chosen?.readings && (
        <div className={css.readings}>
          <Readings
            picture={image}
            readings={chosen.readings.map((grid) => {
              const cells = gridOf(grid)
              const { columns, rows } = gridShape(cells, image)
              return {
                grid: cells,
                frames: gridCells(cells, image),
                isInUse: isEqual(cells, gridOf(tileset)),
                detail: t('tileset.cutInto', { columns, rows, count: columns * rows }),
                pick: () => cut(grid),
              }
            })}
          />
        </div>
      )}
    </div>
  )
}

export function hasTiles(tileset: Tileset): boolean {
  const { columns, rows } = tilesetShape(tileset)
  return !tileset.image || columns * rows > 0
}

export function describeCut(tileset: Tileset): string {
  const { columns, rows } = tilesetShape(tileset)
  return hasTiles(tileset) ? t('tileset.cutInto', { columns, rows, count: columns * rows }) : t('tileset.noTileFits')
}

interface GridProps {
  grid: TileGrid
  image: SizedImage
  onEdit: (edit: Edit<Tileset>) => void
  onCut: (changes: Partial<TileGrid>) => void
  /** Whether a press on the picture takes its colour as the key. */
  isPicking: boolean
  onPicking: (isPicking: boolean) => void
}

/** How a tileset's image is cut, and which of its colours is empty. */
export function GridFields({ grid, image, onEdit, onCut, isPicking, onPicking }: GridProps): JSX.Element {
  const unkeyed = usePicture({ file: image.file })
  const setKey = (colorKey?: string): void => onEdit((tileset) => setColorKey(tileset, colorKey))
  const most = Math.max(image.width, image.height)
  return (
    <>
      <SizeField
        label={t('tileset.tileSize')}
        value={{ width: grid.tileWidth, height: grid.tileHeight }}
        max={most}
        onCommit={({ width, height }) =>
          onCut(width === grid.tileWidth ? { tileHeight: height } : { tileWidth: width })
        }
      />
      {(['margin', 'spacing'] as const).map((gap) => (
        <CaptionedNumber
          key={gap}
          label={t(`tileset.${gap}`)}
          value={grid[gap]}
          suffix="px"
          min={0}
          max={most}
          integer
          onCommit={(value) => onCut({ [gap]: value })}
        />
      ))}
      <Field label={t('tileset.colorKey')}>
        <ColorField label={t('tileset.colorKey')} value={image.colorKey} onCommit={setKey} opaque />
        <IconButton
          icon={Pipette}
          label={t('tileset.tool_colorKey')}
          aria-pressed={isPicking}
          disabled={!unkeyed}
          onClick={() => onPicking(!isPicking)}
        />
      </Field>
    </>
  )
}
