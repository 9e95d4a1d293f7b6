import { expect, it } from 'vitest'
import { mapOf, rock, tile } from '#testing/maps/lettered'
import { keyOf } from '../../../map/cell'
import { createObject, createObjectLayer } from '../../../map/create'
import { NO_TYPES } from '../../../types/model'
import { likeImported } from './inheritance'

const worth = { name: 'worth', type: 'int', value: 5 }
const tileset = rock({ tiles: new Map([[keyOf(tile('b')), { type: 'Spikes', properties: [worth] }]]) })
const layers = ['walls', 'things'].map((name) => createObjectLayer({ id: name, name }))
const ours = { ...mapOf(['a'], {}, tileset), layers }
const imported = { ...ours, collisionAnswers: { 'objects:walls': 'blocked', 'class:Crate': 'oneWay' } }
const box = (parts = {}) => createObject({ x: 0, y: 0, width: 16, height: 16, shape: { kind: 'rectangle' }, ...parts })
const spikes = { shape: { kind: 'tile', cell: tile('b') } }

it('gives a placed tile its type and properties, and guesses no collision in a map that was made here', () => {
  const object = box(spikes)
  expect(likeImported(object, ours, 'things', NO_TYPES)).toEqual({ ...object, type: 'Spikes', properties: [worth] })
})

it.each([
  ['its layer', {}, 'walls', 'blocked'],
  ['its type, in this map before the workspace', { type: 'Crate' }, 'things', 'oneWay'],
  ['its type in another map', { type: 'Barrel' }, 'things', 'blocked'],
  ['its tile', spikes, 'things', 'hazard'],
  ['nothing', {}, 'things', undefined],
  ['nothing if it acts', { type: 'goal' }, 'walls', undefined],
  ['nothing if it is a point', { shape: { kind: 'point' } }, 'walls', undefined],
])('has a new object collide as was answered for %s', (_, parts, layer, collision) => {
  const kept = { 'class:Crate': 'none', 'class:Barrel': 'blocked' }
  expect(likeImported(box(parts), imported, layer, NO_TYPES, kept).collision).toBe(collision)
})
