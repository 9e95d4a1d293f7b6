import { expect, test } from 'vitest'
import { ruledMap } from '#testing/maps/ruled'
import { keyOf } from '../cell'
import { MASKS } from '../layouts/layout'
import { blockLayout } from '../layouts/orders'
import { ruleSetOf } from '../ruleLayers'
import { RuleTiles } from '../rules/RuleTiles'
import { setUpLayout } from './layouts'
import { duplicateItem, moveRule, removeItem, stepItem } from './ruleSets'

const lava = { id: 'lava', number: 4, name: 'lava', color: '#ff0000', collision: 'hazard' }
const start = ruledMap(['....', '.14.', '....'], [{ pattern: [{ x: 0, y: 0, value: 1 }] }])
const tileset = start.tilesets[0].id
const keysIn = (map, layer) => new RuleTiles(map, layer).within(map.bounds).map(({ cell }) => keyOf(cell))

test('a first layout makes the set, the value and the layer', () => {
  const map = setUpLayout(start, 'new', tileset, blockLayout([[7]]), lava)
  expect(map.layers.map(({ id, name }) => [id, name])).toEqual([
    ['ground', 'ground'],
    ['new', 'Rules'],
  ])
  expect(ruleSetOf(map, map.layers[1])).toMatchObject({ values: [lava], groups: [{ rules: [{ choices: [[7]] }] }] })
})

test('a second adds its value to the same set', () => {
  const map = setUpLayout(start, 'ground', tileset, blockLayout([[7]]), lava)
  expect(map.layers).toBe(start.layers)
  expect(ruleSetOf(map, map.layers[0]).values.at(-1)).toEqual(lava)
  expect(keysIn(map, map.layers[0])).toEqual([0, 7])
})

test('one on the other grid is drawn by a second layer, which the next one shares', () => {
  const dual = { kind: 'dual', tiles: MASKS.dual.slice(1).map((mask) => ({ key: mask, mask })) }
  const map = setUpLayout(start, 'ground', tileset, dual, lava)
  expect(map.layers.map((layer) => [layer.source, keysIn(map, layer).sort((a, b) => a - b)])).toEqual([
    [undefined, [0]],
    ['ground', [2, 8, 32, 128]],
  ])
  expect(setUpLayout(map, 'ground', tileset, dual, { ...lava, id: 'mud', number: 5 }).layers).toBe(map.layers)
})

test('rules and groups are moved, copied and deleted', () => {
  const groupOf = (id, ...ids) => ({
    id,
    name: id,
    rules: ids.map((each) => ({ id: each, seed: 0, pattern: [], choices: [] })),
  })
  const set = { id: 'set', name: '', values: [], groups: [groupOf('A', 'a', 'b'), groupOf('B', 'c')] }
  const text = ({ groups }) => groups.map(({ id, rules }) => id + rules.map((rule) => rule.id).join('')).join(' ')
  expect(
    [stepItem(set, 'a', 1), stepItem(set, 'b', 1), stepItem(set, 'c', -1), stepItem(set, 'B', -1)].map(text),
  ).toEqual(['Aba Bc', 'Aa Bbc', 'Aabc B', 'Bc Aab'])
  for (const same of [
    stepItem(set, 'a', -1),
    stepItem(set, 'A', -1),
    stepItem(set, 'B', 1),
    moveRule(set, 'a', { group: 'gone', index: 0 }),
  ])
    expect(same).toBe(set)
  expect([duplicateItem(set, 'a', 'x', String), removeItem(set, 'a'), removeItem(set, 'A')].map(text)).toEqual([
    'Aaxb Bc',
    'Ab Bc',
    'Bc',
  ])
  const ids = duplicateItem(set, 'A', 'X', String).groups.flatMap(({ rules }) => rules.map(({ id }) => id))
  expect(new Set(ids).size).toBe(5)
})
