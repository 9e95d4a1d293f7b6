import { fileNameFor } from '../../base/names'
import type { Problem } from '../../base/problems'
import type { Exporter } from '../../convert/format'
import { lostTileWarnings } from '../../convert/maps/exportMaps'
import { MapImages } from '../../convert/maps/mapImages'
import { currentMap } from '../../convert/maps/refreshMap'
import type { Syntax } from '../../convert/tiled/export/context'
import { tiledText, toTiledMap } from '../../convert/tiled/export/toTiledMap'
import { Notes } from '../../convert/tiled/notes'
import type { OutputFile } from '../../host/host'
import type { GameMap } from '../../map/model'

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
