import fc from 'fast-check'
import { expect, it } from 'vitest'
import { lettered, played } from '#testing/sprites/lettered'
import { DEFAULT_DIRECTION } from '../create'
import { setFrameDurations } from './animations'
import { addDirection, addMirroredDirection } from './directions'
import { addMotion, copyMotionToDirections, setMotion, spreadMotion, totalMotion } from './motion'
import { showSlices } from './showSlices'

const on = (frames: string, direction = DEFAULT_DIRECTION.id) => ({
  animation: 'run',
  direction,
  frames: frames.split(''),
})
const motions = (sprite, direction = 0) =>
  played(sprite).directions[direction].frames.map(({ motion }) => motion?.join())
const run = setFrameDurations(lettered('abc'), 'run', ['b'], 200)

it('spreads a distance at a steady speed, one axis at a time', () => {
  const hop = setMotion(run, on('a'), { y: -5 })
  expect(motions(spreadMotion(hop, on('abc'), { x: 20 }))).toEqual(['5,-5', '10,0', '5,0'])
  expect(motions(addMotion(hop, on('ab'), { x: 3, y: 3 }))).toEqual(['1,-4', '2,2', undefined])
})

it('adds up to what was asked for, and leaves nothing behind when dragged back', () => {
  const pixels = fc.integer({ min: -99, max: 99 })
  fc.assert(
    fc.property(pixels, pixels, fc.integer({ min: 1, max: 300 }), (x, y, durationMs) => {
      const sprite = setFrameDurations(run, 'run', ['c'], durationMs)
      const moved = addMotion(sprite, on('abc'), { x, y })
      expect(totalMotion(moved, on('abc'))).toEqual({ x: expect.closeTo(x, 9), y: expect.closeTo(y, 9) })
      expect(addMotion(moved, on('abc'), { x: -x, y: -y })).toEqual(sprite)
    }),
  )
})

it('is edited as a mirror shows it', () => {
  const sprite = addMirroredDirection(run, DEFAULT_DIRECTION.id)
  const moved = addMotion(sprite, on('a', sprite.directions[1].id), { x: -4, y: -1 })
  expect([motions(moved)[0], motions(moved, 1)[0]]).toEqual(['4,-1', '-4,-1'])
})

it('is turned for other directions, and stays off a frame that only repeats its image', () => {
  const sprite = ['left', 'down', 'up-left'].reduce(
    (before, name) => {
      const added = addDirection(before, { name })
      return showSlices(added, 'run', { direction: added.directions.at(-1).id, slices: ['a', 'b'] })
    },
    setMotion(run, on('b'), { x: 10, y: -2 }),
  )
  const copied = copyMotionToDirections(sprite, on(''))
  expect([1, 2, 3].map((direction) => motions(copied, direction))).toEqual(
    ['-10,-2', '2,10', '-5.657,-8.485'].map((motion) => [undefined, motion, undefined]),
  )
})
