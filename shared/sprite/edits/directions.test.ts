import { expect, it } from 'vitest'
import { lettered, played } from '#testing/sprites/lettered'
import { frameFiles, linkedSprite } from '#testing/sprites/linkedSprite'
import { anglesAround, anglesInNames, anglesOnKeypad, commonOrders, mirroredName, namesIn } from '../angles'
import { DEFAULT_DIRECTION } from '../create'
import {
  addDirection,
  addMirroredDirection,
  completeWays,
  possibleOriginals,
  removeDirection,
  setDirectionAngle,
} from './directions'
import { addPoseItem } from './poses'

const { id } = DEFAULT_DIRECTION
const listed = ({ directions }) => directions.map(({ name, angle }) => `${name} ${angle}`)

it.each([
  ['right', 0, 'left'],
  ['NE', 315, 'NW'],
  ['South-West', 135, 'South-East'],
  ['lower_left', 135, 'lower_right'],
  ['오른쪽', 0, '왼쪽'],
  ['3', 45, '1'],
  ['side', 180, 'right'],
])('calls the mirror of %s at %i° %s', (name, angle, mirror) => {
  expect(mirroredName({ name, angle })).toBe(mirror)
})

it('gives angles from presets', () => {
  expect(anglesAround(4, 90, 'anticlockwise')).toEqual([90, 0, 270, 180])
  expect(anglesOnKeypad(['2', '4', '9'])).toEqual([90, 180, 315])
  expect(anglesOnKeypad(['0', '1'])).toBeUndefined()
  for (const order of commonOrders(8)) expect(new Set(anglesInNames(namesIn(order))).size).toBe(8)
})

it('fills up to four ways, and mirrors into the one that is already there', () => {
  const sprite = addMirroredDirection(completeWays(lettered('a'), 4), id)
  expect(listed(sprite)).toEqual(['right 0', 'down 90', 'left 180', 'up 270'])
  expect(sprite.directions[2].mirrorOf).toBe(id)
  expect(completeWays(sprite, 4)).toBe(sprite)
})

it('turns a mirror with its original, and never chains mirrors', () => {
  const sprite = addDirection(addMirroredDirection(lettered('a'), id), { name: 'LEFT' })
  expect(listed(setDirectionAngle(sprite, id, -45))).toEqual(['right 315', 'left 225', 'LEFT 2 undefined'])
  expect(possibleOriginals(sprite, id)).toEqual([])
  expect(possibleOriginals(sprite, sprite.directions[2].id).map(({ name }) => name)).toEqual(['right'])
})

it('leaves a mirror playing the same when its original is removed', () => {
  const hand = { id: 'hand', name: 'hand', x: 3, y: -4, angle: 30 }
  const marked = addPoseItem(lettered('ab'), { animation: 'run', direction: id, frames: ['b'] }, hand)
  const sprite = addMirroredDirection(marked, id)
  expect(played(removeDirection(sprite, id)).directions).toEqual(played(sprite).directions.slice(1))
})

it('keeps edited directions when the artist adds a frame', async () => {
  const linked = await linkedSprite(frameFiles({ 'run/down': 'ab', 'run/up': 'cd', 'run/right': 'ef' }))
  const idOf = (name) => linked.sprite.directions.find((direction) => direction.name === name).id
  linked.sprite = removeDirection(addMirroredDirection(linked.sprite, idOf('right')), idOf('up'))
  await linked.refresh(frameFiles({ 'run/down': 'abx', 'run/up': 'cdy', 'run/right': 'efz' }))
  expect(listed(linked.sprite)).toEqual(['down 90', 'right 0', 'left 180'])
  expect(linked.outline()).toEqual(['run: ae bf xz'])
})
