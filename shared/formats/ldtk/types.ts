// LDtk's entities, level fields and enums as the project's types.

import { uniqBy } from 'es-toolkit'
import { groupBy } from '../../base/collections'
import { intersection } from '../../base/geometry'
import { derivedId } from '../../base/ids'
import { nameAllocator } from '../../base/names'
import { spawnScore } from '../../convert/tiled/collision/meanings'
import { boundsOf } from '../../imaging/image'
import type { JsonValue } from '../../runtime/spriteData'
import type {
  Definition,
  EnumDefinition,
  Field,
  ProjectTypes,
  TileArt,
  TileFit,
  TypeDefinition,
  ValueType,
} from '../../types/model'
import { blankValue, fits, withinLimits } from '../../types/values'
import { tileValue } from './fields'
import { levelsOf, type LoadedProject } from './readProject'
import type { EntityDefinition, FieldDefinition, LdtkField } from './schema'
import { rectOfId, type Sheets } from './sheets'

export const LEVEL_TYPE = derivedId('type', 'level')
const TILE_TYPE = derivedId('type', 'tile')
const PLAIN_COLOR = '#808080'

const KINDS = new Map<string, ValueType>([
  ['Bool', { kind: 'bool' }],
  ['Color', { kind: 'color' }],
  ['Point', { kind: 'point' }],
  ['FilePath', { kind: 'file' }],
  ['EntityRef', { kind: 'reference' }],
  ['Tile', { kind: 'struct', type: TILE_TYPE }],
])

const FITS = new Map<string, TileFit>([
  ['Cover', 'cover'],
  // An older name for it.
  ['Crop', 'cover'],
  ['FullSizeCropped', 'crop'],
  ['FullSizeUncropped', 'overflow'],
  ['Repeat', 'repeat'],
  ['NineSlice', 'repeat'],
])

type Declared = Pick<FieldDefinition, 'identifier' | '__type'> & Partial<FieldDefinition>

export function toTypes(project: LoadedProject, sheets: Sheets): ProjectTypes {
  const { defs } = project
  const levels = levelsOf(project)
  const entities = uniqBy(defs.entities, ({ identifier }) => identifier)
  const placed = groupBy(
    levels.flatMap(({ layerInstances = [] }) => layerInstances.flatMap(({ entityInstances }) => entityInstances)),
    ({ __identifier }) => __identifier,
  )
  // Games go by an entity's name. LDtk lets an enum have the same one, and we do not.
  const taken = entities.map(({ identifier }) => identifier)
  const unique = nameAllocator(taken)
  const enums = new Map<string, EnumDefinition>()
  for (const { identifier: name, values } of [...defs.enums, ...defs.externalEnums]) {
    enums.set(name, {
      id: derivedId('enum', name),
      name: unique(taken.includes(name) ? `${name}Enum` : name),
      values: [...new Set(values.map(({ id }) => id))].map((value) => ({ id: derivedId(name, value), name: value })),
    })
  }
  const known: ProjectTypes = { kind: 'types', types: [], enums: [...enums.values()] }

  /** A field that only instances have, as in a file that a script wrote, is defined by them. */
  function fieldsOf(owner: string, defined: Declared[], instances: { fieldInstances: LdtkField[] }[]): Field[] {
    const values = instances.flatMap(({ fieldInstances }) => fieldInstances)
    const seen = values.map(({ __identifier: identifier, __type }) => ({ identifier, __type, canBeNull: true }))
    const withNulls = values.filter(({ __value }) => Array.isArray(__value) && __value.includes(null))
    const nullable = new Set(withNulls.map(({ __identifier }) => __identifier))
    return uniqBy([...defined, ...seen], ({ identifier }) => identifier).map((field) => {
      const holds = valueTypeOf(field, enums, nullable.has(field.identifier))
      const usual = defaultOf(field, holds, known, project)
      const named = { id: derivedId('field', owner, field.identifier), name: field.identifier }
      return { ...named, holds, ...(usual !== undefined && { default: usual }) }
    })
  }

  const types = entities.map((entity): TypeDefinition => {
    const { identifier: name, fieldDefs, tags } = entity
    const fields = fieldsOf(name, fieldDefs, placed.get(name) ?? [])
    return { id: derivedId('entity', name), name, ...looksOf(entity, sheets), ...(tags.length > 0 && { tags }), fields }
  })
  const ofLevels = fieldsOf('', defs.levelFields, levels)
  if (ofLevels.length > 0)
    types.push({ id: LEVEL_TYPE, name: unique('Level'), color: PLAIN_COLOR, inPalette: false, fields: ofLevels })
  if (types.some(({ fields }) => fields.some(holdsTiles))) types.push(tileType(unique('Tile')))
  return { ...known, types }
}

function looksOf(entity: EntityDefinition, sheets: Sheets): Omit<TypeDefinition, keyof Definition | 'fields'> {
  const { color, width, height, pivotX, pivotY, resizableX, resizableY } = entity
  const art = artOf(entity, sheets)
  return {
    color: color.toLowerCase(),
    ...(art && { art }),
    size: { width, height },
    ...((pivotX !== 0 || pivotY !== 0) && { pivot: { x: pivotX, y: pivotY } }),
    ...(!resizableX && !resizableY && { fixedSize: true }),
  }
}

function artOf(entity: EntityDefinition, sheets: Sheets): TileArt | undefined {
  const { identifier, tilesetId, tileRect, tileId, tileRenderMode: mode, tileOpacity } = entity
  const sheet = sheets.get(tileRect?.tilesetUid ?? tilesetId)
  if (!sheet) return undefined
  const { x = 0, y = 0, w = 0, h = 0 } = tileRect ?? {}
  const stated = tileRect || tileId === undefined ? { x, y, width: w, height: h } : rectOfId(sheet, tileId)
  const rect = intersection(stated, boundsOf(sheet.image))
  if (!rect) return undefined
  const [top = 2, right = 2, bottom = 2, left = 2] = entity.nineSliceBorders.map((border) => Math.max(0, border))
  return {
    kind: 'tile',
    image: sheet.image,
    rect,
    ...(mode !== 'Stretch' && { fit: FITS.get(mode) ?? 'contain' }),
    ...(mode === 'NineSlice' && { borders: [top, right, bottom, left] }),
    ...(tileOpacity < 1 && { opacity: Math.max(0, tileOpacity) }),
    // The player's own picture would stay behind at the spawn.
    leftOutOf: spawnScore(identifier) > 0 ? 'game' : 'png',
  }
}

function valueTypeOf(
  { __type, min, max, editorDisplayMode }: Declared,
  enums: Map<string, EnumDefinition>,
  nullable: boolean,
): ValueType {
  const [, item] = /^Array<(.*)>$/.exec(__type) ?? []
  if (item === 'Point' && editorDisplayMode?.startsWith('PointPath') && !nullable) return { kind: 'path' }
  const name = item ?? __type
  const choices = enums.get(/^\w+Enum\.(.*)/.exec(name)?.[1] ?? '')
  const limits = { ...(min !== undefined && { min }), ...(max !== undefined && { max }) }
  const one: ValueType =
    name === 'Int' || name === 'Float'
      ? { kind: 'number', ...(name === 'Int' && { integer: true }), ...limits }
      : choices
        ? { kind: 'enum', enum: choices.id }
        : (KINDS.get(name) ?? { kind: 'text' })
  return item === undefined ? one : { kind: 'list', item: one, ...(nullable && { nullable }) }
}

/** Undefined where LDtk gives null. An array's default is for its items, and the array itself starts empty. */
function defaultOf(
  field: Declared,
  holds: ValueType,
  types: ProjectTypes,
  project: LoadedProject,
): JsonValue | undefined {
  if (holds.kind === 'list' || holds.kind === 'path') return []
  const [given] = field.defaultOverride?.params ?? []
  if (holds.kind === 'struct') {
    const [x, y, w, h] = typeof given === 'string' ? given.split(',').map(Number) : []
    return tileValue({ tilesetUid: field.tilesetUid, x, y, w, h }, project)
  }
  if (given === undefined) {
    if (field.canBeNull) return undefined
    if (holds.kind === 'color') return '#000000'
    return ['number', 'text', 'bool'].includes(holds.kind) ? blankValue(holds, types) : undefined
  }
  const value = typeof given === 'number' ? fromNumber(given, holds) : given
  return fits(value, holds, types) ? value : undefined
}

/** A colour is in capitals, as in LDtk's instances. */
function fromNumber(number: number, holds: ValueType): JsonValue {
  if (holds.kind === 'color') return `#${number.toString(16).padStart(6, '0').toUpperCase()}`
  return holds.kind === 'number' ? withinLimits(number, holds) : number
}

function holdsTiles({ holds }: Field): boolean {
  return (holds.kind === 'list' ? holds.item : holds).kind === 'struct'
}

function tileType(name: string): TypeDefinition {
  const field = (member: string, holds: ValueType): Field => ({ id: derivedId(TILE_TYPE, member), name: member, holds })
  const rect = ['x', 'y', 'width', 'height'].map((member) => field(member, { kind: 'number' }))
  return { id: TILE_TYPE, name, color: PLAIN_COLOR, fields: [field('tileset', { kind: 'text' }), ...rect] }
}
