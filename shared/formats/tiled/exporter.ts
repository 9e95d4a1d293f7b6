import type { NamedDocument } from '../../documents/document'
import { folderOfMap } from '../../map/links'
import type { GameMap, SizedImage } from '../../map/model'
import { fileNameFor } from '../../names'
import type { Problem } from '../../problems'
import { formatJson } from '../../text/formatJson'
import type { Exporter, OutputFile } from '../exporter'
import { lostTileWarnings } from '../framefall/exportMaps'
import { MapImages } from '../framefall/mapImages'
import { currentMap } from '../refresh/refreshMap'
import { SIGNATURE } from '../signature'
import { exportMap, type WrittenMap } from './export/map'
import { toXml } from './export/toXml'
import type { Syntax } from './export/writing'
import { xmlText } from './export/xmlText'
import { Notes } from './notes'
import { collisionImage, withCollisionLayer } from './roundTrip/collisionLayer'
import { spellOut } from './roundTrip/spellOut'

const ONE_A_LINE = ['objects', 'tiles', 'chunks', 'wangtiles', 'properties']

/** Writes `NAME.tmx` or `NAME.tmj`, with its tilesets embedded and its images beside it. */
export function tiledExporter(syntax: Syntax): Exporter<GameMap> {
  return async (documents, host) => {
    const images = new MapImages(host)
    const files: OutputFile[] = []
    const problems: Problem[] = []
    for (const document of documents) {
      const current = { ...document, content: await currentMap(document, host) }
      const notes = new Notes(document.file ?? document.name)
      const content = tiledText(toTiledMap(current, images, syntax, notes), syntax, notes)
      files.push({ name: `${fileNameFor(document.name)}.${syntax}`, content })
      problems.push(...lostTileWarnings(current), ...notes.problems())
    }
    return { files: [...(await images.files()), ...files], problems }
  }
}

/** The map in Tiled's terms, with its collision as a layer. What it needs drawn is added to `images`. */
export function toTiledMap(
  { name, file, content: map }: NamedDocument<GameMap>,
  images: MapImages,
  syntax: Syntax,
  notes: Notes,
): WrittenMap {
  const source = file ?? name
  const marks = images.nameOfDrawn(`collision-${map.tileWidth}x${map.tileHeight}`, () => collisionImage(map))
  return exportMap(withCollisionLayer(spellOut(map), marks, source), source, {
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
