import type { Sprite } from '#shared/sprite/model'
import { isUntouchedStarter } from '#shared/sprite/starter'
import type { Edit } from '../../documents/Tab'
import { report, type Notice } from '../../notices/notices'
import { showAnimation, type SpriteTab } from '../view'

/** Says what the edit just made has cost, until it is undone. */
export function reportSideEffects(tab: SpriteTab, notices: Notice[], topic?: string): void {
  const { past } = tab.store.getState()
  const key = `${tab.id} ${topic ?? past.length}`
  report(notices, key)
  if (notices.length === 0) return
  const stop = tab.store.subscribe((state) => {
    if (state.past.length >= past.length) return
    stop()
    report([], key)
  })
}

/** For an edit that may take frames out of animations along the way. */
export function editAndReportLosses(tab: SpriteTab, edit: Edit<Sprite>, { expectsFewerFrames = false } = {}): void {
  const before = tab.content
  tab.edit(edit)
  if (tab.content === before) return
  const notices = before.animations.flatMap((old): Notice[] => {
    const now = tab.content.animations.find(({ id }) => id === old.id)
    if (!now || isUntouchedStarter(old, before.slices)) return []
    const count = old.frames.length - now.frames.length
    const lost = old.notifies.filter((notify) => now.notifies.every(({ id }) => id !== notify.id))
    if (lost.length === 0 && (count <= 0 || expectsFewerFrames)) return []
    const values = { name: old.name, count, notifies: lost.map(({ name }) => name).join(', ') }
    const key = lost.length > 0 ? 'sprite.lostNotifies' : 'sprite.lostFrames'
    return [{ severity: 'warning', file: '', key, values, locate: () => showAnimation(tab, old.id) }]
  })
  reportSideEffects(tab, notices)
}
