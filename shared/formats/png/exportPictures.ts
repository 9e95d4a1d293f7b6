import type { GameMap } from '../../map/model'
import { fileNameFor } from '../../names'
import type { Exported, Exporter } from '../exporter'
import { lostTileWarnings } from '../framefall/exportMaps'
import { currentMap } from '../refresh/refreshMap'
import { SIGNATURE } from '../signature'
import { renderMap } from './renderMap'

/** Writes a picture of each map, as `NAME.png`. */
export const exportPictures: Exporter<GameMap> = async (documents, host) => {
  const exported: Exported = { files: [], problems: [] }
  for (const document of documents) {
    const map = await currentMap(document, host)
    const picture = await renderMap(map, document.file ?? document.name, host)
    exported.files.push({
      name: `${fileNameFor(document.name)}.png`,
      content: await host.encodePng(picture, SIGNATURE),
    })
    exported.problems.push(...lostTileWarnings({ ...document, content: map }))
  }
  return exported
}
