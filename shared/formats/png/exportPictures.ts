import { fileNameFor } from '../../base/names'
import type { Exported, Exporter } from '../../convert/format'
import { lostTileWarnings } from '../../convert/maps/exportMaps'
import { currentMap } from '../../convert/maps/refreshMap'
import { SIGNATURE } from '../../host/host'
import type { GameMap } from '../../map/model'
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
