import { tileMapOf } from '#testing/runtime'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Body } from './index.js'

const legend = {
  s: { rect: [0, 0.5, 1, 1] },
  p: { rect: [0.25, 0, 0.5, 1] },
  l: { rect: [0, 0.25, 1, 0.375], oneWay: true },
  x: { rect: [0, 0.75, 1, 1], hazard: true },
}
const box = (x, y) => ({ x, y, width: 4, height: 4 })

test.each([
  ['lands on a slab', 's', box(4, -50), 0, 1e9, { y: 4, landed: true }],
  ['flies over a slab', 's', box(-20, 4), 60, 0, { x: 40 }],
  ['stops at the side of a slab', 's', box(-20, 5), 60, 0, { x: -4 }],
  ['stops at either side of a post', 'p', box(30, 5), -60, 0, { x: 8 }],
  ['falls past a post', 'p', box(0, -20), 0, 60, { y: 40, landed: false }],
  ['lands on a thin ledge', 'l', box(4, -20), 0, 60, { y: 0, landed: true }],
  ['rises through a thin ledge', 'l', box(4, 20), 0, -60, { y: -40 }],
  ['passes over low spikes', 'x', box(-20, 8), 60, 0, { hazard: false }],
  ['meets low spikes', 'x', box(-20, 8.5), 60, 0, { hazard: true, x: 40 }],
])('a box %s', (_, cell, from, dx, dy, expected) => {
  expect(tileMapOf([cell], { legend }).trace(from, dx, dy)).toMatchObject(expected)
})

test('a body walks along slabs without catching, and jumps from them', () => {
  const body = new Body(tileMapOf(['ssssssssss'], { legend }), { x: 8, y: 0 })
  body.update(500)
  body.update(1000, { move: 1 })
  expect(body).toMatchObject({ x: 128, y: 8, grounded: true })
  body.update(300, { jump: true })
  expect(body.y).toBeCloseTo(8 - 56, 0)
})

test.each([[[0, 0, 2, 1]], [[0.5, 0, 0.25, 1]], [[0, 0, 1]]])('a rect of %j is refused', (rect) => {
  expect(() => tileMapOf(['r'], { legend: { r: { rect } } })).toThrow(/rect is/)
})

const quarters = fc.integer({ min: 0, max: 4 })
const spans = fc.uniqueArray(quarters, { minLength: 2, maxLength: 2 }).map((ends) => ends.sort((a, b) => a - b))
const parts = fc.record({ across: spans, down: spans, kind: fc.constantFrom('#', '#', '-', 'x') })
const speeds = fc.oneof(
  fc.constantFrom(0, 4, -4, 16),
  fc.integer({ min: -600, max: 600 }).map((n) => n / 7),
)

test('parts of cells stop and hurt a box as whole cells of a finer grid do, at any speed', () => {
  const cells = fc.array(fc.option(parts, { freq: 2 }), { minLength: 16, maxLength: 16 })
  const sizes = fc.integer({ min: 1, max: 140 }).map((n) => n / 7)
  const moves = fc.array(fc.tuple(speeds, speeds, fc.constantFrom(1, 1, 1e7), fc.boolean()), { minLength: 8 })
  fc.assert(
    fc.property(cells, sizes, sizes, moves, (grid, width, height, path) => {
      const partAt = (column, row) => {
        if (column === 0 || column === 5 || row === 0 || row === 7) return { across: [0, 4], down: [0, 4], kind: '#' }
        return row < 3 ? null : grid[(row - 3) * 4 + column - 1]
      }
      const entries = {}
      const coarse = Array.from({ length: 8 }, (_, row) =>
        Array.from({ length: 6 }, (__, column) => {
          const part = partAt(column, row)
          if (!part) return '.'
          const letter = String.fromCharCode(0x100 + row * 6 + column)
          const rect = [part.across[0], part.down[0], part.across[1], part.down[1]].map((n) => n / 4)
          entries[letter] = { rect, oneWay: part.kind === '-', hazard: part.kind === 'x' }
          return letter
        }).join(''),
      )
      const fine = Array.from({ length: 32 }, (_, row) =>
        Array.from({ length: 24 }, (__, column) => {
          const part = partAt(column >> 2, row >> 2)
          const isIn = part && (column & 3) >= part.across[0] && (column & 3) < part.across[1]
          const bottom = part?.kind === '-' ? part.down[0] + 1 : part?.down[1]
          return isIn && (row & 3) >= part.down[0] && (row & 3) < bottom ? part.kind : '.'
        }).join(''),
      )
      const [parted, whole] = [tileMapOf(coarse, { legend: entries }), tileMapOf(fine, { tileWidth: 4, tileHeight: 4 })]
      let at = { x: 20, y: 20, width, height }
      for (const [across, down, times, drop] of path) {
        const [dx, dy] = [across * times, down * times]
        const [got, { x, y, landed, hazard }] = [parted.trace(at, dx, dy, { drop }), whole.trace(at, dx, dy, { drop })]
        expect(got).toMatchObject({ x: expect.closeTo(x, 4), y: expect.closeTo(y, 4), landed, hazard })
        at = { ...at, x, y }
      }
    }),
    { numRuns: 400 },
  )
})
