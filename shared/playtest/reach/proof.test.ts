import { expect, it } from 'vitest'
import { levelOf } from '#testing/maps/levels'
import { actingLevel } from '#testing/maps/playables'
import { brokenRoutes } from '#testing/maps/routes'
import { playableMap } from '../playable'
import { findReach } from './findReach'
import { gradeOf, innerSurfaces, summarize, surfacesOf } from './proof'

it.each([
  ['leaves out the roof of a closed level', ['####', '#S.#', '####'], '1 of 1 surface reachable'],
  ['counts the top row where the player gets onto it', ['S..#', '####'], '2 of 2 surfaces reachable'],
  ['counts a ledge that is too high', ['...', '..#', '...', '...', '...', 'S..', '###'], '1 of 2 surfaces reachable'],
  ['leaves out a floor under hazards', ['.....', 'S....', '#xxx#', '#####'], '2 of 2 surfaces reachable'],
  [
    'counts a floor that they cover in part',
    ['.....', 'S....', '#xxx#', '#x.x#', '#####'],
    '2 of 3 surfaces reachable',
  ],
])('%s', (_, rows, summary) => {
  expect(summarize(findReach(playableMap(levelOf(rows))).surfaces)).toBe(summary)
})

it('counts a floor that is seen from above by its cells', () => {
  const map = levelOf(['######', '#..#.#', '#S.#.#', '######'], { body: { topDown: true, height: 12 } })
  expect(summarize(findReach(playableMap(map)).surfaces)).toBe('4 of 6 floor cells reachable')
})

it('tells a jump that is possible from one that is fair', () => {
  const grades = [8, 33, 42, 92, 100, 492, 500].map((slackMs) => gradeOf({ slackMs }))
  expect(grades).toEqual(['barely', 'barely', 'tight', 'tight', 'fair', 'fair', 'easy'])
})

const ACTS = {
  k: { kind: 'pickup', gives: 'key' },
  L: { kind: 'lock', needs: 'key' },
  M: { kind: 'lock', needs: 'gem' },
}

function toldOf(map) {
  const playable = playableMap(map)
  const reach = findReach(playable)
  expect(brokenRoutes(playable, reach)).toEqual([])
  return innerSurfaces(surfacesOf({ playable, reach })).map(
    ({ fromColumn, toColumn, verdict, needs }) => `${fromColumn}-${toColumn} ${verdict} ${needs.join()}`,
  )
}

it('tells of a floor in parts where locks divide it', () => {
  const map = actingLevel(['############', '#..........#', '#k.S.L..M..#', '############'], ACTS)
  expect(toldOf(map)).toEqual(['1-4 reachable ', '5-7 reachable key', '8-10 noRoute '])
})

it('does not take the cell under an item for a place that needs it', () => {
  const map = actingLevel(['########', '#k.S.L.#', '########'], ACTS, { body: { topDown: true, height: 12 } })
  expect(toldOf(map)).toEqual(['1-1 reachable ', '2-4 reachable ', '5-6 reachable key'])
})
