import type { Point } from '#shared/base/geometry'
import type { Drop, GameMap } from '#shared/map/model'
import { simulateDrop, type Fall } from '#shared/playtest/drop'
import { SPIKE_MS } from '../../canvas/lag'
import { defineView } from '../../documents/Tab'
import type { MapTab } from '../view'
import { bodySettingsOf } from './bodySettings'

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
export function currentDrop(tab: MapTab): Drop | undefined {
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
  return Math.max(
    0,
    frameTimesMs.findLastIndex((timeMs) => timeMs <= elapsedMs),
  )
}
