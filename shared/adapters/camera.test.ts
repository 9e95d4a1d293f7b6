import { expect, it } from 'vitest'
import { levelOf } from '#testing/maps/levels'
import { usualViewOf, viewFollowing } from './camera'

const VIEW = { width: 320, height: 180 }
const ROOM = { x: -100, y: 0, width: 1000, height: 100 }

it.each([
  ['is centred at first', 400, undefined, 240],
  ['stands while the player is near the middle', 410, 240, 240],
  ['is dragged along', 500, 240, 324],
  ['stops at the left edge', -200, 240, -100],
  ['stops at the right edge', 890, 240, 580],
])('%s, and has a low room in its middle', (_, x, before, expected) => {
  const view = viewFollowing({ x, y: 90 }, VIEW, ROOM, before && { x: before, y: 0 })
  expect(view).toEqual({ x: expected, y: -40, ...VIEW })
})

it.each([
  [{ tileHeight: 8 }, 320],
  [{ tileHeight: 32 }, 640],
  [{ tileHeight: 32, body: { height: 96 } }, 1280],
])('has a usual size for %j', (parts, width) => {
  expect(usualViewOf(levelOf(['.'], parts))).toEqual({ width, height: (width * 9) / 16 })
})
