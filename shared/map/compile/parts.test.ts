import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { groundOf, mapOf, rock, tile } from '#testing/maps/lettered'
import { cornersOf } from '../../base/geometry'
import { standingRoomNear, tileMapOf, wallWithin } from '../../playtest/collision'
import { Body, DEFAULT_BODY_SETTINGS, TileMap } from '../../runtime/index'
import { collisionCode, collisionKindOf, flipCell, rotateCell } from '../cell'
import { chunkKey, gridFromCells } from '../cellGrid'
import { partOf } from '../cellParts'
import { chunkIn } from '../chunks'
import { boundsOfPart, kindOfFloor, kindOfRect, overlayKinds } from '../collisionKinds'
import { createObject, createObjectLayer } from '../create'
import { duplicateObjects } from '../edits/clipboard'
import { setLayer } from '../edits/layers'
import { moveObjects, removeObjects, setObjects } from '../edits/objects'
import { markCollision } from '../edits/tiles'
import type { CollisionKind, GameMap, MapObject } from '../model'
import { bakeObjects } from './bakeObjects'
import { resolveCollision } from './collision'
import { compileCollision, compileMap } from './compile'
import { compileWorld } from './compileWorld'
import { legendFor } from './legend'

const SLAB = 'blocked 0 0.5 1 1'

const rows = (map: GameMap) => compileCollision(map, map.bounds).collision.join(' ')
const kinds = (map: GameMap) =>
  Array.from({ length: map.bounds.height }, (_, y) =>
    Array.from({ length: map.bounds.width }, (_, x) => resolveCollision(map).at(x, y)),
  )
const marked = (kind: CollisionKind) => markCollision(rock(), [0], kind)

function holding(objects: Partial<MapObject>[], width = 4, height = 3, tileset = rock()): GameMap {
  const made = objects.map((parts, at) =>
    createObject({ id: `o${at}`, x: 0, y: 0, shape: { kind: 'rectangle' }, collision: 'blocked', ...parts }),
  )
  const layers = [createObjectLayer({ id: 'things', name: 'things', objects: made })]
  return mapOf(['.'], { bounds: { x: 0, y: 0, width, height }, layers }, tileset)
}

const path = (kind: 'polygon' | 'polyline', ...points: number[][]) => ({
  shape: { kind, points: points.map(([x, y]) => ({ x, y })) },
})

/** Where a thin box that falls at `x` comes to rest, in the export. */
function floorAt(map: GameMap, x: number) {
  const end = new TileMap(compileMap(map, 'map')).sweep({ x, y: -101, width: 0.01, height: 1 }, 0, 5000)
  return end.landed ? end.y + 1 : undefined
}

const sixteenths = fc.integer({ min: 0, max: 16 }).map((pixels) => pixels / 16)
const span = fc.uniqueArray(sixteenths, { minLength: 2, maxLength: 2 }).map((ends) => ends.sort((a, b) => a - b))
const anyFloor = fc.oneof(
  fc
    .tuple(fc.constantFrom('blocked', 'oneWay'), span, span)
    .map(([role, [left, right], [top, bottom]]) => kindOfRect(role, [left, top, right, bottom])),
  fc.tuple(sixteenths, sixteenths).map(([left, right]) => kindOfFloor(left, right)),
)

describe('a tile', () => {
  test('is mirrored and turned with its part', () => {
    const plain = tile('a')
    const cells = [plain, flipCell(plain, 'x'), flipCell(plain, 'y'), rotateCell(plain)]
    const turned = (kind: CollisionKind) => {
      const map = mapOf(['....'], {}, marked(kind))
      return kinds({ ...map, layers: [{ ...groundOf(map), cells: gridFromCells(map.bounds, cells) }] })[0]
    }
    expect(turned('hazard 0 0.75 0.5 1')).toEqual([
      'hazard 0 0.75 0.5 1',
      'hazard 0.5 0.75 1 1',
      'hazard 0 0 0.5 0.25',
      'hazard 0 0 0.25 0.5',
    ])
    expect(turned('slope 0.25 0.75')).toEqual([
      'slope 0.25 0.75',
      'slope 0.75 0.25',
      'blocked 0 0 1 0.75',
      'blocked 0 0 0.75 1',
    ])
  })

  test('collides in its own cell just as it is marked', () => {
    fc.assert(
      fc.property(anyFloor, (kind) => {
        const part = partOf(kind)
        // Only the top of a one-way part counts.
        const wanted = part?.role === 'oneWay' ? kindOfRect('oneWay', boundsOfPart(part).with(3, 1)) : kind
        expect(kinds(mapOf(['...', '.a.', '...'], {}, marked(kind))).flat()).toEqual(
          Array(9).fill('empty').with(4, wanted),
        )
      }),
    )
  })

  test('that is oversized, or on a layer with an offset, collides where it is drawn', () => {
    const small = { tileWidth: 8, tileHeight: 8 }
    expect(kinds(mapOf(['..', 'a.'], small, marked('blocked 0.25 0.25 1 1')))).toEqual([
      ['blocked 0.5 0.5 1 1', SLAB],
      ['blocked 0.5 0 1 1', 'blocked'],
    ])
    expect(kinds(mapOf(['..', 'a.'], small, marked('slope 0.25 0.75')))).toEqual([
      ['empty', 'slopeUpLow'],
      ['slopeUpHigh', 'blocked'],
    ])
    const moved = setLayer(mapOf(['a.', '..'], {}, marked(SLAB)), 'ground', { offset: { x: 0, y: 4 } })
    expect(kinds(moved).map(([first]) => first)).toEqual(['blocked 0 0.75 1 1', 'blocked 0 0 1 0.25'])
  })
})

test('two floors in one cell leave a floor over the whole width of both, and as high as either', () => {
  fc.assert(
    fc.property(anyFloor, anyFloor, (a, b) => {
      fc.pre(a.includes(' ') || b.includes(' '))
      const [left, top, right] = boundsOfPart(partOf(overlayKinds(a, b))!)
      for (const part of [a, b].flatMap((kind) => partOf(kind) ?? [])) {
        const own = boundsOfPart(part)
        expect([left <= own[0], top <= own[1], right >= own[2]]).toEqual([true, true, true])
      }
      expect(overlayKinds(a, b)).toBe(overlayKinds(b, a))
    }),
  )
  expect(overlayKinds('hazard', 'oneWay 0 0.5 1 1')).toBe('oneWay 0 0.5 1 1')
  expect(overlayKinds('ladder', 'oneWay 0 0.5 1 1')).toBe('ladderTop')
})

test.for([8, 10, 16, 18, 21, 24, 32, 48, 64, 70, 128])('a painted part keeps every pixel of a %i px tile', (side) => {
  const share = fc.integer({ min: 0, max: side }).map((pixels) => pixels / side)
  fc.assert(
    fc.property(fc.tuple(share, share, share, share), (rect) => {
      for (const kind of [kindOfRect('hazard', rect), kindOfFloor(rect[0], rect[1])]) {
        expect(collisionKindOf(collisionCode(kind))).toBe(kind)
        expect(collisionCode(kind)).toBeLessThan(2 ** 31)
      }
    }),
  )
})

describe('an object', () => {
  test('takes its collision along when it is moved, resized, turned, copied or deleted', () => {
    const map = holding([{ x: 16, y: 16, width: 32, height: 16 }])
    expect(rows(map)).toBe('.... .##. ....')
    expect(rows(moveObjects(map, ['o0'], { x: 16, y: 16 }))).toBe('.... .... ..##')
    expect(rows(setObjects(map, ['o0'], { width: 16 }))).toBe('.... .#.. ....')
    expect(rows(setObjects(map, ['o0'], { rotation: 90 }))).toBe('.... #... #...')
    expect(rows(duplicateObjects(map, ['o0'], { x: 0, y: -16 }).map)).toBe('.##. .##. ....')
    expect(rows(setLayer(map, 'things', { offset: { x: -16, y: 0 } }))).toBe('.... ##.. ....')
    expect(rows(removeObjects(map, ['o0']))).toBe('.... .... ....')
  })

  test.for<[string, Partial<MapObject>, string]>([
    ['a one-way box is its top', { y: 16, width: 32, height: 32, collision: 'oneWay' }, '.... --.. ....'],
    ['a ladder has a top', { x: 18, y: 0, width: 12, height: 48, collision: 'ladder' }, '.T.. .H.. .H..'],
    ['a triangle is slopes', path('polygon', [0, 48], [32, 16], [64, 32], [64, 48]), '.... .Rcd R###'],
    ['a box far larger than the map', { x: -1e9, y: 32, width: 2e9, height: 1e9 }, '.... .... ####'],
    ['a box that slipped', { x: 0.3, y: 31.7, width: 32, height: 16 }, '.... .... ##..'],
    ['a point is nothing', { x: 8, y: 8, shape: { kind: 'point' } }, '.... .... ....'],
  ])('%s', ([, object, wanted]) => expect(rows(holding([object]))).toBe(wanted))

  test('that is a tile takes the tile’s shapes or its mark, scaled and mirrored', () => {
    const placed = {
      x: 0,
      y: 48,
      width: 64,
      height: 32,
      shape: { kind: 'tile', cell: flipCell(tile('a'), 'x') },
    } as const
    expect(rows(holding([{ ...placed, collision: 'tile' }], 4, 3, marked('slopeUp')))).toBe('.... cd.. ##cd')
    expect(rows(holding([{ ...placed, collision: 'hazard' }], 4, 3, marked(SLAB)))).toBe('.... .... xxxx')
    const shapes = [0, 12].map((x) => createObject({ x, y: 0, width: 4, height: 16, shape: { kind: 'rectangle' } }))
    const posts = rock({ tiles: new Map([[0, { shapes, collision: 'blocked' }]]) })
    expect(rows(holding([{ ...placed, collision: 'tile' }], 4, 3, posts))).toBe('.... #..# #..#')
  })

  test('stops a body exactly where its box or its line is', () => {
    const pixels = (min: number, max: number) => fc.integer({ min, max })
    const box = fc.record({ x: pixels(0, 500), y: pixels(0, 500), width: pixels(1, 80), height: pixels(1, 40) })
    fc.assert(
      fc.property(box, fc.constantFrom('blocked', 'oneWay'), fc.boolean(), (rect, collision, isLine) => {
        const line = { shape: { kind: 'polyline', points: cornersOf(rect).slice(0, 2) } } as const
        const map = holding([{ ...(isLine ? line : rect), collision }], 40, 40)
        const xs = [rect.x - 0.5, rect.x + 0.25, rect.x + rect.width - 0.25, rect.x + rect.width + 0.5]
        expect(xs.map((x) => floorAt(map, x))).toEqual([undefined, rect.y, rect.y, undefined])
      }),
      { numRuns: 60 },
    )
  })

  test('of any shape has a floor wherever it is, never a cell below its top', () => {
    const corner = fc.tuple(fc.integer({ min: 64, max: 200 }), fc.integer({ min: 64, max: 200 }))
    fc.assert(
      fc.property(
        fc.array(corner, { minLength: 3, maxLength: 3 }),
        fc.constantFrom('polygon', 'polyline'),
        (points, kind) => {
          const map = holding([path(kind, ...points)], 18, 18)
          const middles = [0, 1]
            .filter((at) => points[at][0] !== points[at + 1][0])
            .map((at) => [0, 1].map((axis) => (points[at][axis] + points[at + 1][axis]) / 2))
          expect(middles.filter(([x, y]) => !((floorAt(map, x + 0.01) ?? Infinity) < y + 16))).toEqual([])
        },
      ),
    )
  })

  test('that is a ramp off the grid is walked up, in one piece or from separate objects', () => {
    const ramp = fc.record({
      x: fc.integer({ min: 64, max: 96 }),
      y: fc.integer({ min: 144, max: 176 }),
      rise: fc.integer({ min: 2, max: 70 }),
      longer: fc.integer({ min: 0, max: 70 }),
    })
    fc.assert(
      fc.property(ramp, fc.boolean(), fc.constantFrom(1, -1), ({ x, y, rise, longer }, isWhole, move) => {
        const [end, top] = [x + Math.max(rise + longer, 20), y - rise]
        const pieces = isWhole
          ? [
              [
                [0, y],
                [x, y],
                [end, top],
                [320, top],
                [320, 200],
                [0, 200],
              ],
            ]
          : [
              [
                [0, y],
                [320, y],
                [320, 200],
                [0, 200],
              ],
              [
                [x, y],
                [end, top],
                [end, y],
              ],
              [
                [end, top],
                [320, top],
                [320, y],
                [end, y],
              ],
            ]
        const across = (at: number) => (move > 0 ? at : 320 - at)
        const map = holding(
          pieces.map((piece) => path('polygon', ...piece.map(([a, b]) => [across(a), b]))),
          20,
          13,
        )
        const body = new Body(tileMapOf(map), { x: across(20), y })
        body.update(2300, { move })
        expect([Math.round(across(body.x)), body.y]).toEqual([296, top])
      }),
    )
  })

  test('that is a hazard on a slab, in the slab’s own cell, still hurts whoever stands there', () => {
    const spikes = holding([{ x: 32, y: 36, width: 16, height: 4, collision: 'hazard' }]).layers
    const slabs = mapOf(['....', '....', 'aaaa'], {}, marked(SLAB))
    const tiles = tileMapOf({ ...slabs, layers: [...slabs.layers, ...spikes] })
    const ends = [8, 40].map((x) => {
      const body = new Body(tiles, { x, y: 0 })
      let isHurt = false
      body.on('hazard', () => (isHurt = true))
      body.update(1000)
      return [body.y, isHurt]
    })
    expect(ends).toEqual([
      [40, false],
      [40, true],
    ])
  })

  test('that moves has only its own chunks baked again', () => {
    const map = holding(
      [8, 1600].map((x) => ({ x, y: 8, width: 16, height: 16 })),
      128,
      4,
    )
    const [before, after] = [map, moveObjects(map, ['o0'], { x: 1, y: 0 })].map((each) => bakeObjects(each).revisions)
    const isKept = (column: number) => chunkIn(before, chunkKey(column, 0)) === chunkIn(after, chunkKey(column, 0))
    expect([isKept(0), isKept(100)]).toEqual([false, true])
  })
})

test('an export is of version 2 only with a part-filled cell, and so is a chunk', () => {
  const slope = compileMap(mapOf(['a'], {}, marked('slope 0 0.25')), 'map')
  expect(slope).toMatchObject({ version: 1, collision: ['A'], legend: { A: { floor: [0, 0.25] } } })
  const map = mapOf(['b.a.'], {}, marked(SLAB))
  expect(compileMap(map, 'map')).toMatchObject({ version: 2, legend: { A: { rect: [0, 0.5, 1, 1] } } })
  const versions: number[] = []
  const index = compileWorld(map, 'map', 2, {}, ({ version }) => String(versions.push(version)))
  expect([index.version, versions]).toEqual([2, [1, 2]])
})

test('a legend has a plain character for any number of parts', { timeout: 30_000 }, () => {
  for (const count of [500, 30_000]) {
    const used = Array.from({ length: count }, (_, at) => kindOfRect('blocked', [0, (at + 1) / (count + 2), 1, 1]))
    const { characters, entries } = legendFor(new Set(used))
    expect([...characters.values()].join('')).toMatch(/^[\p{L}#]+$/u)
    const errors = used.map((kind) => boundsOfPart(partOf(kind)!)[1] - (entries[characters.get(kind)!]?.rect?.[1] ?? 0))
    expect(Math.min(...errors)).toBeGreaterThanOrEqual(0)
    expect(Math.max(...errors)).toBeLessThanOrEqual(count === 500 ? 0 : 1 / 256)
  }
})

test('a body is put on top of a slab, and is in no wall there', () => {
  const tiles = tileMapOf(mapOf(['...', '...', 'aaa'], {}, marked(SLAB)))
  const walls = [40, 41].map((y) => wallWithin(tiles, DEFAULT_BODY_SETTINGS, { x: 24, y }))
  expect(walls).toEqual([undefined, { column: 1, row: 2 }])
  expect(standingRoomNear(tiles, DEFAULT_BODY_SETTINGS, { x: 24, y: 45 })).toEqual({ x: 24, y: 40 })
})
