import { differenceBy } from 'es-toolkit'
import { namesOf } from '#shared/base/collections'
import { isUntouchedStarter } from '#shared/sprite/create'
import type { AnimationId, Sprite } from '#shared/sprite/model'
import type { Edit } from '../documents/Tab'
import { activateTab, useTabs } from '../documents/tabs'
import { report, type Notice } from '../notices/notices'
import { showAnimation, type SpriteTab } from './view'

/** A warning about the sprite, and the animation that a click on it shows. */
export interface SideEffect extends Pick<Notice, 'key' | 'values' | 'offers'> {
  severity?: 'info'
  animation?: AnimationId
}

/** Shows warnings about the last edit, until it is undone or its tab is closed. */
export function reportSideEffects(tab: SpriteTab, effects: SideEffect[], topic?: string): void {
  const { past, name } = tab.store.getState()
  const key = `${tab.id} ${topic ?? past.length}`
  const notices = effects.map(({ animation, ...message }): Notice => {
    function locate(): void {
      activateTab(tab)
      if (animation !== undefined) showAnimation(tab, animation)
    }
    return { severity: 'warning', file: name, ...message, locate }
  })
  report(notices, key)
  if (notices.length === 0) return

  const subscriptions = [tab.store.subscribe(withdrawIfOver), useTabs.subscribe(withdrawIfOver)]
  function withdrawIfOver(): void {
    if (tab.store.getState().past.length >= past.length && useTabs.getState().tabs.includes(tab)) return
    for (const unsubscribe of subscriptions) unsubscribe()
    report([], key)
  }
}

/** For an edit that may take frames out of animations along the way. */
export function editAndReportLosses(tab: SpriteTab, edit: Edit<Sprite>, { expectsFewerFrames = false } = {}): void {
  const before = tab.content
  tab.edit(edit)
  if (tab.content === before) return
  const effects = before.animations.flatMap((old): SideEffect[] => {
    const now = tab.content.animations.find(({ id }) => id === old.id)
    if (!now || isUntouchedStarter(old, before.slices)) return []
    const count = old.frames.length - now.frames.length
    const lost = differenceBy(old.notifies, now.notifies, ({ id }) => id)
    if (lost.length === 0 && (count <= 0 || expectsFewerFrames)) return []
    const values = { name: old.name, count, notifies: namesOf(lost).join(', ') }
    const key = lost.length > 0 ? 'sprite.lostNotifies' : 'sprite.lostFrames'
    return [{ key, values, animation: old.id }]
  })
  reportSideEffects(tab, effects)
}
