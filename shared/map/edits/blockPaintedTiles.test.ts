import { expect, it } from 'vitest'
import { mapOf, rock } from '#testing/maps/lettered'
import { tileKey } from '../cell'
import { resolveCollision } from '../compile/collision'
import { blockPaintedTiles } from './tilesets'

const painted = mapOf(['a.b', 'aac'], {}, rock({ tiles: new Map([[tileKey(1, 0), { collision: 'oneWay' }]]) }))

it('blocks only the painted tiles that have no mark', () => {
  const map = blockPaintedTiles(painted)
  expect(map.tilesets[0].tileset.tiles).toEqual(
    new Map([
      [tileKey(0, 0), { collision: 'blocked' }],
      [tileKey(1, 0), { collision: 'oneWay' }],
      [tileKey(2, 0), { collision: 'blocked' }],
    ]),
  )
  expect(blockPaintedTiles(map)).toBe(map)
})

it('also blocks a tile that is first painted afterwards', () => {
  const { tilesets, layers } = blockPaintedTiles(painted)
  const { cells } = mapOf(['dbd', 'aac']).layers[0]
  const collision = resolveCollision({ ...painted, tilesets, layers: [{ ...layers[0], cells }] })
  expect([0, 1].map((column) => collision.at(column, 0))).toEqual(['blocked', 'oneWay'])
})

it('leaves the tiles of a layer that does not collide', () => {
  const scenery = { ...painted, layers: painted.layers.map((layer) => ({ ...layer, collides: false })) }
  expect(blockPaintedTiles(scenery)).toBe(scenery)
})
