import fc from 'fast-check'
import { expect, test } from 'vitest'
import { areaOf, boundsOfPoints, contains, cornersOf, inflated, intersection, type Point } from '../base/geometry'
import { cellBox, forEachInDrawOrder } from '../runtime/projection'
import { edgesAround, encloses } from './drawing/outlines'
import { geometryOf } from './gridGeometry'
import { ORIENTATIONS, STAGGER_AXES, STAGGER_INDEXES } from './model'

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

const oriented = fc
  .record({
    orientation: fc.constantFrom(...ORIENTATIONS),
    staggerAxis: fc.constantFrom(...STAGGER_AXES),
    staggerIndex: fc.constantFrom(...STAGGER_INDEXES),
    tileWidth: fc.integer({ min: 8, max: 70 }),
    tileHeight: fc.integer({ min: 8, max: 70 }),
    hexSideLength: fc.integer({ min: 0, max: 8 }),
  })
  .map(geometryOf)

test('in any orientation, a pixel is inside its cell, which is among those of a view that has the pixel', () => {
  fc.assert(
    fc.property(oriented, views, (geometry, view) => {
      // Off every edge, where either cell would be right.
      for (const pixel of cornersOf(inflated(view, -0.0137)).map(({ x, y }) => ({ x, y: y + 0.0031 }))) {
        const cell = geometry.cellAt(pixel)
        expect(encloses(edgesAround(geometry.outlineOf({ ...cell, width: 1, height: 1 })), pixel)).toBe(true)
        expect(contains(geometry.cellsIn(view), cell)).toBe(true)
        const near = { x: expect.closeTo(pixel.x), y: expect.closeTo(pixel.y) }
        expect(geometry.toPixels(geometry.toCells(pixel))).toEqual(near)
        expect(geometry.project(geometry.unproject(pixel))).toEqual(near)
      }
    }),
    { seed: 1, numRuns: 500 },
  )
})

test('in any orientation, an area’s cells are drawn once each, from the top down', () => {
  const [start, length] = [fc.integer({ min: -5, max: 5 }), fc.integer({ min: 1, max: 6 })]
  fc.assert(
    fc.property(oriented, fc.record({ x: start, y: start, width: length, height: length }), ({ grid }, area) => {
      const cells: Point[] = []
      forEachInDrawOrder(grid, area, (x, y) => cells.push({ x, y }))
      expect(new Set(cells.filter((cell) => contains(area, cell)).map(({ x, y }) => `${x} ${y}`)).size).toBe(
        areaOf(area),
      )
      const boxes = cells.map(({ x, y }) => cellBox(grid, x, y))
      expect(boxes).toHaveLength(areaOf(area))
      expect(boxes).toEqual(boxes.toSorted((a, b) => a.y - b.y || a.x - b.x))
    }),
    { seed: 1 },
  )
})
