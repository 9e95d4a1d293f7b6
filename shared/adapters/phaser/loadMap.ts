import Phaser from 'phaser'
import { checkFormat } from '../../runtime/checks.js'
import type { MapData, TilesetData } from '../../runtime/index.js'
import { spriteUrl } from '../linkedFiles.js'
import { spritesPlacedOn } from '../MapArt.js'
import { loadSprite } from './art.js'
import { loaded, loadWithImages, withWholeAddresses, type Loaded } from './loading.js'

export interface PhaserMap extends Loaded<MapData> {
  tilemap: Phaser.Tilemaps.Tilemap
  /** By the name that its objects have for them, the keys of the sprites that have loaded. */
  spriteKeys: ReadonlyMap<string, string>
  /** The image collections whose offset, animations or sub-rectangles Phaser ignores. */
  misdrawn: ReadonlySet<TilesetData>
}

/** As much of `NAME.phaser.json` as says where the images are. */
interface TiledJson {
  tilesets: {
    name: string
    firstgid: number
    image?: string
    imagewidth: number
    imageheight: number
    tileoffset?: unknown
    tiles?: { image?: string; width?: number; animation?: unknown }[]
  }[]
}

const tiledKey = (key: string): string => `${key}.phaser`

const spriteKeysByData = new WeakMap<MapData, [name: string, key: string][]>()

/** Queues an exported `NAME.json`, the `NAME.phaser.json` beside it, their images and its placed sprites. Call it in `preload`. */
export function loadMap(scene: Phaser.Scene, key: string, url: string): void {
  // A key is an address, so that it takes no key of the game's.
  queueMap(scene, key, url, (name, address) => {
    const sprite = spriteUrl(address, name)
    withWholeAddresses(scene, () => loadSprite(scene, sprite, sprite))
    return sprite
  })
}

/** `queueSprite` is given a placed sprite's name and the map's address, and gives the sprite's key. */
export function queueMap(
  scene: Phaser.Scene,
  key: string,
  url: string,
  queueSprite: (name: string, address: string) => string,
): void {
  loadWithImages<MapData>(scene, key, url, (json, address) => {
    const data = checkFormat<MapData>(json, 'framefall.map')
    spriteKeysByData.set(
      data,
      spritesPlacedOn(data).map((name) => [name, scene.load.prefix + queueSprite(name, address)]),
    )
    return [...data.layers.filter((layer) => layer.type === 'image'), ...data.tilesets].map(({ image }) => image)
  })
  loadWithImages<TiledJson>(scene, tiledKey(key), url.replace(/\.json(?=\?|$)/, '.phaser.json'), ({ tilesets }) =>
    tilesets.flatMap((tileset) => [tileset, ...(tileset.tiles ?? [])].flatMap(({ image }) => image ?? [])),
  )
}

/** With a new tilemap. Throws unless it has loaded. */
export function loadedMap(scene: Phaser.Scene, key: string): PhaserMap {
  const ours = loaded<MapData>(scene, key, 'loadMap')
  const tiled = loaded<TiledJson>(scene, tiledKey(key), 'loadMap')
  const odd = tiled.data.tilesets.filter(
    ({ image, tileoffset, tiles = [] }) => !image && (tileoffset ?? tiles.some((tile) => tile.width ?? tile.animation)),
  )
  return {
    ...ours,
    tilemap: createTilemap(scene, tiledKey(key), tiled),
    // The first release did not export them with the map, so the map does without one that is not there.
    spriteKeys: new Map(spriteKeysByData.get(ours.data)?.filter(([, sprite]) => scene.cache.json.has(sprite))),
    misdrawn: new Set(ours.data.tilesets.filter(({ name }) => odd.some((each) => each.name === name))),
  }
}

function createTilemap(
  scene: Phaser.Scene,
  key: string,
  { data, textureKeys }: Loaded<TiledJson>,
): Phaser.Tilemaps.Tilemap {
  const { Formats, Parsers, Tilemap } = Phaser.Tilemaps
  const tilemap = new Tilemap(scene, Parsers.Parse(key, Formats.TILED_JSON, data, 0, 0, false))
  for (const tileset of tilemap.tilesets) {
    const written = data.tilesets.find(({ firstgid }) => firstgid === tileset.firstgid)
    // Each tile of a collection has become a tileset that is named after its image.
    const image = written?.image ?? tileset.name
    tileset.setImage(scene.textures.get(textureKeys.get(image) ?? image))
    // Phaser has just counted again, and lost the last tiles of an image that has no margin after them.
    if (written?.image) tileset.updateTileData(written.imagewidth, written.imageheight)
  }
  return tilemap
}
