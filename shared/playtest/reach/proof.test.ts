import { expect, it } from 'vitest'
import { levelOf } from '#testing/maps/levels'
import { playableMap } from '../playable'
import { findReach } from './findReach'
import { summarize } from './proof'

it.each([
  ['leaves out the roof of a closed level', ['####', '#S.#', '####'], '1 of 1 surface reachable'],
  ['counts the top row where the player gets onto it', ['S..#', '####'], '2 of 2 surfaces reachable'],
  ['counts a ledge that is too high', ['...', '..#', '...', '...', '...', 'S..', '###'], '1 of 2 surfaces reachable'],
])('%s', (_, rows, summary) => {
  expect(summarize(findReach(playableMap(levelOf(rows))).surfaces)).toBe(summary)
})
