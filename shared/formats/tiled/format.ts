import { fileNameFor } from '../../base/names'
import { InputError } from '../../base/problems'
import { ImageLoader } from '../../codecs/imageLoader'
import { importedFrom, type Exporter, type Format, type Importer } from '../../convert/format'
import { refuseHugeTiles } from '../../convert/hugeInput'
import { exportMaps } from '../../convert/maps/exportMaps'
import { worldExporter } from '../../convert/maps/exportWorlds'
import type { Reading } from '../../convert/maps/reading'
import { Notes } from '../../convert/notes'
import { guessCollision } from '../../convert/tiled/collision/guess'
import { markTiles } from '../../convert/tiled/collision/markTiles'
import type { Syntax } from '../../convert/tiled/export/objects'
import { tiledText } from '../../convert/tiled/export/tiledText'
import { toTiledMap } from '../../convert/tiled/export/toTiledMap'
import { restoreEditorData } from '../../convert/tiled/roundTrip/editorData'
import { tilesetSchema } from '../../convert/tiled/schema'
import type { GameMap, Tileset } from '../../map/model'
import { importMap } from './import/map'
import { importTileset } from './import/tilesets'
import { checkTiled } from './read/checkTiled'
import { looksLikeTiled, parseTiled, type TiledFile } from './read/parseTiled'

/** Opens a Tiled map or tileset, in XML or JSON. */
export const tiledImporter: Importer = {
  accepts: looksLikeTiled,

  async import(source, host) {
    const reading = { file: source.path, host, images: new ImageLoader(host), notes: new Notes(source.path) }
    const content = await importContent(parseTiled(source), reading)
    return importedFrom(source.path, content, reading.notes.problems())
  },
}

async function importContent({ kind, json }: TiledFile, reading: Reading): Promise<GameMap | Tileset> {
  switch (kind) {
    case 'map': {
      const map = await importMap(json, reading)
      refuseHugeTiles(map, reading.file)
      return restoreEditorData(map) ?? guessCollision(map, reading.notes)
    }
    case 'tileset': {
      const { tileset } = await importTileset(checkTiled(tilesetSchema, json, reading), reading)
      return markTiles(tileset, reading.notes)
    }
    case 'template':
      throw new InputError(reading.file, 'tiled.templateAlone')
  }
}

export const tmj: Format = {
  name: 'tmj',
  title: 'Tiled JSON (TMJ)',
  exporters: { map: exporterOf('tmj'), world: worldExporter('.tmj') },
  ending: '.tmj',
}

export const tmx: Format = {
  name: 'tmx',
  title: 'Tiled XML (TMX)',
  importers: [tiledImporter],
  exporters: { map: exporterOf('tmx'), world: worldExporter('.tmx') },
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
