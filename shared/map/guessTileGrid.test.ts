import { expect, test } from 'vitest'
import { gridOf } from '#testing/sheets/layOut'
import { guessTileGrids } from './guessTileGrid'

const size = (width, height = width) => ({ width, height })
const unsure = (...grids) => grids.map((grid) => ({ grid, frames: [], sure: false }))
const sure = (best, ...others) => [{ grid: best, frames: [], sure: true }, ...unsure(...others)]
const guess = (...args: Parameters<typeof guessTileGrids>) => guessTileGrids(...args).map(Object.values)

test('a sure cut is the only one offered, with its gaps', () => {
  expect(guess(sure(gridOf(32, 32, 1, 1), gridOf(65, 32, 1, 1)), size(265, 199))).toEqual([[32, 32, 1, 1]])
})

test('an unsure cut comes with the others that a tileset can have', () => {
  const uneven = { ...gridOf(30, 32), margin: { x: 2, y: 0 } }
  expect(guess(unsure(gridOf(32, 32), uneven, gridOf(16, 16)), size(128))).toEqual([
    [32, 32, 0, 0],
    [16, 16, 0, 0],
  ])
  expect(guess([], size(7, 5))).toEqual([[7, 5, 0, 0]])
})

test('the map’s own cell comes first where it fits, but not over gaps or a sure grid that it would cut across', () => {
  const first = (slicings) => guess(slicings, size(96), size(16))[0]
  expect(first(sure(gridOf(48, 48)))).toEqual([16, 16, 0, 0])
  expect(first(unsure(gridOf(24, 24)))).toEqual([16, 16, 0, 0])
  expect(first(sure(gridOf(24, 24)))).toEqual([24, 24, 0, 0])
  expect(first(unsure(gridOf(30, 30, 1, 2)))).toEqual([30, 30, 1, 2])
})
