import { fileNameFor } from '../../base/names'
import { selfContained, type DocumentExport, type Exporter, type Format } from '../../convert/format'
import { lostTileWarnings } from '../../convert/maps/exportMaps'
import { SIGNATURE } from '../../host/host'
import type { GameMap } from '../../map/model'
import { renderMap } from './renderMap'

const pictureExporter: Exporter<GameMap> = {
  options: [],
  isPicture: true,
  async export(documents, host) {
    const exported: DocumentExport[] = []
    for (const document of documents) {
      const { name, file, content: map } = document
      const content = await host.encodePng(await renderMap(map, file ?? name, host), SIGNATURE)
      exported.push(selfContained([{ name: `${fileNameFor(name)}.png`, content }], lostTileWarnings(document)))
    }
    return exported
  },
}

export const png: Format = { name: 'png', title: 'PNG', exporters: { map: pictureExporter }, ending: '.png' }
