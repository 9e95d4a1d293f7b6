import { ArrowDown, ArrowUp, Copy, Pencil, Plus, Scissors, Trash2 } from 'lucide-react'
import { newId } from '#shared/base/ids'
import { duplicateAnimation, moveAnimation, removeAnimation } from '#shared/sprite/edits/animations'
import { splitOffAnimations } from '#shared/sprite/edits/showSlices'
import type { Animation } from '#shared/sprite/model'
import type { Action } from '../../actions/action'
import { createAnimations, namingView, openSplitOff } from '../newAnimations'
import { stripOf } from '../sheet/animateActions'
import { currentAnimation, currentFrames, showAnimation, type SpriteTab } from '../view'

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

export const duplicateCurrent: Action<SpriteTab> = {
  label: 'sprite.duplicateAnimation',
  icon: Copy,
  menu: 'animation',
  keys: ['Mod+D'],
  panels: ['animations'],
  ...onCurrent((tab, { id }) => {
    const copyId = newId()
    tab.edit((sprite) => duplicateAnimation(sprite, id, copyId))
    showAnimation(tab, copyId)
  }),
}

export const deleteCurrent: Action<SpriteTab> = {
  label: 'sprite.deleteAnimation',
  icon: Trash2,
  menu: 'animation',
  keys: ['Delete', 'Backspace'],
  panels: ['animations'],
  ...onCurrent((tab, { id }, index) => {
    const neighbour = tab.content.animations[index + 1] ?? tab.content.animations[index - 1]
    tab.edit((sprite) => removeAnimation(sprite, id))
    if (neighbour) showAnimation(tab, neighbour.id)
  }),
}

export const CURRENT_ANIMATION_ACTIONS: Action<SpriteTab>[] = [
  renameCurrent,
  duplicateCurrent,
  { label: 'sprite.moveAnimationUp', icon: ArrowUp, keys: ['Alt+ArrowUp'], ...moveBy(-1) },
  { label: 'sprite.moveAnimationDown', icon: ArrowDown, keys: ['Alt+ArrowDown'], ...moveBy(1) },
  {
    label: 'sprite.splitOffAnimation',
    icon: Scissors,
    menu: 'animation',
    ...onCurrent(
      (tab, animation) => openSplitOff(tab, splitOffAnimations(tab.content, [animation])),
      (tab) => currentFrames(tab).length > 0,
    ),
  },
  deleteCurrent,
]

export const ANIMATION_ACTIONS = [newAnimation, ...CURRENT_ANIMATION_ACTIONS]
