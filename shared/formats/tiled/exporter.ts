import { dirname } from 'pathe'
import type { GameMap, SizedImage } from '../../map/model'
import { fileNameFor } from '../../names'
import type { Problem } from '../../problems'
import { formatJson } from '../../text/formatJson'
import { currentMap } from '../document/refreshMap'
import type { Exporter, OutputFile } from '../exporter'
import { folderAroundLinks, lostTileWarnings } from '../framefall/exportMaps'
import { MapImages } from '../framefall/mapImages'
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
      const map = await currentMap(document, host)
      const source = document.file ?? document.name
      const notes = new Notes(source)
      const marks = images.nameOfDrawn(`collision-${map.tileWidth}x${map.tileHeight}`, () => collisionImage(map))
      const written = exportMap(withCollisionLayer(spellOut(map), marks, source), source, {
        syntax,
        notes,
        folder: document.file === null ? folderAroundLinks(map) : dirname(document.file),
        imageName: (image: SizedImage) => (image.file === marks ? marks : images.nameOf(image)),
      })
      files.push({ name: `${fileNameFor(document.name)}.${syntax}`, content: textOf(written, syntax, notes) })
      problems.push(...lostTileWarnings({ ...document, content: map }), ...notes.problems())
    }
    return { files: [...(await images.files()), ...files], problems }
  }
}

function textOf(map: WrittenMap, syntax: Syntax, notes: Notes): string {
  if (syntax === 'tmj') return formatJson({ type: 'map', ...map }, ONE_A_LINE)
  const { text, replaced } = xmlText(toXml(map))
  if (replaced > 0) notes.add('tiled.controlCharacters')
  return text
}
