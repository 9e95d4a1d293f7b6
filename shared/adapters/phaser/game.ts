import type * as Phaser from 'phaser'
import { indexGame, type ManifestData } from '../gameIndex.js'
import { urlBeside } from '../urlBeside.js'
import { loadSprite } from './art.js'
import { loadJson, withWholeAddresses } from './loading.js'
import { queueMap } from './loadMap.js'

/**
 * Queues everything that a `framefall.manifest.json` lists. Call it in `preload`.
 * A document's key is its name, and another file's is the value of the property that names it.
 */
export function loadGame(scene: Phaser.Scene, url: string): void {
  const { load } = scene
  loadJson<ManifestData>(scene, url, url, (manifest, address) => {
    const { documents, images, sounds } = indexGame(manifest)
    withWholeAddresses(scene, () => {
      for (const { name, kind, file, formats } of documents) {
        const fileUrl = urlBeside(address, file)
        if (kind === 'sprite') loadSprite(scene, name, fileUrl)
        else if (kind === 'map')
          queueMap(scene, name, fileUrl, { hasTiled: formats.includes('phaser'), hasSprites: true })
        else loadJson(scene, name, fileUrl)
      }
      for (const name of images) load.image(name, urlBeside(address, name))
      for (const name of sounds) load.audio(name, urlBeside(address, name))
    })
  })
}
