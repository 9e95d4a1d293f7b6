import { useSyncExternalStore } from 'react'
import type { GameMap } from '#shared/map/model'
import type { Destination, Reach } from '#shared/playtest/reach/reach'
import { defineView } from '../../documents/Tab'
import { bodySettingsOf } from '../landing/bodySettings'
import { mapDisplay, mapView, type MapTab } from '../view'
import type { Outcome } from './worker'

export const ROUTE_TOOL_ID = 'route'

/** All that an answer depends on. */
export interface Question {
  map: GameMap
  /** The body's settings, as JSON. */
  body: string
}

/** A route being played. A new object starts it again. */
export interface Watch {
  reach: Reach
  destination: Destination
}

interface ReachView {
  /** It may be to an earlier question: read it through `currentOutcome`. */
  answer?: { question: Question; outcome: Outcome }
  watch?: Watch
  /** How many times faster than life routes are played. */
  speed: number
}

export const reachView = defineView<GameMap, ReachView>(() => ({ speed: 1 }))

export function questionOf(tab: MapTab): Question {
  return { map: tab.content, body: JSON.stringify(bodySettingsOf(tab)) }
}

export function isSameQuestion(a: Question, b: Question | undefined): boolean {
  return a.map === b?.map && a.body === b.body
}

/** Undefined from the moment of an edit until the search that follows it has ended. */
export function currentOutcome(tab: MapTab): Outcome | undefined {
  const { answer } = reachView(tab).getState()
  return isSameQuestion(questionOf(tab), answer?.question) ? answer?.outcome : undefined
}

export function currentReach(tab: MapTab): Reach | undefined {
  const outcome = currentOutcome(tab)
  return outcome && 'reach' in outcome ? outcome.reach : undefined
}

export function useShowsReach(tab: MapTab): boolean {
  return useSyncExternalStore(
    tab.subscribe,
    () => mapDisplay(tab).getState().reach || mapView(tab).getState().toolId === ROUTE_TOOL_ID,
  )
}
