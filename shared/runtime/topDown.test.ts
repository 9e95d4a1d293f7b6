import { tileMapOf } from '#testing/runtime'
import { expect, test } from 'vitest'
import { Body } from './index.js'

const walker = (options = {}) =>
  new Body(tileMapOf(['#####', '#....', '#....', '#....', '#####']), {
    x: 40,
    y: 44,
    height: 12,
    topDown: true,
    ...options,
  })

test.each([-1, 0, 1].flatMap((move) => [-1, 0, 1].map((moveY) => ({ move, moveY }))))(
  'goes the same distance towards $move, $moveY, and neither falls nor jumps',
  (input) => {
    const body = walker()
    body.update(100, { ...input, jump: true })
    expect(Math.hypot(body.x - 40, body.y - 44)).toBeCloseTo(input.move || input.moveY ? 12 : 0)
    expect([Math.sign(body.x - 40), Math.sign(body.y - 44)]).toEqual([input.move, input.moveY])
  },
)

test('slides along a wall into a corner', () => {
  const body = walker({ runSpeed: 1e6 })
  body.update(100, { move: -1, moveY: -1 })
  expect(body).toMatchObject({ x: 22, y: 28 })
})

test('accelerates along its heading', () => {
  const body = walker({ acceleration: 100 })
  body.update(100, { move: 1, moveY: 1 })
  expect(Math.hypot(body.vx, body.vy)).toBeCloseTo(10)
})

test('leaves the map by its side', () => {
  const body = walker()
  body.update(1000, { move: 1 })
  expect(body.offMap).toBe(true)
})
