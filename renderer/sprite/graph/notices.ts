import type { GraphProblem } from '#shared/check/checkGraph'
import { setManual } from '#shared/sprite/edits/graph'
import type { Notice } from '../../notices/notices'
import { showAnimation, type SpriteTab } from '../view'
import { graphProblemsOf, selectTransition } from './view'

export function graphNotices(tab: SpriteTab): Notice[] {
  return graphProblemsOf(tab.content).map((problem) => noticeOf(tab, problem))
}

function noticeOf(tab: SpriteTab, problem: GraphProblem): Notice & GraphProblem {
  const { transition, states } = problem
  function locate(): void {
    if (states?.[0] !== undefined) showAnimation(tab, states[0])
    selectTransition(tab, transition)
  }
  const offers: Notice['offers'] = states && [
    { label: 'graph.markManual', accept: () => tab.edit((sprite) => setManual(sprite, states, true)) },
  ]
  // With its ids, so that it is news when they change.
  return { ...problem, severity: 'warning', file: tab.document.file ?? tab.document.name, locate, offers }
}
