import { z } from 'zod'
import { byId } from '../../base/collections'
import { because } from '../../base/text/causes'
import { id, path, pixelRect, point } from '../../document/fields'
import { storedImportedFrom } from '../../document/importedFrom'
import { keepsUnknownKeys } from '../../document/unknownKeys'
import type { TileKey } from '../cell'
import { ALIGNMENTS } from '../drawingModel'
import type { TerrainMarks, TerrainSet, Tile, Tileset } from '../model'
import { annotations, collisionKind, color, mapObject, sizedImage, tilePlace as tile } from './objectSchema'
import { ruleSet } from './ruleSchema'

const probability = z.number().min(0)

const storedTile = z.object({
  tile,
  image: sizedImage.optional(),
  rect: pixelRect.optional(),
  collision: collisionKind.optional(),
  probability: probability.optional(),
  animation: z.array(z.object({ tile, durationMs: z.number().min(0), ...keepsUnknownKeys })).optional(),
  shapes: z.array(mapObject).optional(),
  ...annotations,
})

const tiles = z.codec(z.array(storedTile).refine(eachOnce, because('causes.tileTwice')), z.custom<Tileset['tiles']>(), {
  decode: (list) => new Map(list.map(({ tile, ...rest }): [TileKey, Tile] => [tile, rest])),
  encode: (byKey) => inKeyOrder(byKey).map(([tile, rest]) => ({ tile, ...rest })),
})

const markedTiles = z.codec(
  z.array(z.object({ tile, marks: z.array(z.int().min(0)).length(8) })).refine(eachOnce, because('causes.tileTwice')),
  z.custom<TerrainSet['tiles']>(),
  {
    decode: (list) => new Map(list.map(({ tile, marks }): [TileKey, TerrainMarks] => [tile, marks])),
    encode: (byKey) => inKeyOrder(byKey).map(([tile, marks]) => ({ tile, marks: [...marks] })),
  },
)

const terrainSet = z.object({
  id,
  name: z.string(),
  kind: z.enum(['corner', 'edge', 'mixed']),
  icon: tile.optional(),
  ...annotations,
  terrains: z
    .array(z.object({ id, name: z.string(), color, icon: tile.optional(), probability, ...annotations }))
    .refine((list) => byId(list).size === list.length, because('causes.idTwice')),
  tiles: markedTiles,
})

const storedTileset = z.object({
  name: z.string(),
  image: sizedImage.optional(),
  tileWidth: z.int().min(1),
  tileHeight: z.int().min(1),
  margin: z.int().min(0),
  spacing: z.int().min(0),
  columns: z.int().min(1).optional(),
  tileOrder: z.array(tile).optional(),
  tileOffset: point.optional(),
  isometricCell: z.object({ width: z.int().min(1), height: z.int().min(1) }).optional(),
  objectAlignment: z.enum(ALIGNMENTS).optional(),
  fitToGrid: z.boolean().optional(),
  preserveAspect: z.boolean().optional(),
  transformations: z
    .object({ flipX: z.boolean(), flipY: z.boolean(), rotate: z.boolean(), preferUntransformed: z.boolean() })
    .optional(),
  typesFile: path.optional(),
  ...annotations,
  tiles,
  terrainSets: z.array(terrainSet),
  ruleSets: z.array(ruleSet).optional(),
  importedFrom: storedImportedFrom,
})

/** `NAME.tileset.json`, and a tileset embedded in a map. */
export const tilesetSchema = z.codec(storedTileset, z.custom<Tileset>(), {
  decode: (stored): Tileset => ({ kind: 'tileset', ...stored }),
  encode: (tileset) => tileset,
})

function inKeyOrder<Value>(byKey: ReadonlyMap<TileKey, Value>): [TileKey, Value][] {
  return [...byKey].sort(([a], [b]) => a - b)
}

function eachOnce(list: { tile: TileKey }[]): boolean {
  return new Set(list.map(({ tile }) => tile)).size === list.length
}
