import fc from 'fast-check'
import { expect, test } from 'vitest'
import { lettersOf, mapOf, rock, tile } from '#testing/maps/lettered'
import { boundsOfPoints, minus, type Point } from '../../base/geometry'
import { Body, TileMap } from '../../runtime/index'
import { NO_TYPES } from '../../types/model'
import { flipCell } from '../cell'
import { compileMap } from '../compile/compile'
import { createObject, createObjectLayer } from '../create'
import { placement, transformPoint } from '../drawing/matrix'
import { outlineOf, shapeBox } from '../drawing/outlines'
import { groundOf } from '../gridGeometry'
import { allObjects } from '../layers'
import type { MapObject, Shape } from '../model'
import { liftBlock, moveBlock, objectsWithin, pickBlock, putBlock, turnBlock } from './blocks'
import { flipObject, mirrored, rotateObject } from './objectGeometry'
import { marksOfCell } from './terrainTiles'

const ISOMETRIC = { orientation: 'isometric', tileWidth: 32, tileHeight: 16 } as const
const map = mapOf(['c...', '...a', '....'], ISOMETRIC)

const whole = fc.integer({ min: -40, max: 40 })
const side = fc.integer({ min: 1, max: 40 })
const points = fc.record({ x: whole, y: whole })
const shapes: Shape[] = [
  { kind: 'rectangle' },
  { kind: 'tile', cell: tile('a') },
  {
    kind: 'polygon',
    points: [
      { x: 0, y: 0 },
      { x: 9, y: 2 },
      { x: -3, y: 7 },
    ],
  },
]
const objects = fc
  .record({ x: whole, y: whole, width: side, height: side, rotation: whole, shape: fc.constantFrom(...shapes) })
  .map(createObject)

const seen = (object: MapObject) => outlineOf(map, object, shapeBox(map, object))

const cornersNear = (corners: Point[]) =>
  expect.arrayContaining(corners.map(({ x, y }) => ({ x: expect.closeTo(x, 2), y: expect.closeTo(y, 2) })))

test('an object is flipped and turned as it is seen', () => {
  fc.assert(
    fc.property(objects, points, fc.constantFrom('x', 'y'), whole, (object, about, axis, degrees) => {
      const mirror = (at: Point) => mirrored(at, axis, about)
      expect(seen(flipObject(map, object, axis, about))).toEqual(cornersNear(seen(object).map(mirror)))
      const turn = (at: Point) => transformPoint(placement(about, degrees), minus(at, about))
      expect(seen(rotateObject(map, object, about, degrees))).toEqual(cornersNear(seen(object).map(turn)))
    }),
    { seed: 1 },
  )
})

test('a rectangle of one cell is that cell’s diamond, and a tile stands on its front corner', () => {
  const box = { x: 16, y: 0, width: 16, height: 16 }
  expect(boundsOfPoints(seen(createObject({ ...box, shape: shapes[0] })))).toEqual({
    x: 0,
    y: 8,
    width: 32,
    height: 16,
  })
  expect(boundsOfPoints(seen(createObject({ ...box, x: 32, y: 16, shape: shapes[1] })))).toEqual({
    x: 8,
    y: 8,
    width: 16,
    height: 16,
  })
})

test('a selection of all layers takes its objects along the ground, when it moves and when it turns', () => {
  const zone = createObject({ x: 0, y: 0, width: 16, height: 8, shape: shapes[0] })
  const placed = { ...map, layers: [...map.layers, createObjectLayer({ name: 'zones', objects: [zone] })] }
  const box = groundOf(map).boundsOf({ x: 0, y: 0, width: 2, height: 1 })
  const block = pickBlock(placed, box, objectsWithin(placed, box), NO_TYPES)
  const moved = putBlock(liftBlock(placed, block), moveBlock(turnBlock(placed, block, 'clockwise'), { x: 16, y: 16 }))
  expect(lettersOf(moved)).toEqual(['....', '.?.a', '....'])
  expect(allObjects(moved)).toMatchObject([{ x: 24, y: 16, width: 8, height: 16, rotation: 0 }])
})

test('an object layer’s offset reaches the export on the ground', () => {
  const objects = [createObject({ x: 5, y: 7, shape: { kind: 'point' } })]
  const layers = [createObjectLayer({ name: 'roof', objects, offset: { x: 0, y: -16 } })]
  expect(compileMap({ ...map, layers }, 'town').layers).toMatchObject([{ objects: [{ x: -11, y: -9 }] }])
})

test('a body walks the unprojected ground, top-down whatever it is told', () => {
  const body = new Body(new TileMap(compileMap(map, 'town')), { x: 8, y: 30, width: 8, height: 8, topDown: false })
  body.update(2000, { move: 1 })
  expect([body.x, body.y]).toEqual([3 * 16 - 4, 30])
})

test('a flipped diamond has its terrain on the opposite corner', () => {
  const use = { ...map.tilesets[0], tileset: rock({ isometricCell: { width: 16, height: 8 } }) }
  const [top, right, bottom, left] = [1, 2, 3, 4]
  const set = {
    id: '',
    name: '',
    kind: 'corner',
    terrains: [],
    tiles: new Map([[0, [0, right, 0, bottom, 0, left, 0, top]]]),
  }
  const marksAfter = (axis: 'x' | 'y') => marksOfCell(use, set, flipCell(tile('a'), axis))
  expect(marksAfter('x')).toEqual([0, left, 0, bottom, 0, right, 0, top])
  expect(marksAfter('y')).toEqual([0, right, 0, top, 0, left, 0, bottom])
})
