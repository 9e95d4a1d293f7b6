import type { JSX } from 'react'
import { useStore } from 'zustand'
import type { AnnotationEdit } from '#shared/map/edits/properties'
import { markCollision, setTiles, updateTiles } from '#shared/map/edits/tiles'
import { COLLISION_KINDS, type SizedImage } from '#shared/map/model'
import { tileIdOf } from '#shared/map/tiles'
import { t } from '#shared/messages/translate'
import { ActionButton } from '../../actions/ActionButton'
import { usePicture } from '../../canvas/images'
import { PropertiesEditor, TypeField } from '../../properties/PropertiesEditor'
import { CaptionedNumber, CaptionedSelect } from '../../ui/captioned'
import { commonValue } from '../../ui/fields'
import { Field, Hint, Section } from '../../ui/Section'
import { removeTiles } from '../canvas/actions'
import { relinkImage } from '../source/choose'
import { FileButton } from '../source/FileButton'
import { editTileset, selectedKeys, tilesetView, type TilesetProps, type TilesetTab } from '../view'
import { TileAnimation } from './TileAnimation'

/** The settings of the selected tiles. Each edit applies to them all. */
export function TilesPage({ tab, tileset }: TilesetProps): JSX.Element {
  useStore(tilesetView(tab), (state) => state.keys)
  const keys = selectedKeys(tab)
  const [first] = keys
  if (first === undefined) {
    return (
      <Section title={t('tileset.page_tiles')}>
        <Hint>{t('tileset.noTilesSelected')}</Hint>
      </Section>
    )
  }

  const tiles = keys.map((key) => tileset.tiles.get(key) ?? {})
  const image = keys.length === 1 ? tiles[0]?.image : undefined
  const annotate = (edit: AnnotationEdit): void => editTileset(tab, (content) => updateTiles(content, keys, edit))
  const title =
    keys.length === 1
      ? t('tileset.tileNumber', { id: tileIdOf(tileset, first) ?? first })
      : t('tileset.tileCount', { count: keys.length })
  return (
    <>
      <Section title={title} tools={!tileset.image && <ActionButton action={removeTiles} tab={tab} />}>
        {image && <TileImage tab={tab} image={image} />}
        <CaptionedSelect
          label={t('tileset.collision')}
          value={commonValue(tiles, ({ collision = 'empty' }) => collision)}
          options={COLLISION_KINDS.map((value) => ({ value, label: t(`map.kind_${value}`) }))}
          placeholder={t('objects.mixed')}
          onChange={(kind) => kind && editTileset(tab, (content) => markCollision(content, keys, kind))}
        />
        <CaptionedNumber
          label={t('tileset.probability')}
          value={commonValue(tiles, ({ probability = 1 }) => probability)}
          placeholder={t('objects.mixed')}
          min={0}
          step={0.1}
          onCommit={(weight) =>
            editTileset(tab, (content) => setTiles(content, keys, { probability: weight === 1 ? undefined : weight }))
          }
        />
        <TypeField
          owners={tiles}
          onEdit={annotate}
          known={[...tileset.tiles.values()].flatMap(({ type }) => type ?? [])}
        />
      </Section>
      <TileAnimation tab={tab} tileset={tileset} tile={first} selection={keys} />
      <PropertiesEditor tab={tab} owners={tiles} onEdit={annotate} />
    </>
  )
}

function TileImage({ tab, image: { file, colorKey } }: { tab: TilesetTab; image: SizedImage }): JSX.Element {
  const isMissing = usePicture({ file, colorKey }) === null
  return (
    <Field label={t('tileset.image')}>
      <FileButton label={t('tileset.image')} file={file} isMissing={isMissing} choose={() => relinkImage(tab, file)} />
    </Field>
  )
}
