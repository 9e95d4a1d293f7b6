// An IntGrid layer's values. They mean nothing to LDtk, so their collision is guessed from their names.

import { uniqBy } from 'es-toolkit'
import { derivedId } from '../../base/ids'
import { nameAllocator } from '../../base/names'
import { collisionMeantBy, isScenery, meaningOf, type Meaning } from '../../convert/tiled/collision/meanings'
import type { CollisionKind } from '../../map/model'
import type { CellValue } from '../../map/ruleModel'
import type { LayerDefinition } from './schema'

/** Often painted in the layer of the walls, and no wall. */
const NOT_SOLID = /water|liquid|(?<![a-z])air(?![a-z])|empty|nothing|spawn|물|공기|빈/i
const FLOOR = /floor|바닥/i

/** By a layer's uid, the number of its value that is walked over, in a project that is seen from above. */
export type Floors = ReadonlyMap<number, number>

/** `groups` names those of them that are in one. */
export function toValues(layer: LayerDefinition, groups: Map<number, string>, floors: Floors): CellValue[] {
  if (layer.type !== 'IntGrid') return []
  // The earliest files count from 0, or not at all.
  const areNumbered = layer.intGridValues.every(({ value }) => value)
  const values = layer.intGridValues.map(({ value = 0, identifier, color, groupUid }, index): CellValue => {
    const number = areNumbered ? value : index + 1
    const groupName = layer.intGridValuesGroups.find(({ uid }) => uid === groupUid)?.identifier
    const collision = floors.get(layer.uid) === number ? undefined : guessCollision(layer, identifier, groupName)
    const group = groups.get(groupUid)
    return {
      id: derivedId('value', layer.uid, number),
      number,
      name: identifier || String(number),
      color: color.toLowerCase(),
      ...(collision && collision !== 'empty' && { collision }),
      ...(group !== undefined && { group }),
    }
  })
  return uniqBy(values, ({ number }) => number)
}

/** Whether it is ground of some kind. What is itself called a wall stays one, whatever was put in it. */
export function mayBeFloor(layer: LayerDefinition, number: number): boolean {
  const value = toValues(layer, new Map(), new Map()).find((each) => each.number === number)
  if (!value || isSceneryLayer(layer)) return false
  const own = meaningOf(value.name)
  if (own !== undefined) return own === 'ground'
  return value.collision === 'blocked' || (FLOOR.test(layer.identifier) && !NOT_SOLID.test(value.name))
}

/** By uid. */
export function groupNamesOf({ intGridValuesGroups }: LayerDefinition): Map<number, string> {
  const unique = nameAllocator()
  return new Map(intGridValuesGroups.map(({ uid, identifier }) => [uid, unique(identifier || String(uid))]))
}

/** What scrolls at another speed is not where the player is. */
export function isSceneryLayer({ identifier, parallaxFactorX, parallaxFactorY }: LayerDefinition): boolean {
  return isScenery(meaningOf(identifier)) || parallaxFactorX !== 0 || parallaxFactorY !== 0
}

/** By the value's own name, or else its group's or its layer's: `stone` in `Collisions` is blocked. */
function guessCollision(layer: LayerDefinition, name = '', group = ''): CollisionKind | undefined {
  if (isSceneryLayer(layer)) return undefined
  // A tree or a rock is as solid as its layer.
  const own = [meaningOf(name)].find((meaning) => meaning !== 'prop' && meaning !== 'overhead')
  if (own === undefined && NOT_SOLID.test(name)) return undefined
  const meaning: Meaning | undefined = own ?? meaningOf(group) ?? meaningOf(layer.identifier)
  if (meaning !== 'ground') return collisionMeantBy(meaning)
  // Seen from above, a floor is what is walked over.
  const isFloor = FLOOR.test(own ? name : `${group} ${layer.identifier}`)
  const hasWalls = layer.intGridValues.some(({ identifier = '' }) => meaningOf(identifier) === 'wall')
  return isFloor && (hasWalls || !own) ? undefined : 'blocked'
}
