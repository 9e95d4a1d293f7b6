import { expect, it } from 'vitest'
import { tileMapOf } from '#testing/runtime'
import { DEFAULT_BODY_SETTINGS } from '../runtime/index'
import { standingRoomNear } from './collision'

const tiles = tileMapOf(['....', '....', '#-..', '#...', '####'])

it.each([
  ['in the air', { x: 56.2, y: 40.4 }, { x: 56, y: 40 }],
  ['deep in the ground', { x: 8, y: 70 }, { x: 8, y: 32 }],
  ['into a one-way tile', { x: 24, y: 36 }, { x: 24, y: 32 }],
])('finds room for a point %s', (_, pointed, feet) => {
  expect(standingRoomNear(tiles, DEFAULT_BODY_SETTINGS, pointed)).toEqual(feet)
})
