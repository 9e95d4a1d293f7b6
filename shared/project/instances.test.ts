import { describe, expect, test } from 'vitest'
import { Dice } from '#testing/edits/dice'
import { FIXTURES, openDocument } from '#testing/fixtures'
import { createMap, createObject, createObjectLayer } from '../map/create'
import { changeValueType, remove, rename } from '../types/changes'
import { defineFromUse, undefinedNames } from '../types/infer'
import { NO_TYPES } from '../types/model'
import { usesIn } from '../uses/findUses'
import { parseDocument, serializeDocument } from './documents'
import { followTypes, instancesIn, typeProblems, withResolvedValues } from './instances'

const folder = `${FIXTURES}/v2/typed`
const file = `${folder}/project.types.json`
const open = async (name) => (await openDocument(`${folder}/${name}`)).content
const [types, arena, hero] = await Promise.all(['project.types.json', 'arena.map.json', 'hero.sprite.json'].map(open))

const storedIn = (content) => instancesIn(content, file).map(({ instance }) => instance.payload ?? {})
const meantBy = (content, defined) => storedIn(withResolvedValues(content, () => defined))
const following = (content, change) => followTypes(content, file, types, change)

test('a goal object needs no definition, but can be given one', () => {
  const objects = ['goal', 'Goal', 'chest'].map((type) => createObject({ type, x: 0, y: 0, shape: { kind: 'point' } }))
  const uses = instancesIn(createMap(undefined, { layers: [createObjectLayer({ name: 'things', objects })] }), file)
  expect(undefinedNames(NO_TYPES, uses)).toEqual(['chest'])
  expect(undefinedNames(NO_TYPES, uses, ['goal'])).toEqual(['goal'])
})

describe('instances follow', () => {
  test('a renamed field, in a struct, on a tile and on a box', () => {
    const change = rename(types, 'damage', '피해')
    const [, , tile] = storedIn(following(arena, change))
    expect([tile, storedIn(following(hero, change))[1]]).toEqual([{ 피해: 9 }, { 피해: 3 }])
    expect(meantBy(following(arena, change), change.types)[0].touch).toEqual({ 피해: 2, stunMs: 200 })
  })

  test('a renamed enum value, and so does its default', () => {
    const first = rename(types, 'left', 'west')
    const second = rename(first.types, 'right', 'left')
    const map = followTypes(following(arena, first), file, first.types, second)
    expect(
      meantBy(map, second.types)
        .slice(0, 2)
        .map(({ facing }) => facing),
    ).toEqual(['west', 'left'])
  })

  test('a renamed type', () => {
    const map = following(arena, rename(types, 'enemy', 'monster'))
    expect(map.layers[0].objects.map(({ type }) => type)).toEqual(['monster', 'monster'])
  })

  test('a field of another kind, and keep a value that it cannot hold', () => {
    const [text, bool] = ['text', 'bool'].map((kind) => changeValueType(types, 'hp', { kind }))
    expect([text, bool].map((change) => storedIn(following(arena, change))[1].hp)).toEqual(['50', 50])
    expect(typeProblems(following(arena, bool), '', () => bool.types)).toMatchObject([{ key: 'types.needs_bool' }])
  })

  test('a deleted type, and keep all that they meant', () => {
    const change = remove(types, 'enemy')
    expect(meantBy(following(arena, change), change.types)).toEqual(meantBy(arena, types))
  })
})

test('defining the types in use changes no instance’s meaning, and leaves only what differs', async () => {
  const { content: cave } = await openDocument(`${FIXTURES}/v1/cave.map.json`)
  for (let seed = 1; seed <= 60; seed++) {
    const dice = new Dice(seed * 7919)
    const payload = () => ({ power: dice.pick([1, 1, 2.5]), ...dice.payload(), ...dice.maybe({ at: dice.point() }) })
    const [animation] = hero.animations
    const notifies = [1, 2, 3, 4, 5].map((id) => ({
      id: `${id}`,
      name: dice.pick(['step', 'shot']),
      frame: animation.frames[0].id,
      payload: payload(),
    }))
    const free = [
      { ...withResolvedValues(hero, () => types), typesFile: undefined, animations: [{ ...animation, notifies }] },
      cave,
    ]

    const instances = free.flatMap((content) => instancesIn(content, file))
    const change = defineFromUse(NO_TYPES, instances, undefinedNames(NO_TYPES, instances))
    const defined = parseDocument('types', serializeDocument(change.types, file), file)
    const typed = free.map((content) => followTypes(content, file, NO_TYPES, change))
    expect(
      typed.map((content) => meantBy(content, defined)),
      `seed ${seed}`,
    ).toEqual(free.map(storedIn))
    expect(
      typed
        .flatMap((content) => typeProblems(content, '', () => defined))
        .filter(({ severity }) => severity === 'error'),
    ).toEqual([])
    expect(storedIn(typed[0]).filter((each) => 'power' in each).length).toBeLessThan(notifies.length)
  }
})

test('a type’s uses are its instances', () => {
  const places = (content, id) =>
    usesIn({ key: '', content }, { kind: 'type', name: id, id, document: file }, types).map(({ place }) => place)
  expect(places(arena, 'enemy')).toEqual(['slime', 'boss'].map((object) => ({ layer: 'things', object })))
  expect(places(hero, 'hit')).toMatchObject([{ notify: 'swing' }, { item: 'hit' }])
})
