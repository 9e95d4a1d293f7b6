import weakMemoize from '@emotion/weak-memoize'
import { memoize } from 'es-toolkit'
import { ArrowDownToDot, Trash2, Videotape } from 'lucide-react'
import { useDeferredValue } from 'react'
import type { Point } from '#shared/base/geometry'
import { newId } from '#shared/base/ids'
import { uniqueName } from '#shared/base/names'
import { addLandingTest, removeLandingTest } from '#shared/map/edits/player'
import type { GameMap } from '#shared/map/model'
import type { Drop, Trial } from '#shared/map/testModel'
import { LONGEST_RUN_MS } from '#shared/map/stored/testSchema'
import { t } from '#shared/messages/translate'
import { roomCalled } from '#shared/playtest/actors'
import { simulateDrop, type Fall } from '#shared/playtest/drop'
import {
  describeEnding,
  expectationOf,
  MISHAPS,
  runLandingTest,
  runTrial,
  type Ending,
  type TestResult,
} from '#shared/playtest/landingTest'
import { trialOf, type RecordedRun } from '#shared/playtest/play/recorder'
import type { Playable } from '#shared/playtest/playable'
import type { RootMotion } from '#shared/playtest/rootMotion'
import { routeDurationMs } from '#shared/playtest/route'
import { actionOn } from '../../actions/action'
import { SPIKE_MS } from '../../canvas/lag'
import { useSpritesRevision } from '../../documents/referredDocuments'
import { defineView } from '../../documents/Tab'
import { showStatus } from '../../notices/notices'
import { enterRoom, worldOf } from '../../rooms/membership'
import { gameKeyOf } from '../../rooms/playable'
import { playerMotionsOf } from '../play/playerSprite'
import { startItemsOf } from '../play/startItems'
import { useLastRuns } from '../play/view'
import { ownRoomOf, playableOf, usePlayable } from '../playable'
import { bodySettingsOf, inspectorView, type MapTab } from '../view'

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
  if (!start || bodySettingsOf(tab).topDown) return undefined
  const items = startItemsOf(tab)
  return { ...start, ...(items.length > 0 && { items }), vx, vy, frameMs, spike }
}

/** The last drop, on the map as it is now. */
export function currentFall(tab: MapTab): Fall | undefined {
  const drop = currentDrop(tab)
  return drop && simulateDrop(playableOf(tab), ownRoomOf(tab), drop)
}

/** The frame that a game would be showing. */
export function frameAt({ frameTimesMs }: Fall, elapsedMs: number): number {
  const frame = frameTimesMs.findLastIndex((timeMs) => timeMs <= elapsedMs)
  return Math.max(0, frame)
}

const DEFAULT_TOLERANCE_PX = 2

export const testView = defineView<GameMap, { selectedId?: string }>(() => ({}))

const resultsOf = weakMemoize((playable: Playable) =>
  memoize((name: string) =>
    memoize((motions: RootMotion[] | undefined): TestResult[] => {
      const room = roomCalled(playable, name)
      return (room.map.tests ?? []).map((test) => runLandingTest(playable, room, test, motions))
    }),
  ),
)

/** Run again after every edit to any room, but behind the brush, which must not wait for them. */
export function useTestResults(tab: MapTab): TestResult[] {
  useSpritesRevision()
  const motions = tab.content.tests && playerMotionsOf(tab)
  return resultsOf(useDeferredValue(usePlayable(tab)))(tab.document.name)(motions)
}

/** Keeps a drop or a run as a test that expects it to end as it does now. */
function keepAsTest(tab: MapTab, trial: Trial, playable = playableOf(tab)): void {
  const { end } = runTrial(playable, roomCalled(playable, tab.document.name), trial)
  if (end.mishap) return refuse(end)
  const taken = (tab.content.tests ?? []).map((test) => test.name)
  const name = uniqueName(t(`playtest.named_${trial.kind}`), taken)
  const test = { id: newId(), name, ...expectationOf(end), withinPx: DEFAULT_TOLERANCE_PX, trial }
  tab.edit((map) => addLandingTest(map, test))
  testView(tab).setState({ selectedId: test.id })
  inspectorView(tab).setState({ page: 'playtest' })
  showStatus(t('playtest.kept', { name }))
}

/** In the room where it began, which is brought to the front. */
function keepRunAsTest(tab: MapTab, run: RecordedRun): void {
  const { playable, start, end, death } = run
  if (death) return refuse({ x: end.x, y: end.y, items: [], mishap: MISHAPS[death] })
  if (routeDurationMs(run.steps) > LONGEST_RUN_MS) return showStatus(t('playtest.tooLong'))
  const { id } = roomCalled(playable, start.room)
  const room = worldOf(tab)?.rooms.find((each) => each.id === id)
  const keeper = id === undefined ? tab : room && enterRoom(room)
  if (keeper) keepAsTest(keeper, trialOf(run), playableOf(tab))
  else showStatus(t('playtest.startIsLost'))
}

function refuse(end: Ending): void {
  showStatus(t('playtest.notKept', { ending: describeEnding(end) }))
}

export const keepDrop = actionOn(
  currentDrop,
  { label: 'playtest.keepDrop', icon: ArrowDownToDot, menu: 'editor' },
  (tab, drop) => keepAsTest(tab, { kind: 'drop', ...drop }),
)

const keepRun = actionOn(
  (tab: MapTab) => useLastRuns.getState()[gameKeyOf(tab)],
  { label: 'playtest.keepRun', icon: Videotape, menu: 'editor' },
  keepRunAsTest,
)

export const deleteTest = actionOn(
  (tab: MapTab) => tab.content.tests?.find(({ id }) => id === testView(tab).getState().selectedId),
  { label: 'playtest.deleteTest', icon: Trash2, keys: ['Delete', 'Backspace'], panels: ['tests'] },
  (tab, { id }) => tab.edit((map) => removeLandingTest(map, id)),
)

export const TEST_ACTIONS = [keepDrop, keepRun]
