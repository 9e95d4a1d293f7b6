import { expect, test } from 'vitest'
import { entity, ENTITY_TYPES as TYPES, valuesOf } from '#testing/maps/entities'
import { mapOf } from '#testing/maps/lettered'
import { setAppearance } from '../../types/edits'
import { objectLink } from '../../types/links'
import { pointFieldsOf, setPoint } from '../../types/points'
import { createObjectLayer } from '../create'
import { allObjects } from '../layers'
import { copyObjects, duplicateObjects, pasteObjects } from './clipboard'
import { followTypeSizes, isInPalette, offsetInCell } from './entities'
import { moveObjects } from './objects'

const at = (x, y) => ({ x, y })
const levelOf = (objects, parts = {}) =>
  mapOf(['....'], { layers: [createObjectLayer({ id: 'things', name: 'things', objects, ...parts })] })
const VALUES = { patrol: [at(1, 2), at(3, 4)], post: at(5, 6), push: at(7, 8), stops: [{ where: at(9, 10) }] }
const guard = entity('guard', 'guard', at(0, 0), VALUES)
const CARRIED = { ...VALUES, patrol: [at(11, 22), at(13, 24)], stops: [{ where: at(19, 30) }] }

test('moving, duplicating and pasting take along only the points that follow their object', () => {
  const [level, by] = [levelOf([guard]), at(10, 20)]
  const shifted = levelOf([], { offset: at(100, 100) })
  const results = [
    moveObjects(level, ['guard'], by, TYPES),
    duplicateObjects(level, ['guard'], by, TYPES).map,
    pasteObjects(shifted, 'things', copyObjects(level, ['guard'], TYPES), by).map,
  ]
  expect(results.map((map) => valuesOf(allObjects(map).at(-1)))).toEqual([CARRIED, CARRIED, CARRIED])
})

test('copies refer to each other, and to the originals that were not copied', () => {
  const keeper = (id, kept) => entity(id, 'guard', at(0, 0), { keeps: objectLink(kept) })
  const level = levelOf([keeper('a', 'b'), keeper('b', 'c'), keeper('c', 'a')])
  const { map, ids } = duplicateObjects(level, ['a', 'b'], at(16, 0), TYPES)
  expect(allObjects(map).slice(3).map(valuesOf)).toEqual([{ keeps: objectLink(ids[1]) }, { keeps: objectLink('c') }])
})

test('places are found in lists and structs, under today’s names, and can be moved, added and removed', () => {
  const instance = { type: 'guard', payload: VALUES }
  const paths = pointFieldsOf(instance, TYPES).flatMap(({ points }) => points.map(({ path }) => path.join('.')))
  expect(paths).toEqual(['patrol.0', 'patrol.1', 'post', 'stops.0.at'])
  const after = (...edit) => setPoint(instance, TYPES, ...edit).payload
  expect(after(['stops', '0', 'at'], at(0, 0)).stops).toEqual([{ at: at(0, 0) }])
  expect(after(['patrol', '1'], at(0, 0), true).patrol).toEqual([at(1, 2), at(0, 0), at(3, 4)])
  expect(after(['patrol', '0'], undefined).patrol).toEqual([at(3, 4)])
  expect(after(['post'], undefined)).not.toHaveProperty('post')
})

test('a new size reaches the objects that had the old one, about their pivots, and all once it is fixed', () => {
  const level = levelOf(
    [entity('usual', 'guard', { ...at(0, 0), width: 24, height: 32 }), entity('resized', 'guard', at(0, 0))],
    { locked: true },
  )
  const boxesAfter = (looks) =>
    allObjects(followTypeSizes(level, TYPES, setAppearance(TYPES, 'guard', looks))).map(({ x, y, width, height }) => [
      x,
      y,
      width,
      height,
    ])
  expect(boxesAfter({ size: { width: 8, height: 8 } })).toEqual([
    [8, 24, 8, 8],
    [0, 0, 16, 16],
  ])
  expect(boxesAfter({ fixedSize: true })).toEqual([
    [0, 0, 24, 32],
    [-4, -16, 24, 32],
  ])
  expect(followTypeSizes(level, TYPES, setAppearance(TYPES, 'guard', { color: '#000000' }))).toBe(level)
})

test('feet that are nearly at the bottom of their box stand on the floor of a cell', () => {
  const type = { ...TYPES.types[1], pivot: at(0.4, 0.9) }
  expect(offsetInCell(levelOf([]), { width: 20, height: 40 }, type)).toEqual(at(8 - 8, 16 - 36))
})

test('the palette leaves out a struct, unless its type says otherwise', () => {
  const offered = (types) => types.types.filter((type) => isInPalette(types, type)).map(({ name }) => name)
  expect(offered(TYPES)).toEqual(['coin', 'guard'])
  expect(
    offered(setAppearance(setAppearance(TYPES, 'stop', { inPalette: true }), 'coin', { inPalette: false })),
  ).toEqual(['guard', 'stop'])
})

const inCastle = (file) => ({ file, world: '/castle' })

test.each([
  ['what stayed behind', ['door'], inCastle('/tower'), ['door', '/hall']],
  ['the room that it comes to', ['guard', '/tower'], inCastle('/tower'), ['guard']],
  ['a third room', ['door', '/cellar'], inCastle('/tower'), ['door', '/cellar']],
  ['nothing', [''], inCastle('/tower'), ['']],
  ['what stayed in another world', ['door'], { file: '/cave', world: '/hills' }, ['']],
  ['a room, from a map of no world', ['door', '/cellar'], { file: null }, ['']],
])('pasted into another map, a reference to %s never leads to a stranger', (_, [value, room], to, after) => {
  const holder = entity('guard', 'guard', at(0, 0), { keeps: [objectLink(value, room)] })
  holder.properties.push({ name: 'opens', type: 'object', value, room })
  const clip = { ...copyObjects(levelOf([holder]), ['guard']), journey: { from: inCastle('/hall'), to } }
  const strangers = ['door', 'guard'].map((id) => entity(id, 'coin', at(0, 0)))
  const [list, single] = allObjects(pasteObjects(levelOf(strangers), 'things', clip, at(0, 0)).map)[2].properties
  expect([list.value, objectLink(single.value, single.room)]).toEqual([[objectLink(...after)], objectLink(...after)])
})
