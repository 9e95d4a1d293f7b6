import type { Point } from '../base/geometry'
import type { GameMap, LandingTest, Trial } from '../map/model'
import { t } from '../messages/translate'
import { Body, type BodySettings } from '../runtime/index'
import { tileMapOf } from './collision'
import { simulateDrop } from './drop'
import { RoutePlayer } from './route'

/** What happened to the body. A hazard or a fall off the map ends the trial there. */
interface TrialResult {
  path: Point[]
  end: Point
  mishap?: 'hazard' | 'fallOff'
}

export interface TestResult extends TrialResult {
  test: LandingTest
  passed: boolean
}

const PATH_STEP_MS = 25

export function runLandingTest(map: GameMap, settings: Partial<BodySettings>, test: LandingTest): TestResult {
  const result = runTrial(map, settings, test.trial)
  const missedBy = Math.hypot(result.end.x - test.ends.x, result.end.y - test.ends.y)
  return { ...result, test, passed: result.mishap === undefined && missedBy <= test.withinPx }
}

export function runTrial(map: GameMap, settings: Partial<BodySettings>, trial: Trial): TrialResult {
  if (trial.kind === 'drop') {
    const { path, landing, hitHazard } = simulateDrop(map, settings, trial)
    const { x, y } = path.at(-1) ?? trial
    return { path, end: { x, y }, mishap: hitHazard ? 'hazard' : landing ? undefined : 'fallOff' }
  }
  const body = new Body(tileMapOf(map), { ...settings, x: trial.x, y: trial.y })
  const player = new RoutePlayer(body, trial.route)
  const path = [{ x: body.x, y: body.y }]
  let failure: Omit<TrialResult, 'path'> | undefined
  for (const mishap of ['hazard', 'fallOff'] as const) body.on(mishap, (end) => (failure ??= { end, mishap }))
  while (player.step && !failure) {
    player.advance(PATH_STEP_MS)
    path.push({ x: body.x, y: body.y })
  }
  return { path, end: { x: body.x, y: body.y }, ...failure }
}

export function describePlace({ x, y }: Point): string {
  return `(${Number(x.toFixed(1))}, ${Number(y.toFixed(1))})`
}

export function describeEnding({ mishap, end }: TrialResult): string {
  return t(`check.ending_${mishap ?? 'stands'}`, { place: describePlace(end) })
}
