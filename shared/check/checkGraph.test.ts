import { expect, it } from 'vitest'
import { withStates } from '#testing/sprites/states'
import { describeProblem } from '../base/problems'
import { checkDocuments } from './checkDocuments'
import { checkGraph } from './checkGraph'

const inputs = {
  parameters: [
    { id: 'speed', name: 'speed', value: 0 },
    { id: 'wet', name: 'wet', value: false },
  ],
  triggers: ['go', 'hit'].map((name) => ({ id: name, name })),
}

function spriteWith(names, transitions, rest = {}) {
  const numbered = transitions.map((each, index) => ({ id: String(index + 1), ...each }))
  return { ...withStates(...names), graph: { ...inputs, transitions: numbered, ...rest } }
}

const found = (...parts: Parameters<typeof spriteWith>) =>
  checkGraph(spriteWith(...parts)).map(({ key, transition, states }) => `${key} ${transition ?? states.join()}`)
const speed = (op, value) => ({ parameter: 'speed', op, value })
const wet = (op, value) => ({ parameter: 'wet', op, value })
const go = { from: ['idle'], to: 'slash', trigger: 'go' }
const back = { from: ['slash'], to: 'idle', atEnd: true }

it('finds states that nothing leads to, unless the game plays them', () => {
  const transitions = [go, back, { from: ['taunt'], to: 'bow', atEnd: true }, { ...back, from: ['bow'] }]
  const names = ['idle', 'slash', 'taunt', 'bow']
  expect(found(names, transitions)).toEqual(['graph.unreached taunt,bow'])
  expect(found(names, transitions, { manual: ['taunt'] })).toEqual([])
})

it('finds a state that cannot be left, even if a hit could still end it', () => {
  expect(found(['idle', 'slash'], [go])).toEqual(['graph.stuck slash'])
  const hurt = [go, { to: 'hurt', trigger: 'hit' }, { ...back, from: ['hurt'] }]
  expect(found(['idle', 'slash', 'hurt'], hurt)).toEqual(['graph.stuck slash'])
  expect(found(['idle', 'run'], [{ ...go, to: 'run' }])).toEqual(['graph.stuck run'])
})

it('says nothing of what is plainly meant', () => {
  for (const ending of ['death', '사망', 'Chest Open'])
    expect(found(['idle', ending], [{ ...go, to: ending }])).toEqual([])
  expect(found(['idle', 'slash'], [go, { from: ['slash'], to: 'idle', trigger: 'go' }])).toEqual([])
  expect(found(['idle', 'slash', 'run'], [back], { parameters: [], triggers: [] })).toEqual([])
})

it.each([
  [{ trigger: 'go' }, { trigger: 'go', when: [speed('>', 1)] }, true],
  [{ trigger: 'go', when: [speed('>', 1)] }, { trigger: 'go' }, false],
  [{ when: [speed('>', 0)] }, { when: [speed('>=', 0.5)], atEnd: true }, true],
  [{ when: [speed('>', 0)] }, { when: [speed('>=', 0)] }, false],
  [{ when: [speed('!=', 3)] }, { when: [speed('<', 3)] }, true],
  [{ when: [wet('==', true)] }, { when: [wet('!=', false)] }, true],
  [{ atEnd: true }, { trigger: 'go' }, false],
])('knows whether %j hides %j', (first, second, isHidden) => {
  const transitions = [first, second].map((each) => ({ from: ['idle'], to: 'slash', ...each }))
  expect(found(['idle', 'slash'], [...transitions, back])).toEqual(isHidden ? ['graph.never_shadowed 2'] : [])
})

it.each([
  [{ during: 'cancel' }, 'range'],
  [{ when: [speed('>', 2), speed('<=', 2)] }, 'conditions'],
  [{ to: 'deleted' }, 'gone'],
  [{ trigger: 'deleted' }, 'gone'],
])('finds that %j is never taken', (changes, cause) => {
  expect(found(['idle', 'slash'], [{ ...go, ...changes }, go, back])).toEqual([`graph.never_${cause} 1`])
})

it('is part of check, which names the transition and the one that hides it', () => {
  const content = spriteWith(['idle', 'slash'], [go, back, go])
  const { problems } = checkDocuments([{ name: 'hero', file: '/hero.sprite.json', content }], () => {})
  expect(problems.map(describeProblem)).toEqual([
    expect.stringContaining('/hero.sprite.json: Transition 3 (idle → slash) is never taken: transition 1'),
  ])
})
