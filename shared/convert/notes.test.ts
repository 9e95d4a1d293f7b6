import { expect, it } from 'vitest'
import { labelOf } from './notes'

it.each([
  [{ name: 'gate', type: 'Door' }, 'gate #7'],
  [{ name: '', type: 'Door' }, 'Door #7'],
  [{ name: '' }, '#7 (32, 17)'],
])('never names an object by its id alone: %j', (object, label) => {
  expect(labelOf({ ...object, tiledId: 7, x: 32, y: 16.6 })).toBe(label)
})
