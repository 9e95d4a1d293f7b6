import { derivedId, newId, withDerivedIds } from '../base/ids'
import { stemOf } from '../base/names'
import { t } from '../messages/translate'
import { EMPTY_GRID } from './chunks'
import type {
  GameMap,
  GroupLayer,
  ImageLayer,
  LayerBase,
  MapObject,
  MapTileset,
  ObjectLayer,
  SizedImage,
  TileGrid,
  TileLayer,
  Tileset,
} from './model'
import type { RuleLayer } from './ruleModel'

const DEFAULT_TILE_SIZE = 16
const DEFAULT_BOUNDS = { x: 0, y: 0, width: 40, height: 24 }

type Named<Of> = { name: string } & Partial<Of>

/** A tileset cut from one image. */
export function createTileset(
  image: SizedImage,
  grid: Pick<TileGrid, 'tileWidth' | 'tileHeight'> & Partial<TileGrid>,
): Tileset {
  return { ...createCollection(stemOf(image.file)), ...grid, image }
}

/** A tileset with an image for each tile. */
export function createCollection(name: string, images: SizedImage[] = []): Tileset {
  return {
    kind: 'tileset',
    name,
    tileWidth: Math.max(1, ...images.map(({ width }) => width)),
    tileHeight: Math.max(1, ...images.map(({ height }) => height)),
    margin: 0,
    spacing: 0,
    tiles: new Map(images.map((image, id) => [id, { image }])),
    terrainSets: [],
  }
}

/** For terrains that come without ids, from Tiled or from version 1 of our files. Stored files rely on these. */
export function withTerrainIds<Of extends { name: string }>(terrains: Of[]): (Of & { id: string })[] {
  return withDerivedIds(terrains, 'terrain')
}

/** A map with one empty tile layer, and cells the size of the tileset's. `sharedFile` is where that tileset is saved. */
export function createMap(tileset?: Tileset, parts: Partial<GameMap> = {}, sharedFile?: string): GameMap {
  const shared: MapTileset['shared'] = sharedFile === undefined ? undefined : { file: sharedFile }
  return {
    kind: 'map',
    tileWidth: tileset?.tileWidth ?? DEFAULT_TILE_SIZE,
    tileHeight: tileset?.tileHeight ?? DEFAULT_TILE_SIZE,
    bounds: DEFAULT_BOUNDS,
    renderOrder: 'right-down',
    tilesets: tileset ? [{ id: derivedId('tileset', tileset.name), slot: 1, tileset, ...(shared && { shared }) }] : [],
    layers: [createTileLayer({ id: derivedId('layer', 'first'), name: t('tileset.docFirstLayer') })],
    collision: EMPTY_GRID,
    ...parts,
  }
}

function layerDefaults(): Omit<LayerBase, 'name'> {
  return { id: newId(), visible: true, locked: false, opacity: 1, offset: { x: 0, y: 0 }, parallax: { x: 1, y: 1 } }
}

export function createTileLayer(parts: Named<TileLayer>): TileLayer {
  return { kind: 'tiles', ...layerDefaults(), collides: true, cells: EMPTY_GRID, ...parts }
}

export function createRuleLayer(parts: Named<RuleLayer> & Pick<RuleLayer, 'tileset'>): RuleLayer {
  return { kind: 'rules', ...layerDefaults(), values: EMPTY_GRID, seed: 0, ...parts }
}

export function createObjectLayer(parts: Named<ObjectLayer>): ObjectLayer {
  return { kind: 'objects', ...layerDefaults(), drawOrder: 'topdown', objects: [], ...parts }
}

export function createImageLayer(parts: Named<ImageLayer>): ImageLayer {
  return { kind: 'image', ...layerDefaults(), repeatX: false, repeatY: false, ...parts }
}

export function createGroupLayer(parts: Named<GroupLayer>): GroupLayer {
  return { kind: 'group', ...layerDefaults(), layers: [], ...parts }
}

export function createObject(parts: Pick<MapObject, 'shape' | 'x' | 'y'> & Partial<MapObject>): MapObject {
  return { id: newId(), name: '', width: 0, height: 0, rotation: 0, visible: true, ...parts }
}
