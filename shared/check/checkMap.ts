import { centerOf } from '../base/geometry'
import type { Problem } from '../base/problems'
import type { GameMap } from '../map/model'
import type { MessageKey, MessageValues } from '../messages/translate'
import { tileMapOf, wallWithin } from '../playtest/collision'
import { describePlace, runLandingTest, type TestResult } from '../playtest/landingTest'
import { findReach } from '../playtest/reach/findReach'
import { goalsOf } from '../playtest/reach/goals'
import { DEFAULT_BODY_SETTINGS } from '../runtime/index'

export interface MapCheck {
  problems: Problem[]
  tests: TestResult[]
  goalsReached: number
}

type Fault = [MessageKey, MessageValues?]

/** Runs the saved tests and proves the goals, with the body settings that the map holds. */
export function checkMap(map: GameMap, file: string): MapCheck {
  const tests = (map.tests ?? []).map((test) => runLandingTest(map, map.body ?? {}, test))
  const hasGoals = goalsOf(map).length > 0
  const reach = hasGoals ? findReach(map) : undefined
  const unreached = reach?.goals.filter(({ reached }) => !reached) ?? []

  const faults = [...spawnFaults(map, hasGoals), ...tests.filter(({ passed }) => !passed).map(testFault)]
  for (const { name, area } of unreached) {
    const place = describePlace(centerOf(area))
    faults.push([reach?.cutShort ? 'check.goalBeyondSearch' : 'check.goalUnreached', { name: name || 'goal', place }])
  }
  const problems = faults.map(([key, values]): Problem => ({ severity: 'error', file, key, values }))
  return { problems, tests, goalsReached: (reach?.goals.length ?? 0) - unreached.length }
}

function testFault({ test, mishap, end }: TestResult): Fault {
  return [
    `check.testFailed_${mishap ?? 'stands'}`,
    { name: test.name, place: describePlace(end), expected: describePlace(test.ends) },
  ]
}

function spawnFaults(map: GameMap, hasGoals: boolean): Fault[] {
  if (!map.spawn) return hasGoals ? [['check.noSpawn']] : []
  const wall = wallWithin(tileMapOf(map), { ...DEFAULT_BODY_SETTINGS, ...map.body }, map.spawn)
  return wall ? [['check.spawnInWall', { place: describePlace(map.spawn), ...wall }]] : []
}
