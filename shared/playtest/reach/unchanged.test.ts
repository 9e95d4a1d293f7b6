import { expect, it } from 'vitest'
import { gridFromCells } from '#shared/map/cellGrid'
import { createObject, createObjectLayer, createTileLayer } from '#shared/map/create'
import { mapLayers, mapObjects } from '#shared/map/layers'
import { mapOf, rock, tile } from '#testing/maps/lettered'
import { playableRooms } from '#testing/maps/playables'
import { keepingUnchanged } from './unchanged'

const box = (id, parts = {}) =>
  createObject({ id, x: 0, y: 0, width: 16, height: 16, shape: { kind: 'rectangle' }, ...parts })
const roomWith = (...objects) => {
  const map = mapOf(['....', 'aaaa'], { spawn: { x: 8, y: 16 } })
  return { ...map, layers: [...map.layers, createObjectLayer({ id: 'things', name: 'things', objects })] }
}
const hall = roomWith(box('door', { behavior: { kind: 'door', to: 'mat', room: 'yard' } }))
const yard = roomWith(box('mat'), box('bush'), box('crate', { collision: 'blocked' }), box('end', { type: 'goal' }))
const worldWith = (map, x = 64) => playableRooms({ hall: [{ ...hall }, 0, 0], yard: [map, x, 0] })
const before = worldWith(yard)

const withGround = (change) =>
  mapLayers(yard, (layer) => (layer.id === 'ground' ? { ...layer, ...change(layer) } : layer))
const painted = (letter) =>
  withGround(({ cells }) => ({ cells: gridFromCells({ x: 2, y: 0, width: 1 }, [tile(letter)], cells) }))
const changed = (id, parts) => mapObjects(yard, (object) => (object.id === id ? { ...object, ...parts } : object))
const withTileset = (parts) => ({ ...yard, tilesets: [{ ...yard.tilesets[0], tileset: rock(parts) }] })

it.each([
  ['a tile with no mark', painted('c')],
  ['a hidden and renamed layer', withGround(() => ({ visible: false, name: 'floor' }))],
  ['a new layer', { ...yard, layers: [createTileLayer({ id: 'new', name: 'new' }), ...yard.layers] }],
  ['a renamed tileset', withTileset({ name: 'stone' })],
  ['scenery that has moved', changed('bush', { x: 32 })],
  ['a goal’s properties', changed('end', { properties: [{ name: 'score', type: 'int', value: 1 }] })],
  ['a background and tests', { ...yard, background: '#102030', tests: [] }],
])('%s is no change', (_, map) => {
  expect(keepingUnchanged(before, worldWith(map))).toBe(before)
})

it.each([
  ['a blocked tile', painted('a')],
  ['a layer that no longer collides', withGround(() => ({ collides: false }))],
  ['a shifted layer', withGround(() => ({ offset: { x: 16, y: 0 } }))],
  ['another mark', withTileset({ tiles: new Map([[0, { collision: 'hazard' }]]) })],
  ['a solid object that has moved', changed('crate', { x: 32 })],
  ['the target of another room’s door, moved', changed('mat', { x: 32 })],
  ['a renamed goal', changed('end', { name: 'exit' })],
  ['another body', { ...yard, body: { airJumps: 1 } }],
  ['another spawn', { ...yard, spawn: { x: 24, y: 16 } }],
  ['another size', { ...yard, bounds: { ...yard.bounds, width: 5 } }],
])('%s changes its own room alone', (_, map) => {
  const [first, second] = keepingUnchanged(before, worldWith(map))
  expect([first === before[0], second.map === map]).toEqual([true, true])
})

it('a room that is moved keeps its map, and one that is removed is gone', () => {
  const [, moved] = keepingUnchanged(before, worldWith({ ...yard }, 128))
  expect([moved.x, moved.map === yard]).toEqual([128, true])
  expect(keepingUnchanged(before, [before[0]])).toHaveLength(1)
})
