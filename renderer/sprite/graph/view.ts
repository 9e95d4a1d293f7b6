import weakMemoize from '@emotion/weak-memoize'
import { checkGraph } from '#shared/check/checkGraph'
import { graphOf } from '#shared/sprite/graph'
import type { Sprite, Transition } from '#shared/sprite/model'
import { defineView } from '../../documents/Tab'
import { graphPlayback } from '../playback/liveGraph'
import { focusOn, hasFocus, type SpriteTab } from '../view'

interface GraphView {
  /** It stays in the sheet's place while the timeline or the preview is worked on. */
  isOpen: boolean
  shownAs: 'table' | 'diagram'
  transitionId?: string
}

export const graphView = defineView<Sprite, GraphView>(() => ({ isOpen: false, shownAs: 'table' }))

export function showsGraph(tab: SpriteTab): boolean {
  return hasFocus(tab, 'graph') || (graphView(tab).getState().isOpen && !hasFocus(tab, 'slices'))
}

export function closeGraph(tab: SpriteTab): void {
  if (hasFocus(tab, 'graph')) focusOn(tab, 'timeline')
  graphView(tab).setState({ isOpen: false })
  graphPlayback(tab).setState({ isLive: false })
}

export function selectedTransition(tab: SpriteTab): Transition | undefined {
  const { transitionId } = graphView(tab).getState()
  return graphOf(tab.content).transitions.find(({ id }) => id === transitionId)
}

export function selectTransition(tab: SpriteTab, transitionId: string | undefined): void {
  graphView(tab).setState({ transitionId })
  if (!hasFocus(tab, 'graph')) focusOn(tab, 'graph')
}

export const graphProblemsOf = weakMemoize(checkGraph)
