import { shallow } from 'zustand/shallow'
import { geometryOf } from '#shared/map/gridGeometry'
import type { GameMap } from '#shared/map/model'
import { t } from '#shared/messages/translate'
import { playableMap } from '#shared/playtest/playable'
import { diffMap } from '#shared/playtest/reach/mapPatch'
import { describeGoal, describeSurface } from '#shared/playtest/reach/proof'
import { type FloorSpan, type GoalReach, type Reach, routeTo } from '#shared/playtest/reach/reach'
import { isStaggered } from '#shared/runtime/projection'
import { useTabValue } from '../../documents/editor'
import { defineView } from '../../documents/Tab'
import { showStatus } from '../../notices/notices'
import { bringIntoView } from '../camera'
import { stopWatching, watchRoute } from '../play/watchRoute'
import { ownRoomOf } from '../playable'
import { bodySettingsOf, mapDisplay, mapView, type MapTab } from '../view'
import type { Reply, Request, SearchOutcome } from './worker'

export const ROUTE_TOOL_ID = 'route'

/** All that a search's result depends on. */
type SearchInput = [map: GameMap, bodyAsJson: string]

interface ReachView {
  /** It may be out of date: read it through `currentOutcome`. */
  answer?: { input: SearchInput; outcome: SearchOutcome }
  /** How many times faster than life routes are played. */
  speed: number
}

export const reachView = defineView<GameMap, ReachView>(() => ({ speed: 1 }))

function searchInputOf(tab: MapTab): SearchInput {
  return [tab.content, JSON.stringify(bodySettingsOf(tab))]
}

/** Undefined from the moment of an edit until the search that follows it has ended. */
export function currentOutcome(tab: MapTab): SearchOutcome | undefined {
  const { answer } = reachView(tab).getState()
  return shallow(searchInputOf(tab), answer?.input) ? answer?.outcome : undefined
}

export function currentReach(tab: MapTab): Reach | undefined {
  const outcome = currentOutcome(tab)
  return outcome && 'reach' in outcome ? outcome.reach : undefined
}

export function useShowsReach(tab: MapTab): boolean {
  const isWanted = (): boolean => mapDisplay(tab).getState().reach || mapView(tab).getState().toolId === ROUTE_TOOL_ID
  return useTabValue(tab, () => isWanted() && !isStaggered(tab.content))
}

/** Says its verdict, and plays the route to it or, without one, shows where it is. */
export function showDestination(tab: MapTab, reach: Reach, destination: FloorSpan | GoalReach): void {
  const isGoal = 'area' in destination
  const hasRoute = destination.lastSegment !== undefined
  const proof = { playable: playableMap(tab.content), reach }
  showStatus(isGoal ? describeGoal(proof, destination) : describeSurface(proof, destination))
  const { name, map } = ownRoomOf(tab)
  const speed = (): number => reachView(tab).getState().speed
  if (hasRoute) return watchRoute(tab, playableMap(map, name), routeTo(reach, destination), { speed })
  stopWatching(tab)
  if (isGoal) bringIntoView(tab, destination.area)
  else bringIntoView(tab, geometryOf(tab.content).toPixels({ x: destination.fromColumn, y: destination.row }))
}

/** A stroke is many edits. The search waits for a pause this long. */
const PAUSE_MS = 120

/** Keeps the tab's answer up to date, in a worker, until the function that it returns is called. */
export function followReach(tab: MapTab): () => void {
  const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' })
  const send = (request: Request): void => worker.postMessage(request)
  let input: SearchInput | undefined
  let searchId = 0
  let sentMap: GameMap | undefined
  let pause: ReturnType<typeof setTimeout> | undefined

  function ask(): void {
    const map = tab.content
    if (!map.spawn || currentOutcome(tab)) return
    send({ id: searchId, patch: diffMap(sentMap, map), spawn: map.spawn, body: bodySettingsOf(tab) })
    sentMap = map
  }

  function notice(): void {
    const latest = searchInputOf(tab)
    if (shallow(latest, input)) return
    clearTimeout(pause)
    pause = setTimeout(ask, input ? PAUSE_MS : 0)
    input = latest
    searchId++
    send(null)
  }

  function answer(outcome: SearchOutcome): void {
    if (input) reachView(tab).setState({ answer: { input, outcome } })
  }

  worker.addEventListener('message', ({ data }: MessageEvent<Reply>) => {
    if (data.id === searchId) answer(data.outcome)
  })
  worker.addEventListener('error', ({ message }) => answer({ failure: message || t('reach.workerLost') }))
  const unsubscribe = tab.subscribe(notice)
  notice()
  return () => {
    unsubscribe()
    clearTimeout(pause)
    worker.terminate()
    stopWatching(tab)
  }
}
