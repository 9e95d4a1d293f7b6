import { fileNameFor } from '../../base/names'
import { formatJson } from '../../base/text/formatJson'
import type { OutputFile } from '../../host/host'
import type { RoomsData } from '../../runtime/mapData'
import { compileRooms } from '../../world/compile'
import type { World } from '../../world/model'
import { selfContained, type Exporter } from '../format'

/** Writes `NAME.json`, which lists the rooms. They are taken along, into files with this ending. `engine` adds its own. */
export function worldExporter(roomEnding = '.json', engine?: (world: RoomsData) => OutputFile): Exporter<World> {
  return {
    options: roomEnding === '.json' ? ['types', 'runtime'] : [],
    export: async (documents) =>
      documents.map(({ name, content }) => {
        const data = compileRooms(content, name, (room) => fileNameFor(room) + roomEnding)
        const ours = { name: `${fileNameFor(name)}.json`, content: formatJson(data, ['rooms']) }
        return selfContained(engine ? [ours, engine(data)] : [ours], [])
      }),
  }
}
