import { expect, test } from 'vitest'
import { ruledMap, VALUES } from '#testing/maps/ruled'
import { tileKey } from '../map/cell'
import { tileUses } from '../uses/tiles'
import { checkDocuments } from './checkDocuments'

const found = (...maps) =>
  checkDocuments(
    maps.map((content, index) => ({ name: 'cave', file: `/${index}.map.json`, content })),
    () => {},
  ).problems.map(({ file, key, values }) => ({ file, key: key.replace('rules.check', ''), ...values }))
const asking = (test) => ({ pattern: [{ x: 0, y: 0, ...test }] })

test('sound rules have no problems', () => {
  expect(
    found(ruledMap(['123'], [asking({ value: 1 }), asking({ group: 'solid' }), { outside: 0 }, { outside: 'fails' }])),
  ).toEqual([])
})

test('a layer whose rule set or source is gone is reported', () => {
  const maps = [{ ruleSet: 'gone' }, { source: 'gone' }].map((layer) => ruledMap(['1'], [], { layer }))
  expect(found(...maps)).toMatchObject([
    { key: 'NoSet', name: 'ground' },
    { key: 'NoSource', name: 'ground' },
  ])
})

test('layers that draw each other’s values, as a merge may leave them, are reported', () => {
  const map = ruledMap(['1'], [], { layer: { source: 'moss' } })
  const moss = { ...map.layers[0], id: 'moss', name: 'moss', source: 'ground' }
  expect(found({ ...map, layers: [...map.layers, moss] })).toMatchObject([
    { key: 'SourceReads', name: 'ground', source: 'moss' },
    { key: 'SourceReads', name: 'moss', source: 'ground' },
  ])
})

test('cells and patterns with a value that is not defined are reported, once for each value', () => {
  expect(
    found(ruledMap(['1.', '77'], [{}, asking({ value: 9 }), { outside: 9 }, asking({ group: 'wet' })])),
  ).toMatchObject([
    { key: 'Cells', number: 7, count: 2, x: 0, y: 1 },
    { key: 'Pattern', value: 9, count: 2, rule: 'group #2' },
    { key: 'Pattern', value: 'wet', count: 1, rule: 'group #4' },
  ])
})

test('a shared tileset’s faults are reported once, under its own file', () => {
  const map = ruledMap(['1'], [{ choices: [[tileKey(8, 0)]] }], {
    ruleSet: { values: [VALUES[0], { ...VALUES[1], number: 1 }] },
  })
  const sharing = { ...map, tilesets: [{ ...map.tilesets[0], shared: { file: '/rock.tileset.json' } }] }
  expect(found(sharing, sharing)).toMatchObject([
    { file: '/rock.tileset.json', key: 'Number', names: 'rock, ice' },
    { file: '/rock.tileset.json', key: 'MissingTile', rule: 'group #1' },
  ])
})

test('the uses of a tile include the rules that draw it', () => {
  const { tileset } = ruledMap(['1'], [{}, {}, { choices: [[0], [1, 2]] }]).tilesets[0]
  const uses = tileUses(tileset, '/a', { document: '/a' }, [1])
  expect(uses.map(({ how, place }) => [how, place.rule])).toEqual([
    ['rule', 'rule 1'],
    ['rule', 'rule 2'],
  ])
})
