import { expect, it } from 'vitest'
import { playableMap } from '#shared/playtest/playable'
import { findReach } from '#shared/playtest/reach/findReach'
import { countOf, summarize } from '#shared/playtest/reach/proof'
import { levelOf } from '#testing/maps/levels'
import { legendEntriesOf } from './legendEntries'

it('counts dead ends among the reachable, as the headline does', () => {
  const playable = playableMap(levelOf(['..G', '..#', '...', '...', '...', 'S..', '###']))
  const reach = findReach(playable)
  const counts = legendEntriesOf({ playable, reach }).map(({ kind, surfaces }) => [kind, countOf(surfaces)])
  expect(summarize(reach.surfaces)).toBe('1 of 2 surfaces reachable')
  expect(Object.fromEntries(counts)).toEqual({ reachable: 1, deadEnd: 1, noRoute: 1 })
})
