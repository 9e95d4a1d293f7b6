import { uniqBy } from 'es-toolkit'
import { useState, type JSX } from 'react'
import { union } from '#shared/base/geometry'
import type { TileKey } from '#shared/map/cell'
import type { Tileset } from '#shared/map/model'
import { gridOf, imagesOf, tileSource } from '#shared/map/tiles'
import { t } from '#shared/messages/translate'
import type { NamedDocument } from '#shared/project/documents'
import type { TileArt, TypeDefinition } from '#shared/types/model'
import { createCameraStore } from '../canvas/camera'
import { layoutOf, pickTiles } from '../tilesetPanes/sheet/layout'
import { TileSheet } from '../tilesetPanes/sheet/TileSheet'
import { CaptionedSelect } from '../ui/captioned'
import { Dialog } from '../ui/Dialog'
import { Hint } from '../ui/Section'
import css from './editor.module.css'

interface Props {
  type: TypeDefinition
  documents: NamedDocument[]
  onChoose: (art: TileArt) => void
  onClose: () => void
}

/** Chooses a type's tile, or a block of them, from any tileset of the project. */
export function TileDialog({ type, documents, onChoose, onClose }: Props): JSX.Element {
  const [tilesets] = useState(() => tilesetsIn(documents))
  const current = type.art?.kind === 'tile' ? type.art.image.file : undefined
  const [tileset, setTileset] = useState(tilesets.find(({ image }) => image && image.file === current) ?? tilesets[0])
  const [keys, setKeys] = useState<TileKey[]>([])
  const [camera] = useState(createCameraStore)
  const art = tileset && artOf(tileset, keys)

  function show(other: Tileset | undefined): void {
    setTileset(other)
    setKeys([])
    camera.setState({ camera: null })
  }

  return (
    <Dialog
      wide
      title={t('entities.tileOf', { name: type.name })}
      onClose={onClose}
      accept={{ label: t('entities.useTile'), disabled: !art, run: () => art && onChoose(art) }}
    >
      {tileset && (
        <>
          <CaptionedSelect
            label={t('tileset.tileset')}
            value={tileset}
            options={tilesets.map((value) => ({ value, label: value.name }))}
            onChange={show}
          />
          <div className={css.sheet}>
            <TileSheet
              label={t('tileset.palette')}
              store={camera}
              tileset={tileset}
              selection={keys}
              onSelect={setKeys}
              onPress={(pointer) => pickTiles(layoutOf(tileset), pointer, keys, setKeys)}
            />
          </div>
        </>
      )}
      <Hint>{t(tileset ? 'entities.tileHint' : 'entities.noTilesets')}</Hint>
    </Dialog>
  )
}

/** The shared ones and those in maps, each way of cutting an image once. */
function tilesetsIn(documents: NamedDocument[]): Tileset[] {
  const all = documents.flatMap(({ content }) =>
    content.kind === 'map' ? content.tilesets.map(({ tileset }) => tileset) : content.kind === 'tileset' ? content : [],
  )
  const drawn = all.filter((tileset) => imagesOf(tileset).length > 0)
  return uniqBy(drawn, (tileset) => JSON.stringify([imagesOf(tileset), gridOf(tileset)]))
}

/** The tiles of a collection are images of their own, so only the first counts. */
function artOf(tileset: Tileset, keys: TileKey[]): TileArt | undefined {
  const [first, ...others] = keys
    .slice(0, tileset.image ? undefined : 1)
    .flatMap((key) => tileSource(tileset, key) ?? [])
  return first && { kind: 'tile', image: first.image, rect: others.map(({ rect }) => rect).reduce(union, first.rect) }
}
