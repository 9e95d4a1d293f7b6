import { formatJson } from '../../../base/text/formatJson'
import { SIGNATURE } from '../../../host/host'
import type { GameMap, SizedImage } from '../../../map/model'
import type { NamedDocument } from '../../../project/documents'
import type { MapNames } from '../../maps/MapAssets'
import { Notes } from '../../notes'
import { collisionImage, withCollisionLayer } from '../roundTrip/collisionLayer'
import { embedEditorData } from '../roundTrip/editorData'
import type { Syntax } from './context'
import { exportMap, type WrittenMap } from './map'
import { toXml } from './toXml'
import { xmlText } from './xmlText'

const ONE_A_LINE = ['objects', 'tiles', 'chunks', 'wangtiles', 'properties']

/** The map in Tiled's terms, with its collision as a layer. */
export function toTiledMap(
  { name, file, content: map }: NamedDocument<GameMap>,
  names: MapNames,
  syntax: Syntax,
  notes: Notes,
): WrittenMap {
  const source = file ?? name
  const marks = names.drawnName(`collision-${map.tileWidth}x${map.tileHeight}`, () => collisionImage(map))
  return exportMap(withCollisionLayer(embedEditorData(map), marks, source), source, {
    syntax,
    notes,
    filePath: names.filePath,
    imageName: (image: SizedImage) => (image.file === marks ? marks : names.imageName(image)),
  })
}

/** Tiled drops the signature when it saves, so a map that someone has worked on there no longer counts as ours. */
export function tiledText(map: WrittenMap, syntax: Syntax, notes: Notes): string {
  if (syntax === 'tmj') return formatJson({ type: 'map', comment: SIGNATURE, ...map }, ONE_A_LINE)
  const { text, replaced } = xmlText(toXml(map), SIGNATURE)
  if (replaced > 0) notes.add('tiled.controlCharacters')
  return text
}
