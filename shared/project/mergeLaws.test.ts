import { expect, test } from 'vitest'
import { Dice } from '#testing/edits/dice'
import { editsOf, EVERY_KIND } from '#testing/edits/documentEdits'
import { FIXTURES, openDocument } from '#testing/fixtures'
import { conflictsOf } from '../document/storedConflicts'
import { describeConflict } from './describeConflict'
import { mergeBranches, parseDocument, serializeDocument, settleConflicts } from './documents'

// For a far longer run: FRAMEFALL_EDIT_RUNS=200 npx vitest run mergeLaws --testTimeout 0
const RUNS = Number(process.env.FRAMEFALL_EDIT_RUNS ?? 4) * 20

/** The stored JSON with every list of objects sorted, and with terrains' marks as their names. */
function orderless(text) {
  const named = JSON.parse(text, (key, value) => {
    // The next refresh works this out again.
    if (key === 'seen') return undefined
    for (const each of value?.terrains ? value.tiles : [])
      each.marks = each.marks.map((mark) => value.terrains[mark - 1]?.name ?? '')
    return value
  })
  const sorted = (list) => list.toSorted((a, b) => (JSON.stringify(a) < JSON.stringify(b) ? -1 : 1))
  return JSON.parse(JSON.stringify(named), (_, value) =>
    Array.isArray(value) && typeof value[0] === 'object' ? sorted(value) : value,
  )
}

/** A base and two branches from it, each of which has been through its file. */
function branchesOf(opened, seed, stored) {
  const [dice, made] = [new Dice(seed * 7919), []]
  function edited(content, count) {
    for (let step = 0; step < count; step++) {
      const [label, edit] = dice.pick(Object.entries(editsOf(dice, content, content)))
      made.push(label)
      content = edit()
    }
    made.push('|')
    return content
  }
  const start = edited(opened, 4)
  const [base, ours, theirs] = [start, edited(start, dice.int(1, 6)), edited(start, dice.int(1, 6))].map(stored)
  return { base, ours, theirs, story: made.join(' ') }
}

test.each(EVERY_KIND)('merging random edits of %s keeps the laws', async (name) => {
  const { content: opened, file } = await openDocument(`${FIXTURES}/${name}`)
  const textOf = (content) => serializeDocument(content, file)
  const stored = (content) => parseDocument(content.kind, textOf(content), file)
  const settled = (content, side) => stored(settleConflicts(content, conflictsOf(content), side))
  let conflicted = 0
  for (let seed = 1; seed <= RUNS; seed++) {
    const { base, ours, theirs, story } = branchesOf(opened, seed, stored)
    for (const sides of [
      [ours, base],
      [base, ours],
      [ours, stored(ours)],
    ])
      expect(textOf(mergeBranches(base, ...sides)), `seed ${seed}: ${story}`).toBe(textOf(ours))

    const [one, other] = [mergeBranches(base, ours, theirs), mergeBranches(base, theirs, ours)].map(stored)
    expect(conflictsOf(one).length > 0, `seed ${seed}: ${story}`).toBe(conflictsOf(other).length > 0)
    if (conflictsOf(one).length > 0) conflicted++
    for (const conflict of conflictsOf(one))
      expect(describeConflict(conflict, one).what, `seed ${seed}: ${story}`).not.toBe('')

    // Whoever merges can end with either person's choices, from the file alone.
    for (const [side, mirrored] of [
      ['ours', 'theirs'],
      ['theirs', 'ours'],
    ]) {
      expect(orderless(textOf(settled(one, side))), `seed ${seed}: ${story}`).toEqual(
        orderless(textOf(settled(other, mirrored))),
      )
    }
  }
  expect(conflicted / RUNS).toSatisfy((share) => share > 0.02 && share < 0.75)
})
