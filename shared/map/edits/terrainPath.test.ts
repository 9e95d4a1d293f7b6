import { expect, test } from 'vitest'
import { spotsAlong } from './paintTerrain'

const passed = (kind, y) => [
  ...new Set(spotsAlong(kind, { x: 0.5, y }, { x: 3.5, y }).map((spot) => `${spot.x / 2},${spot.y / 2}`)),
]

test.each(['edge', 'mixed'])('a stroke near the middles of cells gives an %s set a road with no stubs', (kind) => {
  for (const y of [0.3, 0.5, 0.7]) expect(passed(kind, y)).toEqual(['1,0.5', '2,0.5', '3,0.5'])
})

test('a stroke along a grid line gives a mixed set its corners and the edges between them', () => {
  expect(passed('mixed', 1)).toEqual(['0.5,1', '1,1', '1.5,1', '2,1', '2.5,1', '3,1', '3.5,1'])
})
