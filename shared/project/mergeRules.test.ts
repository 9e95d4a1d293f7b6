import { expect, test } from 'vitest'
import { Dice } from '#testing/edits/dice'
import { ruleEdits } from '#testing/edits/ruleEdits'
import { ruledMap } from '#testing/maps/ruled'
import { conflictsOf } from '../document/storedConflicts'
import { cellAt, gridFromCells } from '../map/cellGrid'
import { addLayout } from '../map/edits/layouts'
import {
  addGroup,
  addRule,
  createRule,
  moveRule,
  numbered,
  removeItem,
  setRule,
  updateRuleSet,
} from '../map/edits/ruleSets'
import { blockLayout } from '../map/layouts/orders'
import { rulesOf } from '../map/rules/matcher'
import { describeConflict } from './describeConflict'
import { mergeBranches, parseDocument, serializeDocument, settleConflicts } from './documents'

const map = ruledMap(['...'], [{}, {}])
const edited = (tileset, edit) => updateRuleSet(tileset, 'set', edit)
const base = edited(map.tilesets[0].tileset, (set) => addGroup(set, { id: 'other', name: 'other', rules: [] }, 1))
const merged = (ours, theirs) => mergeBranches(base, edited(base, ours), edited(base, theirs))
const described = (content) => conflictsOf(content).map((conflict) => describeConflict(conflict, content))
const settled = (content, side) => settleConflicts(content, conflictsOf(content), side)
const adding = (name, key) =>
  addLayout(base, 'set', blockLayout([[key]]), { id: name, number: 4, name, color: '#ff0000' })

/** What “mud” gets when it has to give way. */
const { number: FREE } = numbered({ id: 'mud', name: 'mud', color: '#ff0000' }, [])

/** For each new value, its number and the tile that is drawn for that. */
function drawing({ ruleSets: [set] }) {
  const tileFor = (number) => rulesOf(set).find(({ pattern }) => pattern[0]?.value === number).choices[0][0]
  return Object.fromEntries(set.values.slice(3).map(({ name, number }) => [name, [number, tileFor(number)]]))
}

test('a rule that one side moves to another group has the other side’s changes', () => {
  const tileset = merged(
    (set) => moveRule(set, 'rule 0', { group: 'other', index: 0 }),
    (set) => setRule(set, 'rule 0', { chance: 0.5 }),
  )
  expect(described(tileset)).toEqual([])
  expect(tileset.ruleSets[0].groups.map(({ rules }) => rules)).toMatchObject([
    [{ id: 'rule 1' }],
    [{ id: 'rule 0', chance: 0.5 }],
  ])
})

test('two patterns for one rule are one conflict, in words', () => {
  const painting = (test) => (set) => setRule(set, 'rule 1', { pattern: [{ x: 0, y: -1, ...test }] })
  expect(described(merged(painting({ value: 1, not: true }), painting({ group: 'solid' })))).toEqual([
    { what: 'rule set “set” › rule “group #2” › pattern', ours: '0,-1 not rock', theirs: '0,-1 any of “solid”' },
  ])
})

test('a group or a value that one side deletes while the other begins to use it is kept, as a conflict', () => {
  const tileset = merged(
    (set) => ({ ...removeItem(set, 'other'), values: set.values.slice(0, 2) }),
    (set) => addRule(set, createRule({ pattern: [{ x: 0, y: 0, value: 3 }] }), { group: 'other', index: 0 }),
  )
  expect(described(tileset).map(({ what }) => what)).toEqual([
    'rule set “set” › group “other”',
    'rule set “set” › value “water”',
  ])
  const sizes = ({ ruleSets: [set] }) => [set.values.length, set.groups.length, rulesOf(set).length]
  expect([tileset, settled(tileset, 'theirs'), settled(tileset, 'ours')].map(sizes)).toEqual([
    [3, 2, 3],
    [3, 2, 3],
    [2, 1, 2],
  ])
})

test('two new values with one number are a conflict in a shared tileset, and their patterns follow the choice', () => {
  const tileset = mergeBranches(base, adding('lava', 6), adding('mud', 7))
  expect(described(tileset)).toEqual([
    {
      what: 'rule set “set” › value number 4, which both sides used',
      ours: '“lava” keeps it, and cells painted as “mud” must be painted again',
      theirs: '“mud” keeps it, and cells painted as “lava” must be painted again',
    },
  ])
  expect(drawing(settled(tileset, 'ours'))).toEqual({ lava: [4, 6], mud: [FREE, 7] })
  expect(drawing(settled(tileset, 'theirs'))).toEqual({ lava: [FREE, 6], mud: [4, 7] })
})

test('in an embedded tileset the cells follow too, and nobody is asked', () => {
  const side = (tileset, cells) => ({
    ...map,
    tilesets: [{ ...map.tilesets[0], tileset }],
    layers: [{ ...map.layers[0], values: gridFromCells(map.bounds, cells) }],
  })
  const both = mergeBranches(
    side(base, [0, 0, 0]),
    side(adding('mud', 7), [4, 0, 0]),
    side(adding('lava', 6), [0, 1, 4]),
  )
  expect(described(both)).toEqual([])
  expect(drawing(both.tilesets[0].tileset)).toEqual({ lava: [4, 6], mud: [FREE, 7] })
  expect([0, 1, 2].map((x) => cellAt(both.layers[0].values, x, 0))).toEqual([FREE, 1, 4])
})

test('random edits of rules merge to the same whoever merges, with no rule or number twice', () => {
  const stored = (tileset) => parseDocument('tileset', serializeDocument(tileset, '/a.tileset.json'), '/a.tileset.json')
  const byId = (list) => list.toSorted((a, b) => (a.id < b.id ? -1 : 1))
  const orderless = ({ ruleSets = [] }) =>
    byId(ruleSets).map(({ values, groups }) => [
      byId(values),
      byId(groups).map((group) => ({ ...group, rules: byId(group.rules) })),
    ])
  for (let seed = 1; seed <= 80; seed++) {
    const dice = new Dice(seed * 7919)
    const branch = () =>
      stored([1, 2, 3].reduce((tileset) => dice.pick(Object.values(ruleEdits(dice, tileset)))(), base))
    const [ours, theirs] = [branch(), branch()]
    const [one, other] = [mergeBranches(base, ours, theirs), mergeBranches(base, theirs, ours)].map(stored)
    for (const [side, mirrored] of [
      ['ours', 'theirs'],
      ['theirs', 'ours'],
    ]) {
      const taken = stored(settled(one, side))
      expect(orderless(taken), `seed ${seed}`).toEqual(orderless(stored(settled(other, mirrored))))
      for (const set of taken.ruleSets ?? []) {
        const keys = [...rulesOf(set).map(({ id }) => id), ...set.values.map(({ number }) => number)]
        expect(new Set(keys).size, `seed ${seed}`).toBe(keys.length)
      }
    }
  }
})
