import fc from 'fast-check'
import { expect, it } from 'vitest'
import { mapOf } from '#testing/maps/lettered'
import { createTileLayer } from '../../map/create'
import { addLayer, stepLayer } from '../../map/edits/layers'
import { changesBetween, withChanges } from './changes'

// Few keys, ids and leaves, so that two values have much in common.
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 4 },
    fc.constantFrom(0, 1, 'a', null, false),
    fc.uint32Array({ minLength: 2, maxLength: 2, max: 1 }),
    fc.array(tie('value'), { maxLength: 4 }),
    fc.array(fc.record({ id: fc.constantFrom('a', 'b', 'c'), of: tie('value') }, { noNullPrototype: true })),
    fc.array(fc.tuple(fc.constantFrom('x', 'y', '__proto__'), tie('value')), { maxLength: 3 }).map(Object.fromEntries),
    fc.array(fc.tuple(fc.nat(3), tie('value')), { maxLength: 3 }).map((entries) => new Map(entries)),
  ),
}))

it('turns any value into any other, and leaves the first as it was', () => {
  fc.assert(
    fc.property(value, value, (before, after) => {
      const original = structuredClone(before)
      expect(withChanges(before, structuredClone([...changesBetween(before, after)]))).toEqual(after)
      expect(before).toEqual(original)
    }),
    { numRuns: 1000 },
  )
})

it('keeps the order of a payload’s keys', () => {
  const [before, after] = [{ payload: { a: 1, z: 2 } }, { payload: { renamed: 1, z: 2 } }]
  expect(JSON.stringify(withChanges(before, changesBetween(before, after)))).toBe(JSON.stringify(after))
})

it('takes no cells along when a layer moves, or when a map comes back from another process', () => {
  const map = addLayer(mapOf(['abc']), createTileLayer({ id: 'top', name: 'top' }))
  expect([...changesBetween(map, structuredClone(map))]).toEqual([])
  expect([...changesBetween(map, stepLayer(map, 'ground', 'up'))]).toEqual([
    { path: ['layers'], splice: { start: 0, count: 2, sources: [1, 0] } },
  ])
})
