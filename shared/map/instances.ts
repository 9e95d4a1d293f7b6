// Whatever in a map or a tileset has a type and properties, seen as an instance of the project's types.

import { mapKeeping, patched } from '../base/patching'
import { isSame } from '../document/merge'
import type { DocumentPlace } from '../document/references'
import type { JsonValue, Payload } from '../runtime/spriteData'
import { fileLink, isStruct, linkedFile, linkedTarget, objectLink } from '../types/links'
import { enumOf, findDefinition, structOf } from '../types/lookup'
import {
  NO_TYPES,
  type Instance,
  type InstanceVisitor,
  type ProjectTypes,
  type Site,
  type TypeDefinition,
  type TypeUse,
  type ValueType,
} from '../types/model'
import { typeOf } from '../types/resolve'
import { labelOfObject } from './behaviors'
import { columnOf, rowOf, type TileKey } from './cell'
import { mapLayers } from './layers'
import type { Annotated, GameMap, Property, Tile, Tileset } from './model'

export function instanceOf(owner: Annotated): Instance {
  const { type, properties } = owner
  return { type, payload: properties?.length ? toPayload(properties) : undefined, use: kindOfOwner(owner) }
}

function kindOfOwner(owner: Annotated): TypeUse {
  if ('shape' in owner) return 'object'
  if ('parallax' in owner) return 'layer'
  if ('terrains' in owner) return 'terrainSet'
  if ('kind' in owner) return owner.kind === 'map' ? 'map' : 'tileset'
  return 'color' in owner ? 'terrain' : 'tile'
}

export function toPayload(properties: Property[]): Payload {
  return Object.fromEntries(properties.map((property) => [property.name, valueOf(property)]))
}

function valueOf(property: Property): JsonValue {
  if (property.type === 'class') return toPayload(property.value)
  if (property.type === 'file') return fileLink(property)
  return property.type === 'object' ? objectLink(property.value, property.room) : property.value
}

/** Makes a change to an instance into one of its owner. Properties are declared as their fields are. */
export function updateInstance<Of extends Annotated>(
  owner: Of,
  types: ProjectTypes,
  change: (instance: Instance) => Instance,
): Of {
  const before = instanceOf(owner)
  const after = change(before)
  if (after === before) return owner
  if (after.payload === before.payload) return patched<Annotated>(owner, { type: after.type }) as Of
  const properties = after.payload && toProperties(after.payload, owner.properties ?? [], typeOf(after, types), types)
  return patched<Annotated>(owner, { type: after.type, properties }) as Of
}

function toProperties(
  payload: Payload,
  old: Property[],
  type: TypeDefinition | undefined,
  types: ProjectTypes,
): Property[] {
  const fields = type?.fields ?? []
  return Object.entries(payload).map(([name, value]) => {
    const field = findDefinition(fields, name)
    const before =
      old.find((each) => each.name === name) ??
      (field && old.find((each) => findDefinition(fields, each.name) === field))
    if (before?.name === name && !field && isSame(valueOf(before), value)) return before
    const { unknownKeys } = before ?? {}
    return { ...toProperty(name, value, field?.holds, types, before), ...(unknownKeys && { unknownKeys }) }
  })
}

/** Whatever Tiled has no kind for, a list or null, is `json`. */
function toProperty(
  name: string,
  value: JsonValue,
  holds: ValueType | undefined,
  types: ProjectTypes,
  before?: Property,
): Property {
  const struct = structOf(types, holds)
  const definition = struct ?? enumOf(types, holds)
  // A class that had no name of its own is exported without one, as it always was.
  const isNameless = before?.type === 'class' && !before.customType
  const customType = isNameless ? undefined : (definition?.name ?? before?.customType)
  const named = { name, ...(customType && { customType }) }
  if (typeof value === 'boolean') return { ...named, type: 'bool', value }
  if (typeof value === 'string') return { ...named, type: holds?.kind === 'color' ? 'color' : 'string', value }
  if (typeof value === 'number') {
    const isInt = (holds?.kind === 'number' && holds.integer) || holds?.kind === 'enum' || before?.type === 'int'
    return { ...named, type: isInt && Number.isInteger(value) ? 'int' : 'float', value }
  }
  if (isStruct(value)) {
    const members = before?.type === 'class' ? before.value : []
    return { ...named, type: 'class', value: toProperties(value, members, struct, types) }
  }
  if (Array.isArray(value) && holds?.kind === 'list') {
    if (before?.type === 'json' && isSame(before.value, value) && before.items) return { ...before, name }
    // The values alone would not tell Tiled these kinds.
    if (['enum', 'struct', 'color'].includes(holds.item.kind))
      return { ...named, ...listOf(value.map((item) => toProperty('', item, holds.item, types))) }
  }
  const [file, target] = [linkedFile(value), linkedTarget(value)]
  if (file) return { ...named, type: 'file', ...file }
  return target ? { ...named, type: 'object', ...target } : { ...named, type: 'json', value }
}

type JsonProperty = Property & { type: 'json' }

export function listOf(items: Property[]): Omit<JsonProperty, 'name'> {
  const types = items.map(({ type, customType }) => ({ type, ...(customType && { customType }) }))
  return { type: 'json', value: items.map(valueOf), items: types }
}

/** The inverse of `listOf`, for an item that may have been edited since. What is no list is one item. */
export function itemsOf({ value, items = [] }: JsonProperty): Property[] {
  return (Array.isArray(value) ? value : [value]).map((each, index): Property => {
    const { type, customType } = items[index] ?? {}
    const item = { ...toProperty('', each ?? '', undefined, NO_TYPES), ...(customType && { customType }) }
    if (item.type === 'string' && type === 'color') return { ...item, type }
    return item.type === 'float' && type !== 'float' && Number.isInteger(item.value) ? { ...item, type: 'int' } : item
  })
}

/** Is shown whatever can have a type and properties. */
export type OwnerVisitor = <Of extends Annotated>(
  owner: Of,
  role: Site['role'],
  name: string,
  place: DocumentPlace,
) => Of

/** A map's own instances, and not those of its tilesets, which link their types for themselves. */
export function visitMapInstances(map: GameMap, types: ProjectTypes, visit: InstanceVisitor): GameMap {
  return visitMapOwners(map, visiting(types, visit))
}

export function visitTilesetInstances(tileset: Tileset, types: ProjectTypes, visit: InstanceVisitor): Tileset {
  return visitTilesetOwners(tileset, visiting(types, visit))
}

/** Those of a map's tilesets too. */
export function visitAllOwners<Of extends GameMap | Tileset>(content: Of, visit: OwnerVisitor): Of
export function visitAllOwners(content: GameMap | Tileset, visit: OwnerVisitor): GameMap | Tileset {
  if (content.kind === 'tileset') return visitTilesetOwners(content, visit)
  const tilesets = mapKeeping(content.tilesets, (use) =>
    patched(use, { tileset: visitTilesetOwners(use.tileset, visit) }),
  )
  return patched(visitMapOwners(content, visit), { tilesets })
}

function visitMapOwners(map: GameMap, visitOwner: OwnerVisitor): GameMap {
  return mapLayers(visitOwner(map, 'other', '', {}), (original) => {
    const layer = visitOwner(original, 'other', original.name, { layer: original.id })
    if (layer.kind !== 'objects') return layer
    const objects = mapKeeping(layer.objects, (each) =>
      visitOwner(each, 'object', labelOfObject(each), { layer: layer.id, object: each.id }),
    )
    return patched(layer, { objects })
  })
}

function visitTilesetOwners(tileset: Tileset, visitOwner: OwnerVisitor): Tileset {
  function visitTile(tile: Tile, key: TileKey): Tile {
    const name = `${tileset.name} (${columnOf(key)}, ${rowOf(key)})`
    return patched(visitOwner(tile, 'tile', name, { tile: key }), {
      shapes: tile.shapes && mapKeeping(tile.shapes, (shape) => visitOwner(shape, 'other', name, { tile: key })),
    })
  }
  const tiles = Array.from(tileset.tiles, ([key, tile]) => [key, visitTile(tile, key)] as const)
  return patched(visitOwner(tileset, 'other', tileset.name, {}), {
    tiles: tiles.every(([key, tile]) => tileset.tiles.get(key) === tile) ? tileset.tiles : new Map(tiles),
    terrainSets: mapKeeping(tileset.terrainSets, (set) =>
      patched(visitOwner(set, 'other', set.name, { terrainSet: set.id }), {
        terrains: mapKeeping(set.terrains, (each) =>
          visitOwner(each, 'other', each.name, { terrainSet: set.id, terrain: each.id }),
        ),
      }),
    ),
  })
}

function visiting(types: ProjectTypes, visit: InstanceVisitor): OwnerVisitor {
  return (owner, role, name, place) => {
    if (!owner.type) return owner
    const site: Site = { role, name: name || owner.type, place, declared: (path) => propertyAt(owner.properties, path) }
    return updateInstance(owner, types, (instance) => visit(instance, site))
  }
}

function propertyAt(properties: Property[] | undefined, [name, ...rest]: string[]): Property | undefined {
  const property = properties?.find((each) => each.name === name)
  return rest.length === 0 ? property : propertyAt(property?.type === 'class' ? property.value : [], rest)
}
