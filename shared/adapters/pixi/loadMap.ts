import type { Texture } from 'pixi.js'
import type { MapData } from '../../runtime/index.js'
import { spriteUrl } from '../linkedFiles.js'
import { imagesOf, spritesPlacedOn } from '../MapArt.js'
import { checkMap } from '../MapContents.js'
import { loadSprite, type PixiArt } from './art.js'
import { loadJson, loadTexture } from './loading.js'

export interface LoadedMap {
  data: MapData
  /** By the name that a tileset or an image layer has for it. */
  textures: ReadonlyMap<string, Texture>
  /** By the name that its objects have for them. One that is not among them is not drawn. */
  sprites?: ReadonlyMap<string, PixiArt>
}

/** Loads an exported `NAME.json` with its images and placed sprites, through PixiJS's `Assets`. */
export async function loadMap(url: string): Promise<LoadedMap> {
  const data = checkMap(await loadJson<MapData>(url))
  const textures = imagesOf(data).map(async (image) => [image, await loadTexture(url, image)] as const)
  const sprites = new Map<string, PixiArt>()
  const [images] = await Promise.all([Promise.all(textures), loadPlacedSprites(data, url, sprites)])
  return { data, textures: new Map(images), sprites }
}

/** Adds those that `sprites` lacks. */
export async function loadPlacedSprites(map: MapData, url: string, sprites: Map<string, PixiArt>): Promise<void> {
  const loading = spritesPlacedOn(map)
    .filter((name) => !sprites.has(name))
    .map(async (name) => sprites.set(name, await loadSprite(spriteUrl(url, name))))
  // The first release did not export them with the map, so the map does without one that is not there.
  await Promise.all(loading.map(async (each) => each.catch(console.warn)))
}
