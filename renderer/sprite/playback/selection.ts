import { noop, xor } from 'es-toolkit'
import { idsOf } from '#shared/base/collections'
import { notifySpan } from '#shared/sprite/lookup'
import type { AnimationId, Frame, Notify, Sprite } from '#shared/sprite/model'
import type { Subject } from '#shared/uses/subject'
import { commonValue } from '../../ui/fields'
import {
  currentAnimation,
  currentFrames,
  focusOn,
  hasFocus,
  selectedAnimations,
  spriteView,
  type SpriteTab,
} from '../view'
import { isPlaying, playerOf, shownIndex } from './Player'

export type Modifiers = Pick<MouseEvent, 'shiftKey' | 'ctrlKey' | 'metaKey'>

export function selectedFrames(tab: SpriteTab): Frame[] {
  const { frameIds } = spriteView(tab).getState()
  return currentFrames(tab).filter(({ id }) => frameIds.includes(id))
}

export function selectedNotifies(tab: SpriteTab): Notify[] {
  const { notifyIds } = spriteView(tab).getState()
  return currentAnimation(tab)?.notifies.filter(({ id }) => notifyIds.includes(id)) ?? []
}

export function notifySubject(tab: SpriteTab): Subject | undefined {
  const name = commonValue(selectedNotifies(tab), (notify) => notify.name)
  return name === undefined ? undefined : { kind: 'notify', name }
}

/** The selected frames, or else the one on screen. */
export function targetFrames(tab: SpriteTab): Frame[] {
  const selected = selectedFrames(tab)
  return selected.length > 0 ? selected : currentFrames(tab).slice(shownIndex(tab), shownIndex(tab) + 1)
}

/** Whether a paste is meant for several whole animations, rather than for frames of the current one. */
export function aimsAtAnimations(tab: SpriteTab): boolean {
  return selectedAnimations(tab).length > 1 && selectedFrames(tab).length === 0
}

export function selectFrames(tab: SpriteTab, frameIds: string[]): void {
  spriteView(tab).setState({ frameIds, notifyIds: [] })
  if (hasFocus(tab, 'slices')) focusOn(tab, 'timeline')
}

export function selectNotifies(tab: SpriteTab, notifyIds: string[]): void {
  spriteView(tab).setState({ notifyIds, frameIds: [] })
  focusOn(tab, 'timeline')
}

/** Pauses where the selected notify fires, which is where its socket or box belongs. */
export function showNotifyFrame(tab: SpriteTab): void {
  const [animation, [notify]] = [currentAnimation(tab), selectedNotifies(tab)]
  if (animation && notify) playerOf(tab).goTo(notifySpan(animation, notify).first)
}

/** For a gesture on notifies: a paused preview follows them, and a playing one carries on. */
export function notifyFollower(tab: SpriteTab): () => void {
  return isPlaying(tab) ? noop : () => showNotifyFrame(tab)
}

export function clickFrame(tab: SpriteTab, index: number, modifiers: Modifiers): void {
  selectFrames(tab, afterClickInList(idsOf(currentFrames(tab)), spriteView(tab).getState().frameIds, index, modifiers))
  playerOf(tab).goTo(index)
}

/** A click takes one, Ctrl adds or removes one, and Shift takes the run from the first that was selected. */
export function afterClickInList(ids: string[], selected: string[], index: number, modifiers: Modifiers): string[] {
  const anchor = modifiers.shiftKey ? ids.indexOf(selected[0] ?? '') : -1
  if (anchor < 0) return afterClick(selected, ids[index] ?? '', modifiers)
  return anchor <= index ? ids.slice(anchor, index + 1) : ids.slice(index, anchor + 1).reverse()
}

export function afterClick(selected: string[], id: string, { shiftKey, ctrlKey, metaKey }: Modifiers): string[] {
  return shiftKey || ctrlKey || metaKey ? xor(selected, [id]) : [id]
}

/** Applies an edit that is aimed at the current animation. */
export function editCurrent(tab: SpriteTab, edit: (sprite: Sprite, id: AnimationId) => Sprite): void {
  const animation = currentAnimation(tab)
  if (animation) tab.edit((sprite) => edit(sprite, animation.id))
}
