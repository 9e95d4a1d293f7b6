import { expect, test } from 'vitest'
import { mapOf } from '#testing/maps/lettered'
import { mergeDocuments } from '../project/documents'
import { followTypes, withResolvedValues } from '../project/instances'
import { remove, rename } from '../types/changes'
import { NO_TYPES } from '../types/model'
import { addReadyMade, READY_MADE, readyMadeFor, readyMadeType } from '../types/readyMade'
import { usesIn } from '../uses/findUses'
import { overruleBehavior } from './behaviors'
import { compileMap } from './compile/compile'
import { createObject, createObjectLayer } from './create'
import { copyObjects, duplicateObjects, pasteObjects } from './edits/clipboard'
import { carryPoints } from './edits/entities'
import { duplicateLayer } from './edits/layers'
import { setObjects } from './edits/objects'
import { followMovedObjects } from './edits/targets'
import { allObjects } from './layers'

const FILE = '/game/project.types.json'
const CELL = { width: 16, height: 16 }
const TYPES = READY_MADE.reduce((types, name) => addReadyMade(types, readyMadeType(name, CELL), []), NO_TYPES)

function mapWith(...parts) {
  const objects = parts.map((each, at) =>
    createObject({ id: `o${at}`, x: 16 * at, y: 0, ...CELL, shape: { kind: 'rectangle' }, ...each }),
  )
  const map = mapOf(['....'])
  return {
    ...map,
    typesFile: FILE,
    layers: [...map.layers, createObjectLayer({ id: 'things', name: 'things', objects })],
  }
}

const exported = (map, types = TYPES) =>
  compileMap(
    withResolvedValues(map, () => types),
    'room',
  )
const behaviorsOf = (map, types?) =>
  exported(map, types)
    .layers.at(-1)
    .objects.map(({ behavior }) => behavior)
const stored = (map) => allObjects(map).map(({ behavior }) => behavior)

test('an object has its type’s settings under its own, and only those of its kind', () => {
  const map = mapWith(
    { type: 'lock' },
    { type: 'lock', behavior: { needs: 'gem', consumes: false, height: 5 } },
    { type: 'boots', behavior: { kind: 'spring' } },
    { type: 'door', behavior: { to: 'o1', room: '/game/지하실.map.json' } },
    { type: 'crate', behavior: { needs: 'gem' } },
  )
  expect(behaviorsOf(map)).toEqual([
    { kind: 'lock', needs: 'key', consumes: true },
    { kind: 'lock', needs: 'gem', consumes: false },
    { kind: 'spring', height: 96 },
    { kind: 'door', to: 'o1', room: '지하실' },
    undefined,
  ])
})

test('a goal says so only once it comes after an item, and the export is of version 1 until then', () => {
  const [plain, after] = [{}, { behavior: { after: ['key'] } }].map((own) => mapWith({ type: 'goal', ...own }))
  for (const types of [TYPES, NO_TYPES]) {
    expect([exported(plain, types).version, behaviorsOf(plain, types)]).toEqual([1, [undefined]])
    expect([exported(after, types).version, behaviorsOf(after, types)]).toEqual([2, [{ kind: 'goal', after: ['key'] }]])
  }
})

test('the collision of an object that acts is not baked', () => {
  const map = mapWith({ type: 'lock', collision: 'blocked' }, { type: 'crate', collision: 'blocked' })
  expect(exported(map).collision).toEqual(['.#..'])
})

test('an object stores only what differs from its type', () => {
  const [lock, key] = allObjects(mapWith({ type: 'lock', behavior: { needs: 'gem' } }, { type: 'key' }))
  expect(overruleBehavior(lock, TYPES, { needs: 'key' }).behavior).toBeUndefined()
  expect(overruleBehavior(lock, TYPES, { consumes: false }).behavior).toEqual({ needs: 'gem', consumes: false })
  expect(overruleBehavior(key, TYPES, { body: {} })).toBe(key)
})

test('objects act as they did after their type is renamed or deleted', () => {
  const map = mapWith({ type: 'boots' }, { type: 'boots', behavior: { gives: 'wings' } })
  const { id } = readyMadeType('boots', CELL)
  for (const change of [rename(TYPES, id, 'shoes'), remove(TYPES, id)])
    expect(behaviorsOf(followTypes(map, FILE, TYPES, change), change.types)).toEqual(behaviorsOf(map))
})

test('a ready-made type is offered until it is made, and leaves a name that is in use alone', () => {
  const types = addReadyMade(NO_TYPES, readyMadeType('key', CELL), ['key'])
  expect([types.types[0].name, readyMadeFor(types), readyMadeFor(TYPES)]).toEqual(['key 2', READY_MADE.slice(1), []])
})

test('a mover’s path is mirrored with what it is selected with', () => {
  const [platform] = allObjects(mapWith({ type: 'platform' }))
  expect(carryPoints(platform, TYPES, ({ x, y }) => ({ x: 100 - x, y })).behavior).toEqual({ path: [[-80, 0]] })
})

test('copies of a pair of doors lead to each other, and the copy of one door to the same target', () => {
  const map = mapWith({ type: 'door', behavior: { to: 'o1' } }, { type: 'door', behavior: { to: 'o0' } })
  const pair = duplicateObjects(map, ['o0', 'o1'], { x: 0, y: 16 })
  expect(stored(pair.map).slice(2)).toEqual([{ to: pair.ids[1] }, { to: pair.ids[0] }])
  expect(stored(duplicateObjects(map, ['o0'], { x: 0, y: 16 }).map)[2]).toEqual({ to: 'o1' })
  const [, , first, second] = allObjects(duplicateLayer(map, 'things', 'copy'))
  expect([first.behavior, second.behavior]).toEqual([{ to: second.id }, { to: first.id }])
})

test('what referred to an object that is cut into another room follows it, under its new id', () => {
  const [hall, cellar, tower] = ['hall', 'cellar', 'tower'].map((name) => `/game/${name}.map.json`)
  const journey = {
    from: { file: hall, world: '/w' },
    to: { file: cellar, world: '/w' },
    moved: new Map([['o1', 'new']]),
  }
  const before = mapWith({ type: 'door', behavior: { to: 'o1' } }, { type: 'door', behavior: { to: 'o0' } })
  const elsewhere = mapWith(
    { behavior: { to: 'o1', room: hall } },
    { behavior: { to: 'o1' }, properties: [{ name: 'opens', type: 'object', value: 'o1', room: hall }] },
  )
  const pasted = pasteObjects(elsewhere, 'things', { ...copyObjects(before, ['o1']), journey }, { x: 0, y: 0 })
  expect(stored(pasted.map)).toEqual([{ to: 'new' }, { to: 'o1' }, { to: 'o0', room: hall }])
  expect(stored(followMovedObjects(before, hall, journey))[0]).toEqual({ to: 'new', room: cellar })
  expect(allObjects(followMovedObjects(elsewhere, tower, journey))[1]).toMatchObject({
    behavior: { to: 'o1' },
    properties: [{ value: 'new', room: cellar }],
  })
})

test('a merge takes each side’s settings, but never one side’s room with the other’s target', () => {
  const base = mapWith({ type: 'lock' }, { type: 'door', behavior: { to: 'a' } })
  const side = (lock, door) => setObjects(setObjects(base, ['o0'], { behavior: lock }), ['o1'], { behavior: door })
  const { content, conflicts } = mergeDocuments(
    base,
    side({ needs: 'gem' }, { to: 'b' }),
    side({ consumes: false }, { to: 'a', room: '/game/cellar.map.json' }),
  )
  expect([stored(content), conflicts.length]).toEqual([[{ needs: 'gem', consumes: false }, { to: 'b' }], 1])
})

test('the uses of an item are what gives it and what asks for it, through types too', () => {
  const map = mapWith(
    { type: 'key' },
    { type: 'lock' },
    { type: 'lock', behavior: { needs: 'gem' } },
    { type: 'goal', behavior: { after: ['key'] } },
  )
  const usesOf = (content) => usesIn({ key: 'a', content }, { kind: 'item', name: 'key', document: FILE }, TYPES)
  expect(usesOf(map).map(({ how, place }) => `${place.object} ${how}`)).toEqual(['o0 gives', 'o1 needs', 'o3 after'])
  expect(usesOf(TYPES).map(({ how }) => how)).toEqual(['gives', 'needs'])
})
