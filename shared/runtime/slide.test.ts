import { LEGEND, tileMapOf } from '#testing/runtime'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { Body, TileMap } from './index.js'

const TICK_MS = 1000 / 120
const HILL = ['..........', '..........', '...Rcd....', '##########']
const box = (x, y) => ({ x, y, width: 8, height: 8 })

describe('a sweep', () => {
  test.each([
    ['lands with its corner on the incline', box(48, 0), 0, 1e9, { x: 48, y: 32, landed: true }],
    ['lands on the peak', box(60, 0), 0, 99, { x: 60, y: 24, landed: true }],
    ['is carried up', box(32, 40), 20, 0, { x: 52, y: 28, landed: false }],
    ['goes on level from the top', box(32, 40), 100, 1, { x: 132, y: 24, landed: true }],
  ])('%s', (_, from, dx, dy, expected) => {
    expect(tileMapOf(HILL).sweep(from, dx, dy)).toEqual(expected)
  })

  test('keeps to the ground when told to follow it', () => {
    expect(tileMapOf(HILL).sweep(box(0, 40), 132, 1, { follow: true })).toEqual({ x: 132, y: 40, landed: true })
  })

  test("is blocked by a slope's tall side, its underside and a step at its foot", () => {
    const map = tileMapOf(['.....', '.R.b.', '.....'])
    expect(map.sweep(box(36, 20), -1e9, 0).x).toBe(32)
    expect(map.sweep(box(18, 40), 0, -1e9).y).toBe(32)
    expect(map.sweep(box(36, 22), 1e9, 0).x).toBe(40)
  })

  test('is wedged between a slope and a ceiling', () => {
    expect(tileMapOf(['###', '.R#', '###']).sweep(box(0, 24), 99, 1)).toMatchObject({ x: 16, y: 16 })
  })

  test('reads any floor, and a one-way one', () => {
    const map = tileMapOf(['st'], { legend: { s: { floor: [0.25, 0.25] }, t: { floor: [0, 1], oneWay: true } } })
    expect(map.sweep(box(0, -20), 0, 99).y).toBe(4)
    expect(map.sweep(box(16, -20), 0, 99).y).toBe(0)
    expect(map.sweep(box(16, 20), 0, -40).y).toBe(-20)
    expect(map.sweep(box(16, -20), 0, 99, { drop: true }).landed).toBe(false)
  })
})

describe('a body', () => {
  test('stands still on a slope, and jumps from it to its full height', () => {
    const body = new Body(tileMapOf(HILL), { x: 52, y: 0 })
    const heights = []
    body.update(5000)
    expect(body).toMatchObject({ x: 52, y: 38, grounded: true })
    body.on('land', ({ height }) => heights.push(height))
    body.update(2000, { jump: true })
    expect(heights).toEqual([expect.closeTo(56)])
  })

  test.each([1, -1])('jumps while it runs on a slope towards %i', (move) => {
    const body = new Body(tileMapOf(HILL), { x: 52, y: 38 })
    body.update(TICK_MS)
    body.update(100, { move, jump: true })
    expect(body.y).toBeLessThan(10)
  })

  test('put with the middle of its feet on a slope, stands on it', () => {
    const body = new Body(tileMapOf(['.R#', 'R##']), { x: 14, y: 18 })
    body.update(500)
    expect(body).toMatchObject({ x: 14, y: 12, grounded: true })
  })

  test('waits at a chunk that a slope leads down into', () => {
    let loaded = false
    const known = tileMapOf(['#F..', '##F.', '####'])
    const cellAt = (column, row) => (row > 0 && !loaded ? 'unknown' : known.cellAt(column, row))
    const body = new Body(new TileMap({ tileWidth: 16, tileHeight: 16, width: 4, height: 3, cellAt }), { x: 8, y: 0 })
    body.update(1000, { move: 1 })
    expect(body).toMatchObject({ y: expect.closeTo(16), waiting: true })
    loaded = true
    body.update(150, { move: 1 })
    expect(body).toMatchObject({ y: 32, grounded: true })
  })
})

/** Unbroken ground made of these pieces, with open air above it, and below it unless it is `filled`. */
function terrainOf(pieces: string[], filled: boolean) {
  const letters = `###${pieces.join('')}###`.split('')
  const rows = Array.from({ length: 2 * pieces.length + 8 }, () => letters.map(() => '.'))
  let height = -(pieces.length + 5)
  const tops = letters.map((letter, column) => {
    const [left, right] = LEGEND[letter]?.floor ?? [1, 1]
    const row = left - height - 1
    for (let below = row; below < (filled ? rows.length : row + 1); below++)
      rows[below][column] = below === row ? letter : '#'
    height += right - left
    return row
  })
  return { collision: rows.map((row) => row.join('')), tops, columns: letters.length }
}

/** How deep a box is in the tile that it is deepest in. */
function depthIn(collision: string[], { x, y, width, height }, tileHeight = 16) {
  const depths = collision.flatMap((line, row) =>
    line.split('').flatMap((letter, column) => {
      const floor = letter === '#' ? [1, 1] : LEGEND[letter]?.floor
      if (!floor) return []
      const [from, to] = [Math.max(x, column * 16), Math.min(x + width, column * 16 + 16)]
      const topAt = (at) => (row + 1 - floor[0] - (floor[1] - floor[0]) * (at / 16 - column)) * tileHeight
      return Math.min(to - from, y + height - Math.min(topAt(from), topAt(to)), (row + 1) * tileHeight - y)
    }),
  )
  return Math.max(0, ...depths)
}

const sevenths = (min, max) => fc.integer({ min: min * 7, max: max * 7 }).map((n) => n / 7)
const sizes = fc.oneof(fc.constantFrom(8, 12, 16), sevenths(1, 30))
const speeds = fc.oneof(fc.constantFrom(0, 16, -16, 32), sevenths(-60, 60), sevenths(-3000, 3000), sevenths(-1e8, 1e8))
const pieces = (...choices) => fc.array(fc.constantFrom(...choices), { minLength: 1, maxLength: 10 })
const inputs = fc.record({
  move: fc.constantFrom(-1, -0.3, 0, 1),
  moveY: fc.constantFrom(-1, 0, 1),
  jump: fc.boolean(),
  drop: fc.boolean(),
})
/** A closed room of anything at all, whose top left corner is clear. */
const rooms = fc
  .array(fc.string({ unit: fc.constantFrom(...'.........#-RFRFabcdHTx'.split('')), minLength: 6, maxLength: 6 }), {
    minLength: 5,
    maxLength: 5,
  })
  .map((rows) => ['########', '#......#', '#......#', ...rows.map((row) => `#${row}#`), '########'])

test('no sticking or bouncing: a walker crosses any hills and back, grounded and at full speed', () => {
  const walks = fc.record({
    width: sizes,
    height: sizes,
    runSpeed: fc.oneof(sevenths(100, 400), sevenths(400, 30_000)),
  })
  const grounds = pieces('#', '-', 'T', 'R', 'F', 'ab', 'cd', 'ad', 'abcd')
  fc.assert(
    fc.property(grounds, fc.boolean(), walks, fc.constantFrom(16, 8, 24), (ground, filled, walk, tileHeight) => {
      const { collision, tops, columns } = terrainOf(ground, filled)
      const body = new Body(tileMapOf(collision, { tileHeight }), { ...walk, x: 16, y: tops[0] * tileHeight })
      let landings = 0
      body.update(TICK_MS)
      body.on('land', () => landings++)
      const ticks = Math.floor(((columns - 2) * 16 * 120) / walk.runSpeed)
      for (const move of [1, -1]) {
        for (let tick = 0; tick < ticks; tick++) {
          const wanted = body.x + (move * walk.runSpeed) / 120
          body.update(TICK_MS, { move })
          if (!body.grounded || Math.abs(body.x - wanted) > 1e-9) throw new Error(`Upset at ${body.x}, ${body.y}`)
        }
      }
      expect([body.y, landings]).toEqual([tops[0] * tileHeight, 0])
    }),
    { numRuns: 300 },
  )
})

test('no tunnelling: a box never gets to the other side of thin ground, at any speed', () => {
  const moves = fc.array(fc.tuple(speeds, speeds, fc.boolean()), { minLength: 8 })
  fc.assert(
    fc.property(
      pieces('#', 'R', 'F', 'ab', 'cd'),
      sizes,
      sizes,
      fc.boolean(),
      moves,
      (ground, width, height, above, path) => {
        const { collision, tops } = terrainOf(ground, false)
        const wall = '#'.repeat(collision[0].length + 2)
        const map = tileMapOf([wall, ...collision.map((row) => `#${row}#`), wall], { originColumn: -1, originRow: -1 })
        let at = { x: 0, y: above ? 0 : collision.length * 16 - height, width, height }
        for (const [dx, dy, follow] of path) {
          at = { ...at, ...map.sweep(at, dx, dy, { follow }) }
          expect(at.y + height < tops[Math.floor((at.x + width / 2) / 16)] * 16 + 16 + 1e-6).toBe(above)
          expect(depthIn(collision, at)).toBeLessThan(1e-6)
        }
      },
    ),
    { numRuns: 300 },
  )
})

test('any play among any cells stays out of them, and does not depend on the frame rate', () => {
  const settings = fc.record({
    width: sizes,
    height: sizes,
    runSpeed: fc.oneof(fc.constant(120), fc.nat(20_000)),
    gravity: fc.oneof(fc.constant(1200), fc.nat(50_000)),
    climbSpeed: fc.oneof(fc.constant(60), fc.nat(5000)),
    topDown: fc.constantFrom(false, false, false, true),
  })
  const plays = fc.array(fc.tuple(inputs, fc.integer({ min: 1, max: 400 }), fc.integer({ min: 2, max: 9 })), {
    minLength: 10,
  })
  fc.assert(
    fc.property(rooms, settings, plays, (collision, options, play) => {
      const [whole, cut] = [0, 1].map(() => new Body(tileMapOf(collision), { ...options, x: 64, y: 48 }))
      const { width, height } = options
      for (const [keys, deltaMs, parts] of play) {
        whole.update(deltaMs, keys)
        for (let part = 0; part < parts; part++) cut.update(deltaMs / parts, keys)
        expect(depthIn(collision, { x: whole.x - width / 2, y: whole.y - height, width, height })).toBeLessThan(1e-6)
        expect([cut.x, cut.y, whole.offMap]).toEqual([whole.x, whole.y, false])
      }
    }),
    { numRuns: 150 },
  )
})

describe('hazards', () => {
  test.each([120, 10_000, 1e9])('are told once when crossed at %i px/s', (runSpeed) => {
    const body = new Body(tileMapOf(['....x....#', '##########']), { x: 8, y: 16, height: 12, runSpeed })
    let touches = 0
    body.on('hazard', () => touches++)
    body.update(2000, { move: 1 })
    expect([touches, body.x, body.onHazard]).toEqual([1, 138, false])
  })

  test('are not told for a mere touch, or behind a wall', () => {
    const map = tileMapOf(['xxxx', '..#x', 'x###'])
    expect(map.trace({ x: 0, y: 16, width: 16, height: 16 }, 999, 0).hazard).toBe(false)
    expect(map.trace({ x: 0, y: 16, width: 16, height: 16 }, 0, 0.01).hazard).toBe(true)
  })

  test('a listener can respawn a body that falls off the map', () => {
    const body = new Body(tileMapOf(['#..']), { x: 40, y: 0 })
    body.on('fallOff', () => body.moveTo(8, 0))
    body.update(1000)
    expect(body).toMatchObject({ x: 8, y: 0, grounded: true, offMap: false })
  })
})
