import { stemOf } from '../../base/names'
import { InputError } from '../../base/problems'
import { checkShape } from '../../base/text/parseJson'
import { ImageLoader } from '../../codecs/imageLoader'
import type { Importer } from '../../convert/format'
import { refuseHugeTiles } from '../../convert/hugeInput'
import { Notes } from '../../convert/notes'
import { guessCollision } from '../../convert/tiled/collision/guess'
import { markTiles } from '../../convert/tiled/collision/markTiles'
import { restoreEditorData } from '../../convert/tiled/roundTrip/editorData'
import { tilesetSchema } from '../../convert/tiled/schema'
import type { GameMap, Tileset } from '../../map/model'
import { importMap } from './import/map'
import type { Reading } from './import/reading'
import { importTileset } from './import/tileset'
import { looksLikeTiled, parseTiled, type TiledFile } from './read/parseTiled'

/** Opens a Tiled map or tileset, in XML or JSON. */
export const tiledImporter: Importer = {
  accepts: looksLikeTiled,

  async import(source, host) {
    const reading = { file: source.path, host, images: new ImageLoader(host), notes: new Notes(source.path) }
    const content = await importContent(parseTiled(source), reading)
    return { documents: [{ name: stemOf(source.path), file: null, content }], problems: reading.notes.problems() }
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
      const { tileset } = await importTileset(checkShape(tilesetSchema, json, reading.file), reading)
      return markTiles(tileset, reading.notes)
    }
    case 'template':
      throw new InputError(reading.file, 'tiled.templateAlone')
  }
}
