import { memoize, range } from 'es-toolkit'
import { union, type Rect } from '../../../base/geometry'
import { derivedId } from '../../../base/ids'
import { uniqueName } from '../../../base/names'
import { InputError } from '../../../base/problems'
import { createImage, refuseHugeImage, type RgbaImage } from '../../../imaging/image'
import { collisionCode, makeCell, MAX_SLOT, slotOf, type Cell } from '../../../map/cell'
import { cellAt } from '../../../map/cellGrid'
import { chunkKeysOf, type CellGrid } from '../../../map/chunks'
import { legendEntryOf } from '../../../map/collisionKinds'
import { resolveCollision } from '../../../map/compile/collision'
import { createObject, createObjectLayer, createTileLayer, createTileset } from '../../../map/create'
import { COLLISION_COLORS, collisionPattern } from '../../../map/drawing/collisionPattern'
import { channelsOf } from '../../../map/drawing/placedLayers'
import { toPayload } from '../../../map/instances'
import { allLayers, allObjects, mapLayers } from '../../../map/layers'
import {
  COLLISION_KINDS,
  type Annotated,
  type CollisionKind,
  type GameMap,
  type Layer,
  type Property,
  type Tile,
  type Tileset,
} from '../../../map/model'
import { mapBounds } from '../../../map/edits/resize'
import { bodySettings } from '../../../map/stored/mapSchema'
import { paintChunks, paintedAreas } from '../chunks'
import { tilesIn } from '../collision/guess'
import { guessMark, mapTilesets, statedKindOfCell } from '../collision/markTiles'
import { isScenery, layerRoles } from '../collision/meanings'
import { guessSpawn } from '../collision/spawn'

const PREFIX = 'framefall:'
/** The properties that hold what Tiled has no field for. They are written only where a guess would be wrong. */
export const OWN = {
  /** On a layer that an export adds: `collision` or `spawn`. */
  role: `${PREFIX}role`,
  /** On a tile: its `CollisionKind`. */
  mark: `${PREFIX}collision`,
  /** On a tile layer: its `collides`. */
  collides: `${PREFIX}collides`,
  /** On a map that goes out in chunks: its rectangle. */
  bounds: `${PREFIX}bounds`,
  /** On a map: its body settings. */
  body: `${PREFIX}body`,
}

export function withProperty<Of extends Annotated>(owner: Of, property: Property): Of {
  return { ...owner, properties: [...(owner.properties ?? []).filter(({ name }) => name !== property.name), property] }
}

function withoutOwnProperties<Of extends Annotated>(owner: Of): Of {
  const properties = owner.properties?.filter(({ name }) => !name.startsWith(PREFIX))
  return { ...owner, properties: properties?.length ? properties : undefined }
}

function valueOf({ properties }: Annotated, name: string): Property['value'] | undefined {
  return properties?.find((property) => property.name === name)?.value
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
  return properties.reduce(withProperty, map)
}

/** The first release wrote them as the members of a class. */
function settingsIn({ properties = [] }: Annotated, name: string): Record<string, unknown> | undefined {
  const settings = properties.flatMap((each) => {
    if (each.name === name && each.type === 'class') return each.value
    return each.name.startsWith(`${name}.`) ? { ...each, name: each.name.slice(name.length + 1) } : []
  })
  return settings.length > 0 ? toPayload(settings) : undefined
}

/**
 * The map with its collision marks, `collides` flags, spawn and body stored in properties and objects that Tiled keeps.
 */
export function embedEditorData(original: GameMap): GameMap {
  const scenery = new Set(layerRoles(original).flatMap(({ layer, role }) => (isScenery(role) ? [layer.id] : [])))
  const map = mapLayers(original, (layer) =>
    layer.kind === 'tiles' && layer.collides === scenery.has(layer.id)
      ? withProperty(layer, { name: OWN.collides, type: 'bool', value: layer.collides })
      : layer,
  )
  const withBody = withSettings(map, OWN.body, map.body ?? {})
  return { ...mapTilesets(withBody, embedMarks), layers: [...map.layers, ...spawnLayer(map)] }
}

function embedMarks(tileset: Tileset): Tileset {
  const tiles = new Map(tileset.tiles)
  for (const [key, tile] of tiles) {
    const value = tile.collision ?? 'empty'
    if (value !== guessMark(tile, tileset))
      tiles.set(key, withProperty(tile, { name: OWN.mark, type: 'string', value }))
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
 * The inverse of `embedEditorData`, for a map that may have been edited in Tiled since. The collision layer wins: a
 * cell is painted wherever the tiles would give something else. Undefined for a map without that layer.
 */
export function restoreEditorData(exported: GameMap): GameMap | undefined {
  const withRole = (role: string): Layer | undefined =>
    allLayers(exported).find((layer) => valueOf(layer, OWN.role) === role)
  const [collisionLayer, spawnLayer] = [withRole('collision'), withRole('spawn')]
  if (collisionLayer?.kind !== 'tiles') return undefined
  const [spawn, ...others] = spawnLayer?.kind === 'objects' ? spawnLayer.objects : []

  const added = others.length === 0 ? [collisionLayer, spawnLayer] : [collisionLayer]
  const bare = withCollides(withoutLayers(exported, added))
  const map: GameMap = {
    ...withoutOwnProperties(bare),
    bounds: boundsOf(exported),
    body: bodySettings.safeParse(settingsIn(exported, OWN.body)).data,
    tilesets: bare.tilesets
      .filter(({ slot, tileset }) => valueOf(tileset, OWN.role) !== 'collision' || usesSlot(bare, slot))
      .map((use) => ({ ...use, tileset: restoreMarks(use.tileset) })),
  }
  const painted = { ...map, collision: differences(map, collisionLayer.cells, exported) }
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
  const said = new Map(allLayers(exported).map((layer) => [layer.id, valueOf(layer, OWN.collides)]))
  const map = mapLayers(exported, withoutOwnProperties)
  const guessed = new Map(layerRoles(map).map(({ layer, role }) => [layer.id, !isScenery(role)]))
  return mapLayers(map, (layer) =>
    layer.kind === 'tiles' ? { ...layer, collides: (said.get(layer.id) ?? guessed.get(layer.id)) === true } : layer,
  )
}

function restoreMarks(tileset: Tileset): Tileset {
  const tiles = new Map(tileset.tiles)
  for (const [key, exported] of tiles) {
    const tile = withoutOwnProperties(exported)
    const kind = COLLISION_KINDS.find((each) => each === valueOf(exported, OWN.mark)) ?? guessMark(tile, tileset)
    tiles.set(key, kind === 'empty' ? tile : { ...tile, collision: kind })
  }
  return { ...withoutOwnProperties(tileset), tiles }
}

function usesSlot(map: GameMap, slot: number): boolean {
  const painted = allLayers(map).flatMap((layer) => (layer.kind === 'tiles' ? tilesIn(layer) : []))
  const placed = allObjects(map).flatMap(({ shape }) => (shape.kind === 'tile' ? [shape.cell] : []))
  return [...painted, ...placed].some((cell) => slotOf(cell) === slot)
}

function boundsOf(map: GameMap): Rect {
  const stated = map.infinite && mapBounds.safeParse(settingsIn(map, OWN.bounds)).data
  return stated ? paintedAreas(map).reduce(union, stated) : map.bounds
}

function differences(map: GameMap, collisionLayer: CellGrid, exported: GameMap): CellGrid {
  const kindOf = memoize((cell: Cell) => (cell === 0 ? 'empty' : (statedKindOfCell(exported, cell) ?? 'blocked')))
  const ofTiles = resolveCollision(map)
  return paintChunks(new Set([...chunkKeysOf(collisionLayer), ...ofTiles.chunkKeys()]), (x, y) => {
    const kind = kindOf(cellAt(collisionLayer, x, y))
    return kind === ofTiles.at(x, y) ? undefined : collisionCode(kind)
  })
}

const ROLE: Property = { name: OWN.role, type: 'string', value: 'collision' }
/** The tiles of the collision tileset, from the left. */
const KINDS: CollisionKind[] = COLLISION_KINDS.filter((kind) => kind !== 'empty')
const ALPHAS = { ink: 230, solid: 110, open: 0 }

/** The map with its collision as a hidden top layer, over a tileset whose image is to be `imageFile`. */
export function withCollisionLayer(map: GameMap, imageFile: string, documentFile: string): GameMap {
  const slots = new Set(map.tilesets.map(({ slot }) => slot))
  const slot = range(1, MAX_SLOT + 1).find((each) => !slots.has(each))
  if (!slot) throw new InputError(documentFile, 'tiled.tooManyTilesets', { most: MAX_SLOT - 1 })

  const { tileWidth, tileHeight } = map
  const size = { width: KINDS.length * tileWidth, height: tileHeight }
  refuseHugeImage(size, documentFile)
  const tilesetNames = map.tilesets.map((use) => use.tileset.name)
  const layerNames = allLayers(map).flatMap(({ kind, name }) => (kind === 'tiles' ? [name] : []))
  const tileset = {
    ...createTileset({ file: imageFile, ...size }, { tileWidth, tileHeight }),
    name: uniqueName('collision', tilesetNames),
    tiles: new Map(KINDS.map((kind, key) => [key, tileFor(kind)])),
  }
  const layer = createTileLayer({
    id: derivedId(OWN.role, 'collision'),
    name: uniqueName('collision', layerNames),
    visible: false,
    cells: collisionCells(map, slot),
  })
  return {
    ...map,
    tilesets: [...map.tilesets, { id: layer.id, slot, tileset: withProperty(tileset, ROLE) }],
    layers: [...map.layers, withProperty(layer, ROLE)],
  }
}

/** Each kind as the editor's overlay draws it. */
export function collisionImage({ tileWidth, tileHeight }: GameMap): RgbaImage {
  const image = createImage(KINDS.length * tileWidth, tileHeight)
  for (const [column, kind] of KINDS.entries()) {
    const pattern = collisionPattern(kind, { width: tileWidth, height: tileHeight })
    const [red, green, blue] = channelsOf(COLLISION_COLORS[kind])
    for (let y = 0; y < tileHeight; y++) {
      for (let x = 0; x < tileWidth; x++) {
        image.data.set([red, green, blue, ALPHAS[pattern(x, y)]], 4 * (y * image.width + column * tileWidth + x))
      }
    }
  }
  return image
}

function tileFor(kind: CollisionKind): Tile {
  const flag = (name: string, value: boolean): Property => ({ name, type: 'bool', value })
  const { floor, ladder, hazard, oneWay = kind === 'oneWay' } = legendEntryOf(kind) ?? {}
  const slope: Property[] = floor
    ? [{ name: 'slope', type: 'string', value: floor.map((height) => height.toFixed(1)).join('_') }]
    : []
  return {
    properties: [
      flag('blocked', kind === 'blocked'),
      flag('collides', kind === 'blocked' || oneWay || floor !== undefined),
      ...(hazard ? [flag('hazard', true)] : []),
      ...(ladder ? [flag('ladder', true)] : []),
      flag('oneWay', oneWay),
      ...slope,
    ],
  }
}

function collisionCells(map: GameMap, slot: number): CellGrid {
  const collision = resolveCollision(map)
  return paintChunks(collision.chunkKeys(), (x, y) => {
    const kind = collision.at(x, y)
    return kind === 'empty' ? undefined : makeCell(slot, KINDS.indexOf(kind))
  })
}
