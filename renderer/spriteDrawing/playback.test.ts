import { expect, it, vi } from 'vitest'
import { setPlayback } from '#shared/sprite/edits/animations'
import { lettered } from '#testing/sprites/lettered'
import { poseAt, restartPlacedSprites } from './playback'

vi.mock('../bridge/call', () => ({}))

const SHAPE = { kind: 'sprite', file: '/hero.sprite.json' } as const
const framesAt = (sprite, ...timesMs: number[]) => timesMs.map((timeMs) => poseAt(sprite, SHAPE, timeMs).frame)

it('plays a placed sprite’s single pass from when it is first drawn, and then holds its last frame', () => {
  const sprite = lettered('abc')
  expect(framesAt(sprite, 5150, 5250, 5350, 5450, 6100, 60_000)).toEqual([0, 1, 2, 2, 2, 2])
  expect(poseAt(sprite, SHAPE, 60_000).untilMs).toBe(Infinity)
  restartPlacedSprites()
  expect(framesAt(sprite, 70_000, 70_100)).toEqual([0, 1])
})

it('goes on playing one that loops', () => {
  expect(framesAt(setPlayback(lettered('abc'), 'run', { mode: 'loop' }), 100, 200, 300, 400)).toEqual([1, 2, 0, 1])
})
