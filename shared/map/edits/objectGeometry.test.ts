import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { mapOf, tile } from '#testing/maps/lettered'
import { createObject, createObjectLayer } from '../create'
import { lineTouches, outlineOf, shapeBox } from '../drawing/outlines'
import { allObjects, findObject } from '../layers'
import { copyObjects, duplicateObjects, pasteObjects } from './clipboard'
import { flipObject, placeCorner, removeCorner, resizeObject, rotateObject, stretchObject } from './objectGeometry'
import { removeObjects, reorderObjects } from './objects'

const map = mapOf(['a'])
const triangle = {
  kind: 'polygon',
  points: [
    { x: -4, y: 0 },
    { x: 20, y: 3 },
    { x: 5, y: 17 },
  ],
}
const point = fc.record({ x: fc.integer({ min: -99, max: 99 }), y: fc.integer({ min: -99, max: 99 }) })
const anyObject = fc
  .record({
    at: point,
    rotation: fc.integer({ min: -179, max: 180 }),
    shape: fc.constantFrom({ kind: 'rectangle' }, { kind: 'tile', cell: tile('a') }, triangle),
  })
  .map(({ at, ...rest }) => createObject({ ...at, ...rest, width: 24, height: 10 }))

const corners = (object) => outlineOf(map, object, shapeBox(map, object))
const distanceToCorner = (object, { x, y }) =>
  Math.min(...corners(object).map((corner) => Math.hypot(corner.x - x, corner.y - y)))

test('a flipped object covers the mirror image of what it covered', () => {
  fc.assert(
    fc.property(anyObject, fc.constantFrom('x', 'y'), point, (object, axis, about) => {
      const mirrored = corners(object).map((corner) => ({ ...corner, [axis]: 2 * about[axis] - corner[axis] }))
      const flipped = flipObject(map, object, axis, about)
      for (const corner of mirrored) expect(distanceToCorner(flipped, corner)).toBeLessThan(0.01)
    }),
  )
})

test('four quarter turns change nothing', () => {
  fc.assert(
    fc.property(anyObject, point, (object, about) => {
      expect([1, 2, 3, 4].reduce((turned) => rotateObject(map, turned, about, 90), object)).toEqual(object)
    }),
  )
})

test('stretching one side of an object leaves the opposite side where it is, however it is turned', () => {
  fc.assert(
    fc.property(anyObject, (object) => {
      const box = shapeBox(map, object)
      const to = { ...box, x: box.x - 8, width: box.width + 8 }
      const stretched = stretchObject(map, object, { ...object, box }, to)
      expect(shapeBox(map, stretched).width).toBeCloseTo(to.width, 2)
      expect(distanceToCorner(stretched, corners(object)[1])).toBeLessThan(0.01)
    }),
  )
})

test('a polygon is resized through its corners, and keeps at least three', () => {
  const polygon = createObject({ x: 10, y: 10, rotation: 90, shape: triangle })
  expect(shapeBox(map, resizeObject(map, polygon, { width: 48 }))).toMatchObject({ width: 48, height: 17 })
  const four = placeCorner(map, polygon, 1, { x: 10, y: 15 }, true)
  expect(four.shape.points[1]).toEqual({ x: 5, y: 0 })
  expect(removeCorner(four, 1)).toEqual(polygon)
  expect(removeCorner(polygon, 1)).toBe(polygon)
})

test('a marquee touches a line that crosses it, but not one that surrounds it', () => {
  const frame = corners(createObject({ x: 0, y: 0, width: 100, height: 100, shape: { kind: 'rectangle' } }))
  expect(lineTouches(frame, { x: 40, y: -5, width: 10, height: 10 })).toBe(true)
  expect(lineTouches(frame, { x: 40, y: 40, width: 10, height: 10 })).toBe(false)
})

describe('in layers', () => {
  const at = (id, y, parts = {}) => createObject({ id, x: 0, y, shape: { kind: 'point' }, ...parts })
  const layers = [
    createObjectLayer({ id: 'low', name: 'low', objects: [at('c', 3), at('a', 1, { tiledId: 7 }), at('b', 2)] }),
    createObjectLayer({ id: 'high', name: 'high', offset: { x: 5, y: 0 }, objects: [at('d', 0)] }),
  ]
  const level = { ...map, layers }
  const order = (edited) => edited.layers[0].objects.map(({ id }) => id).join('')

  test('raising passes the nearest object that overlaps, and keeps the others as they were drawn', () => {
    expect(order(reorderObjects(level, ['a'], 'forward'))).toBe('bac')
    expect(order(reorderObjects(level, ['a'], 'forward', (_, other) => other.id === 'c'))).toBe('bca')
    expect(reorderObjects(level, ['c'], 'backward').layers.map(({ drawOrder }) => drawOrder)).toEqual([
      'index',
      'topdown',
    ])
    expect(reorderObjects(level, ['a'], 'back')).toBe(level)
  })

  test('a duplicate stays on its layer, and has no Tiled id', () => {
    const { map: doubled, ids } = duplicateObjects(level, ['a', 'd'], { x: 1, y: 0 })
    expect(ids.map((id) => findObject(doubled, id))).toMatchObject([
      { layer: { id: 'low' }, object: { x: 1, tiledId: undefined } },
      { layer: { id: 'high' }, object: { x: 1 } },
    ])
  })

  test('what is cut and pasted keeps its ids, and its place in the world', () => {
    const pasted = pasteObjects(removeObjects(level, ['a']), 'high', copyObjects(level, ['a']), { x: 0, y: 0 })
    expect(allObjects(pasted.map).at(-1)).toMatchObject({ id: 'a', tiledId: 7, x: -5 })
  })
})
