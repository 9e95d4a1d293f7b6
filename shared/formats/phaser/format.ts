import { fileNameFor } from '../../base/names'
import { formatJson } from '../../base/text/formatJson'
import type { Format } from '../../convert/format'
import { mapExporter } from '../../convert/maps/exportMaps'
import { worldExporter } from '../../convert/maps/exportWorlds'
import type { MapNames } from '../../convert/maps/MapAssets'
import { Notes } from '../../convert/notes'
import { atlasFrame, atlasPage } from '../../convert/sprites/atlasFrame'
import { spriteExporter } from '../../convert/sprites/exportSprites'
import { flatten } from '../../convert/sprites/flatten'
import type { PackedSprite } from '../../convert/sprites/packSprites'
import { tiledText } from '../../convert/tiled/export/tiledText'
import { toTiledMap, type WrittenMap } from '../../convert/tiled/export/toTiledMap'
import { SIGNATURE, type OutputFile } from '../../host/host'
import { slotOf } from '../../map/cell'
import { mapObjects } from '../../map/layers'
import type { GameMap, Tileset } from '../../map/model'
import type { NamedDocument } from '../../project/documents'

export const phaser: Format = {
  name: 'phaser',
  title: 'Phaser',
  exporters: {
    sprite: spriteExporter(phaserSprite, { mirroredPages: true }),
    map: mapExporter(phaserMap),
    world: worldExporter(),
  },
  endings: ['.phaser.json'],
}

/** `NAME.phaser.json`, which both `load.multiatlas` and `load.animation` read. */
function phaserSprite(sprite: PackedSprite): OutputFile[] {
  const { name, pages } = sprite.data
  const { frames, clips } = flatten(sprite)
  const textures = [...pages, ...sprite.mirroredPages].map((page, index) => {
    const onPage = frames.filter(({ image }) => image.page === index)
    return { ...atlasPage(page), frames: onPage.map((frame) => ({ filename: frame.name, ...atlasFrame(frame) })) }
  })
  const anims = clips.map((clip) => ({
    // All of a game's animations share one list of keys.
    key: `${name}/${clip.name}`,
    type: 'frame',
    // Phaser 3.60 adds a frame's duration to the time that this gives it, where later versions replace that time.
    frameRate: 1e9,
    repeat: clip.loops ? -1 : 0,
    frames: clip.steps.map(({ frame, durationMs }) => ({ key: name, frame: frame.name, duration: durationMs })),
  }))
  const meta = { app: 'Framefall', comment: SIGNATURE, framefall: `${fileNameFor(name)}.json` }
  return [{ name: `${fileNameFor(name)}.phaser.json`, content: formatJson({ textures, anims, meta }, ['frames']) }]
}

type WrittenTileset = WrittenMap['tilesets'][number]

/** `NAME.phaser.json`: Tiled's JSON, put the way that Phaser has to hear it to draw what Tiled draws. */
function phaserMap(document: NamedDocument<GameMap>, names: MapNames, notes: Notes): OutputFile[] {
  const plain = withoutTypesTiles(document.content)
  for (const { tileset } of plain.tilesets) {
    if (!isDrawnRight(tileset)) notes.add('engines.phaserTilesets', tileset.name)
  }
  // What Tiled's format cannot hold is in our file beside it, so that is no cause for a warning.
  const unreported = new Notes(document.name)
  // The adapter finds one tile layer here for each of ours.
  const map = toTiledMap({ ...document, content: plain }, names, 'tmj', unreported, 1)
  const tilesets = map.tilesets
    // Phaser throws on a collection without tiles.
    .filter(({ image, tiles }) => image !== undefined || tiles !== undefined)
    .map((tileset) => (tileset.image === undefined ? tileset : forPhaser(tileset, map.tileheight)))
  const content = tiledText({ ...map, tilesets }, 'tmj', unreported)
  return [{ name: `${fileNameFor(document.name)}.phaser.json`, content }]
}

/** Phaser cannot draw them, and would take each object's top left for its bottom left. */
function withoutTypesTiles(map: GameMap): GameMap {
  const slots = new Set<number>()
  const { layers } = mapObjects(map, (object) => {
    if (object.shape.kind !== 'tile' || !object.shape.ofType) return object
    slots.add(slotOf(object.shape.cell))
    return { ...object, shape: { kind: 'rectangle' } }
  })
  return { ...map, layers, tilesets: map.tilesets.filter(({ slot }) => !slots.has(slot)) }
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
