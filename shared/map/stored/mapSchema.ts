import { z } from 'zod'
import { collisionAnswers, LAYER_COLLISIONS } from '../../base/collisionAnswers'
import { because, type CauseKey } from '../../base/text/causes'
import { storedTargets } from '../../document/commonFields'
import { bodySettings, id, path, point } from '../../document/fields'
import { keepsUnknownKeys } from '../../document/unknownKeys'
import type { MapGrid } from '../../runtime/mapData'
import { MAX_SLOT } from '../cell'
import { mapBounds } from '../edits/resize'
import { allLayers, allObjects } from '../layers'
import { LAYER_BLEND_MODES, RENDER_ORDERS } from '../drawingModel'
import {
  MOTIONS,
  ORIENTATIONS,
  STAGGER_AXES,
  STAGGER_INDEXES,
  type GameMap,
  type Layer,
  type MapTileset,
} from '../model'
import { missingTileset } from '../sharedTilesets'
import { collisionGrid, tileGrid } from './gridSchema'
import { annotations, color, mapObject, sizedImage, tiledId } from './objectSchema'
import { ruleLayerFields } from './ruleSchema'
import { landingTest } from './testSchema'
import { tilesetSchema } from './tilesetSchema'

const player = z.object({
  sprite: path,
  facesLeft: z.boolean().optional(),
  animations: z.object(Object.fromEntries(MOTIONS.map((motion) => [motion, z.string().nullish()]))).optional(),
  bindings: z.array(z.object({ key: z.string().min(1), animation: z.string(), ...keepsUnknownKeys })).optional(),
  triggerKeys: z.record(z.string(), z.string().min(1)).optional(),
})

const identity = { id, tiledId, name: z.string() }
const looks = {
  visible: z.boolean(),
  locked: z.boolean(),
  opacity: z.number().min(0).max(1),
  tint: color.optional(),
  blendMode: z.enum(LAYER_BLEND_MODES).optional(),
  offset: point,
  parallax: point,
  isBackground: z.boolean().optional(),
  ...annotations,
}

const layer: z.ZodType<Layer> = z.discriminatedUnion('kind', [
  z.object({
    ...identity,
    kind: z.literal('tiles'),
    ...looks,
    collides: z.boolean(),
    actsAs: z.enum(LAYER_COLLISIONS).optional(),
    cells: tileGrid,
  }),
  z.object({ ...identity, kind: z.literal('rules'), ...looks, ...ruleLayerFields }),
  z.object({
    ...identity,
    kind: z.literal('objects'),
    ...looks,
    color: color.optional(),
    drawOrder: z.enum(['topdown', 'index']),
    objects: z.array(mapObject),
  }),
  z.object({
    ...identity,
    kind: z.literal('image'),
    ...looks,
    image: sizedImage.optional(),
    repeatX: z.boolean(),
    repeatY: z.boolean(),
  }),
  z.object({ ...identity, kind: z.literal('group'), ...looks, layers: z.array(z.lazy(() => layer)) }),
])

const storedUse = z
  .object({ id, slot: z.int().min(1).max(MAX_SLOT), file: path.optional(), tileset: tilesetSchema.optional() })
  .refine(({ file, tileset }) => (file === undefined) !== (tileset === undefined), because('causes.fileOrTileset'))

const mapTileset = z.codec(storedUse, z.custom<MapTileset>(), {
  decode: ({ id, slot, file = '', tileset }): MapTileset => ({
    id,
    slot,
    ...(tileset ? { tileset } : missingTileset(file)),
  }),
  encode: ({ id, slot, tileset, shared }) => (shared ? { id, slot, file: shared.file } : { id, slot, tileset }),
})

export const mapGrid = {
  tileWidth: z.int().min(1),
  tileHeight: z.int().min(1),
  orientation: z.enum(ORIENTATIONS).optional(),
  staggerAxis: z.enum(STAGGER_AXES).optional(),
  staggerIndex: z.enum(STAGGER_INDEXES).optional(),
  hexSideLength: z.int().min(0).optional(),
} satisfies Record<keyof MapGrid, z.ZodType>

const storedMap = z.object({
  ...mapGrid,
  bounds: mapBounds,
  clip: z.object({ width: z.int().min(1), height: z.int().min(1) }).optional(),
  infinite: z.boolean().optional(),
  tiledHeight: z.int().min(0).optional(),
  renderOrder: z.enum(RENDER_ORDERS),
  background: color.optional(),
  parallaxOrigin: point.optional(),
  spawn: point.optional(),
  body: bodySettings.optional(),
  player: player.optional(),
  collisionAnswers: collisionAnswers.optional(),
  world: path.optional(),
  typesFile: path.optional(),
  exports: storedTargets,
  tests: z.array(landingTest).optional(),
  ...annotations,
  tilesets: z.array(mapTileset),
  layers: z.array(layer),
  collision: collisionGrid,
})

/** `NAME.map.json`. */
export const mapSchema = z.codec(storedMap, z.custom<GameMap>().superRefine(checkIds), {
  decode: (stored): GameMap => ({ kind: 'map', ...stored }),
  encode: (map) => map,
})

// A merge of two branches can leave valid JSON whose parts no longer belong together.
function checkIds(map: GameMap, context: z.RefinementCtx): void {
  const distinct = (where: string, what: CauseKey, values: (string | number)[]): void => {
    const seen = new Set<string | number>()
    const twice = values.find((value) => seen.size === seen.add(value).size)
    if (twice !== undefined) context.addIssue({ code: 'custom', path: [where], ...because(what, { value: twice }) })
  }
  const idOf = (item: { id: string }): string => item.id
  distinct('tilesets', 'causes.twice_tilesetId', map.tilesets.map(idOf))
  distinct(
    'tilesets',
    'causes.twice_slot',
    map.tilesets.map(({ slot }) => slot),
  )
  distinct('layers', 'causes.twice_layerId', allLayers(map).map(idOf))
  distinct('layers', 'causes.twice_objectId', allObjects(map).map(idOf))
}
