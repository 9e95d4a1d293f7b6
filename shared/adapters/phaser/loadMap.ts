import type { MapData } from '../../runtime/index.js'
import { spriteUrl } from '../linkedFiles.js'
import { imagesOf, spritesPlacedOn } from '../MapArt.js'
import { checkMap, indexOf } from '../MapContents.js'
import { loadSprite } from './art.js'
import { type Caches, loaded, type CachedJson, loadWithImages, type Queue, withWholeAddresses } from './loading.js'
import type { TiledJson } from './tilemap.js'

export interface PhaserMap extends CachedJson<MapData> {
  /** `NAME.phaser.json`, unless it went out in chunks or in another format. */
  tiled: CachedJson<TiledJson> | undefined
  /** By the name that its objects have for them, the keys of the sprites that were queued. */
  spriteKeys: ReadonlyMap<string, string>
}

const linkedKeys = new WeakMap<MapData, { tiled: string | undefined; sprites: Map<string, string> }>()

/** Queues an exported `NAME.json`, the `NAME.phaser.json` beside it, their images and its placed sprites. Call it in `preload`. */
export function loadMap(scene: Queue, key: string, url: string): void {
  queueMap(scene, key, url, { hasTiled: true })
}

/** With `hasSprites`, its placed sprites are queued already, under their names. */
export function queueMap(
  queue: Queue,
  key: string,
  url: string,
  { hasTiled, hasSprites }: { hasTiled: boolean; hasSprites?: boolean },
): void {
  const { load } = queue
  loadWithImages<MapData>(queue, key, url, (json, address) => {
    const data = checkMap(json)
    const tiled = hasTiled && !indexOf(data) ? queueTiled(queue, key, address) : undefined
    const sprites = hasSprites
      ? new Map(spritesPlacedOn(data).map((name) => [name, load.prefix + name]))
      : queuePlacedSprites(queue, data, address)
    linkedKeys.set(data, { tiled, sprites })
    return imagesOf(data)
  })
}

/** Gives their keys by their names. A key is an address, so that it takes no key of the game's. */
export function queuePlacedSprites(queue: Queue, map: MapData, address: string): Map<string, string> {
  const keys = spritesPlacedOn(map).map((name): [string, string] => {
    const sprite = spriteUrl(address, name)
    withWholeAddresses(queue, () => loadSprite(queue, sprite, sprite))
    return [name, queue.load.prefix + sprite]
  })
  return new Map(keys)
}

function queueTiled(queue: Queue, mapKey: string, mapAddress: string): string {
  const [key, url] = [`${mapKey}.phaser`, mapAddress.replace(/\.json(?=\?|$)/, '.phaser.json')]
  const imagesIn = ({ tilesets }: TiledJson): string[] =>
    tilesets.flatMap((tileset) => [tileset, ...(tileset.tiles ?? [])].flatMap(({ image }) => image ?? []))
  withWholeAddresses(queue, () => loadWithImages(queue, key, url, imagesIn))
  return queue.load.prefix + key
}

/** Throws unless it has loaded. */
export function loadedMap(caches: Caches, key: string): PhaserMap {
  const ours = loaded<MapData>(caches, key, 'loadMap')
  const { tiled, sprites = new Map<string, string>() } = linkedKeys.get(ours.data) ?? {}
  if (tiled !== undefined && !caches.cache.json.has(tiled))
    throw new Error(`"${key}" needs its .phaser.json, which did not load. Export it with --format phaser.`)
  return { ...ours, tiled: tiled === undefined ? undefined : loaded(caches, tiled, 'loadMap'), spriteKeys: sprites }
}
