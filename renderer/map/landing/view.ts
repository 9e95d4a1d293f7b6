import { ArrowDownToDot, Trash2, Videotape } from 'lucide-react'
import { useDeferredValue } from 'react'
import type { Point } from '#shared/base/geometry'
import { newId } from '#shared/base/ids'
import { uniqueName } from '#shared/base/names'
import { addLandingTest, removeLandingTest } from '#shared/map/edits/player'
import type { Drop, GameMap, Trial } from '#shared/map/model'
import { t } from '#shared/messages/translate'
import { simulateDrop, type Fall } from '#shared/playtest/drop'
import { describeEnding, runLandingTest, runTrial, type TestResult } from '#shared/playtest/landingTest'
import type { WorkspaceConfig } from '#shared/project/workspace/config'
import { actionOn } from '../../actions/action'
import { SPIKE_MS } from '../../canvas/lag'
import { useTabValue } from '../../documents/editor'
import { defineView, useContent } from '../../documents/Tab'
import { workspaceSettings } from '../../documents/workspaceSettings'
import { showStatus } from '../../notices/notices'
import { lastRun } from '../play/view'
import { bodySettingsOf, type MapTab } from '../view'

interface DropView extends Omit<Drop, keyof Point> {
  /** Absent until the first drop. */
  start?: Point
  /** On the clock of `performance.now`. Null while the box is still being aimed. */
  releasedAtMs: number | null
}

export const dropView = defineView<GameMap, DropView>(() => ({ vx: 0, vy: 0, frameMs: 1000 / 60, releasedAtMs: null }))

/** Lets the box go again, with these changes. */
export function redrop(tab: MapTab, changes: Partial<DropView> = {}): void {
  dropView(tab).setState({ spike: undefined, releasedAtMs: performance.now(), ...changes })
}

/** Stalls the frame in progress. When the box is not in the air, it is dropped again with the spike first. */
export function spikeDrop(tab: MapTab): void {
  const { releasedAtMs, start = tab.content.spawn, spike } = dropView(tab).getState()
  const elapsedMs = performance.now() - (releasedAtMs ?? -Infinity)
  const fall = currentFall(tab)
  const isInAir = fall && !spike && elapsedMs < (fall.path.at(-1)?.timeMs ?? 0)
  if (isInAir) dropView(tab).setState({ spike: { frame: frameAt(fall, elapsedMs), ms: SPIKE_MS } })
  else redrop(tab, { start, spike: { frame: 0, ms: SPIKE_MS } })
}

/** There is none on a top-down map, which has no gravity. */
function currentDrop(tab: MapTab): Drop | undefined {
  const { start, vx, vy, frameMs, spike } = dropView(tab).getState()
  return start && !bodySettingsOf(tab).topDown ? { ...start, vx, vy, frameMs, spike } : undefined
}

/** The last drop, on the map as it is now. */
export function currentFall(tab: MapTab): Fall | undefined {
  const drop = currentDrop(tab)
  return drop && simulateDrop(tab.content, bodySettingsOf(tab), drop)
}

/** The frame that a game would be showing. */
export function frameAt({ frameTimesMs }: Fall, elapsedMs: number): number {
  const frame = frameTimesMs.findLastIndex((timeMs) => timeMs <= elapsedMs)
  return Math.max(0, frame)
}

const DEFAULT_TOLERANCE_PX = 2

export const testView = defineView<GameMap, { selectedId?: string }>(() => ({}))

const results = new WeakMap<GameMap, { body: WorkspaceConfig['body']; tests: TestResult[] }>()

/** Run again after every edit, but behind the brush, which must not wait for them. */
export function useTestResults(tab: MapTab): TestResult[] {
  const map = useDeferredValue(useContent(tab))
  const body = useTabValue(tab, () => workspaceSettings(tab).getState().body)
  return resultsOf(map, body)
}

function resultsOf(map: GameMap, body: WorkspaceConfig['body']): TestResult[] {
  const known = results.get(map)
  if (known && known.body === body) return known.tests
  const tests = (map.tests ?? []).map((test) => runLandingTest(map, { ...body, ...map.body }, test))
  results.set(map, { body, tests })
  return tests
}

/** Keeps a drop or a run as a test that expects it to end where it does now. */
function keepAsTest(tab: MapTab, trial: Trial): void {
  const result = runTrial(tab.content, bodySettingsOf(tab), trial)
  if (result.mishap) return showStatus(t('playtest.notKept', { ending: describeEnding(result) }))
  const taken = (tab.content.tests ?? []).map((test) => test.name)
  const name = uniqueName(t(`playtest.named_${trial.kind}`), taken)
  const test = { id: newId(), name, ends: result.end, withinPx: DEFAULT_TOLERANCE_PX, trial }
  tab.edit((map) => addLandingTest(map, test))
  testView(tab).setState({ selectedId: test.id })
  showStatus(t('playtest.kept', { name }))
}

export const keepDrop = actionOn(
  currentDrop,
  { label: 'playtest.keepDrop', icon: ArrowDownToDot, menu: 'editor' },
  (tab, drop) => keepAsTest(tab, { kind: 'drop', ...drop }),
)

const keepRun = actionOn(
  (tab: MapTab) => lastRun(tab).getState().run,
  { label: 'playtest.keepRun', icon: Videotape, menu: 'editor' },
  (tab, run) => keepAsTest(tab, { kind: 'run', ...run.start, route: [...run.steps] }),
)

export const deleteTest = actionOn(
  (tab: MapTab) => tab.content.tests?.find(({ id }) => id === testView(tab).getState().selectedId),
  { label: 'playtest.deleteTest', icon: Trash2, keys: ['Delete', 'Backspace'], panels: ['tests'] },
  (tab, { id }) => tab.edit((map) => removeLandingTest(map, id)),
)

export const TEST_ACTIONS = [keepDrop, keepRun]
