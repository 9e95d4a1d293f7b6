import { expect, test } from 'vitest'
import { rock } from '#testing/maps/lettered'
import { conflictsOf } from '../../document/storedConflicts'
import { mergeBranches, settleConflicts } from '../../project/documents'
import { createCollection } from '../create'
import { listOf } from '../instances'
import { listedKeys } from '../tiles'

test('two changes to a list property are one conflict, and either side’s list comes back whole', () => {
  const listing = (...values) => {
    const items = values.map((value) => ({ name: '', type: typeof value === 'number' ? 'int' : 'color', value }))
    return rock({ properties: [{ name: 'drops', ...listOf(items) }] })
  }
  const sides = { ours: listing(1, 2, 3), theirs: listing('#ff0000', 2) }
  const merged = mergeBranches(listing(1, 2), sides.ours, sides.theirs)
  expect(conflictsOf(merged)).toHaveLength(1)
  for (const side of ['ours', 'theirs'])
    expect(settleConflicts(merged, conflictsOf(merged), side).properties).toEqual(sides[side].properties)
})

test('a new tile that gives way to another’s id keeps its place in the order', () => {
  const image = (name) => ({ file: `/art/${name}.png`, width: 16, height: 16 })
  const holding = (...names) => ({
    ...createCollection('props', [image('a')]),
    tiles: new Map(names.map((name, key) => [key, { image: image(name) }])),
  })
  const merged = mergeBranches(holding('a'), holding('a', 'b'), { ...holding('a', 'c'), tileOrder: [1, 0] })
  expect(listedKeys(merged).map((key) => merged.tiles.get(key).image)).toEqual(['c', 'a', 'b'].map(image))
})
