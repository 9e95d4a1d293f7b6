import { expect, it } from 'vitest'
import { levelOf } from '#testing/maps/levels'
import { playableMap } from '../playable'
import { findReach } from './findReach'
import { gradeOf, summarize } from './proof'

it.each([
  ['leaves out the roof of a closed level', ['####', '#S.#', '####'], '1 of 1 surface reachable'],
  ['counts the top row where the player gets onto it', ['S..#', '####'], '2 of 2 surfaces reachable'],
  ['counts a ledge that is too high', ['...', '..#', '...', '...', '...', 'S..', '###'], '1 of 2 surfaces reachable'],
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
