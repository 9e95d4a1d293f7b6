// The time at which a played combo is shown.

import weakMemoize from '@emotion/weak-memoize'
import { useEffect } from 'react'
import { createStore, useStore } from 'zustand'
import type { ComboPlay, Moment, Stance } from '#shared/combat/comboPlay'
import type { SpriteTab } from '../view'

const REST_BETWEEN_REPEATS_MS = 600

/** Not one of the tab's views, since every tick of it would redraw the whole editor. */
export const clockOf = weakMemoize((_tab: SpriteTab) => createStore(() => ({ timeMs: 0, isPaused: false })))

export function lengthOf({ moments }: ComboPlay): number {
  return moments.at(-1)?.timeMs ?? 0
}

/** Plays it over and over, unless it is paused. */
export function useRunningClock(tab: SpriteTab, lengthMs: number): void {
  const clock = clockOf(tab)
  const isPaused = useStore(clock, (state) => state.isPaused)
  useEffect(() => {
    if (isPaused) return undefined
    let lastMs: number | undefined
    let request = requestAnimationFrame(function tick(nowMs) {
      const timeMs = clock.getState().timeMs + nowMs - (lastMs ?? nowMs)
      lastMs = nowMs
      clock.setState({ timeMs: timeMs > lengthMs + REST_BETWEEN_REPEATS_MS ? 0 : timeMs })
      request = requestAnimationFrame(tick)
    })
    return () => cancelAnimationFrame(request)
  }, [clock, isPaused, lengthMs])
}

export function momentAt({ moments }: ComboPlay, timeMs: number): Moment | undefined {
  const index = moments.findLastIndex((moment) => moment.timeMs <= timeMs)
  const [from, to] = [moments[index], moments[index + 1]]
  if (!from || !to) return from
  const share = (timeMs - from.timeMs) / (to.timeMs - from.timeMs)
  const between = (a: Stance, b: Stance): Stance => ({
    ...a,
    x: a.x + (b.x - a.x) * share,
    y: a.y + (b.y - a.y) * share,
  })
  return {
    ...from,
    timeMs,
    attacker: between(from.attacker, to.attacker),
    opponent: between(from.opponent, to.opponent),
  }
}
