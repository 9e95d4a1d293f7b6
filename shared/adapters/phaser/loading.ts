import * as Phaser from 'phaser'
import { noteUrl } from '../revisions.js'
import { urlBeside } from '../urlBeside.js'

/** A scene, or its stand-in for what is loaded after `preload`. */
export type Queue = Pick<Phaser.Scene, 'load' | 'cache'>

/** A scene or a game. */
export type Caches = Pick<Phaser.Scene, 'cache' | 'textures'>

/** A JSON file in Phaser's cache, with the texture key of each image that it names. */
export interface CachedJson<Data> {
  key: string
  data: Data
  textureKeys: ReadonlyMap<string, string>
}

const textureKeysByData = new WeakMap<object, Map<string, string>>()
const lastLoads = new WeakMap<Phaser.Game, Promise<unknown>>()

/** Queues a JSON file. `onLoad` is given it with its whole address, and may queue more. */
export function loadJson<Data extends object>(
  { load, cache }: Queue,
  key: string,
  url: string,
  onLoad?: (data: Data, address: string) => void,
): void {
  const file = new Phaser.Loader.FileTypes.JSONFile(load, key, url)
  const address = typeof file.url === 'string' ? file.url : url
  const proceed = (): void => {
    const data = noteUrl<Data>(cache.json.get(file.key), String(Phaser.Loader.GetURL(file, load.baseURL)))
    onLoad?.(data, address)
  }
  // An earlier scene may have left the JSON but not what it names.
  if (cache.json.has(file.key)) return proceed()
  load.once(`${Phaser.Loader.Events.FILE_KEY_COMPLETE}json-${file.key}`, proceed)
  load.addFile(file)
}

/** For what is queued once a file has come. The loader's path may have changed by then, and is in the address already. */
export function withWholeAddresses({ load }: Queue, queue: () => void): void {
  const { path } = load
  load.path = ''
  queue()
  load.path = path
}

/** Queues a JSON file and, once it has come, its images. An image's key is its address, so shared ones load once. */
export function loadWithImages<Data extends object>(
  queue: Queue,
  key: string,
  url: string,
  imagesOf: (data: Data, address: string) => string[],
): void {
  const { load } = queue
  loadJson<Data>(queue, key, url, (data, address) => {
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

/**
 * Loads while the game runs, with a loader of its own, so that no scene hears of it or has to be running.
 * One at a time, or two might add the same texture.
 */
export function loadLater(game: Phaser.Game, fill: (queue: Queue) => void): Promise<unknown> {
  const run = (): Promise<void> =>
    new Promise((resolve) => {
      const load = new Phaser.Loader.LoaderPlugin(game.scene.systemScene).setBaseURL().setPath().setPrefix()
      const update = (): void => load.update()
      game.events.on(Phaser.Core.Events.STEP, update)
      load.once(Phaser.Loader.Events.COMPLETE, () => {
        game.events.off(Phaser.Core.Events.STEP, update)
        resolve()
      })
      fill({ load, cache: game.cache })
      load.start()
    })
  const done = (lastLoads.get(game) ?? Promise.resolve()).then(run, run)
  lastLoads.set(game, done)
  return done
}

/** `loader` is the function that the game should have called. */
export function loaded<Data extends object>(
  { cache, textures }: Caches,
  key: string,
  loader: string,
): CachedJson<Data> {
  const data: Data | undefined = cache.json.get(key)
  const textureKeys = data && textureKeysByData.get(data)
  if (data && !textureKeys) throw new Error(`Only the JSON of "${key}" is loaded. Call ${loader}() in preload().`)
  if (!data || !textureKeys)
    throw new Error(`"${key}" is not loaded. Call ${loader}() in preload(), and check its URL.`)
  const missing = [...textureKeys.values()].find((textureKey) => !textures.exists(textureKey))
  if (missing !== undefined) throw new Error(`"${key}" needs ${missing}, which did not load. Put it beside the JSON.`)
  return { key, data, textureKeys }
}
