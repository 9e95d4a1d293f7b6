import { readFileSync } from 'node:fs'
import { tileMapOf } from '#testing/runtime'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { TileMap } from './index.js'

const { cases } = JSON.parse(readFileSync(new URL('../../testing/cases/landing.json', import.meta.url), 'utf8'))

test.each(cases)('$name', ({ collision, box, dx, dy, expect: expected }) => {
  expect(tileMapOf(collision).sweep(box, dx, dy)).toEqual(expected)
})

/** Walks the path in steps so small that every edge meets every face on one, in whole numbers, against every tile. */
function oracle(collision, box, dx, dy) {
  const steps = Math.max(Math.abs(dx), 1) * Math.max(Math.abs(dy), 1)
  const [side, width, height] = [16 * steps, box.width * steps, box.height * steps]
  const tiles = collision.flatMap((line, row) =>
    line.split('').map((kind, i) => ({ kind, x: i * side, y: row * side })),
  )
  let [x, y, vx, vy, landed] = [box.x * steps, box.y * steps, dx, dy, false]
  const overlaps = (tile, left, top) =>
    left < tile.x + side && left + width > tile.x && top < tile.y + side && top + height > tile.y
  const blocked = (byX, byY) =>
    tiles.some((tile) => {
      const stops = tile.kind === '#' || (tile.kind === '-' && byY > 0 && y + height === tile.y)
      return stops && !overlaps(tile, x, y) && overlaps(tile, x + Math.sign(byX) / 2, y + Math.sign(byY) / 2)
    })
  for (let step = 0; ; step++) {
    const wall = blocked(vx, 0)
    const floor = blocked(0, vy) || (!wall && blocked(vx, vy))
    landed ||= floor && vy > 0
    if (wall) vx = 0
    if (floor) vy = 0
    if (step === steps) return { x: x / steps, y: y / steps, landed }
    x += vx
    y += vy
  }
}

const gridsOf = (letters) =>
  fc.array(fc.string({ unit: fc.constantFrom(...letters.split('')), minLength: 5, maxLength: 5 }), {
    minLength: 5,
    maxLength: 5,
  })

// Among hazards the box slides rather than walks the grid, which must change nothing.
test.each(['....#-', 'xxxx#-'])('agrees with a walk in tiny steps among %s, at any origin', (letters) => {
  const grids = gridsOf(letters)
  const fours = (min, max) => fc.integer({ min, max }).map((n) => n * 4)
  const boxes = fc.record({ x: fours(-8, 24), y: fours(-8, 24), width: fours(1, 6), height: fours(1, 6) })
  const origins = fc.integer({ min: -1000, max: 1000 })
  fc.assert(
    fc.property(grids, boxes, fours(-16, 16), fours(-16, 16), origins, (collision, box, dx, dy, origin) => {
      const map = tileMapOf(collision, { originColumn: origin, originRow: -origin })
      const { x, y, landed } = map.sweep({ ...box, x: box.x + origin * 16, y: box.y - origin * 16 }, dx, dy)
      expect({ x: x - origin * 16, y: y + origin * 16, landed }).toEqual(oracle(collision, box, dx, dy))
    }),
    { numRuns: 1500 },
  )
})

test('a box of any fractional size never leaves a room, nor catches on its seams', () => {
  const size = fc.integer({ min: 1, max: 3000 }).map((n) => n / 97)
  const move = fc.double({ min: -1e9, max: 1e9, noNaN: true })
  fc.assert(
    fc.property(size, size, fc.array(fc.tuple(move, move)), fc.nat(1e5), (width, height, moves, origin) => {
      const map = tileMapOf(['#####', '#...#', '#...#', '#####'], { originColumn: origin, originRow: origin })
      const inner = origin * 16 + 16
      let box = { x: inner + 0.1, y: inner + 0.1, width, height }
      for (const [dx, dy] of [...moves, [-999, 999], [999, 1]]) box = { ...box, ...map.sweep(box, dx, dy) }
      expect(box).toMatchObject({ x: inner + 48 - width, y: inner + 32 - height, landed: true })
    }),
    { numRuns: 500 },
  )
})

test('the cost follows the cells crossed inside the map', () => {
  let lookups = 0
  const cellAt = () => (lookups++, 'empty')
  const map = new TileMap({ tileWidth: 16, tileHeight: 16, width: 4096, height: 4096, cellAt })
  map.sweep({ x: -1e12, y: -1e12, width: 8, height: 8 }, 2e12, 2e12)
  expect(lookups).toBeGreaterThan(4096)
  expect(lookups).toBeLessThan(4096 * 6)
})

test('trace tells the tiles that were hit', () => {
  const { hitX, hitY } = tileMapOf(['....', '...#', '####']).trace({ x: 0, y: 20, width: 8, height: 8 }, 64, 64)
  expect(hitY).toEqual({ column: 0, row: 2, x: 4, y: 24 })
  expect(hitX).toEqual({ column: 3, row: 1, x: 40, y: 24 })
})

test('reads the legend, and refuses what it cannot read', () => {
  const map = tileMapOf(['Tx'], { legend: { T: { oneWay: true, ladder: true }, x: { hazard: true } } })
  expect([0, 1, 2].map((column) => map.cellAt(column, 0))).toEqual(['ladderTop', 'hazard', 'empty'])
  expect(() => tileMapOf(['s'], { legend: { s: { floor: [0, 2] } } })).toThrow('[0,2]')
  expect(() => tileMapOf(['?'])).toThrow('"?"')
  expect(() => tileMapOf(['.'], { version: 3 })).toThrow(/version 3/)
  expect(() => map.sweep({ x: 0, y: 0, width: 1, height: 1 }, 0, NaN)).toThrow('dy is NaN')
})
