import type { JSX } from 'react'
import type { TileKey } from '#shared/map/cell'
import { stampFromTiles } from '#shared/map/edits/stamps'
import type { MapTileset } from '#shared/map/model'
import { t } from '#shared/messages/translate'
import { usePicture } from '../../canvas/images'
import { useTabValue } from '../../documents/editor'
import { CollisionChoice } from '../../tilesetPanes/CollisionChoice'
import { sheetCamera, ZoomButtons } from '../../tilesetPanes/sheet/camera'
import { layoutOf, pickTiles } from '../../tilesetPanes/sheet/layout'
import { TileSheet } from '../../tilesetPanes/sheet/TileSheet'
import { relinkImage } from '../../tilesetPanes/source/choose'
import { MissingFile } from '../../tilesetPanes/source/FileButton'
import { ToolbarSpace } from '../../ui/Toolbar'
import { stampKeys } from '../stamps'
import { chooseStamp, currentStamp, mapDisplay, mapView, type MapTab } from '../view'
import { relinkTileset } from './actions'
import css from './Palette.module.css'
import { StampPreview } from './StampPreview'

export function TilePicker({ tab, use }: { tab: MapTab; use: MapTileset }): JSX.Element {
  const { tileset, shared } = use
  const { image } = tileset
  // Until one is chosen, the stamp depends on which tiles turn out to be blank.
  const picture = usePicture(image)
  const stamp = useTabValue(tab, currentStamp)
  const showsCollision = useTabValue(
    tab,
    () => mapDisplay(tab).getState().collision || mapView(tab).getState().paints === 'collision',
  )
  const keys = stampKeys(stamp, use)
  const camera = sheetCamera(tab, 'palette')

  function pick(picked: TileKey[]): void {
    if (picked.length > 0) chooseStamp(tab, stampFromTiles(use, picked))
  }

  if (shared?.isMissing) return <MissingFile file={shared.file} relink={() => relinkTileset.run(tab)} />
  if (image && picture === null) return <MissingFile file={image.file} relink={() => relinkImage(tab, image.file)} />
  return (
    <>
      <TileSheet
        label={t('tileset.palette')}
        store={camera}
        tileset={tileset}
        selection={keys}
        emphasis={showsCollision ? 'collision' : undefined}
        onSelect={pick}
        onPress={(pointer) => pickTiles(layoutOf(tileset), pointer, keys, pick)}
      />
      <footer className={css.footer}>
        {stamp && <StampPreview map={tab.content} stamp={stamp} />}
        <CollisionChoice tab={tab} tileset={tileset} keys={keys} />
        <ToolbarSpace />
        <ZoomButtons store={camera} tileset={tileset} />
      </footer>
    </>
  )
}
