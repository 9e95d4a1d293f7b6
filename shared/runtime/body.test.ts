import { tileMapOf } from '#testing/runtime'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Body } from './index.js'

const TICK_MS = 1000 / 120

/** A room whose floor is at y = 160, with these rows in place of its own. */
function room(options = {}, rows = {}) {
  const collision = Array.from({ length: 11 }, (_, row) => rows[row] ?? (row % 10 ? '#........#' : '##########'))
  const body = new Body(tileMapOf(collision), { x: 40, y: 160, ...options })
  const landings = []
  body.on('land', (landing) => landings.push(landing))
  return { body, landings }
}

test('lands through a spike, and reports the fall once', () => {
  const { body, landings } = room({ y: 60 })
  body.update(1000)
  expect(body).toMatchObject({ y: 160, vy: 0, grounded: true })
  expect(landings).toEqual([{ height: 100, timeMs: expect.closeTo(408.3, 0) }])
})

test.each([1200, 10_000, 1e9])('stops on every face at %i px/s', (speed) => {
  for (const [from, velocity, face] of [
    [{ y: 159 }, { vy: speed }, { y: 160 }],
    [{ y: 41 }, { vy: -speed }, { y: 40 }],
    [{ x: 137 }, { vx: speed }, { x: 138 }],
    [{ x: 23 }, { vx: -speed }, { x: 22 }],
  ]) {
    const { body } = room(from)
    Object.assign(body, velocity).update(TICK_MS)
    expect(body).toMatchObject(face)
  }
})

test.each([1, 30, 60, 120, 144])('a held jump peaks at jumpHeight, once, at %i fps', (fps) => {
  const { body, landings } = room()
  for (let frame = 0; frame < fps * 3; frame++) body.update(1000 / fps, { jump: true })
  expect(landings.map(({ height }) => height)).toEqual([expect.closeTo(56, 6)])
})

test('a press between ticks is kept, and letting go cuts the jump short', () => {
  const { body, landings } = room()
  body.update(1, { jump: true })
  body.update(1000)
  expect(landings.map(({ height }) => height)).toEqual([expect.closeTo(14, 6)])
})

test.each([
  [60, 160],
  [64, 96],
])('a jump of %i px under a one-way tile 64 px up ends at %i', (jumpHeight, y) => {
  const { body } = room({ jumpHeight }, { 6: '#--------#' })
  body.update(2000, { jump: true })
  expect(body).toMatchObject({ y, grounded: true })
  body.update(1000, { drop: true })
  expect(body.y).toBe(160)
})

test('slides down a wall that it pushes against', () => {
  const { body, landings } = room({ x: 22, y: 41 })
  body.update(1000, { move: -1 })
  expect(landings.map(({ height }) => height)).toEqual([119])
})

test.each([0, 100])('with %i ms of coyote time, after walking off a ledge', (coyoteMs) => {
  const { body, landings } = room({ x: 24, y: 112, coyoteMs }, { 7: '##.......#' })
  body.update(TICK_MS)
  while (body.grounded) body.update(TICK_MS, { move: 1 })
  body.update(TICK_MS, { jump: true })
  expect(body.vy < 0).toBe(coyoteMs > 0)
  body.update(2000, { jump: true })
  expect(landings.at(-1).height).toBeCloseTo(coyoteMs ? 104 : 48)
})

test.each([0, 100])('with a jump buffer of %i ms, a press just before landing', (jumpBufferMs) => {
  const { body } = room({ y: 158, jumpBufferMs })
  body.update(100, { jump: true })
  expect(body.grounded).toBe(jumpBufferMs === 0)
})

test('accelerates, and is drawn between ticks', () => {
  const { body } = room({ acceleration: 240 })
  body.update(250 + TICK_MS / 2, { move: 1 })
  expect(body.vx).toBeCloseTo(60)
  expect(body.drawX).toBeCloseTo(body.x - 0.25)
})

test('moved by hand, it has no earlier position', () => {
  const { body, landings } = room({ y: 50 }, { 6: '##########' })
  body.update(100)
  body.moveTo(40, 150)
  expect(body).toMatchObject({ drawY: 150, vy: 0, grounded: false })
  body.update(1000)
  expect(landings.map(({ height }) => height)).toEqual([10])
})

test('any play stays out of the walls, and does not depend on the frame rate', () => {
  const input = fc.record({ move: fc.double({ min: -1, max: 1, noNaN: true }), jump: fc.boolean(), drop: fc.boolean() })
  const play = fc.array(fc.tuple(input, fc.integer({ min: 1, max: 400 }), fc.integer({ min: 1, max: 9 })), {
    minLength: 5,
  })
  const size = fc.integer({ min: 10, max: 200 }).map((n) => n / 7)
  const settings = fc.record({ width: size, height: size, runSpeed: fc.nat(20_000), gravity: fc.nat(50_000) })
  const rows = { 4: '#..---...#', 7: '#...##...#' }
  fc.assert(
    fc.property(settings, play, (options, steps) => {
      const [whole, cut] = [room(options, rows), room(options, rows)]
      for (const [keys, deltaMs, pieces] of steps) {
        whole.body.update(deltaMs, keys)
        for (let piece = 0; piece < pieces; piece++) cut.body.update(deltaMs / pieces, keys)
        const { x, y } = whole.body
        const [left, right, top] = [
          x - options.width / 2 + 1e-6,
          x + options.width / 2 - 1e-6,
          y - options.height + 1e-6,
        ]
        expect(left > 16 && right < 144 && top > 16 && y <= 160).toBe(true)
        expect(right > 64 && left < 96 && y > 112 + 1e-6 && top < 128).toBe(false)
        expect([cut.body.x, cut.body.y, cut.landings]).toEqual([x, y, whole.landings])
      }
    }),
  )
})

test('refuses bad deltas and settings', () => {
  expect(() => room().body.update(-1)).toThrow('is -1.')
  expect(() => room({ gravity: NaN })).toThrow('gravity is NaN')
})
