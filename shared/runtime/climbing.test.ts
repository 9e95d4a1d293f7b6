import { tileMapOf } from '#testing/runtime'
import { expect, test } from 'vitest'
import { Body } from './index.js'

/** A shaft through a thick floor, from y = 96 up to y = 32. */
const shaft = (top = 'T', options = {}, foot = '#') =>
  new Body(tileMapOf(['.....', '.....', `##${top}##`, '##H##', '..H..', '..H..', `##${foot}##`]), {
    x: 40,
    y: 96,
    ...options,
  })

test('climbs at climbSpeed, and hangs where it stops', () => {
  const body = shaft('T', { climbSpeed: 40 })
  body.update(500, { moveY: -1 })
  body.update(1000)
  expect(body).toMatchObject({ y: expect.closeTo(76), climbing: true, grounded: false })
})

test.each([
  ['T', 60, 40, '#'],
  ['-', 60, 40, '-'],
  ['T', 60, 33, '#'],
  ['T', 777, 47, '-'],
  ['T', 1e6, 40, '-'],
])('goes up onto a top of %s and down again, at %i px/s from x = %i, over %s', (top, climbSpeed, x, foot) => {
  const body = shaft(top, { climbSpeed, x }, foot)
  body.update(3000, { moveY: -1 })
  expect(body).toMatchObject({ y: 32, climbing: false, grounded: true })
  body.x = x
  body.update(3000, { moveY: 1 })
  expect(body).toMatchObject({ y: 96, climbing: false, grounded: true })
})

test('from the end of a ladder with no top, it steps off to the side', () => {
  const body = shaft('H')
  body.update(3000, { moveY: -1 })
  expect(body).toMatchObject({ y: 32, climbing: true })
  body.update(300, { move: 1 })
  expect(body).toMatchObject({ y: 32, climbing: false, grounded: true })
})

test('jumps off, even with up held', () => {
  const body = shaft()
  body.update(100, { moveY: -1 })
  body.update(100, { moveY: -1, jump: true })
  expect(body.climbing).toBe(false)
  expect(body.y).toBeLessThan(65)
})

test('walks past a ladder, and climbs nothing else', () => {
  const body = shaft('T', { x: 8 })
  body.update(100, { moveY: -1 })
  body.update(500, { move: 1, moveY: 1 })
  expect(body).toMatchObject({ x: expect.closeTo(68), y: 96, grounded: true })
})
