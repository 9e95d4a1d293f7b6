import { expect, it, vi } from 'vitest'
import { MEBIBYTE } from '#shared/base/limits'
import { storedDrawings, storeDrawings } from './drawingStore'

vi.mock('idb-keyval', () => {
  const values = new Map()
  return {
    get: async (key) => values.get(key),
    set: async (key, value) => values.set(key, value),
    keys: async () => [...values.keys()],
    delMany: async (keys) => keys.map((key) => values.delete(key)),
  }
})

it('makes room by dropping the sprites that were stored longest ago', async () => {
  const drawings = new Map([['signature', 'x'.repeat(20 * MEBIBYTE)]])
  for (const file of 'abcad') await storeDrawings(file, drawings)
  const found = await Promise.all(Array.from('abcd', storedDrawings))
  expect(found.map(Boolean)).toEqual([true, false, true, true])
})
