import { expect, it } from 'vitest'
import { mapOf } from '#testing/maps/lettered'
import { parseDocument, serializeDocument } from '../project/documents'
import { runLandingTest } from './landingTest'

it('replays a saved run’s root motion, in a map of version 2', () => {
  const route = [{ ms: 400, move: 0, jump: false, drop: false, motion: { x: 32, y: 0 } }]
  const test = {
    id: 'roll',
    name: 'roll',
    ends: { x: 40, y: 32 },
    withinPx: 0.001,
    trial: { kind: 'run', x: 8, y: 32, route },
  }
  const text = serializeDocument(mapOf(['....', '....', 'aaaa'], { tests: [test] }), '/a.map.json')
  const map = parseDocument('map', text, '/a.map.json')
  expect([JSON.parse(text).version, runLandingTest(map, {}, map.tests[0]).passed]).toEqual([2, true])
})
