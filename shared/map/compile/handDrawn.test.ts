import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { mapOf, rock } from '#testing/maps/lettered'
import { tileMapOf } from '../../playtest/collision'
import { Body } from '../../runtime/index'
import { createObject, createObjectLayer } from '../create'
import { setLayer } from '../edits/layers'
import { moveObjects } from '../edits/objects'
import { markCollision } from '../edits/tiles'
import type { GameMap, MapObject, Shape, Tile } from '../model'
import { resolveCollision } from './collision'
import { markOfShapes } from './collisionOutlines'

const shape = (parts: Partial<MapObject>) => createObject({ x: 0, y: 0, shape: { kind: 'rectangle' }, ...parts })

/** Of 160 by 96 pixels. */
function holding(...objects: Partial<MapObject>[]): GameMap {
  const made = objects.map((parts, at) => shape({ id: `o${at}`, collision: 'blocked', ...parts }))
  const layers = [createObjectLayer({ id: 'things', name: 'things', objects: made })]
  return mapOf(['.'], { bounds: { x: 0, y: 0, width: 10, height: 6 }, layers })
}

function walked(map: GameMap, x: number, move: number, ms = 1000) {
  const body = new Body(tileMapOf(map), { x, y: 0 })
  let isHurt = false
  body.on('hazard', () => (isHurt = true))
  body.update(600)
  body.update(ms, { move })
  return { x: Math.round(body.x), y: body.y, isHurt }
}

describe('floors that nearly agree', () => {
  const slip = fc.integer({ min: 0, max: 8 }).map((eighths) => eighths / 8)

  test('are walked across both ways, when they are objects', { timeout: 60_000 }, () => {
    const tops = fc.tuple(fc.integer({ min: 40, max: 64 }), fc.array(slip, { minLength: 5, maxLength: 5 }))
    fc.assert(
      fc.property(
        tops,
        fc.constantFrom(3, 30),
        fc.constantFrom('blocked', 'oneWay'),
        ([y, slips], height, collision) => {
          const map = holding(...slips.map((by, at) => ({ x: at * 32, y: y + by, width: 32, height, collision })))
          const [right, left] = [walked(map, 20, 1), walked(map, 140, -1)]
          expect([right.x, left.x]).toEqual([140, 20])
          expect(Math.abs(right.y - y - 0.5)).toBeLessThan(1.5)
        },
      ),
      { numRuns: 25 },
    )
  })

  test('take the end of a ramp along', () => {
    const ramp: Shape = {
      kind: 'polygon',
      points: [
        { x: 0, y: 0 },
        { x: 48, y: -23 },
        { x: 48, y: 0 },
      ],
    }
    const ground = [
      { y: 64, width: 160, height: 16 },
      { x: 80, y: 40, width: 80, height: 24 },
    ]
    expect(walked(holding(...ground, { x: 32, y: 64, shape: ramp }), 20, 1)).toMatchObject({ x: 140, y: 40 })
  })

  test('keep their own heights once they are apart, or differ by more', () => {
    const map = holding({ y: 40, width: 64, height: 8 }, { x: 64, y: 41, width: 32, height: 8 })
    const heights = [0, 32].map((x) => walked(moveObjects(map, ['o1'], { x, y: 0 }), 80 + x, 0).y)
    expect([...heights, walked(moveObjects(map, ['o1'], { x: 0, y: 1 }), 80, 0).y]).toEqual([40, 41, 42])
  })

  test('are walked across when they are the shapes of tiles, slopes too', () => {
    const drawn = (left: number, right: number): Tile => {
      const points = [
        { x: 0, y: left },
        { x: 16, y: right },
        { x: 16, y: 16 },
        { x: 0, y: 16 },
      ]
      const tile = { shapes: [shape({ shape: { kind: 'polygon', points } })] }
      return { ...tile, collision: markOfShapes(tile, { width: 16, height: 16 }, 'blocked') }
    }
    const tiles = [drawn(11, 11), drawn(10, 10), drawn(10.6, 4.4), drawn(4, 4)]
    const map = mapOf(['..........', '..........', 'aaabaacddd'], {}, rock({ tiles: new Map(tiles.entries()) }))
    expect(walked(map, 20, 1)).toMatchObject({ x: 140, y: 36 })
  })
})

test.for([0, 0.4, 5])('walls %s px outside the map stop a body at its edges', (gap) => {
  const line: Shape = {
    kind: 'polyline',
    points: [
      { x: 0, y: 0 },
      { x: 0, y: 200 },
    ],
  }
  const map = holding(
    { x: -32 - gap, y: -64, width: 32, height: 200 },
    { x: 160 + gap, y: -64, shape: line },
    { x: -32, y: 96 + gap, width: 300, height: 32 },
  )
  // The corner cells hold both the wall and the floor.
  expect([walked(map, 80, -1, 2000), walked(map, 80, 1, 2000)]).toMatchObject([
    { x: 22, y: 95 },
    { x: 138, y: 95 },
  ])
  const baked = resolveCollision(map)
  expect([baked.at(0, 2), baked.at(9, 2)]).toEqual(['blocked 0 0 0.0625 1', 'blocked 0.9375 0 1 1'])
})

test('spikes on a floor just above a grid line hurt a body that is shorter than a cell', () => {
  const spikes = { x: 64, y: 72, width: 64, height: 23, collision: 'hazard' } as const
  const large = (map: GameMap): GameMap => ({ ...map, tileWidth: 32, tileHeight: 32 })
  expect(walked(large(holding({ y: 95, width: 320, height: 64 }, spikes)), 20, 1).isHurt).toBe(true)
  expect(walked(large(holding({ y: 95, width: 320, height: 64 }, spikes)), 20, 0)).toMatchObject({
    y: 95,
    isHurt: false,
  })
})

test('on a layer with an offset, whole tiles are level with the parts beside them', () => {
  const whole = markCollision(rock(), [0], 'blocked')
  const shifted = (tileset: typeof whole) =>
    setLayer(mapOf(['..........', '..........', 'aaaabbaaaa'], {}, tileset), 'ground', { offset: { x: 0, y: -5 } })
  const map = shifted(markCollision(whole, [1], 'blocked 0 0 1 0.5'))
  expect(walked(map, 20, 1)).toMatchObject({ x: 140, y: 27 })
  // A tileset without parts still takes whole cells, as it was released.
  expect(walked(shifted(whole), 20, 0).y).toBe(32)
})
