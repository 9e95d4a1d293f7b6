import { expect, it } from 'vitest'
import { mapOf, rock } from '#testing/maps/lettered'
import { tileKey } from '../cell'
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

it('leaves the tiles of a layer that does not collide', () => {
  const scenery = { ...painted, layers: painted.layers.map((layer) => ({ ...layer, collides: false })) }
  expect(blockPaintedTiles(scenery)).toBe(scenery)
})
