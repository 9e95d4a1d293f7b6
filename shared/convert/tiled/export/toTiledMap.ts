import { formatJson } from '../../../base/text/formatJson'
import { SIGNATURE } from '../../../host/host'
import type { GameMap, SizedImage } from '../../../map/model'
import { folderOfMap } from '../../../map/references'
import type { NamedDocument } from '../../../project/documents'
import { MapImages } from '../../maps/mapImages'
import { Notes } from '../notes'
import { collisionImage, withCollisionLayer } from '../roundTrip/collisionLayer'
import { embedEditorData } from '../roundTrip/editorData'
import type { Syntax } from './context'
import { exportMap, type WrittenMap } from './map'
import { toXml } from './toXml'
import { xmlText } from './xmlText'

const ONE_A_LINE = ['objects', 'tiles', 'chunks', 'wangtiles', 'properties']

/** The map in Tiled's terms, with its collision as a layer. What it needs drawn is added to `images`. */
export function toTiledMap(
  { name, file, content: map }: NamedDocument<GameMap>,
  images: MapImages,
  syntax: Syntax,
  notes: Notes,
): WrittenMap {
  const source = file ?? name
  const marks = images.nameOfDrawn(`collision-${map.tileWidth}x${map.tileHeight}`, () => collisionImage(map))
  return exportMap(withCollisionLayer(embedEditorData(map), marks, source), source, {
    syntax,
    notes,
    folder: folderOfMap(map, file),
    imageName: (image: SizedImage) => (image.file === marks ? marks : images.nameOf(image)),
  })
}

/** Tiled drops the signature when it saves, so a map that someone has worked on there no longer counts as ours. */
export function tiledText(map: WrittenMap, syntax: Syntax, notes: Notes): string {
  if (syntax === 'tmj') return formatJson({ type: 'map', comment: SIGNATURE, ...map }, ONE_A_LINE)
  const { text, replaced } = xmlText(toXml(map), SIGNATURE)
  if (replaced > 0) notes.add('tiled.controlCharacters')
  return text
}
