import { sidesOf, withRole, withSide } from '#shared/map/edits/cellParts'
import * as properties from '#shared/map/edits/properties'
import * as terrains from '#shared/map/edits/terrainSets'
import * as tiles from '#shared/map/edits/tiles'
import { replaceImage } from '#shared/map/edits/tiles'
import { itemsOf, listOf } from '#shared/map/instances'
import { COLLISION_KINDS, PART_ROLES, type SizedImage, type Tileset } from '#shared/map/model'
import { imagesOf, tileKeys } from '#shared/map/tiles'
import type { Dice } from './dice'
import { ruleEdits } from './ruleEdits'

/** A named kind, or a part of a cell. */
export function anyKind(dice: Dice) {
  const [named, role] = [dice.pick(COLLISION_KINDS), dice.pick(PART_ROLES)]
  if (dice.flag()) return named
  return withSide(withRole(named, role), role, dice.pick(sidesOf(role)), dice.int(0, 16), { width: 16, height: 16 })
}

/** The edits that the editor could offer now, by name. `image` is another image that is on disk. */
export function tilesetEdits(dice: Dice, t: Tileset, image: SizedImage) {
  const keys = dice.some(tileKeys(t))
  const [key, set] = [keys[0], dice.pick(t.terrainSets)]
  const kind = dice.pick(['corner', 'edge', 'mixed'])
  const terrain = dice.int(1, set?.terrains.length ?? 0)
  return {
    annotateTileset: () => annotated(dice, t),
    annotateTiles: () => tiles.updateTiles(t, keys, (tile) => annotated(dice, tile)),
    setTiles: () => tiles.setTiles(t, keys, { probability: dice.maybe(dice.int(0, 9) / 3) }),
    markCollision: () => tiles.markCollision(t, keys, anyKind(dice)),
    setColorKey: () => tiles.setColorKey(t, dice.maybe('#ff00ff')),
    replaceImage: () => replaceImage(t, dice.pick(imagesOf(t))?.file ?? '', image),
    addTerrainSet: () => terrains.addTerrainSet(t, { id: dice.id(), name: dice.name(), kind }),
    ...ruleEdits(dice, t),
    ...(key !== undefined && {
      animateTile: () =>
        tiles.animateTile(
          t,
          key,
          dice.some(keys).map((tile) => ({ tile, durationMs: 50 })),
        ),
    }),
    ...(!t.image && {
      addCollectionImages: () => tiles.addCollectionImages(t, [image]),
      removeCollectionTiles: () => tiles.removeCollectionTiles(t, keys),
    }),
    ...(set && {
      removeTerrainSet: () => terrains.removeTerrainSet(t, set.id),
      setTerrainSet: () => terrains.setTerrainSet(t, set.id, { name: dice.name(), kind, icon: key }),
      addTerrain: () => terrains.addTerrain(t, set.id, { name: dice.name(), color: '#336699' }),
    }),
    ...(set?.terrains.length && {
      setTerrain: () => terrains.setTerrain(t, set.id, terrain, { name: dice.name(), icon: key }),
      removeTerrain: () => terrains.removeTerrain(t, set.id, terrain),
      markTerrain: () => terrains.markTerrain(t, set.id, key ?? 0, dice.some(terrains.markIndexes(set.kind)), terrain),
    }),
  }
}

/** With one change to its properties. */
export function annotated(dice: Dice, owner) {
  const [type, old] = [dice.pick(properties.PROPERTY_TYPES), dice.pick(owner.properties ?? [])?.name ?? dice.name()]
  return dice.pick([
    () => properties.withProperty(owner, properties.blankProperty(dice.name(), type)),
    () => properties.withProperty(owner, { name: dice.name(), type: 'string', value: dice.name() }, old),
    () => properties.withoutProperty(owner, old),
    () => properties.updateProperty(old, (property) => withItem(property, type))(owner),
    () => properties.updateProperty(old, (property) => properties.convertProperty(property, type))(owner),
    () => properties.updateMembers(old, (members) => annotated(dice, members))(owner),
  ])()
}

/** As a list, with one more item at its start. */
function withItem(property, type) {
  const items = property.type === 'json' ? itemsOf(property) : []
  return { name: property.name, ...listOf([properties.blankProperty('', type), ...items]) }
}
