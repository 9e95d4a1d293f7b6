import { z } from 'zod'
import { because } from '../../base/text/causes'
import { colorKey, id, jsonValue, path, point } from '../../document/fields'
import { keepsUnknownKeys } from '../../document/unknownKeys'
import { behaviorSettings } from '../../types/behaviorModel'
import { columnOf, MAX_TILE_COLUMNS, MAX_TILE_ROWS, rowOf, tileKey } from '../cell'
import { parseKind } from '../cellParts'
import {
  COLLISION_KINDS,
  OBJECT_COLLISIONS,
  type Annotated,
  type CollisionKind,
  type MapObject,
  type Property,
  type Shape,
  type SizedImage,
} from '../model'
import { formatCell, parseCell } from './cellText'

export const color = z.string().regex(/^#([\da-f]{6}|[\da-f]{8})$/i, because('causes.color'))
export const tiledId = z.int().optional()
const flag = z.boolean().optional()

export const sizedImage: z.ZodType<SizedImage> = z.object({
  file: path,
  width: z.int().min(0),
  height: z.int().min(0),
  colorKey: colorKey.optional(),
})

const named = { name: z.string(), customType: z.string().optional(), ...keepsUnknownKeys }
const itemType = z.object({
  type: z.enum(['string', 'color', 'file', 'object', 'int', 'float', 'bool', 'json', 'class']),
  customType: z.string().optional(),
})
const property: z.ZodType<Property> = z.discriminatedUnion('type', [
  z.object({
    ...named,
    type: z.enum(['string', 'color', 'file', 'object']),
    value: z.string(),
    asWritten: z.string().optional(),
    writtenIn: path.optional(),
    room: path.optional(),
  }),
  z.object({ ...named, type: z.enum(['int', 'float']), value: z.number() }),
  z.object({ ...named, type: z.literal('bool'), value: z.boolean() }),
  z.object({ ...named, type: z.literal('json'), value: jsonValue, items: z.array(itemType).optional() }),
  z.object({ ...named, type: z.literal('class'), value: z.array(z.lazy(() => property)) }),
])

export const annotations = {
  type: z.string().optional(),
  properties: z.array(property).optional(),
  ...keepsUnknownKeys,
} satisfies Record<keyof Annotated, z.ZodType>

export const storedCell = z.codec(
  z.string().refine((text) => parseCell(text) !== undefined, because('causes.tile')),
  z.number(),
  { decode: (text) => parseCell(text) ?? 0, encode: formatCell },
)

export const collisionKind = z.codec(
  z.string().refine(parseKind, because('causes.collisionKind', { kinds: COLLISION_KINDS.join(', ') })),
  z.custom<CollisionKind>(),
  { decode: (text) => parseKind(text) ?? 'empty', encode: (kind) => kind },
)

export const textStyle = z.object({
  fontFamily: z.string().optional(),
  pixelSize: z.number().optional(),
  color: color.optional(),
  wrap: flag,
  bold: flag,
  italic: flag,
  underline: flag,
  strikeout: flag,
  kerning: flag,
  horizontalAlign: z.enum(['left', 'center', 'right', 'justify']).optional(),
  verticalAlign: z.enum(['top', 'center', 'bottom']).optional(),
})

const shape: z.ZodType<Shape> = z.discriminatedUnion('kind', [
  z.object({ kind: z.enum(['point', 'rectangle', 'ellipse']), flipX: flag }),
  z.object({ kind: z.enum(['polygon', 'polyline']), points: z.array(point) }),
  z.object({ kind: z.literal('tile'), cell: storedCell }),
  z.object({
    kind: z.literal('sprite'),
    file: path,
    animation: z.string().optional(),
    flipX: flag,
    pivot: point.optional(),
  }),
  z.object({
    kind: z.literal('text'),
    text: z.string(),
    ...textStyle.shape,
  }),
])

export const mapObject: z.ZodType<MapObject> = z.object({
  id,
  tiledId,
  name: z.string(),
  ...point.shape,
  width: z.number(),
  height: z.number(),
  rotation: z.number(),
  visible: z.boolean(),
  opacity: z.number().min(0).max(1).optional(),
  shape,
  collision: z.enum(OBJECT_COLLISIONS).optional(),
  behavior: behaviorSettings.optional(),
  ...annotations,
})

const place = z.tuple([z.int().min(0).lt(MAX_TILE_COLUMNS), z.int().min(0).lt(MAX_TILE_ROWS)])
/** A tile of a tileset, as its column and row. */
export const tilePlace = z.codec(place, z.int(), {
  decode: ([column, row]) => tileKey(column, row),
  encode: (key): [number, number] => [columnOf(key), rowOf(key)],
})
