// What is read of LDtk's files, from 0.8 to 1.5. A key that came after 0.8 has the default that LDtk gives it.

import { z } from 'zod'
import { because, type CauseKey } from '../../base/text/causes'
import { isRecord } from '../../base/text/parseJson'
import { colorKey, jsonValue, measure } from '../../document/fields'
import { MAX_VALUE, RULE_REACH } from '../../map/ruleModel'
import { worldPosition } from '../../world/kind'

const whole = z.int32()
const count = whole.min(0)
const side = whole.min(1)
const share = z.number().min(0).max(1)
const name = z.string().min(1)
const pair = z.tuple([measure, measure])

/** LDtk writes null for what is not set. */
function or<Value>(schema: z.ZodType<Value>, usual: NoInfer<Value>): z.ZodType<Value> {
  return schema.nullish().transform((value) => value ?? usual)
}

function maybe<Value>(schema: z.ZodType<Value>): z.ZodType<Value | undefined> {
  return or<Value | undefined>(schema, undefined)
}

function listOf<Item>(item: z.ZodType<Item>): z.ZodType<Item[]> {
  return or(z.array(item), [])
}

/** A schema is too slow for a game's millions of cells and tiles. */
function bulk<Item>(isItem: (item: unknown) => boolean, expected: CauseKey): z.ZodType<Item[]> {
  return z.custom<Item[]>(Array.isArray, because('causes.type_array')).superRefine((items, context) => {
    const index = items.findIndex((item) => !isItem(item))
    if (index >= 0) context.addIssue({ code: 'custom', path: [index], ...because(expected) })
  })
}

const isWithin = (value: unknown, min: number, max: number): boolean =>
  typeof value === 'number' && value >= min && value <= max
const isWhole = (value: unknown): boolean => Number.isInteger(value) && isWithin(value, -(2 ** 31), 2 ** 31)
const isWholePair = (value: unknown): boolean => Array.isArray(value) && value.length === 2 && value.every(isWhole)

export interface LdtkTile {
  /** In the layer's pixels. */
  px: [number, number]
  /** In the tileset's. */
  src: [number, number]
  /** Bit 0 mirrors across, and bit 1 down. */
  f?: number
  /** Its opacity. */
  a?: number
  /** Of a rule's tile: that rule's uid, and the index of the cell that it was drawn for. */
  d?: number[]
}

const tiles = bulk<LdtkTile>(
  (tile) =>
    isRecord(tile) &&
    isWholePair(tile.px) &&
    isWholePair(tile.src) &&
    isWithin(tile.f ?? 0, 0, 3) &&
    isWithin(tile.a ?? 1, 0, 1) &&
    (tile.d === undefined || (Array.isArray(tile.d) && tile.d.every(isWhole))),
  'causes.ldtkTile',
)

const tileRect = z.object({ tilesetUid: whole, x: whole, y: whole, w: whole, h: whole })
const tags = listOf(z.string())
const flag = or(z.boolean(), false)

const rule = z
  .object({
    uid: whole,
    active: or(z.boolean(), true),
    size: side.max(2 * RULE_REACH + 1).refine((size) => size % 2 === 1, because('causes.odd')),
    pattern: z.array(whole),
    tileRectsIds: listOf(z.array(count)),
    /** Until 1.5. */
    tileIds: maybe(z.array(count)),
    tileMode: or(z.enum(['Single', 'Stamp']), 'Single'),
    chance: or(z.number(), 1),
    breakOnMatch: flag,
    alpha: or(share, 1),
    outOfBoundsValue: maybe(count),
    flipX: flag,
    flipY: flag,
    checker: or(z.enum(['None', 'Horizontal', 'Vertical']), 'None'),
    xModulo: or(side, 1),
    yModulo: or(side, 1),
    xOffset: or(whole, 0),
    yOffset: or(whole, 0),
    pivotX: or(measure, 0),
    pivotY: or(measure, 0),
    tileXOffset: or(whole, 0),
    tileYOffset: or(whole, 0),
    tileRandomXMin: or(whole, 0),
    tileRandomXMax: or(whole, 0),
    tileRandomYMin: or(whole, 0),
    tileRandomYMax: or(whole, 0),
    perlinActive: flag,
    perlinSeed: or(whole, 0),
    perlinScale: or(measure, 0.2),
    perlinOctaves: or(measure, 2),
  })
  .refine(({ size, pattern }) => pattern.length === size ** 2, {
    path: ['pattern'],
    ...because('causes.pattern'),
  })

const ruleGroup = z.object({
  uid: whole,
  name: or(z.string(), ''),
  active: or(z.boolean(), true),
  isOptional: flag,
  requiredBiomeValues: tags,
  /** 0 asks for any of them, and 1 for all. */
  biomeRequirementMode: or(whole, 0),
  rules: listOf(rule),
})

const layerDefinition = z.object({
  uid: whole,
  identifier: name,
  type: z.enum(['IntGrid', 'Entities', 'Tiles', 'AutoLayer']),
  doc: maybe(z.string()),
  gridSize: side,
  displayOpacity: or(share, 1),
  parallaxFactorX: or(measure, 0),
  parallaxFactorY: or(measure, 0),
  parallaxScaling: or(z.boolean(), true),
  requiredTags: tags,
  excludedTags: tags,
  intGridValues: listOf(
    z.object({
      value: maybe(count.max(MAX_VALUE)),
      identifier: maybe(z.string()),
      color: colorKey,
      tile: maybe(tileRect),
      groupUid: or(count, 0),
    }),
  ),
  intGridValuesGroups: listOf(z.object({ uid: whole, identifier: maybe(z.string()) })),
  autoRuleGroups: listOf(ruleGroup),
  autoSourceLayerDefUid: maybe(whole),
  autoTilesKilledByOtherLayerUid: maybe(whole),
  biomeFieldUid: maybe(whole),
  tilesetDefUid: maybe(whole),
  /** Until 1.0, for a layer with rules. */
  autoTilesetDefUid: maybe(whole),
  tilePivotX: or(share, 0),
  tilePivotY: or(share, 0),
})

const fieldDefinition = z.object({
  uid: whole,
  identifier: name,
  /** Such as `Int` or `Array<LocalEnum.Item>`. */
  __type: z.string(),
  doc: maybe(z.string()),
  canBeNull: flag,
  defaultOverride: maybe(z.object({ params: z.array(jsonValue) })),
  min: maybe(z.number()),
  max: maybe(z.number()),
  editorDisplayMode: maybe(z.string()),
  tilesetUid: maybe(whole),
  regex: maybe(z.string()),
  arrayMinLength: maybe(z.number()),
  arrayMaxLength: maybe(z.number()),
  acceptFileTypes: tags,
  allowedRefs: maybe(z.string()),
})

const entityDefinition = z.object({
  uid: whole,
  identifier: name,
  doc: maybe(z.string()),
  tags,
  width: or(side, 16),
  height: or(side, 16),
  pivotX: or(measure, 0),
  pivotY: or(measure, 0),
  color: colorKey,
  resizableX: flag,
  resizableY: flag,
  renderMode: maybe(z.string()),
  tilesetId: maybe(whole),
  tileRenderMode: or(z.string(), 'FitInside'),
  tileOpacity: or(z.number(), 1),
  nineSliceBorders: listOf(whole),
  tileRect: maybe(tileRect),
  /** Until 1.0. */
  tileId: maybe(count),
  maxCount: or(z.number(), 0),
  fieldDefs: listOf(fieldDefinition),
})

const enumDefinition = z.object({
  uid: whole,
  identifier: name,
  iconTilesetUid: maybe(whole),
  externalRelPath: maybe(z.string()),
  values: listOf(z.object({ id: name })),
})

const tilesetDefinition = z.object({
  uid: whole,
  identifier: name,
  relPath: maybe(z.string()),
  embedAtlas: maybe(z.string()),
  pxWid: count,
  pxHei: count,
  tileGridSize: side,
  spacing: or(count, 0),
  padding: or(count, 0),
  enumTags: listOf(z.object({ enumValueId: z.string(), tileIds: z.array(count) })),
  customData: listOf(z.object({ tileId: count, data: z.string() })),
  savedSelections: listOf(z.unknown()),
  /** `opaqueTiles` has a 0 or a 1 for each tile. */
  cachedPixelData: maybe(z.object({ opaqueTiles: maybe(z.string()) })),
})

const field = z.object({ __identifier: name, __type: z.string(), __value: or(jsonValue, null) })

const entity = z.object({
  __identifier: name,
  __pivot: or(pair, [0, 0]),
  iid: maybe(name),
  /** Where its pivot is. */
  px: pair,
  width: maybe(measure),
  height: maybe(measure),
  fieldInstances: listOf(field),
})

const layer = z.object({
  layerDefUid: whole,
  __cWid: count,
  __cHei: count,
  pxOffsetX: or(whole, 0),
  pxOffsetY: or(whole, 0),
  __pxTotalOffsetX: or(whole, 0),
  __pxTotalOffsetY: or(whole, 0),
  visible: or(z.boolean(), true),
  seed: or(whole, 0),
  optionalRules: listOf(whole),
  overrideTilesetUid: maybe(whole),
  intGridCsv: maybe(bulk<number>((value) => isWhole(value) && isWithin(value, 0, MAX_VALUE), 'causes.ldtkValue')),
  /** Before 0.8, whose files may have both. Its values count from 0. */
  intGrid: listOf(z.object({ coordId: count, v: whole.min(-1).max(MAX_VALUE - 1) })),
  autoLayerTiles: maybe(tiles),
  gridTiles: or(tiles, []),
  entityInstances: listOf(entity),
})

export const levelSchema = z.object({
  uid: whole,
  iid: maybe(name),
  identifier: name,
  worldX: or(worldPosition, 0),
  worldY: or(worldPosition, 0),
  worldDepth: or(whole, 0),
  pxWid: side,
  pxHei: side,
  __bgColor: maybe(colorKey),
  bgRelPath: maybe(z.string()),
  bgPos: maybe(z.string()),
  bgPivotX: or(share, 0.5),
  bgPivotY: or(share, 0.5),
  __bgPos: maybe(z.object({ topLeftPx: pair, scale: pair, cropRect: z.tuple([measure, measure, measure, measure]) })),
  externalRelPath: maybe(z.string()),
  fieldInstances: listOf(field),
  /** Top first. Absent where the level has a file of its own. */
  layerInstances: maybe(z.array(layer)),
})

const layout = {
  worldLayout: or(z.enum(['Free', 'GridVania', 'LinearHorizontal', 'LinearVertical']), 'Free'),
  worldGridWidth: maybe(worldPosition.min(0)),
  worldGridHeight: maybe(worldPosition.min(0)),
  levels: z.array(levelSchema),
}

export const projectSchema = z.object({
  jsonVersion: z.string(),
  defaultGridSize: or(side, 16),
  customCommands: listOf(z.unknown()),
  toc: listOf(z.unknown()),
  defs: z.object({
    layers: listOf(layerDefinition),
    entities: listOf(entityDefinition),
    tilesets: listOf(tilesetDefinition),
    enums: listOf(enumDefinition),
    externalEnums: listOf(enumDefinition),
    levelFields: listOf(fieldDefinition),
  }),
  ...layout,
  /** With these, the project has no levels of its own. */
  worlds: listOf(z.object({ identifier: name, ...layout })),
})

export type LdtkProject = z.output<typeof projectSchema>
export type LdtkWorld = LdtkProject['worlds'][number]
export type LdtkLevel = z.output<typeof levelSchema>
export type LdtkLayer = z.output<typeof layer>
export type LdtkEntity = z.output<typeof entity>
export type LdtkField = z.output<typeof field>
export type LdtkRule = z.output<typeof rule>
export type LdtkRuleGroup = z.output<typeof ruleGroup>
export type LayerDefinition = z.output<typeof layerDefinition>
export type FieldDefinition = z.output<typeof fieldDefinition>
export type EntityDefinition = z.output<typeof entityDefinition>
export type TilesetDefinition = z.output<typeof tilesetDefinition>
