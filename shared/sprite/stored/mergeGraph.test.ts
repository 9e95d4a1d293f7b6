import { expect, it } from 'vitest'
import { tableOf, withStates } from '#testing/sprites/states'
import { conflictsOf } from '../../document/storedConflicts'
import { describeConflict } from '../../project/describeConflict'
import { mergeBranches, settleConflicts } from '../../project/documents'
import { removeAnimation } from '../edits/animations'
import { addCancel, changeTransition, removeTrigger, setThenPlay } from '../edits/graph'
import { withUsualGraph } from '../edits/usualGraph'

const plain = withStates('idle', 'run', 'slash1', 'slash2', 'kick')
const base = addCancel(plain, 'idle', 'slash1')
const [entry] = base.graph.transitions
const conflictsIn = (merged) => conflictsOf(merged).map((conflict) => describeConflict(conflict, merged))

it('keeps what each side added to one row', () => {
  const merged = mergeBranches(base, setThenPlay(base, 'slash2', 'idle'), setThenPlay(base, 'kick', 'idle'))
  expect([tableOf(merged)[1], conflictsIn(merged)]).toEqual(['slash1 kick slash2 > idle: at end', []])
})

it('has one graph where both sides made the usual one', () => {
  const [ours, theirs] = [withUsualGraph(plain, 'topDown'), withUsualGraph(plain, 'topDown')]
  expect(mergeBranches(plain, ours, theirs)).toEqual(ours)
})

it('keeps a new row when the other side has deleted the last of the old', () => {
  const one = setThenPlay(plain, 'kick', 'idle')
  const merged = mergeBranches(one, setThenPlay(one, 'kick', undefined), setThenPlay(one, 'slash1', 'run'))
  expect([merged.graph.start, tableOf(merged), conflictsIn(merged)]).toEqual(['idle', ['slash1 > run: at end'], []])
})

it('names a transition by its ends', () => {
  const [ours, theirs] = ['kick', 'slash2'].map((to) => changeTransition(base, entry.id, { to }))
  expect(conflictsIn(mergeBranches(base, ours, theirs))).toEqual([
    { what: 'graph › transition “idle → kick” › target', ours: 'kick', theirs: 'slash2' },
  ])
})

it.each([
  ['animation “slash2”', (sprite) => removeAnimation(sprite, 'slash2')],
  ['graph › trigger “attack”', (sprite) => removeTrigger(sprite, entry.trigger)],
])('asks about %s, which one side deleted as the other began to use it', (what, remove) => {
  const merged = mergeBranches(base, remove(base), addCancel(base, 'slash1', 'slash2'))
  expect(conflictsIn(merged)).toEqual([{ what, ours: 'deleted', theirs: 'changed or used' }])
  const link = 'slash1 > slash2: attack, during cancel'
  expect(tableOf(settleConflicts(merged, conflictsOf(merged), 'theirs'))).toContain(link)
  const { transitions } = settleConflicts(merged, conflictsOf(merged), 'ours').graph
  expect(transitions.filter(({ during }) => during)).toEqual([])
})
