import { setImmediate } from 'node:timers/promises'
import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import { expect, test, vi } from 'vitest'
import { addToGames, loadGame } from './game'

vi.mock('pixi.js', () => ({
  Assets: { load: async () => ({ format: 'framefall.manifest', version: 1, exports: [] }) },
}))
vi.mock('./art.js', () => ({ loadSprite: async (url) => ({ url }) }))
vi.mock('./loadMap.js', () => ({ loadMap: null }))
vi.mock('./loading.js', () => ({ wholeUrl: (url) => url, loadJson: null }))

const MANIFEST = 'http://game.test/framefall.manifest.json'

async function collectGarbage() {
  // A weak reference holds on until the task that made it is over.
  await setImmediate()
  setFlagsFromString('--expose-gc')
  runInNewContext('gc')()
}

test('what a game lets go of is freed, and live reload adds to what it keeps', async () => {
  const { sprites, maps } = await loadGame(MANIFEST).then((game) => ({
    sprites: game.sprites,
    maps: new WeakRef(game.maps),
  }))
  await collectGarbage()
  expect(maps.deref()).toBeUndefined()
  const documents = [{ name: 'hero', kind: 'sprite', file: 'hero.json', formats: [] }]
  await addToGames(MANIFEST, { documents, images: [], sounds: [] })
  expect(sprites).toEqual({ hero: { url: 'http://game.test/hero.json' } })
})
