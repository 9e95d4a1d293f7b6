import { expect, test } from 'vitest'
import { PictureCache } from './PictureCache'

const PICTURES = Array.from({ length: 12 }, (_, index) => ({ file: `/art/${index}.png` }))

/** It has room for five. */
function cacheOf(load: () => Promise<object> = async () => ({})) {
  return new PictureCache({ maxBytes: 5, bytesOf: () => 1, load, onLoaded: () => undefined })
}

test('a stream of pictures keeps only the latest', async () => {
  const cache = cacheOf()
  for (const picture of PICTURES) {
    cache.now(picture)
    await cache.read(picture)
    cache.startDrawing()
  }
  expect(PICTURES.filter((picture) => cache.has(picture))).toEqual(PICTURES.slice(-5))
})

test('it tells of each value that it drops, and of no other', async () => {
  const dropped: object[] = []
  const onDropped = (value: object) => dropped.push(value)
  const cache = new PictureCache({
    maxBytes: 5,
    bytesOf: () => 1,
    load: async (each) => each,
    onLoaded() {},
    onDropped,
  })
  for (const picture of PICTURES) await cache.read(picture)
  expect(dropped).toEqual(PICTURES.slice(0, -5))
})

test('a scene that is larger than the cache becomes whole', async () => {
  const cache = cacheOf()
  for (const [index, picture] of PICTURES.entries()) {
    cache.startDrawing()
    for (const drawn of PICTURES.slice(0, index + 1)) cache.now(drawn)
    await cache.read(picture)
  }
  expect(PICTURES.map((picture) => cache.ifLoaded(picture))).not.toContain(undefined)
})

test('a changed file shows as it was until it has been read, and its last change wins', async () => {
  const readings: ((value: object) => void)[] = []
  const cache = cacheOf(() => new Promise((resolve) => readings.push(resolve)))
  const [picture] = PICTURES
  const first = cache.read(picture)
  readings[0]({ version: 1 })
  await first
  for (const _ of [2, 3]) cache.reload(() => true)
  expect(cache.now(picture)).toEqual({ version: 1 })
  readings[2]({ version: 3 })
  readings[1]({ version: 2 })
  await cache.read(picture)
  expect(cache.now(picture)).toEqual({ version: 3 })
})
