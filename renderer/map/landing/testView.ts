import { useDeferredValue, useSyncExternalStore } from 'react'
import { newId } from '#shared/base/ids'
import { uniqueName } from '#shared/base/names'
import { addLandingTest } from '#shared/map/edits/landingTests'
import type { GameMap, Trial } from '#shared/map/model'
import { t } from '#shared/messages/translate'
import { describeEnding, runLandingTest, runTrial, type TestResult } from '#shared/playtest/landingTest'
import type { WorkspaceConfig } from '#shared/project/workspace/config'
import { defineView, useContent } from '../../documents/Tab'
import { showStatus } from '../../notices/notices'
import { workspaceSettings } from '../../workspace/settings'
import type { MapTab } from '../view'
import { bodySettingsOf } from './bodySettings'

const DEFAULT_TOLERANCE_PX = 2

export const testView = defineView<GameMap, { selectedId?: string }>(() => ({}))

const results = new WeakMap<GameMap, { body: WorkspaceConfig['body']; tests: TestResult[] }>()

/** Run again after every edit, but behind the brush, which must not wait for them. */
export function useTestResults(tab: MapTab): TestResult[] {
  const map = useDeferredValue(useContent(tab))
  const body = useSyncExternalStore(tab.subscribe, () => workspaceSettings(tab).getState().body)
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
export function keepAsTest(tab: MapTab, trial: Trial): void {
  const result = runTrial(tab.content, bodySettingsOf(tab), trial)
  if (result.mishap) return showStatus(t('playtest.notKept', { ending: describeEnding(result) }))
  const name = uniqueName(
    t(`playtest.named_${trial.kind}`),
    (tab.content.tests ?? []).map((test) => test.name),
  )
  const test = { id: newId(), name, ends: result.end, withinPx: DEFAULT_TOLERANCE_PX, trial }
  tab.edit((map) => addLandingTest(map, test))
  testView(tab).setState({ selectedId: test.id })
  showStatus(t('playtest.kept', { name }))
}
