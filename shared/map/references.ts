import { mapValues } from 'es-toolkit'
import { mapKeeping, patched } from '../base/patching'
import { visitTargets } from '../document/exportTarget'
import { visitImportedFrom } from '../document/importedFrom'
import { visitingIn, type ReferenceVisitor } from '../document/references'
import { visitLinks, visitObjectTarget, visitTypesFile } from '../types/links'
import { doorTargetOf, labelOfObject, withDoorTarget } from './behaviors'
import { mapLayers } from './layers'
import type {
  Annotated,
  GameMap,
  Layer,
  MapObject,
  MapPlayer,
  MapTileset,
  Property,
  SizedImage,
  TerrainSet,
  Tile,
  Tileset,
} from './model'

export function visitMapReferences<Of extends GameMap | Tileset>(content: Of, visit: ReferenceVisitor): Of
export function visitMapReferences(content: GameMap | Tileset, visit: ReferenceVisitor): GameMap | Tileset {
  return content.kind === 'map' ? visitMap(content, visit) : visitTileset(content, visit)
}

function visitMap(map: GameMap, visit: ReferenceVisitor): GameMap {
  const visitUse = (use: MapTileset): MapTileset =>
    patched(use, {
      shared:
        use.shared &&
        patched(use.shared, { file: visit({ role: 'tileset', to: use.shared.file, place: { tileset: use.id } }).to }),
      tileset: visitTileset(use.tileset, visitingIn({ tileset: use.id }, visit)),
    })
  const visited = mapLayers(visitAnnotated(map, visit), (layer) =>
    visitLayer(layer, visitingIn({ layer: layer.id }, visit)),
  )
  return patched(visited, {
    tilesets: mapKeeping(map.tilesets, visitUse),
    player: map.player && visitPlayer(map.player, visit),
    world: map.world && visit({ role: 'world', to: map.world }).to,
    typesFile: visitTypesFile(map, visit),
    exports: visitTargets(map.exports, visit),
  })
}

function visitPlayer(player: MapPlayer, visit: ReferenceVisitor): MapPlayer {
  const named = [...Object.values(player.animations ?? {}), ...(player.bindings ?? []).map((each) => each.animation)]
  const animations = named.filter((name) => typeof name === 'string')
  const visited = visit({ role: 'preview', to: player.sprite, place: { player: true }, animations })
  const moved = patched(player, { sprite: visited.to })
  if (visited.animations === animations) return moved
  const renamed = (name: string): string => visited.animations?.[animations.indexOf(name)] ?? name
  return patched(moved, {
    animations: player.animations && mapValues(player.animations, (name) => name && renamed(name)),
    bindings: player.bindings?.map((binding) => ({ ...binding, animation: renamed(binding.animation) })),
  })
}

function visitLayer(original: Layer, visit: ReferenceVisitor): Layer {
  const layer = visitAnnotated(original, visit)
  if (layer.kind === 'image') return patched(layer, { image: layer.image && visitImage(layer.image, visit) })
  return layer.kind === 'objects' ? patched(layer, { objects: visitObjects(layer.objects, visit) }) : layer
}

function visitObjects(objects: MapObject[], visitOwner: ReferenceVisitor): MapObject[] {
  return mapKeeping(objects, (original) => {
    const visit = visitingIn({ object: original.id }, visitOwner)
    const object = visitDoor(visitAnnotated(original, visit), visit)
    const { name, type, shape } = object
    if (shape.kind !== 'sprite') return object
    const animations = shape.animation ? [shape.animation] : []
    const placed = visit({ role: 'placed', to: shape.file, holder: name || type, animations })
    return patched(object, {
      shape: patched(shape, { file: placed.to, animation: placed.animations?.[0] ?? shape.animation }),
    })
  })
}

function visitDoor(object: MapObject, visit: ReferenceVisitor): MapObject {
  const target = doorTargetOf(object)
  if (!target) return object
  const asDoor: ReferenceVisitor = (reference) => visit({ ...reference, isDoor: true })
  return withDoorTarget(object, visitObjectTarget(target, labelOfObject(object), asDoor))
}

function visitTileset(tileset: Tileset, visit: ReferenceVisitor): Tileset {
  const tiles = Array.from(
    tileset.tiles,
    ([key, tile]) => [key, visitTile(tile, visitingIn({ tile: key }, visit))] as const,
  )
  return patched(visitAnnotated(tileset, visit), {
    typesFile: visitTypesFile(tileset, visit),
    importedFrom: visitImportedFrom(tileset.importedFrom, visit),
    image: tileset.image && visitImage(tileset.image, visit),
    tiles: tiles.every(([key, tile]) => tileset.tiles.get(key) === tile) ? tileset.tiles : new Map(tiles),
    terrainSets: mapKeeping(tileset.terrainSets, (set) =>
      visitTerrainSet(set, visitingIn({ terrainSet: set.id }, visit)),
    ),
  })
}

function visitTile(tile: Tile, visit: ReferenceVisitor): Tile {
  return patched(visitAnnotated(tile, visit), {
    image: tile.image && visitImage(tile.image, visit),
    shapes: tile.shapes && visitObjects(tile.shapes, visit),
  })
}

function visitTerrainSet(set: TerrainSet, visit: ReferenceVisitor): TerrainSet {
  return patched(visitAnnotated(set, visit), {
    terrains: mapKeeping(set.terrains, (each) => visitAnnotated(each, visitingIn({ terrain: each.id }, visit))),
  })
}

function visitImage(image: SizedImage, visit: ReferenceVisitor): SizedImage {
  const { to, size } = visit({ role: 'art', to: image.file, size: { width: image.width, height: image.height } })
  return patched(image, { file: to, ...size })
}

function visitAnnotated<Of extends Annotated & { name?: string }>(owner: Of, visit: ReferenceVisitor): Of {
  const properties = owner.properties && visitProperties(owner.properties, owner.name || owner.type, visit)
  return properties === owner.properties ? owner : { ...owner, properties }
}

const MAY_REFER: Property['type'][] = ['class', 'json', 'file', 'object']

function visitProperties(properties: Property[], owner: string | undefined, visit: ReferenceVisitor): Property[] {
  return mapKeeping(properties, (property) => {
    if (!MAY_REFER.includes(property.type)) return property
    const holder = owner ? `${owner}.${property.name}` : property.name
    if (property.type === 'class') return patched(property, { value: visitProperties(property.value, holder, visit) })
    if (property.type === 'json') return patched(property, { value: visitLinks(property.value, holder, visit) })
    if ((property.type !== 'file' && property.type !== 'object') || property.value === '') return property
    if (property.type === 'object') return patched(property, visitObjectTarget(property, holder, visit))
    return patched(property, {
      value: visit({ role: 'file', to: property.value, holder }).to,
      writtenIn: property.writtenIn && visit({ role: 'origin', to: property.writtenIn, holder }).to,
    })
  })
}
