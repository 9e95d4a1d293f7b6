import { centerOf } from '../base/geometry'
import { failure, warning, type Problem } from '../base/problems'
import type { GameMap } from '../map/model'
import { roomCalled } from '../playtest/actors'
import { tileMapOf, wallWithin } from '../playtest/collision'
import { describeExpected, describePlace, runLandingTest, type TestResult } from '../playtest/landingTest'
import { playableMap, type Playable } from '../playtest/playable'
import { findReach } from '../playtest/reach/findReach'
import { goalsOf } from '../playtest/reach/goals'
import { DEFAULT_BODY_SETTINGS } from '../runtime/index'
import { isStaggered } from '../runtime/projection'

interface MapCheck {
  problems: Problem[]
  tests: TestResult[]
  goalsReached: number
}

/** Runs the saved tests and proves the goals. A room's tests run in its world's `playable`, which knows it by `name`. */
export function checkMap(map: GameMap, file: string, playable = playableMap(map), name?: string): MapCheck {
  if (isStaggered(map)) return { problems: [warning(file, 'orientation.cannotBePlayed')], tests: [], goalsReached: 0 }
  const room = roomCalled(playable, name)
  const tests = (map.tests ?? []).map((test) => runLandingTest(playable, room, test))
  const hasGoals = goalsOf(map).length > 0
  const reach = hasGoals ? findReach(playableMap(map)) : undefined
  const unreached = reach?.goals.filter(({ reached }) => !reached) ?? []

  const problems = spawnProblems(map, file, hasGoals)
  problems.push(...tests.filter(({ passed }) => !passed).map((result) => testFailure(result, playable, file)))
  for (const { name, area } of unreached) {
    const values = { name: name || 'goal', place: describePlace(centerOf(area)) }
    problems.push(failure(file, reach?.cutShort ? 'check.goalBeyondSearch' : 'check.goalUnreached', values))
  }
  return { problems, tests, goalsReached: (reach?.goals.length ?? 0) - unreached.length }
}

function testFailure({ test, end, hasArrived, lacks }: TestResult, playable: Playable, file: string): Problem {
  if (hasArrived) return failure(file, 'playtest.testLacks', { name: test.name, items: lacks.join(', ') })
  const values = { name: test.name, place: describePlace(end, end.room), expected: describeExpected(playable, test) }
  return failure(file, `check.testFailed_${end.mishap ?? 'stands'}`, values)
}

function spawnProblems(map: GameMap, file: string, hasGoals: boolean): Problem[] {
  if (!map.spawn) {
    // A room is entered from another, and reach does not cross rooms.
    const problem = map.world === undefined ? failure(file, 'check.noSpawn') : warning(file, 'check.noSpawnInRoom')
    return hasGoals ? [problem] : []
  }
  const wall = wallWithin(tileMapOf(map), { ...DEFAULT_BODY_SETTINGS, ...map.body }, map.spawn)
  return wall ? [failure(file, 'check.spawnInWall', { place: describePlace(map.spawn), ...wall })] : []
}
