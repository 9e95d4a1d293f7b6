import { z } from 'zod'
import { withTargetFolders, type Exportable } from '../documents/exportTarget'
import { fromStoredPath, readTagged, toStoredPath, type DocumentCodec, type FormatTag } from '../documents/gate'
import { formatJson } from '../text/formatJson'
import { linksOf, visitLinks, withPaths } from './links'
import type { GameMap, SizedImage, Tileset } from './model'
import { patched } from './patching'
import { mapSchema } from './stored/mapSchema'
import { tilesetSchema } from './stored/tilesetSchema'

const ONE_A_LINE = ['exports', 'rows', 'objects', 'tiles', 'terrains', 'properties', 'route']

/** Its shared tilesets come out of `parse` as missing, until `refreshMap` has read them. */
export const mapCodec = codecFor<GameMap>({ format: 'framefall.map-document', version: 1 }, mapSchema)
export const tilesetCodec = codecFor<Tileset>({ format: 'framefall.tileset-document', version: 1 }, tilesetSchema)

function codecFor<Of extends GameMap | Tileset>(tag: FormatTag, schema: z.ZodType<Of, object>): DocumentCodec<Of> {
  return {
    parse: (text, file) => withAllPaths(readTagged(text, file, tag, schema), (path) => fromStoredPath(path, file)),

    serialize(content, file) {
      // The schema puts the keys in order, and keeps us from writing what we could not open.
      const stored = z.encode(
        schema,
        withAllPaths(content, (path) => toStoredPath(path, file)),
      )
      return formatJson({ ...tag, ...stored }, ONE_A_LINE)
    },

    linkedPaths(content) {
      const { images, documents } = linksOf(content)
      return [...documents, ...images.map(({ file }) => file)]
    },

    relinked(content, convert) {
      const image = (old: SizedImage): SizedImage => patched(old, { file: convert(old.file) })
      return visitLinks(content, { image, document: convert, property: (file) => file })
    },
  }
}

function withAllPaths<Of extends GameMap | Tileset>(content: Of, convert: (path: string) => string): Of {
  const linked = withPaths(content, convert)
  return linked.kind === 'map' ? { ...linked, ...withTargetFolders<Exportable>(linked, convert) } : linked
}
