// Gives tiles other keys, wherever a tileset or a map names them.

import { mapKeeping, patched } from '../../base/patching'
import type { Cell, TileKey } from '../cell'
import { mapCells } from '../cellGrid'
import { mapLayers, mapObjects } from '../layers'
import type { GameMap, Shape, Tile, Tileset } from '../model'
import type { Pin } from '../ruleModel'
import { withRuleTiles } from './ruleSets'

export function withTileKeys(tileset: Tileset, moved: (key: TileKey) => TileKey): Tileset {
  const withIcon = <Of extends { icon?: TileKey }>(owner: Of): Of =>
    owner.icon === undefined ? owner : { ...owner, icon: moved(owner.icon) }
  const tiles = Array.from(tileset.tiles, ([key, tile]): [TileKey, Tile] => {
    const animation = tile.animation?.map((frame) => ({ ...frame, tile: moved(frame.tile) }))
    return [moved(key), animation ? { ...tile, animation } : tile]
  })
  const terrainSets = tileset.terrainSets.map((set) => ({
    ...withIcon(set),
    terrains: set.terrains.map(withIcon),
    tiles: new Map(Array.from(set.tiles, ([key, marks]) => [moved(key), marks])),
  }))
  const ruleSets = tileset.ruleSets?.map((set) => withRuleTiles(set, moved))
  return { ...tileset, tiles: new Map(tiles), terrainSets, ruleSets, tileOrder: tileset.tileOrder?.map(moved) }
}

/** Converts every tile that is painted, pinned or placed as an object. The map itself comes back if none changes. */
export function withPlacedTiles(map: GameMap, convert: (cell: Cell) => Cell): GameMap {
  const inPin = (pin: Pin): Pin =>
    patched(pin, { tiles: mapKeeping(pin.tiles, (tile) => patched(tile, { cell: convert(tile.cell) })) })
  const placed = mapObjects(map, (object) => patched(object, { shape: withShapeTile(object.shape, convert) }))
  return mapLayers(placed, (layer) => {
    if (layer.kind === 'tiles') return patched(layer, { cells: mapCells(layer.cells, convert) })
    if (layer.kind === 'rules') return patched(layer, { pins: layer.pins && mapKeeping(layer.pins, inPin) })
    return layer
  })
}

export function withShapeTile(shape: Shape, convert: (cell: Cell) => Cell): Shape {
  return shape.kind === 'tile' ? patched(shape, { cell: convert(shape.cell) }) : shape
}
