import { LAYER_COLLISIONS } from '../../../base/collisionAnswers'
import { union, type Rect } from '../../../base/geometry'
import { derivedId } from '../../../base/ids'
import { bodySettings } from '../../../document/fields'
import { slotOn } from '../../../map/cell'
import { parseKind } from '../../../map/cellParts'
import { createObject, createObjectLayer } from '../../../map/create'
import { withProperty } from '../../../map/edits/properties'
import { mapBounds } from '../../../map/edits/resize'
import { allLayers, allObjects, mapLayers } from '../../../map/layers'
import {
  OBJECT_COLLISIONS,
  type Annotated,
  type GameMap,
  type Layer,
  type ObjectCollision,
  type ObjectLayer,
  type Tileset,
} from '../../../map/model'
import { refuseHugeColliders } from '../../hugeInput'
import { paintedAreas } from '../chunks'
import { tilesIn } from '../collision/clues'
import { guessMark, mapTilesets } from '../collision/markTiles'
import { isScenery, layerRoles } from '../collision/meanings'
import { guessSpawn } from '../collision/spawn'
import { withPaintedCells } from './collisionLayer'
import { OWN, settingsIn, valueOf, withoutOwnProperties, withSettings } from './ownProperties'

/**
 * The map with its collision marks, `collides` flags, spawn and body stored in properties and objects that Tiled keeps.
 */
export function embedEditorData(original: GameMap): GameMap {
  const scenery = new Set(layerRoles(original).flatMap(({ layer, role }) => (isScenery(role) ? [layer.id] : [])))
  const map = mapLayers(original, (layer) => {
    if (layer.kind === 'objects') return embedObjectCollision(layer)
    if (layer.kind !== 'tiles') return layer
    const acting = layer.actsAs ? withProperty(layer, { name: OWN.mark, type: 'string', value: layer.actsAs }) : layer
    return layer.collides === scenery.has(layer.id)
      ? withProperty(acting, { name: OWN.collides, type: 'bool', value: layer.collides })
      : acting
  })
  const withBody = withSettings(map, OWN.body, map.body ?? {})
  return { ...mapTilesets(withBody, embedMarks), layers: [...map.layers, ...spawnLayer(map)] }
}

/** Where all of a layer's objects collide alike, so will one that is added to it in Tiled. */
function embedObjectCollision(layer: ObjectLayer): ObjectLayer {
  const marked = <Of extends Annotated>(owner: Of, value: ObjectCollision | undefined): Of =>
    value ? withProperty(owner, { name: OWN.mark, type: 'string', value }) : owner
  const [common, ...others] = new Set(layer.objects.map(({ collision }) => collision))
  const objects = layer.objects.map((object) => marked(object, object.collision))
  return marked({ ...layer, objects }, others.length === 0 ? common : undefined)
}

function restoreObjectCollision(layer: Layer): Layer {
  if (layer.kind !== 'objects') return layer
  const objects = layer.objects.map((object) => {
    const said = valueOf(object, OWN.mark) ?? valueOf(layer, OWN.mark)
    const collision = OBJECT_COLLISIONS.find((each) => each === said)
    return said === undefined ? object : { ...withoutOwnProperties(object), collision }
  })
  return { ...layer, objects }
}

/** Unlike `empty`, it leaves a tile to collide as its layer does. */
const UNMARKED = 'unmarked'

function embedMarks(tileset: Tileset): Tileset {
  const tiles = new Map(tileset.tiles)
  for (const [key, tile] of tiles) {
    if (tile.collision !== guessMark(tile, tileset))
      tiles.set(key, withProperty(tile, { name: OWN.mark, type: 'string', value: tile.collision ?? UNMARKED }))
  }
  return { ...tileset, tiles }
}

function spawnLayer(map: GameMap): Layer[] {
  const { spawn } = map
  const guessed = guessSpawn(map)
  if (!spawn || (spawn.x === guessed?.x && spawn.y === guessed.y)) return []
  const id = derivedId(OWN.role, 'point')
  const point = createObject({ id, name: 'spawn', type: 'spawn', ...spawn, shape: { kind: 'point' } })
  const layer = createObjectLayer({ id: derivedId(OWN.role, 'spawn'), name: 'spawn', visible: false, objects: [point] })
  return [withProperty(layer, { name: OWN.role, type: 'string', value: 'spawn' })]
}

/**
 * The inverse of `embedEditorData`, for a map that may have been edited in Tiled since. Undefined for a map
 * without our collision layer.
 */
export function restoreEditorData(exported: GameMap, file: string): GameMap | undefined {
  const withRole = (role: string): Layer | undefined =>
    allLayers(exported).find((layer) => valueOf(layer, OWN.role) === role)
  const [collisionLayer, spawnLayer] = [withRole('collision'), withRole('spawn')]
  if (collisionLayer?.kind !== 'tiles') return undefined
  const [spawn, ...others] = spawnLayer?.kind === 'objects' ? spawnLayer.objects : []

  const added = others.length === 0 ? [collisionLayer, spawnLayer] : [collisionLayer]
  const bare = withCollides(mapLayers(withoutLayers(exported, added), restoreObjectCollision))
  const map: GameMap = {
    ...withoutOwnProperties(bare),
    bounds: boundsOf(exported),
    body: bodySettings.safeParse(settingsIn(exported, OWN.body)).data,
    tilesets: bare.tilesets
      .filter(({ slot, tileset }) => valueOf(tileset, OWN.role) !== 'collision' || usesSlot(bare, slot))
      .map((use) => ({ ...use, tileset: restoreMarks(use.tileset) })),
  }
  refuseHugeColliders(map, file)
  const painted = withPaintedCells(map, collisionLayer, exported)
  return { ...painted, spawn: spawn ? { x: spawn.x, y: spawn.y } : guessSpawn(painted) }
}

function withoutLayers(map: GameMap, gone: (Layer | undefined)[]): GameMap {
  const prune = <Parent extends { layers: Layer[] }>(parent: Parent): Parent => ({
    ...parent,
    layers: parent.layers.filter((layer) => !gone.includes(layer)),
  })
  return mapLayers(prune(map), (layer) => (layer.kind === 'group' ? prune(layer) : layer))
}

function withCollides(exported: GameMap): GameMap {
  const said = new Map(allLayers(exported).map((layer) => [layer.id, layer]))
  const map = mapLayers(exported, withoutOwnProperties)
  const guessed = new Map(layerRoles(map).map(({ layer, role }) => [layer.id, !isScenery(role)]))
  return mapLayers(map, (layer) => {
    if (layer.kind !== 'tiles') return layer
    const [collides, mark] = [OWN.collides, OWN.mark].map((name) => valueOf(said.get(layer.id) ?? {}, name))
    const actsAs = LAYER_COLLISIONS.find((each) => each === mark)
    return { ...layer, collides: (collides ?? guessed.get(layer.id)) === true, ...(actsAs && { actsAs }) }
  })
}

function restoreMarks(tileset: Tileset): Tileset {
  const tiles = new Map(tileset.tiles)
  for (const [key, exported] of tiles) {
    const tile = withoutOwnProperties(exported)
    const said = valueOf(exported, OWN.mark)
    const kind = said === UNMARKED ? undefined : (parseKind(said) ?? guessMark(tile, tileset))
    tiles.set(key, kind ? { ...tile, collision: kind } : tile)
  }
  return { ...withoutOwnProperties(tileset), tiles }
}

function usesSlot(map: GameMap, slot: number): boolean {
  const painted = allLayers(map).flatMap((layer) => (layer.kind === 'tiles' ? tilesIn(layer) : []))
  const placed = allObjects(map).flatMap(({ shape }) => (shape.kind === 'tile' ? [shape.cell] : []))
  return [...painted, ...placed].some((cell) => slotOn(map, cell) === slot)
}

function boundsOf(map: GameMap): Rect {
  const stated = map.infinite && mapBounds.safeParse(settingsIn(map, OWN.bounds)).data
  return stated ? paintedAreas(map).reduce(union, stated) : map.bounds
}
