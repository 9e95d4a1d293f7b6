import { expect, test } from 'vitest'
import { guessTileGrid } from './guessTileGrid'

const grid = (width, height, margin = 0, spacing = 0) => ({
  width,
  height,
  margin: { x: margin, y: margin },
  spacing: { x: spacing, y: spacing },
})
const size = (width, height = width) => ({ width, height })
const guess = (...args: Parameters<typeof guessTileGrid>) => Object.values(guessTileGrid(...args))

test('takes the best square grid, with its gaps', () => {
  expect(guess([grid(65, 32, 1, 1), grid(32, 32, 1, 1)], size(265, 199))).toEqual([32, 32, 1, 1])
})

test('tiles that join into one picture get a common size that divides it', () => {
  expect(guess([grid(128, 128)], size(128))).toEqual([16, 16, 0, 0])
  expect(guess([], size(1024))).toEqual([32, 32, 0, 0])
  expect(guess([], size(120, 72))).toEqual([24, 24, 0, 0])
  expect(guess([], size(7, 5))).toEqual([7, 5, 0, 0])
})

test('the map’s own cell wins where it fits, but not over gaps that were seen', () => {
  expect(guess([grid(48, 48)], size(96), size(16))).toEqual([16, 16, 0, 0])
  expect(guess([grid(24, 24)], size(96), size(16))).toEqual([24, 24, 0, 0])
  expect(guess([grid(30, 30, 1, 2)], size(96), size(16))).toEqual([30, 30, 1, 2])
})
