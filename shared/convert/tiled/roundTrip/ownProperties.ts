import { findProperty, withProperty } from '../../../map/edits/properties'
import { toPayload } from '../../../map/instances'
import type { Annotated, GameMap, Property } from '../../../map/model'

const PREFIX = 'framefall:'
/** The properties that hold what Tiled has no field for. They are written only where a guess would be wrong. */
export const OWN = {
  /** On a layer that an export adds: `collision` or `spawn`. */
  role: `${PREFIX}role`,
  /** On a tile, its `CollisionKind`. On an object, its `collision`; on their layer, that of objects added to it. */
  mark: `${PREFIX}collision`,
  /** On an object: what it does in play. */
  behavior: `${PREFIX}behavior`,
  /** On a room's object: what other rooms call it. */
  id: `${PREFIX}id`,
  /** On the collision layer: which of its cells came from tiles and objects. */
  derived: `${PREFIX}derived`,
  /** On a tile layer: its `collides`. */
  collides: `${PREFIX}collides`,
  /** On a map that goes out in chunks: its rectangle. */
  bounds: `${PREFIX}bounds`,
  /** On a map: its body settings. */
  body: `${PREFIX}body`,
}

export function isOwnProperty({ name }: Property): boolean {
  return name.startsWith(PREFIX)
}

export function withoutOwnProperties<Of extends Annotated>(owner: Of): Of {
  const properties = owner.properties?.filter((each) => !isOwnProperty(each))
  return { ...owner, properties: properties?.length ? properties : undefined }
}

export function valueOf(owner: Annotated, name: string): Property['value'] | undefined {
  return findProperty(owner, name)?.value
}

/** As plain properties, `NAME.setting`: loaders such as pytmx fail on a class that no project defines. */
export function withSettings(
  map: GameMap,
  name: string,
  settings: Record<string, number | boolean | undefined>,
): GameMap {
  const properties = Object.entries(settings).flatMap(([setting, value]): Property[] => {
    if (value === undefined) return []
    const named = { name: `${name}.${setting}` }
    return [typeof value === 'boolean' ? { ...named, type: 'bool', value } : { ...named, type: 'float', value }]
  })
  return properties.reduce((owner, property) => withProperty(owner, property), map)
}

/** The first release wrote them as the members of a class. */
export function settingsIn({ properties = [] }: Annotated, name: string): Record<string, unknown> | undefined {
  const settings = properties.flatMap((each) => {
    if (each.name === name && each.type === 'class') return each.value
    return each.name.startsWith(`${name}.`) ? { ...each, name: each.name.slice(name.length + 1) } : []
  })
  return settings.length > 0 ? toPayload(settings) : undefined
}
