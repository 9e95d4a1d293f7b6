import weakMemoize from '@emotion/weak-memoize'
import { describeHoles } from '#shared/check/checkSprite'
import { holesIn, type Hole } from '#shared/sprite/boxRuns'
import { fillHoles } from '#shared/sprite/edits/boxRuns'
import { idsIn } from '#shared/sprite/lookup'
import type { Animation } from '#shared/sprite/model'
import { activateTab, useTabs } from '../../documents/tabs'
import { report, type Notice } from '../../notices/notices'
import { playerOf } from '../playback/Player'
import { selectFrames } from '../playback/selection'
import { focusOn, showAnimation, showDirection, type SpriteTab } from '../view'

/** Keeps the sprite's holes in the list of problems until its tab is closed. A second call does nothing. */
export const followHoles = weakMemoize((tab: SpriteTab): void => {
  /** What each topic last said. It is not said again, so that what was dismissed stays away. */
  let reported = new Map<string, string>()

  function update(): void {
    const isOpen = useTabs.getState().tabs.includes(tab)
    if (isOpen && tab.isInGesture) return
    const notices = isOpen ? noticesOf(tab) : new Map<string, Notice>()
    const before = reported
    reported = new Map(Array.from(notices, ([topic, { file, values }]) => [topic, JSON.stringify([file, values])]))
    for (const topic of before.keys()) if (!notices.has(topic)) report([], topic)
    for (const [topic, notice] of notices) if (before.get(topic) !== reported.get(topic)) report([notice], topic)
    if (!isOpen) for (const unsubscribe of subscriptions) unsubscribe()
  }
  const subscriptions = [tab.store.subscribe(update), useTabs.subscribe(update)]
  update()
})

function noticesOf(tab: SpriteTab): Map<string, Notice> {
  const { content, name: file } = tab.document
  const entries = content.animations.flatMap((animation) =>
    Array.from(holesIn(content, animation), ([name, holes]): [string, Notice] => [
      `holes ${tab.id} ${animation.id} ${name}`,
      {
        ...describeHoles(content, animation, holes, file),
        locate: () => showHole(tab, animation, holes[0]),
        offers: [{ label: 'pose.fillHole', accept: () => tab.edit((sprite) => fillHoles(sprite, animation.id, name)) }],
      },
    ]),
  )
  return new Map(entries)
}

function showHole(tab: SpriteTab, animation: Animation, hole: Hole): void {
  activateTab(tab)
  showAnimation(tab, animation.id)
  showDirection(tab, hole.direction.id)
  selectFrames(tab, idsIn(animation, hole))
  focusOn(tab, 'pose')
  playerOf(tab).goTo(hole.first)
}
