import Phaser from 'phaser'
import { urlBeside } from '../urlBeside.js'

/** A JSON file in Phaser's cache, with the texture key of each image that it names. */
export interface Loaded<Data> {
  data: Data
  textureKeys: ReadonlyMap<string, string>
}

const ONLY_JSON = {
  loadSprite: 'Call loadSprite() in preload().',
  loadMap: 'Export it with --format phaser and without --chunk, and call loadMap() or loadGame() in preload().',
}

const textureKeysByData = new WeakMap<object, Map<string, string>>()

/** Queues a JSON file. `onLoad` is given it with its whole address, and may queue more. */
export function loadJson<Data>(
  { load, cache }: Phaser.Scene,
  key: string,
  url: string,
  onLoad: (data: Data, address: string) => void,
): void {
  const file = new Phaser.Loader.FileTypes.JSONFile(load, key, url)
  const address = typeof file.url === 'string' ? file.url : url
  const proceed = (): void => onLoad(cache.json.get(file.key), address)
  // An earlier scene may have left the JSON but not what it names.
  if (cache.json.has(file.key)) return proceed()
  load.once(`${Phaser.Loader.Events.FILE_KEY_COMPLETE}json-${file.key}`, proceed)
  load.addFile(file)
}

/** For what is queued once a file has come. The loader's path may have changed by then, and is in the address already. */
export function withWholeAddresses({ load }: Phaser.Scene, queue: () => void): void {
  const { path } = load
  load.path = ''
  queue()
  load.path = path
}

/** Queues a JSON file and, once it has come, its images. An image's key is its address, so shared ones load once. */
export function loadWithImages<Data extends object>(
  scene: Phaser.Scene,
  key: string,
  url: string,
  imagesOf: (data: Data, address: string) => string[],
): void {
  const { load } = scene
  loadJson<Data>(scene, key, url, (data, address) => {
    const textureKeys = new Map<string, string>()
    for (const name of imagesOf(data, address)) {
      const imageUrl = urlBeside(address, name)
      // The loader's path may have changed by now, and is part of the address already.
      const image = Object.assign(new Phaser.Loader.FileTypes.ImageFile(load, imageUrl), { url: imageUrl })
      textureKeys.set(name, image.key)
      load.addFile(image)
    }
    textureKeysByData.set(data, textureKeys)
  })
}

/** `loader` is the function that the game should have called. */
export function loaded<Data extends object>(
  scene: Phaser.Scene,
  key: string,
  loader: keyof typeof ONLY_JSON,
): Loaded<Data> {
  const data: Data | undefined = scene.cache.json.get(key)
  const textureKeys = data && textureKeysByData.get(data)
  if (data && !textureKeys) throw new Error(`Only the JSON of "${key}" is loaded. ${ONLY_JSON[loader]}`)
  if (!data || !textureKeys)
    throw new Error(`"${key}" is not loaded. Call ${loader}() in preload(), and check its URL.`)
  const missing = [...textureKeys.values()].find((textureKey) => !scene.textures.exists(textureKey))
  if (missing !== undefined) throw new Error(`"${key}" needs ${missing}, which did not load. Put it beside the JSON.`)
  return { data, textureKeys }
}
