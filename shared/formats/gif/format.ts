import type { Format } from '../../convert/format'
import { gifExporter } from './exporter'
import { gifImporter } from './importer'

export const gif: Format = {
  name: 'gif',
  title: 'GIF',
  importers: [gifImporter],
  exporters: { sprite: gifExporter },
}
