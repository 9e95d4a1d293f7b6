import fc from 'fast-check'
import { expect, test } from 'vitest'
import { boundsOfPoints, contains, intersection } from '../base/geometry'
import { geometryOf } from './gridGeometry'

const side = fc.integer({ min: 1, max: 70 })
const quarters = fc.integer({ min: -2000, max: 2000 }).map((count) => count / 4)
const geometries = fc.record({ tileWidth: side, tileHeight: side }).map(geometryOf)
const views = fc.record({ x: quarters, y: quarters, width: side, height: side })

test('a pixel lies within the outline of its cell, on either side of the origin', () => {
  fc.assert(
    fc.property(geometries, quarters, quarters, (geometry, x, y) => {
      const cell = { ...geometry.cellAt({ x, y }), width: 1, height: 1 }
      expect(contains(boundsOfPoints(geometry.outlineOf(cell)), { x, y })).toBe(true)
      expect(geometry.toPixels(geometry.toCells({ x, y }))).toEqual({ x: expect.closeTo(x), y: expect.closeTo(y) })
    }),
    { seed: 1 },
  )
})

test('the cells in a view cover it, with no row or column to spare', () => {
  fc.assert(
    fc.property(geometries, views, (geometry, view) => {
      const area = geometry.cellsIn(view)
      expect(intersection(geometry.boundsOf(area), view)).toEqual({ ...view })
      for (const corner of [area, { x: area.x + area.width - 1, y: area.y + area.height - 1 }]) {
        expect(intersection(geometry.boundsOf({ ...corner, width: 1, height: 1 }), view)).not.toBeNull()
      }
    }),
    { seed: 1 },
  )
})

test('snaps to corners or to parts of a cell, and never to minus zero', () => {
  const geometry = geometryOf({ tileWidth: 15, tileHeight: 8 })
  expect(geometry.snap({ x: 23, y: -3 })).toEqual({ x: 30, y: 0 })
  expect(geometry.snap({ x: 23, y: -5 }, { x: 2, y: 1 })).toEqual({ x: 22.5, y: -8 })
})

test('maps with one size of cell share a geometry', () => {
  const [first, same, other] = [16, 16, 8].map((tileHeight) => geometryOf({ tileWidth: 16, tileHeight }))
  expect(same).toBe(first)
  expect(other).not.toBe(first)
})
