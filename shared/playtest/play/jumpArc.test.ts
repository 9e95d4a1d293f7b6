import { expect, it } from 'vitest'
import { tileMapOf } from '#testing/runtime'
import { Body, DEFAULT_BODY_SETTINGS as settings } from '../../runtime/index'
import { jumpArc, levelJump } from './jumpArc'

const legend = { x: { hazard: true } }
const from = { x: 8, y: 16 }

it('ends where a body that jumps from there lands', () => {
  const tiles = tileMapOf(['...####', '#......'])
  const body = new Body(tiles, from)
  let landedAt
  body.on('land', () => (landedAt ??= { x: body.x, y: body.y }))
  body.update(1000, { move: 1, jump: true })
  expect(jumpArc(tiles, settings, from, 1)).toMatchObject({
    end: landedAt,
    outcome: 'landed',
    peak: { y: expect.closeTo(-40, 0) },
  })
})

it('takes off in mid-air, and tells a hazard from a fall', () => {
  const tiles = tileMapOf(['.......', '...xxxx'], { legend })
  expect([-1, 1].map((move) => jumpArc(tiles, settings, from, move).outcome)).toEqual(['falling', 'hazard'])
})

it('ends without gravity', () => {
  expect(jumpArc(tileMapOf(['.']), { ...settings, gravity: 0 }, from, 1).outcome).toBe('falling')
})

it('measures a jump over level ground', () => {
  // 24 px up and down again take 0.4 s.
  expect(levelJump({ ...settings, jumpHeight: 24 })).toEqual({
    height: expect.closeTo(24),
    distance: expect.closeTo(48, -0.5),
  })
})
