import { useState, type JSX, type ReactNode } from 'react'
import { createStore } from 'zustand'
import { setColorKey } from '#shared/map/edits/tiles'
import type { Tileset } from '#shared/map/model'
import { tilesetShape } from '#shared/map/tiles'
import { t } from '#shared/messages/translate'
import type { CameraState } from '../../canvas/camera'
import type { WorldPointer } from '../../canvas/drag'
import { colorUnder } from '../../canvas/images'
import { TileSheet } from '../sheet/TileSheet'
import type { ChosenTileset } from './choose'
import css from './CutEditor.module.css'
import { GridFields } from './GridFields'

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
  const [camera] = useState(() => createStore<CameraState>(() => ({ camera: null })))
  const [isPicking, setPicking] = useState(false)
  const tileset = chosen?.tileset
  const image = chosen?.isGuess ? tileset?.image : undefined
  const edit = (change: (tileset: Tileset) => Tileset): void =>
    chosen && onChange({ ...chosen, tileset: change(chosen.tileset) })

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
          <GridFields grid={tileset} image={image} onEdit={edit} isPicking={isPicking} onPicking={setPicking} />
        )}
        {tileset?.image && <output data-fault={!hasTiles(tileset)}>{describeCut(tileset)}</output>}
      </div>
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
