import { expect, it } from 'vitest'
import { fitSheet } from './fitSheet'

it.each([
  ['shows a small tileset whole', 8, 4, 32],
  ['fills the height with a wide one', 64, 10, 32],
  ['fills the width with a tall one', 8, 100, 32],
  ['keeps the tiles of a huge one large enough to pick', 100, 100, 16],
])('%s', (_, columns, rows, pixels) => {
  const gap = { x: 0, y: 0 }
  const grid = { width: 16, height: 16, margin: gap, spacing: gap }
  const { zoom } = fitSheet(
    { grid, bounds: { ...gap, width: 16 * columns, height: 16 * rows } },
    { width: 360, height: 520 },
  )
  expect(16 * zoom).toBe(pixels)
})
