import { derivedId } from '../../../base/ids'
import { uniqueName } from '../../../base/names'
import { InputError } from '../../../base/problems'
import { createImage, refuseHugeImage, type RgbaImage } from '../../../imaging/image'
import { makeCell, MAX_SLOT } from '../../../map/cell'
import { GridWriter } from '../../../map/cellGrid'
import type { CellGrid } from '../../../map/chunks'
import { legendEntryOf } from '../../../map/collisionKinds'
import { resolveCollision } from '../../../map/compile/collision'
import { createTileLayer, createTileset } from '../../../map/create'
import { COLLISION_COLORS, collisionPattern } from '../../../map/drawing/collisionPattern'
import { channelsOf } from '../../../map/drawing/placedLayers'
import { allLayers } from '../../../map/layers'
import { COLLISION_KINDS, type CollisionKind, type GameMap, type Property, type Tile } from '../../../map/model'
import { forEachCellIn } from '../chunks'
import { OWN, withProperty } from './editorData'

const ROLE: Property = { name: OWN.role, type: 'string', value: 'collision' }
/** The tiles of the collision tileset, from the left. */
const KINDS: CollisionKind[] = COLLISION_KINDS.filter((kind) => kind !== 'empty')
const ALPHAS = { ink: 230, solid: 110, open: 0 }

/** The map with its collision as a hidden top layer, over a tileset whose image is to be `imageFile`. */
export function withCollisionLayer(map: GameMap, imageFile: string, documentFile: string): GameMap {
  const slots = new Set(map.tilesets.map(({ slot }) => slot))
  const slot = Array.from({ length: MAX_SLOT }, (_, index) => index + 1).find((each) => !slots.has(each))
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
  const writer = new GridWriter()
  forEachCellIn(collision.chunkKeys(), (x, y) => {
    const kind = collision.at(x, y)
    if (kind !== 'empty') writer.set(x, y, makeCell(slot, KINDS.indexOf(kind)))
  })
  return writer.finish()
}
