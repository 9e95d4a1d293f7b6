import { z } from 'zod'
import { because } from '../../base/text/causes'
import { bodySettings, path, payload, point } from '../../document/fields'
import { MAX_SLOT } from '../../map/cell'
import { LAYER_BLEND_MODES, RENDER_ORDERS } from '../../map/drawingModel'
import { COLLISION_KINDS, OBJECT_COLLISIONS } from '../../map/model'
import { mapBounds } from '../../map/edits/resize'
import { mapGrid } from '../../map/stored/mapSchema'
import { color, textStyle } from '../../map/stored/objectSchema'
import { behaviorKeys } from '../../types/behaviorModel'
import { exportedGraphSchema } from './exportedSpriteSchema'

const zero = z.number().default(0)
const count = z.int().min(0)
const pair = z.tuple([z.number(), z.number()])
const annotations = { class: z.string().optional(), properties: payload.optional() }

const share = z.number().min(0).max(1)
const legendEntry = z
  .object({
    floor: z.tuple([share, share]),
    rect: z
      .tuple([share, share, share, share])
      .refine(([left, top, right, bottom]) => left < right && top < bottom, because('causes.edges')),
    oneWay: z.boolean(),
    ladder: z.boolean(),
    hazard: z.boolean(),
  })
  .partial()

const tile = z.object({
  id: count,
  width: z.int().min(1).optional(),
  height: z.int().min(1).optional(),
  collision: z.enum(COLLISION_KINDS).optional(),
  collisionPart: legendEntry.optional(),
  animation: z.array(z.object({ id: count, durationMs: z.number().min(0) })).optional(),
  ...annotations,
})

const tileset = z.object({
  name: z.string(),
  firstId: z.int().min(1),
  image: path,
  tileWidth: z.int().min(1),
  tileHeight: z.int().min(1),
  columns: z.int().min(1),
  tileCount: count,
  margin: count.default(0),
  spacing: count.default(0),
  offsetX: zero,
  offsetY: zero,
  fitToGrid: z.boolean().optional(),
  preserveAspect: z.boolean().optional(),
  tiles: z.array(tile).default([]),
  ...annotations,
})

/** People who write an export by hand number its objects, and the runtime lets them. */
const objectId = z.preprocess((id) => (typeof id === 'number' ? String(id) : id), z.string())

const { gives, body, needs, consumes, height, acts, path: waypoints, periodMs, after } = behaviorKeys.shape
const behavior = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('pickup'), gives, body: body.optional() }),
  z.object({ kind: z.literal('lock'), needs, consumes: consumes.optional() }),
  z.object({ kind: z.literal('door'), to: objectId, room: z.string().optional() }),
  z.object({ kind: z.literal('checkpoint') }),
  z.object({ kind: z.literal('spring'), height }),
  z.object({ kind: z.literal('mover'), acts, path: waypoints, periodMs }),
  z.object({ kind: z.literal('goal'), after: after.optional() }),
])

const object = z.object({
  type: z.string().default(''),
  name: z.string().default(''),
  ...point.shape,
  id: objectId.refine(Boolean).optional().catch(undefined),
  tiledId: z.int().optional(),
  shape: z.enum(['point', 'rectangle', 'ellipse', 'polygon', 'polyline', 'tile', 'sprite', 'text']).optional(),
  width: zero,
  height: zero,
  pivot: pair.optional(),
  rotation: zero,
  visible: z.boolean().default(true),
  opacity: share.optional(),
  points: z.array(pair).default([]),
  tile: count.default(0),
  tileBox: z.tuple([z.number(), z.number(), z.number(), z.number()]).optional(),
  sprite: z.string().default(''),
  animation: z.string().optional(),
  flipX: z.boolean().optional(),
  text: z.string().default(''),
  style: textStyle.optional(),
  collision: z.enum(OBJECT_COLLISIONS).optional(),
  foot: z.number().optional(),
  order: z.number().optional(),
  properties: payload.optional(),
  tags: z.array(z.string()).optional(),
  behavior: behavior.optional(),
})

const looks = {
  name: z.string(),
  id: z.string().min(1).optional().catch(undefined),
  groups: z.array(z.string()).optional().catch(undefined),
  visible: z.boolean().default(true),
  opacity: z.number().min(0).max(1).default(1),
  tint: color.optional(),
  blendMode: z.enum(LAYER_BLEND_MODES).optional(),
  offsetX: zero,
  offsetY: zero,
  parallaxX: z.number().default(1),
  parallaxY: z.number().default(1),
  overhead: z.boolean().optional(),
  ...annotations,
}

/** Checked by a loop, since a schema is too slow for millions of cells. */
export const tileIds = z.custom<number[]>(
  (value) => Array.isArray(value) && value.every((id) => typeof id === 'number' && id >>> 0 === id),
  because('causes.tileIds'),
)

const placedTile = z.array(z.number()).min(3).max(4)

const layer = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('tiles'),
    ...looks,
    collides: z.boolean().default(true),
    data: tileIds,
    placed: z.array(placedTile).optional(),
    placedOrder: z.array(z.number()).optional(),
    feet: z.array(z.number()).optional(),
  }),
  z.object({
    type: z.literal('objects'),
    ...looks,
    drawOrder: z.enum(['topdown', 'index']).default('topdown'),
    objects: z.array(object),
  }),
  z.object({
    type: z.literal('image'),
    ...looks,
    image: path,
    width: count,
    height: count,
    repeatX: z.boolean().default(false),
    repeatY: z.boolean().default(false),
    isBackground: z.boolean().optional(),
  }),
])

const header = {
  width: mapBounds.shape.width,
  height: mapBounds.shape.height,
  ...mapGrid,
  originColumn: mapBounds.shape.x.default(0),
  originRow: mapBounds.shape.y.default(0),
  clip: z.object({ width: z.int().min(1), height: z.int().min(1) }).optional(),
  spawn: point.optional(),
  body: bodySettings.optional(),
  background: color.optional(),
  renderOrder: z.enum(RENDER_ORDERS).default('right-down'),
  parallaxOrigin: point.optional(),
  tilesets: z.array(tileset).max(MAX_SLOT).default([]),
  layers: z.array(layer).default([]),
  groups: z.array(z.object({ name: z.string(), layers: z.array(z.string()), ...annotations })).optional(),
  ...annotations,
}

export const exportedMapSchema = z
  .object({ ...header, collision: z.array(z.string()), legend: z.record(z.string(), legendEntry).default({}) })
  .superRefine(({ width, height, collision, layers }, context) => {
    if (collision.length !== height || collision.some((row) => Array.from(row).length !== width)) {
      context.addIssue({ code: 'custom', path: ['collision'], ...because('causes.cellCount', { width, height }) })
    }
    for (const [index, layer] of layers.entries()) {
      if (layer.type !== 'tiles' || layer.data.length === width * height) continue
      context.addIssue({
        code: 'custom',
        path: ['layers', index, 'data'],
        ...because('causes.idCount', { length: width * height }),
      })
    }
  })

export const exportedWorldSchema = z.object({ ...header, chunks: z.array(z.object({ file: path })) })

const range = z.object({ name: z.string(), frame: z.int().min(0), lastFrame: z.int().min(0) })
const player = z.object({
  sprite: z.string(),
  facesLeft: z.boolean().optional(),
  keys: z.record(z.string(), z.string()),
  guessed: z.object({ graph: exportedGraphSchema, ranges: z.record(z.string(), z.array(range)) }).optional(),
  climb: z.string().optional(),
  land: z.string().optional(),
  dashTrigger: z.string().optional(),
})

/** With the keys that a game may count on, though our importer does without them. */
export const publishedMapSchema = exportedMapSchema.safeExtend({ name: z.string(), player: player.optional() })
export const publishedWorldSchema = exportedWorldSchema.extend({
  name: z.string(),
  chunkSize: z.int().min(1),
  chunks: z.array(z.object({ column: z.int(), row: z.int(), file: path })),
})

export type ExportedMap = z.infer<typeof exportedMapSchema>
export type ExportedHeader = Omit<ExportedMap, 'collision' | 'legend'>
export type ExportedTileset = z.infer<typeof tileset>
export type ExportedLayer = z.infer<typeof layer>
export type ExportedObject = z.infer<typeof object>
