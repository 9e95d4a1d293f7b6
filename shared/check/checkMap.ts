import { failure, warning, type Problem } from '../base/problems'
import type { GameMap } from '../map/model'
import { roomCalled } from '../playtest/actors'
import { tileMapOf, wallWithin } from '../playtest/collision'
import { describeExpected, describePlace, runLandingTest, type TestResult } from '../playtest/landingTest'
import { playableMap, type Playable } from '../playtest/playable'
import type { RootMotion } from '../playtest/rootMotion'
import { DEFAULT_BODY_SETTINGS } from '../runtime/index'
import { isStaggered } from '../runtime/projection'

interface MapCheck {
  problems: Problem[]
  tests: TestResult[]
}

/** Runs the saved tests. A room's tests run in its world's `playable`, which knows it by `name`. */
export function checkMap(
  map: GameMap,
  file: string,
  playable = playableMap(map),
  name?: string,
  motions?: RootMotion[],
): MapCheck {
  if (isStaggered(map)) return { problems: [warning(file, 'orientation.cannotBePlayed')], tests: [] }
  const room = roomCalled(playable, name)
  const tests = (map.tests ?? []).map((test) => runLandingTest(playable, room, test, motions))
  const failures = tests.filter(({ passed }) => !passed).map((result) => testFailure(result, playable, file))
  return { problems: [...spawnProblems(map, file), ...failures], tests }
}

function testFailure(
  { test, end, hasArrived, lacks, isOutdated }: TestResult,
  playable: Playable,
  file: string,
): Problem {
  if (isOutdated) return failure(file, 'playtest.testOutdated', { name: test.name })
  if (hasArrived) return failure(file, 'playtest.testLacks', { name: test.name, items: lacks.join(', ') })
  const values = { name: test.name, place: describePlace(end, end.room), expected: describeExpected(playable, test) }
  return failure(file, `check.testFailed_${end.mishap ?? 'stands'}`, values)
}

function spawnProblems(map: GameMap, file: string): Problem[] {
  if (!map.spawn) return []
  const wall = wallWithin(tileMapOf(map), { ...DEFAULT_BODY_SETTINGS, ...map.body }, map.spawn)
  return wall ? [failure(file, 'check.spawnInWall', { place: describePlace(map.spawn), ...wall })] : []
}
