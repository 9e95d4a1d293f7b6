import { spriteOf } from '#testing/runtime'
import { expect, test } from 'vitest'
import { AssetLibrary } from './index.js'

const PAGES = { hero: ['all.png'], 'foes/tank': ['../all.png', 'tank.png'], broken: ['all.png', 'missing.png'] }

function library() {
  const log = []
  const assets = new AssetLibrary({
    loadSprite: (name) => ({ ...spriteOf(), pages: PAGES[name].map((image) => ({ image })) }),
    async loadTexture(path) {
      if (path === 'missing.png') throw new Error(path)
      log.push(`+${path}`)
      return path
    },
    freeTexture: (texture) => log.push(`-${texture}`),
  })
  return { assets, log }
}

test('a shared texture loads once, and is freed after its last sprite', async () => {
  const { assets, log } = library()
  const [first, second, tank] = await Promise.all(['hero', 'hero', 'foes/tank'].map((name) => assets.acquire(name)))
  expect(second).toBe(first)
  expect(tank.textures).toEqual(['all.png', 'foes/tank.png'])
  assets.release('foes/tank')
  assets.release('hero')
  expect(log).toEqual(['+all.png', '+foes/tank.png', '-foes/tank.png'])
  assets.release('hero')
  expect(log.at(-1)).toBe('-all.png')
  expect(() => assets.release('hero')).toThrow('"hero"')
})

test('a sprite that fails, or is released while it loads, leaves nothing behind', async () => {
  const { assets, log } = library()
  await expect(assets.acquire('broken')).rejects.toThrow('missing.png')
  const loading = assets.acquire('hero')
  assets.release('hero')
  await loading
  expect(log).toEqual(['+all.png', '-all.png', '+all.png', '-all.png'])
})
