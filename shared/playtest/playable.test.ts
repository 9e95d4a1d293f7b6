import { expect, it } from 'vitest'
import { compileMap } from '../map/compile/compile'
import { createMap, createObject, createObjectLayer } from '../map/create'
import { playedObjects } from './playable'

it.each([undefined, 'isometric'] as const)(
  'plays the objects of an offset layer where a game has them (%s)',
  (orientation) => {
    const objects = [createObject({ shape: 'point', x: 40, y: 24 })]
    const layers = [createObjectLayer({ name: 'Keys', offset: { x: 32, y: -16 }, objects })]
    const map = createMap(undefined, { orientation, tileWidth: 32, tileHeight: 16, layers })

    expect(compileMap(map, 'level').layers).toMatchObject([{ objects: playedObjects(map) }])
  },
)
