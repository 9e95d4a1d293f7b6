import { fileNameFor } from '../../base/names'
import { formatJson } from '../../base/text/formatJson'
import { compileRooms } from '../../world/compile'
import type { World } from '../../world/model'
import { selfContained, type Exporter } from '../format'

/** Writes `NAME.json`, which lists the rooms. They are taken along, into files with this ending. */
export function worldExporter(roomEnding = '.json'): Exporter<World> {
  return {
    options: roomEnding === '.json' ? ['types', 'runtime'] : [],
    export: async (documents) =>
      documents.map(({ name, content }) => {
        const data = compileRooms(content, name, (room) => fileNameFor(room) + roomEnding)
        return selfContained([{ name: `${fileNameFor(name)}.json`, content: formatJson(data, ['rooms']) }], [])
      }),
  }
}
