import { useEffect } from 'react'
import type { GraphProblem } from '#shared/check/checkGraph'
import { setManual } from '#shared/sprite/edits/graph'
import { report, type Notice } from '../../notices/notices'
import { showAnimation, type SpriteTab } from '../view'
import { graphProblemsOf, selectTransition } from './view'

/** Keeps what `check` would say of the graph in the list of problems, while its sprite is on screen. */
export function useGraphNotices(tab: SpriteTab): void {
  useEffect(() => {
    const topic = `graph ${tab.id}`
    let said = '[]'
    function follow(): void {
      if (tab.isInGesture) return
      const problems = graphProblemsOf(tab.content)
      // What has been dismissed stays away until there is news.
      if (JSON.stringify(problems) === said) return
      said = JSON.stringify(problems)
      report(
        problems.map((problem) => noticeOf(tab, problem)),
        topic,
      )
    }
    follow()
    const unsubscribe = tab.store.subscribe(follow)
    return () => {
      unsubscribe()
      report([], topic)
    }
  }, [tab])
}

function noticeOf(tab: SpriteTab, { key, values, transition, states }: GraphProblem): Notice {
  function locate(): void {
    if (states?.[0] !== undefined) showAnimation(tab, states[0])
    selectTransition(tab, transition)
  }
  const offers: Notice['offers'] = states && [
    { label: 'graph.markManual', accept: () => tab.edit((sprite) => setManual(sprite, states, true)) },
  ]
  return { severity: 'warning', file: tab.document.name, key, values, locate, offers }
}
