import { difference, uniq, xor } from 'es-toolkit'
import { ArrowDown, ArrowUp, Copy, Pencil, Plus, Scissors, Trash2 } from 'lucide-react'
import { idsOf } from '#shared/base/collections'
import { newId } from '#shared/base/ids'
import { duplicateAnimation, moveAnimation, removeAnimation } from '#shared/sprite/edits/animations'
import { splitOffAnimations } from '#shared/sprite/edits/showSlices'
import type { Animation, AnimationId } from '#shared/sprite/model'
import type { Action } from '../../actions/action'
import { createAnimations, namingView, openSplitOff } from '../newAnimations'
import { afterClickInList, type Modifiers } from '../playback/selection'
import { stripOf } from '../sheet/animateActions'
import {
  currentAnimation,
  currentFrames,
  editSelectedAnimations,
  hasFocus,
  selectAnimations,
  selectedAnimations,
  showAnimation,
  spriteView,
  type SpriteTab,
} from '../view'

type Behaviour = Pick<Action<SpriteTab>, 'enabled' | 'run'>

function onCurrent(
  run: (tab: SpriteTab, animation: Animation, index: number) => void,
  canRun = (_tab: SpriteTab, _index: number) => true,
): Behaviour {
  const indexOf = (tab: SpriteTab): number => tab.content.animations.findIndex((each) => each === currentAnimation(tab))
  return {
    enabled: (tab) => indexOf(tab) >= 0 && canRun(tab, indexOf(tab)),
    run(tab) {
      const animation = currentAnimation(tab)
      if (animation) run(tab, animation, indexOf(tab))
    },
  }
}

function moveBy(step: 1 | -1): Behaviour {
  return onCurrent(
    (tab, { id }, index) => {
      showAnimation(tab, id)
      tab.edit((sprite) => moveAnimation(sprite, id, step > 0 ? index + 2 : index - 1))
    },
    (tab, index) => tab.content.animations[index + step] !== undefined,
  )
}

/** Of the selected slices, or empty when there are none. */
export const newAnimation: Action<SpriteTab> = {
  label: 'sprite.newAnimation',
  icon: Plus,
  run: (tab) => createAnimations(tab, [[stripOf(tab)]]),
}

export const renameCurrent: Action<SpriteTab> = {
  label: 'sprite.renameAnimation',
  icon: Pencil,
  menu: 'animation',
  separated: true,
  keys: ['F2'],
  panels: ['animations', 'sheet', 'timeline', 'preview'],
  ...onCurrent((tab, { id }) => namingView(tab).setState({ naming: { id, isNew: false } })),
}

export const duplicateSelected: Action<SpriteTab> = {
  label: 'sprite.duplicateAnimation',
  icon: Copy,
  menu: 'animation',
  keys: ['Mod+D'],
  panels: ['animations'],
  ...onCurrent((tab) => {
    const before = idsOf(tab.content.animations)
    editSelectedAnimations(tab, (sprite, { id }) => duplicateAnimation(sprite, id, newId()))
    selectAnimations(tab, difference(idsOf(tab.content.animations), before))
  }),
}

export const deleteSelected: Action<SpriteTab> = {
  label: 'sprite.deleteAnimation',
  icon: Trash2,
  menu: 'animation',
  keys: ['Delete', 'Backspace'],
  panels: ['animations'],
  ...onCurrent((tab, _, index) => {
    const { animations } = tab.content
    const kept = difference(animations, selectedAnimations(tab))
    const neighbour = kept.find((each) => animations.indexOf(each) > index) ?? kept.at(-1)
    editSelectedAnimations(tab, (sprite, { id }) => removeAnimation(sprite, id))
    if (neighbour) showAnimation(tab, neighbour.id)
  }),
}

export const CURRENT_ANIMATION_ACTIONS: Action<SpriteTab>[] = [
  renameCurrent,
  duplicateSelected,
  { label: 'sprite.moveAnimationUp', icon: ArrowUp, keys: ['Alt+ArrowUp'], ...moveBy(-1) },
  { label: 'sprite.moveAnimationDown', icon: ArrowDown, keys: ['Alt+ArrowDown'], ...moveBy(1) },
  {
    label: 'sprite.splitOffAnimation',
    icon: Scissors,
    menu: 'animation',
    ...onCurrent(
      (tab) => openSplitOff(tab, splitOffAnimations(tab.content, selectedAnimations(tab))),
      (tab) => currentFrames(tab).length > 0,
    ),
  },
  deleteSelected,
]

const selectAll: Action<SpriteTab> = {
  label: 'timeline.selectAllAnimations',
  menu: 'edit',
  keys: ['Mod+A'],
  panels: ['animations'],
  ...onCurrent((tab) => choose(tab, idsOf(tab.content.animations))),
}

/** Moves the end of the selection that is away from the current animation. */
function extendBy(step: 1 | -1): Behaviour {
  return onCurrent((tab, _, index) => {
    const { animations } = tab.content
    const indexes = selectedAnimations(tab).map((each) => animations.indexOf(each))
    const end = (indexes[0] === index ? Math.max(...indexes) : Math.min(...indexes)) + step
    if (animations[end]) clickAnimation(tab, end, { shiftKey: true, ctrlKey: false, metaKey: false })
  })
}

export const ANIMATION_ACTIONS: Action<SpriteTab>[] = [
  newAnimation,
  ...CURRENT_ANIMATION_ACTIONS,
  selectAll,
  { label: 'timeline.selectAnimationsUp', keys: ['Shift+ArrowUp'], panels: ['animations'], ...extendBy(-1) },
  { label: 'timeline.selectAnimationsDown', keys: ['Shift+ArrowDown'], panels: ['animations'], ...extendBy(1) },
]

/** With Shift or Ctrl, the current animation stays on screen, since it is the one to copy from. */
export function clickAnimation(tab: SpriteTab, index: number, modifiers: Modifiers): void {
  const current = currentAnimation(tab)
  const selected = uniq(idsOf([...(current ? [current] : []), ...selectedAnimations(tab)]))
  const ids = afterClickInList(idsOf(tab.content.animations), selected, index, modifiers)
  choose(tab, ids.length > 0 ? ids : selected)
}

function choose(tab: SpriteTab, ids: AnimationId[]): void {
  if (xor(ids, idsOf(selectedAnimations(tab))).length > 0) selectAnimations(tab, ids)
  // Going through animations is part of placing boxes, so it leaves that page open.
  if (hasFocus(tab, 'slices')) spriteView(tab).setState({ focus: 'timeline' })
}
