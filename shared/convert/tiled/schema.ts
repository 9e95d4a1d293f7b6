import { z } from 'zod'
import { because } from '../../base/text/causes'
import { measure } from '../../document/fields'
import { ALIGNMENTS, RENDER_ORDERS } from '../../map/drawingModel'
import { ORIENTATIONS, STAGGER_AXES, STAGGER_INDEXES, type Color, type Property } from '../../map/model'

// Tiled's JSON format, which is also the shape that its XML is brought to and written from.

const count = z.int().min(0)
const side = z.int().min(1)
// Scripts that set the top flip bit with `|` write a negative number.
const gid = z
  .int()
  .min(-0x8000_0000)
  .max(0xffff_ffff)
  .transform((signed) => signed >>> 0)
const named = { name: z.string().default(''), class: z.string().optional() }
const point = z.object({ x: measure, y: measure })

/** `#rgb`, `#rrggbb` or `#aarrggbb`. */
const color = z
  .string()
  .regex(/^(#?([\da-f]{3}|([\da-f]{2}){3,4}))?$/i, because('causes.color'))
  .transform((text) => text.replace(/^#?(\w)(\w)(\w)$/, '#$1$1$2$2$3$3'))
  .transform((text) => (text === '' ? undefined : text.toLowerCase().replace(/^#?/, '#')))
  .optional()

export interface TiledProperty {
  name: string
  type: string
  propertytype?: string
  value?: unknown
  /** A class's members with their types, which only XML records. In JSON they are a plain object in `value`. */
  members?: TiledProperty[]
}

const property: z.ZodType<TiledProperty> = z.object({
  name: z.string(),
  type: z.string().default('string'),
  propertytype: z.string().optional(),
  value: z.unknown().optional(),
  members: z.unknown().transform(checkMembers).optional(),
})
const properties = z.array(property).optional()

/** By hand, since a schema that refers to itself cannot be compiled. */
function checkMembers(members: unknown, context: z.RefinementCtx): TiledProperty[] | undefined {
  const { data, error } = properties.safeParse(members)
  for (const issue of error?.issues ?? []) context.addIssue({ ...issue })
  return data
}

const text = z.object({
  text: z.string().default(''),
  fontfamily: z.string().optional(),
  pixelsize: z.number().positive().optional(),
  color,
  wrap: z.boolean().optional(),
  bold: z.boolean().optional(),
  italic: z.boolean().optional(),
  underline: z.boolean().optional(),
  strikeout: z.boolean().optional(),
  kerning: z.boolean().optional(),
  halign: z.enum(['left', 'center', 'right', 'justify']).optional(),
  valign: z.enum(['top', 'center', 'bottom']).optional(),
})

// Nothing here has a default, since what an object does not say comes from its template.
const object = z.object({
  id: count.optional(),
  template: z.string().optional(),
  name: z.string().optional(),
  type: z.string().optional(),
  class: z.string().optional(),
  x: measure.optional(),
  y: measure.optional(),
  width: measure.optional(),
  height: measure.optional(),
  rotation: measure.optional(),
  opacity: z.number().optional(),
  visible: z.boolean().optional(),
  gid: gid.optional(),
  point: z.boolean().optional(),
  ellipse: z.boolean().optional(),
  capsule: z.boolean().optional(),
  polygon: z.array(point).optional(),
  polyline: z.array(point).optional(),
  text: text.optional(),
  properties,
})

/** As read, text or a list; as written, gids. */
export type TiledCells = string | ArrayLike<unknown>
// Checked by a loop when it is decoded: a schema takes ten times as long.
const cells = z.custom<TiledCells>((data) => typeof data === 'string' || Array.isArray(data), 'expected tiles')
const chunk = z.object({ x: z.int(), y: z.int(), width: count, height: count, data: cells })

const anyLayer = z.object({
  id: count.optional(),
  ...named,
  x: measure.default(0),
  y: measure.default(0),
  opacity: z.number().default(1),
  visible: z.boolean().default(true),
  locked: z.boolean().optional(),
  offsetx: measure.optional(),
  offsety: measure.optional(),
  parallaxx: z.number().optional(),
  parallaxy: z.number().optional(),
  tintcolor: color,
  mode: z.string().optional(),
  properties,
})

const image = { image: z.string().optional(), imagewidth: count.optional(), imageheight: count.optional() }

const tileLayer = anyLayer.extend({
  type: z.literal('tilelayer'),
  width: count.optional(),
  height: count.optional(),
  startx: z.int().optional(),
  starty: z.int().optional(),
  encoding: z.string().optional(),
  compression: z.string().optional(),
  data: cells.optional(),
  chunks: z.array(chunk).optional(),
})

const objectLayer = anyLayer.extend({
  type: z.literal('objectgroup'),
  color,
  draworder: z.enum(['topdown', 'index']).optional(),
  // Compiled, it checks thousands of them in half the time.
  objects: z.lazy(() => z.array(z.compile(object))).default([]),
})

const imageLayer = anyLayer.extend({
  type: z.literal('imagelayer'),
  ...image,
  transparentcolor: color,
  repeatx: z.boolean().optional(),
  repeaty: z.boolean().optional(),
})

export type TiledTileLayer = z.output<typeof tileLayer>
export type TiledObjectLayer = z.output<typeof objectLayer>
type TiledGroup = z.output<typeof anyLayer> & { type: 'group'; layers: TiledLayer[] }
export type TiledLayer = TiledTileLayer | TiledObjectLayer | z.output<typeof imageLayer> | TiledGroup

const layers: z.ZodType<TiledLayer[]> = z.lazy(() => {
  const group = anyLayer.extend({ type: z.literal('group'), layers })
  return z.array(z.discriminatedUnion('type', [tileLayer, objectLayer, imageLayer, group])).default([])
})

const tile = z.object({
  id: count,
  type: z.string().optional(),
  class: z.string().optional(),
  probability: z.number().min(0).optional(),
  ...image,
  x: count.optional(),
  y: count.optional(),
  width: count.optional(),
  height: count.optional(),
  /** Before Tiled 1.5: the terrain at the top left, top right, bottom left and bottom right, or -1. */
  terrain: z.array(z.int()).length(4).optional(),
  animation: z.array(z.object({ tileid: count, duration: z.number().min(0).catch(0) })).optional(),
  objectgroup: objectLayer.extend({ type: z.literal('objectgroup').default('objectgroup') }).optional(),
  properties,
})

const wangColor = z.object({
  ...named,
  color,
  tile: z.int().default(-1),
  probability: z.number().min(0).default(1),
  properties,
})

const wangSet = z.object({
  ...named,
  type: z.enum(['corner', 'edge', 'mixed']).optional(),
  tile: z.int().default(-1),
  colors: z.array(wangColor).default([]),
  /** Before Tiled 1.5, corners and edges were numbered apart. */
  cornercolors: z.array(wangColor).optional(),
  edgecolors: z.array(wangColor).optional(),
  /** Each `wangid` goes clockwise from the top edge, and counts colours from 1. */
  wangtiles: z.array(z.object({ tileid: count, wangid: z.array(count).length(8) })).default([]),
  properties,
})

export const tilesetSchema = z.object({
  ...named,
  tilewidth: count,
  tileheight: count,
  margin: count.default(0),
  spacing: count.default(0),
  columns: count.optional(),
  tilecount: count.optional(),
  ...image,
  transparentcolor: color,
  backgroundcolor: color,
  tileoffset: point.partial().optional(),
  grid: z.object({ orientation: z.string(), width: count, height: count }).partial().optional(),
  objectalignment: z.enum(['unspecified', ...ALIGNMENTS]).optional(),
  tilerendersize: z.enum(['tile', 'grid']).optional(),
  fillmode: z.enum(['stretch', 'preserve-aspect-fit']).optional(),
  transformations: z.record(z.string(), z.boolean()).optional(),
  tiles: z.array(tile).optional(),
  terrains: z.array(wangColor).optional(),
  wangsets: z.array(wangSet).optional(),
  properties,
})

/** Either a `source`, or the fields of an embedded tileset. */
const tilesetEntry = z.looseObject({ firstgid: count, source: z.string().optional() })

export const mapSchema = z.object({
  class: z.string().optional(),
  orientation: z.enum(['orthogonal', ...ORIENTATIONS]).default('orthogonal'),
  hexsidelength: count.optional(),
  staggeraxis: z.enum(STAGGER_AXES).optional(),
  staggerindex: z.enum(STAGGER_INDEXES).optional(),
  renderorder: z.enum(RENDER_ORDERS).default('right-down'),
  width: count,
  height: count,
  tilewidth: side,
  tileheight: side,
  infinite: z.boolean().default(false),
  backgroundcolor: color,
  parallaxoriginx: z.number().optional(),
  parallaxoriginy: z.number().optional(),
  properties,
  tilesets: z.array(tilesetEntry).default([]),
  layers,
})

export const templateSchema = z.object({
  tileset: z.object({ firstgid: side, source: z.string() }).optional(),
  object,
})

export type TiledImage = Pick<TiledTile, keyof typeof image>
export type TiledText = z.output<typeof text>
export type TiledObject = z.output<typeof object>
export type TiledTile = z.output<typeof tile>
export type TiledWangColor = z.output<typeof wangColor>
export type TiledWangSet = z.output<typeof wangSet>
export type TiledTileset = z.output<typeof tilesetSchema>
export type TiledMap = z.output<typeof mapSchema>

/** Tiled puts a colour's alpha first, where CSS puts it last. */
export function fromTiledColor(color: string | undefined): Color | undefined {
  return color?.replace(/^#(..)(.{6})$/, '#$2$1')
}

export function toTiledColor(color: Color | undefined): string | undefined {
  return color?.replace(/^#(.{6})(..)$/, '#$2$1')
}

/** As Tiled combines a template's properties with an object's: the later of two with one name, in the earlier's place. */
export function overridden(inherited: Property[], own: Property[] = []): Property[] {
  return [...new Map([...inherited, ...own].map((each) => [each.name, each])).values()]
}
