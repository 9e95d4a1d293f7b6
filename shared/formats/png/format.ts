import { fileNameFor } from '../../base/names'
import { selfContained, type DocumentExport, type Exporter, type Format } from '../../convert/format'
import { exportable, lostTileWarnings } from '../../convert/maps/exportable'
import { SIGNATURE } from '../../host/host'
import type { GameMap } from '../../map/model'
import type { World } from '../../world/model'
import { renderMap } from './renderMap'

const pictureExporter: Exporter<GameMap> = {
  options: [],
  isPicture: true,
  showsSprites: true,
  async export(documents, host) {
    const exported: DocumentExport[] = []
    for (const document of documents) {
      const [{ name, file, sprites }, { content: map }] = [document, await exportable(document, host)]
      const content = await host.encodePng(await renderMap(map, file ?? name, host, { sprites }), SIGNATURE)
      exported.push(selfContained([{ name: `${fileNameFor(name)}.png`, content }], lostTileWarnings(document)))
    }
    return exported
  },
}

/** A world has no picture of its own: its rooms are taken along. */
const roomsExporter: Exporter<World> = {
  options: [],
  export: async (documents) => documents.map(() => selfContained([], [])),
}

export const png: Format = {
  name: 'png',
  title: 'PNG',
  exporters: { map: pictureExporter, world: roomsExporter },
  endings: ['.png'],
}
