import { expect, test } from 'vitest'
import { collisionCode, flipCell } from '#shared/map/cell'
import { gridFromCells } from '#shared/map/cellGrid'
import { groundOf, mapOf, tile } from '#testing/maps/lettered'
import { unmarkedFloorsAlong } from './unmarkedFloor'

const along = (map, ...heights) =>
  unmarkedFloorsAlong(
    map,
    heights.map((y) => ({ x: 8, y })),
  )
const column = (letters, parts = {}) => mapOf(letters.split(''), parts)
const withGround = (map, parts) => ({ ...map, layers: [{ ...groundOf(map), ...parts }] })
const SECOND_CELL = { x: 0, y: 1, width: 1 }

test('a fall finds the top of each unmarked stack, however fast it is', () => {
  expect(along(column('.cd.e..'), 0, 112)).toEqual([tile('c'), tile('e')])
})

test('feet must go down past the top', () => {
  const map = column('.c..')
  expect(along(map, 0, 16)).toEqual([])
  expect(along(map, 16, 17)).toEqual([tile('c')])
  expect(along(map, 60, 0)).toEqual([])
})

test('a flipped tile on a shifted layer is found where it is drawn', () => {
  const cells = gridFromCells(SECOND_CELL, [flipCell(tile('c'), 'x')])
  const map = withGround(column('.....'), { cells, offset: { x: 0, y: 32 } })
  expect([along(map, 0, 48), along(map, 48, 49)]).toEqual([[], [tile('c')]])
})

test.each([
  ['a one-way tile', column('.b..')],
  ['grass on the ground', column('.ca.')],
  ['a cell that is painted empty', column('.c..', { collision: gridFromCells(SECOND_CELL, [collisionCode('empty')]) })],
  ['a layer that does not collide', withGround(column('.c..'), { collides: false })],
])('%s is passed on purpose', (_, map) => {
  expect(along(map, 0, 32)).toEqual([])
})
