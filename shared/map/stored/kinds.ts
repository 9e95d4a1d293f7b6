import { z } from 'zod'
import { formatJson } from '../../base/text/formatJson'
import { fromStoredPath, readTagged, toStoredPath, type DocumentCodec, type FormatTag } from '../../document/gate'
import type { GameMap, Tileset } from '../model'
import { visitMapReferences, withPaths } from '../references'
import { mapSchema } from './mapSchema'
import { tilesetSchema } from './tilesetSchema'

const ONE_A_LINE = ['exports', 'rows', 'objects', 'tiles', 'terrains', 'properties', 'route']

/** Its shared tilesets come out of `parse` as missing, until `refreshMap` has read them. */
export const mapCodec = codecFor<GameMap>({ format: 'framefall.map-document', version: 1 }, mapSchema)
export const tilesetCodec = codecFor<Tileset>({ format: 'framefall.tileset-document', version: 1 }, tilesetSchema)

function codecFor<Of extends GameMap | Tileset>(tag: FormatTag, schema: z.ZodType<Of, object>): DocumentCodec<Of> {
  return {
    parse: (text, file) => withPaths(readTagged(text, file, tag, schema), (path) => fromStoredPath(path, file)),

    serialize(content, file) {
      // The schema puts the keys in order, and keeps us from writing what we could not open.
      const stored = z.encode(
        schema,
        withPaths(content, (path) => toStoredPath(path, file)),
      )
      return formatJson({ ...tag, ...stored }, ONE_A_LINE)
    },

    visitReferences: visitMapReferences,
  }
}
