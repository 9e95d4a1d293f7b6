import type * as Phaser from 'phaser'
import { type GameIndex, indexGame, type ManifestData } from '../gameIndex.js'
import { urlBeside } from '../urlBeside.js'
import { loadSprite } from './art.js'
import { loadJson, type Queue, withWholeAddresses } from './loading.js'
import { queueMap } from './loadMap.js'

/**
 * Queues everything that a `framefall.manifest.json` lists. Call it in `preload`.
 * A document's key is its name, and another file's is the value of the property that names it.
 */
export function loadGame(scene: Phaser.Scene, url: string): void {
  loadJson<ManifestData>(scene, url, url, (manifest, address) => queueListed(scene, address, indexGame(manifest)))
}

/** `address` is the manifest's. */
export function queueListed(queue: Queue, address: string, { documents, images, sounds }: GameIndex): void {
  withWholeAddresses(queue, () => {
    for (const { name, kind, file, formats } of documents) {
      const url = urlBeside(address, file)
      if (kind === 'sprite') loadSprite(queue, name, url)
      else if (kind === 'map') queueMap(queue, name, url, { hasTiled: formats.includes('phaser'), hasSprites: true })
      else loadJson(queue, name, url)
    }
    for (const name of images) queue.load.image(name, urlBeside(address, name))
    for (const name of sounds) queue.load.audio(name, urlBeside(address, name))
  })
}
