import { createHash } from 'node:crypto'
import { TICK_MS } from '#testing/maps/courses'
import { seeded } from '#testing/maps/levels'
import { tileMapOf } from '#testing/runtime'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { Body } from './index.js'

const FLAT = ['#'.repeat(60)]
/** The floor is at 160, and the wall's face at 80. */
const SHAFT = [...Array.from({ length: 10 }, () => '.....#'), '######']

function standing(settings, rows = FLAT, at = { x: 400, y: 0 }) {
  const body = new Body(tileMapOf(rows), { ...settings, ...at })
  body.update(TICK_MS)
  return body
}

/** The highest that the feet get while these keys are held. */
function peakOf(body, ms, keys) {
  let peak = body.y
  const stop = body.on('tick', () => (peak = Math.min(peak, body.y)))
  body.update(ms, keys)
  stop()
  return peak
}

function landingOf(settings) {
  const body = standing(settings)
  let landing
  body.on('land', (fall) => (landing ??= fall))
  body.update(5000, { jump: true })
  return landing
}

test('a held jump peaks at its height with any gravities', () => {
  const amounts = fc.integer({ min: 100, max: 6000 })
  const settings = { gravity: amounts, fallGravity: amounts, apexGravity: amounts, apexSpeed: fc.nat(500) }
  fc.assert(
    fc.property(fc.record(settings), (feel) => {
      expect(landingOf(feel).height).toBeCloseTo(56, 6)
    }),
  )
})

test('fall gravity shortens the way down, and apex gravity lengthens it', () => {
  const plain = landingOf({}).timeMs
  expect(landingOf({ fallGravity: 4800 }).timeMs).toBeCloseTo(plain / 2, -1.3)
  expect(landingOf({ apexGravity: 300, apexSpeed: 60 }).timeMs).toBeGreaterThan(plain + 80)
})

test('it brakes by deceleration, and steers in the air by air acceleration', () => {
  const body = standing({ acceleration: 1200, deceleration: 240, airAcceleration: 120 })
  body.update(100, { move: 1 })
  expect(body.vx).toBeCloseTo(120)
  body.update(250)
  expect(body.vx).toBeCloseTo(60)
  body.update(250, { move: -1, jump: true })
  expect(body.vx).toBeCloseTo(30)
})

test.each([
  [3, 4, true],
  [4, 4, true],
  [5, 4, false],
  [3, 0, false],
])('a head that clips a corner by %i px, with a nudge of %i, goes on: %s', (overlap, cornerNudge, goesOn) => {
  const body = standing({ cornerNudge }, ['#...', '....', '....', '####'], { x: 22 - overlap, y: 48 })
  expect(peakOf(body, 400, { jump: true })).toBeCloseTo(goesOn ? -8 : 40)
  expect(body.x).toBe(goesOn ? 22 : 22 - overlap)
})

test('air jumps each rise by the jump height, and come back on landing', () => {
  const body = standing({ airJumps: 2 })
  const jumpFourTimes = () =>
    Math.min(...[1, 2, 3, 4].map(() => Math.min(peakOf(body, 37 * TICK_MS, { jump: true }), peakOf(body, 0, {}))))
  expect(jumpFourTimes()).toBeCloseTo(-168)
  body.update(2000)
  expect(jumpFourTimes()).toBeCloseTo(-168)
})

describe('at a wall', () => {
  test('it slides only while it pushes', () => {
    const body = standing({ wallSlideSpeed: 30 }, SHAFT, { x: 74, y: 30 })
    body.update(1000, { move: 1 })
    expect(body).toMatchObject({ vy: 30, y: expect.closeTo(60, 0) })
    body.update(100)
    expect(body.vy).toBeCloseTo(150)
  })

  test('it jumps away, though the key towards the wall is still down, and keeps its air jump', () => {
    const body = standing({ wallJumpSpeed: 200, airJumps: 1 }, SHAFT, { x: 74, y: 100 })
    const from = body.y
    body.update(100, { move: 1, jump: true })
    expect(body).toMatchObject({ vx: -200, x: expect.closeTo(54) })
    expect(peakOf(body, 225, { jump: true })).toBeCloseTo(from - 56)
    body.update(0)
    body.update(TICK_MS, { jump: true })
    expect(body.vy).toBeLessThan(-300)
  })
})

describe('a dash', () => {
  const dash = { dashSpeed: 360, dashMs: 200 }

  test('goes level, the way that the body faces, once until it lands', () => {
    const body = standing(dash)
    body.update(100, { move: -1, jump: true })
    const { x, y } = body
    body.update(200, { dash: true })
    expect(body).toMatchObject({ x: x - 72, y })
    body.update(0)
    body.update(1000, { dash: true })
    expect(body).toMatchObject({ x: x - 72, grounded: true })
    body.update(0)
    body.update(200, { move: 1, dash: true })
    expect(body).toMatchObject({ x, grounded: true })
  })

  test('starts on a press between two ticks', () => {
    const body = standing(dash)
    body.update(1, { dash: true })
    body.update(500)
    expect(body.x).toBe(472)
  })

  test('goes any way from above', () => {
    const body = standing({ ...dash, topDown: true }, Array(20).fill('.'.repeat(20)), { x: 100, y: 100 })
    body.update(200, { moveY: 1, dash: true })
    expect(body).toMatchObject({ x: 100, y: 172 })
  })
})

test('with the new settings off, a body moves as version 1 did, to the last bit', () => {
  const hash = createHash('sha256')
  for (let seed = 0; seed < 24; seed++) {
    const random = seeded(seed)
    const pick = (...choices) => choices[Math.floor(random() * choices.length)]
    const cell = () => pick(...'..............##-RFabcdHTx'.split(''))
    const rows = Array.from({ length: 12 }, () => `#${Array.from({ length: 20 }, cell).join('')}#`)
    const settings = {
      width: pick(12, 9.5),
      acceleration: pick(0, 700),
      coyoteMs: pick(0, 90),
      jumpBufferMs: pick(0, 70),
    }
    const body = new Body(tileMapOf([...rows, '#'.repeat(22)]), { ...settings, topDown: seed % 6 === 5, x: 170, y: 0 })
    for (let step = 0; step < 200; step++) {
      const keys = { move: pick(-1, 0, 0.3, 1), moveY: pick(-1, 0, 1), jump: pick(true, false), drop: random() < 0.1 }
      if (random() < 0.03) body[pick('vx', 'vy')] = pick(-900, 4000)
      if (body.offMap) body.moveTo(170, 100)
      body.update(random() * 200, keys)
      hash.update(JSON.stringify([body.x, body.y, body.vx, body.vy, body.drawX, body.grounded, body.onHazard]))
    }
  }
  // Taken with the runtime that was released.
  expect(hash.digest('hex').slice(0, 16)).toBe('8bd9a501e348445f')
})
