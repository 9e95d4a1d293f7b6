import { fileNameFor } from '../../base/names'
import type { Exporter, Format } from '../../convert/format'
import { exportMaps } from '../../convert/maps/exportMaps'
import type { Syntax } from '../../convert/tiled/export/context'
import { tiledText, toTiledMap } from '../../convert/tiled/export/toTiledMap'
import type { GameMap } from '../../map/model'
import { tiledImporter } from './importer'

export const tmj: Format = {
  name: 'tmj',
  title: 'Tiled JSON (TMJ)',
  exporters: { map: exporterOf('tmj') },
  ending: '.tmj',
}

export const tmx: Format = {
  name: 'tmx',
  title: 'Tiled XML (TMX)',
  importers: [tiledImporter],
  exporters: { map: exporterOf('tmx') },
  ending: '.tmx',
}

/** Writes `NAME.tmx` or `NAME.tmj`, with its tilesets embedded and its images beside it. */
function exporterOf(syntax: Syntax): Exporter<GameMap> {
  return {
    options: [],
    export: (documents, host) =>
      exportMaps(documents, host, `.${syntax}`, (document, names, notes) => {
        const content = tiledText(toTiledMap(document, names, syntax, notes), syntax, notes)
        return [{ name: `${fileNameFor(document.name)}.${syntax}`, content }]
      }),
  }
}
