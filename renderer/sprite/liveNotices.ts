import { useEffect } from 'react'
import { useSpritesRevision } from '../documents/referredDocuments'
import { report, type Notice } from '../notices/notices'
import type { SpriteTab } from './view'

/** Keeps what `check` would say of a sprite in the list of problems, while it is on screen. */
export function useLiveNotices(tab: SpriteTab, name: string, noticesOf: (tab: SpriteTab) => Notice[]): void {
  useEffect(() => {
    const topic = `${name} ${tab.id}`
    let said = '[]'
    function follow(): void {
      if (tab.isInGesture) return
      const notices = noticesOf(tab)
      // What has been dismissed stays away until there is news.
      if (JSON.stringify(notices) === said) return
      said = JSON.stringify(notices)
      report(notices, topic)
    }
    follow()
    const subscriptions = [tab.store.subscribe(follow), useSpritesRevision.subscribe(follow)]
    return () => {
      for (const unsubscribe of subscriptions) unsubscribe()
      report([], topic)
    }
  }, [tab, name, noticesOf])
}
