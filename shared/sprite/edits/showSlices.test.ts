import { expect, test } from 'vitest'
import { lettered } from '#testing/sprites/lettered'
import { DEFAULT_DIRECTION } from '../create'
import { adoptDirections, appendSlices, showSlices } from './showSlices'

const shown = (sprite) => sprite.animations[0].frames.map(({ poses }) => poses.map(({ slice }) => slice).join(''))
const facing = (...names) => names.map((name) => ({ name }))
const direction = DEFAULT_DIRECTION.id

test('other pictures go under the frames that are there, which keep their notifies', () => {
  const start = lettered('abc', [{ name: 'hit', frame: 'b', lastFrame: 'c' }])
  const longer = showSlices(start, 'run', { direction, slices: ['c', 'a', 'b', 'a'] })
  expect(shown(longer)).toEqual(['c', 'a', 'b', 'a'])
  expect(longer.animations[0].notifies).toEqual(start.animations[0].notifies)
  const shorter = showSlices(start, 'run', { direction, slices: ['c', 'a'] })
  expect(shown(shorter)).toEqual(['c', 'a'])
  expect(shorter.animations[0].notifies).toMatchObject([{ frame: 'b', lastFrame: 'b' }])
})

test('a second direction fills the same frames before it adds any', () => {
  const start = adoptDirections(lettered('abc'), facing('down', 'up'))
  const up = start.directions[1].id
  const begun = showSlices(start, 'run', { direction: up, slices: ['c'] })
  expect(shown(begun)).toEqual(['ac', 'b', 'c'])
  expect(shown(appendSlices(begun, 'run', { direction: up, slices: ['a', 'a', 'b'] }))).toEqual(['ac', 'ba', 'ca', 'b'])
})

test('the unnamed direction becomes the first named one, and named ones are reused whatever their case', () => {
  const sprite = adoptDirections(lettered('a'), facing('down', 'up'))
  expect(sprite.directions).toMatchObject([{ id: direction, name: 'down' }, { name: 'up' }])
  expect(adoptDirections(sprite, facing('UP', 'left')).directions).toMatchObject(facing('down', 'up', 'left'))
})
