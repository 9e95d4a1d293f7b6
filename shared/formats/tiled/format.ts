import { fileNameFor } from '../../base/names'
import { ImageLoader } from '../../codecs/imageLoader'
import { importedFrom, type Exporter, type Format, type Importer } from '../../convert/format'
import { exportMaps } from '../../convert/maps/exportMaps'
import { worldExporter } from '../../convert/maps/exportWorlds'
import { Notes } from '../../convert/notes'
import type { Syntax } from '../../convert/tiled/export/objects'
import { tiledText } from '../../convert/tiled/export/tiledText'
import { toTiledMap } from '../../convert/tiled/export/toTiledMap'
import type { GameMap } from '../../map/model'
import { NO_TYPES } from '../../types/model'
import { Classes } from './import/Classes'
import { importContent } from './import/content'
import { TILED_IMPORTERS } from './project/importers'
import { looksLikeTiled, parseTiled } from './read/parseTiled'

/** Opens one of our own exports, which has all its values in it, and so needs no project. */
export const exportedTiledImporter: Importer = {
  accepts: looksLikeTiled,

  async import(source, host) {
    const [file, notes] = [source.path, new Notes(source.path)]
    const reading = { file, host, images: new ImageLoader(host), notes, classes: new Classes() }
    return importedFrom(file, await importContent(parseTiled(source), reading, NO_TYPES), notes.problems())
  },
}

export const tmj: Format = {
  name: 'tmj',
  title: 'Tiled JSON (TMJ)',
  exporters: { map: exporterOf('tmj'), world: worldExporter('.tmj') },
  endings: ['.tmj'],
}

export const tmx: Format = {
  name: 'tmx',
  title: 'Tiled XML (TMX)',
  importers: TILED_IMPORTERS,
  exporters: { map: exporterOf('tmx'), world: worldExporter('.tmx') },
  endings: ['.tmx'],
}

/** Writes `NAME.tmx` or `NAME.tmj`, with its tilesets embedded and its images beside it. */
function exporterOf(syntax: Syntax): Exporter<GameMap> {
  return {
    options: [],
    export: (documents, host) =>
      exportMaps(documents, host, `.${syntax}`, (document) => (names, notes) => {
        const content = tiledText(toTiledMap(document, names, syntax, notes), syntax, notes)
        return [{ name: `${fileNameFor(document.name)}.${syntax}`, content }]
      }),
  }
}
