import { expect, it } from 'vitest'
import { mapOf } from '#testing/maps/lettered'
import { manor } from '#testing/maps/playables'
import { checkMap } from '../check/checkMap'
import { parseDocument, serializeDocument } from '../project/documents'
import { runLandingTest } from './landingTest'
import { playableMap } from './playable'

const step = (ms, move, rest = {}) => ({ ms, move, jump: false, drop: false, ...rest })
const testOf = (trial, ends, rest = {}) => ({ id: 'a', name: 'a', ends, withinPx: 0.001, trial, ...rest })

function saveAndRun(rows, test) {
  const text = serializeDocument(mapOf(rows, { tests: [test] }), '/a.map.json')
  const playable = playableMap(parseDocument('map', text, '/a.map.json'))
  return [JSON.parse(text).version, runLandingTest(playable, playable[0], playable[0].map.tests[0]).passed]
}

it('replays a saved run’s root motion, in a map of version 2', () => {
  const trial = { kind: 'run', x: 8, y: 32, route: [step(400, 0, { motion: { x: 32, y: 0 } })] }
  expect(saveAndRun(['....', '....', 'aaaa'], testOf(trial, { x: 40, y: 32 }))).toEqual([2, true])
})

it('lets a test of version 1 come in from beside the map, as a bare body does', () => {
  const trial = { kind: 'drop', x: -20, y: 8, vx: 240, vy: 0, frameMs: 16 }
  const test = testOf(trial, { x: 28, y: 32 }, { withinPx: 2 })
  expect(saveAndRun(['....', '....', 'aaaa'], test)).toEqual([1, true])
})

const TO_THE_YARD = { kind: 'run', x: 56, y: 80, route: [step(1000, 1)] }
const IN_THE_YARD = { x: 16, y: 80 }

it.each([
  ['passes in another room', { endsIn: 'yard id' }, []],
  ['fails at that place of the wrong room', {}, [{ place: '(16, 80) in “yard”', expected: '(16, 80)' }]],
  ['fails without an item', { endsIn: 'yard id', endsWith: ['key'] }, [{ items: 'key' }]],
  ['starts with items', { endsIn: 'yard id', endsWith: ['key'], trial: { ...TO_THE_YARD, items: ['key'] } }, []],
  [
    'counts its items',
    { endsIn: 'yard id', endsWith: ['key', 'key'], trial: { ...TO_THE_YARD, items: ['key'] } },
    [{ items: 'key' }],
  ],
])('a run through a world %s', (_, parts, values) => {
  const playable = manor()
  const map = { ...playable[0].map, tests: [testOf(TO_THE_YARD, IN_THE_YARD, parts)] }
  expect(checkMap(map, 'hall.map.json', playable, 'hall').problems.map((each) => each.values)).toMatchObject(values)
})

it('drops onto a mover', () => {
  const playable = manor()
  const drop = { kind: 'drop', x: 34, y: 40, vx: 0, vy: 0, frameMs: 16 }
  expect(runLandingTest(playable, playable[1], testOf(drop, { x: 34, y: 66 }, { withinPx: 1 })).passed).toBe(true)
})
