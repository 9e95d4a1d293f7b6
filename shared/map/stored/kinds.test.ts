import fc from 'fast-check'
import { expect, test } from 'vitest'
import { groundOf, mapOf, rock, tile } from '#testing/maps/lettered'
import { linkedPaths, parseDocument, serializeDocument } from '../../project/documents'
import { collisionCode, FLIP_X, makeCell, MAX_TILE_KEY } from '../cell'
import { gridFromCells, GridWriter } from '../cellGrid'
import {
  createCollection,
  createGroupLayer,
  createImageLayer,
  createMap,
  createObject,
  createObjectLayer,
  createTileLayer,
} from '../create'
import type { GameMap } from '../model'

const FILE = '/maps/cave.map.json'
const reopened = (map: GameMap) => parseDocument('map', serializeDocument(map, FILE), FILE)

const marked = rock({
  tiles: new Map([[1025, { collision: 'blocked', animation: [{ tile: 2, durationMs: 80 }] }]]),
  terrainSets: [
    {
      id: 'set',
      name: '땅',
      kind: 'corner',
      terrains: [{ id: 'grass', name: 'grass', color: '#00ff00', probability: 1 }],
      tiles: new Map([[3, [0, 1, 0, 1, 0, 0, 0, 0]]]),
    },
  ],
})

function richMap(): GameMap {
  const map = mapOf(['a.bb', '...h'], { bounds: { x: -2, y: -1, width: 4, height: 2 } }, marked)
  const objects = [
    createObject({ x: 1.5, y: 2, shape: { kind: 'tile', cell: tile('c') + FLIP_X } }),
    createObject({
      x: 0,
      y: 0,
      shape: { kind: 'sprite', file: '/art/hero.sprite.json' },
      properties: [{ name: '__proto__', type: 'class', value: [{ name: 'to', type: 'file', value: '/maps/b.lua' }] }],
    }),
  ]
  const image = { file: '/art/sky.png', width: 8, height: 8 }
  const layers = [createObjectLayer({ name: 'things', objects }), createImageLayer({ name: 'sky', image })]
  return {
    ...map,
    body: { gravity: 900 },
    tilesets: [...map.tilesets, { id: 'props', slot: 7, tileset: createCollection('props', [image]) }],
    layers: [groundOf(map), createGroupLayer({ name: 'a"b', layers, tint: '#ff000080' })],
    collision: gridFromCells(map.bounds, [collisionCode('empty'), 0, collisionCode('oneWay')]),
  }
}

test('a map comes back as it was saved, with the same bytes, also after crossing a process', () => {
  const map = richMap()
  const text = serializeDocument(map, FILE)
  expect(reopened(map)).toEqual(map)
  expect(serializeDocument(structuredClone(reopened(map)), FILE)).toBe(text)
  expect(text).not.toMatch(/"\/(art|maps)/)
  expect(text).toMatch(/^ +"1:1,0\*2",?$/m)
})

test('a tileset document comes back as it was saved', () => {
  expect(parseDocument('tileset', serializeDocument(marked, FILE), FILE)).toEqual(marked)
})

test('any cells anywhere survive, whatever order they were painted in', () => {
  const place = fc.integer({ min: -70, max: 70 })
  const cell = fc
    .tuple(fc.integer({ min: 1, max: 255 }), fc.nat(MAX_TILE_KEY), fc.nat(7))
    .map(([slot, key, flips]) => makeCell(slot, key, flips * 2 ** 29))
  const saved = (cells: number[][]) => {
    const writer = new GridWriter()
    for (const [x, y, value] of cells) writer.set(x, y, value)
    return createMap(undefined, { layers: [createTileLayer({ id: 'a', name: 'a', cells: writer.finish() })] })
  }
  fc.assert(
    fc.property(fc.uniqueArray(fc.tuple(place, place, cell), { selector: ([x, y]) => `${x} ${y}` }), (cells) => {
      expect(reopened(saved(cells))).toEqual(saved(cells))
      expect(serializeDocument(saved(cells.toReversed()), FILE)).toBe(serializeDocument(saved(cells), FILE))
    }),
    { numRuns: 15 },
  )
})

test('a shared tileset is stored as its path alone', () => {
  const map = createMap(marked, {}, '/art/rock.tileset.json')
  expect(JSON.parse(serializeDocument(map, FILE)).tilesets).toEqual([
    { id: map.tilesets[0].id, slot: 1, file: '../art/rock.tileset.json' },
  ])
  expect(linkedPaths(map)).toEqual(['/art/rock.tileset.json', '/art/rock.png'])
})

test.each(['1:1,0*33', '0:1,0', '1:1024,0', 'rock', '1:1,0*'])('the row "%s" is refused, with its place', (row) => {
  const text = serializeDocument(mapOf(['a', 'b']), FILE).replace('"1:1,0"', `"${row}"`)
  expect(() => parseDocument('map', text, FILE)).toThrow('$.layers[0].cells[0].rows[1]')
})

test('two tilesets in one slot, as a merge may leave, are refused', () => {
  const text = serializeDocument(richMap(), FILE).replace('"slot": 7', '"slot": 1')
  expect(() => parseDocument('map', text, FILE)).toThrow('slot 1 is used twice')
})
