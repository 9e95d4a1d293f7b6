// Where Tiled reads an instance's values in another way than our types would.

import { mapKeeping, patched } from '../../../base/patching'
import { instanceOf, itemsOf, listOf, updateInstance, visitAllOwners } from '../../../map/instances'
import type { Annotated, GameMap, Property, Tileset } from '../../../map/model'
import type { JsonValue } from '../../../runtime/spriteData'
import { valueNumbered } from '../../../types/enums'
import { isStruct, memberOf } from '../../../types/links'
import { enumOf, findDefinition, structOf } from '../../../types/lookup'
import type { Instance, ProjectTypes, ValueType } from '../../../types/model'
import { mapPayload, resolveInstance, typeOf } from '../../../types/resolve'
import type { ValueVisitor } from '../../../types/values'

/** Names an enum's numbers. And Tiled's class value replaces the one that it inherits, where our struct lies over it. */
export function asInTiled(types: ProjectTypes): ValueVisitor {
  return (value, { holds, field, path }) => {
    const choices = enumOf(types, holds)
    if (choices && typeof value === 'number') return valueNumbered(value, choices) ?? value
    const inherits = path.length > 0 && isStruct(field?.default) && Object.keys(field.default).length > 0
    return inherits && holds ? completed(value, holds, types) : value
  }
}

/** With the defaults of its own class, at every depth. */
function completed(value: JsonValue, holds: ValueType, types: ProjectTypes): JsonValue {
  const struct = structOf(types, holds)
  if (!struct || !isStruct(value)) return value
  const members = struct.fields.map(({ name, ...field }) => [
    name,
    completed(memberOf(value, name) ?? field.default ?? '', field.holds, types),
  ])
  return { ...value, ...Object.fromEntries(members) }
}

/** Every instance stores what gives it the values that it has in Tiled. */
export function withTiledValues<Of extends GameMap | Tileset>(content: Of, types: ProjectTypes): Of {
  const read = (instance: Instance): Instance => mapPayload(instance, types, asInTiled(types))

  /** A property that is no field follows no type, so it gets its class's defaults now. */
  function withClassDefaults(property: Property): Property {
    if (property.type === 'json' && property.items?.some(({ type }) => type === 'class'))
      return { ...property, value: listOf(itemsOf(property).map(withClassDefaults)).value }
    if (property.type !== 'class') return property
    const asOwner: Annotated = { type: property.customType, properties: property.value }
    const { properties = [] } = updateInstance(asOwner, types, ({ type, payload }) =>
      resolveInstance(read({ type, payload }), types),
    )
    return patched(property, { value: properties })
  }

  return visitAllOwners(content, (original) => {
    if (!original.properties) return original
    const fields = typeOf(instanceOf(original), types)?.fields ?? []
    const properties = mapKeeping(original.properties, (each) =>
      findDefinition(fields, each.name) ? each : withClassDefaults(each),
    )
    return updateInstance(properties === original.properties ? original : { ...original, properties }, types, read)
  })
}
