import { fileNameFor } from '../../base/names'
import type { DescribeMap } from '../../convert/maps/exportMaps'
import { Notes } from '../../convert/notes'
import type { WrittenMap } from '../../convert/tiled/export/map'
import { tiledText, toTiledMap } from '../../convert/tiled/export/toTiledMap'
import type { Tileset } from '../../map/model'

type WrittenTileset = WrittenMap['tilesets'][number]

/** `NAME.phaser.json`: Tiled's JSON, put the way that Phaser has to hear it to draw what Tiled draws. */
export const phaserMap: DescribeMap = (document, names, notes) => {
  for (const { tileset } of document.content.tilesets) {
    if (!isDrawnRight(tileset)) notes.add('engines.phaserTilesets', tileset.name)
  }
  // What Tiled's format cannot hold is in our file beside it, so that is no cause for a warning.
  const unreported = new Notes(document.name)
  const map = toTiledMap(document, names, 'tmj', unreported)
  const tilesets = map.tilesets
    // Phaser throws on a collection without tiles.
    .filter(({ image, tiles }) => image !== undefined || tiles !== undefined)
    .map((tileset) => (tileset.image === undefined ? tileset : forPhaser(tileset, map.tileheight)))
  const content = tiledText({ ...map, tilesets }, 'tmj', unreported)
  return [{ name: `${fileNameFor(document.name)}.phaser.json`, content }]
}

function forPhaser(tileset: WrittenTileset, cellHeight: number): WrittenTileset {
  const { tilewidth, tileheight, margin, spacing, columns = 0, tilecount = 0, tileoffset } = tileset
  // Phaser subtracts the offset that Tiled adds, and hangs a tall tile from its cell's top where Tiled stands it up.
  const offset = { x: 0 - (tileoffset?.x ?? 0), y: tileheight - cellHeight - (tileoffset?.y ?? 0) }
  // It counts the tiles from the image's size, and expects a margin on the far sides too.
  const sizeOf = (tiles: number, side: number): number => 2 * margin + tiles * (side + spacing) - spacing
  return {
    ...tileset,
    imagewidth: sizeOf(columns, tilewidth),
    imageheight: sizeOf(columns && tilecount / columns, tileheight),
    tileoffset: offset.x === 0 && offset.y === 0 ? undefined : offset,
  }
}

function isDrawnRight({ image, tiles, tileOffset, fitToGrid }: Tileset): boolean {
  if (fitToGrid) return false
  if (image) return true
  return !tileOffset && [...tiles.values()].every(({ rect, animation }) => !rect && !animation)
}
