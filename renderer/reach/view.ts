// A world's tab and its rooms' share one switch, one search and one answer.

import { Footprints } from 'lucide-react'
import { create } from 'zustand'
import type { GameMap } from '#shared/map/model'
import type { Playable } from '#shared/playtest/playable'
import type { Proof } from '#shared/playtest/reach/proof'
import type { World } from '#shared/world/model'
import type { Action } from '../actions/action'
import type { Tab } from '../documents/Tab'
import { useTabs } from '../documents/tabs'
import { gameKeyOf, subscribeToPlayable } from '../rooms/playable'
import { LiveProver, type ProverAnswer } from './LiveProver'

export type LevelTab = Tab<GameMap> | Tab<World>

interface ReachView {
  isShown?: boolean
  /** The legend has only its first line. */
  isFolded?: boolean
  /** How many times faster than life routes are played. */
  speed?: number
  outcome?: ProverAnswer
}

const useReachViews = create<Record<string, ReachView | undefined>>(() => ({}))
useReachViews.subscribe(() => useTabs.getState().active?.announce())

const provers = new Map<string, LiveProver>()

/** Read it with `useTabValue`. */
export function reachViewOf(tab: LevelTab): ReachView {
  return useReachViews.getState()[gameKeyOf(tab)] ?? {}
}

export function changeReachView(tab: LevelTab, changes: ReachView): void {
  change(gameKeyOf(tab), changes)
}

function change(key: string, changes: ReachView): void {
  useReachViews.setState((views) => ({ [key]: { ...views[key], ...changes } }))
}

export function isReachShown(tab: LevelTab): boolean {
  return reachViewOf(tab).isShown === true
}

export const showReach: Action<LevelTab> = {
  label: 'reach.show',
  icon: Footprints,
  menu: 'view',
  keys: ['Shift+R'],
  checked: isReachShown,
  run: (tab) => changeReachView(tab, { isShown: !isReachShown(tab) }),
}

export function currentProof(tab: LevelTab): Proof | undefined {
  const { outcome } = reachViewOf(tab)
  return outcome && 'proof' in outcome ? outcome.proof : undefined
}

export function speedOf(tab: LevelTab): number {
  return reachViewOf(tab).speed ?? 1
}

/** Keeps the answer up to date until the function that it returns is called. The worker stays while reach is switched on. */
export function followReach(tab: LevelTab, playableNow: () => Playable | undefined): () => void {
  const key = gameKeyOf(tab)
  const prover = provers.get(key) ?? new LiveProver((outcome) => show(key, outcome))
  provers.set(key, prover)
  let noticed = playableNow()
  prover.update(noticed)
  const stop = subscribeToPlayable(tab, () => {
    const playable = playableNow()
    if (playable !== noticed) prover.update((noticed = playable))
  })
  return () => {
    stop()
    if (!useReachViews.getState()[key]?.isShown) endProver(key)
  }
}

function show(key: string, outcome: ProverAnswer | undefined): void {
  if (useReachViews.getState()[key]?.outcome !== outcome) change(key, { outcome })
}

function endProver(key: string): void {
  provers.get(key)?.end()
  provers.delete(key)
  show(key, undefined)
}

useTabs.subscribe(({ tabs }) => {
  const open = new Set(tabs.map(gameKeyOf))
  for (const key of provers.keys()) if (!open.has(key)) endProver(key)
})
