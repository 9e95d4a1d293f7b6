import { newId } from '#shared/base/ids'
import { uniqueName } from '#shared/base/names'
import { createAnimation, withoutStarter } from '#shared/sprite/create'
import { addAnimation } from '#shared/sprite/edits/animations'
import { framesOf, type DirectionSlices } from '#shared/sprite/edits/showSlices'
import type { AnimationId, Sprite } from '#shared/sprite/model'
import { defineView } from '../documents/Tab'
import { openTab, useTabs } from '../documents/tabs'
import { showAnimation, type SpriteTab } from './view'

export interface Naming {
  id: AnimationId
  /** Its first name belongs to the undo step that made it, and decides whether it loops. */
  isNew: boolean
}

export const namingView = defineView<Sprite, { naming?: Naming }>(() => ({}))

/** One animation for each set of strips, in one undo step. The first is shown, with its name ready to be typed. */
export function createAnimations(tab: SpriteTab, stripSets: DirectionSlices[][], sprite = tab.content): void {
  const animations = stripSets.map((strips) =>
    createAnimation({ id: newId(), name: 'animation', frames: framesOf(strips) }),
  )
  const [first] = animations
  if (!first) return
  const base = first.frames.length > 0 ? withoutStarter(sprite) : sprite
  tab.edit(() => animations.reduce((result, animation) => addAnimation(result, animation), base), first.id)
  showAnimation(tab, first.id)
  namingView(tab).setState({ naming: { id: first.id, isNew: true } })
}

export function openSplitOff(from: SpriteTab, content: Sprite): void {
  const [only, ...others] = content.animations
  const { name } = from.document
  const wanted = only && others.length === 0 && from.content.animations.includes(only) ? `${name}-${only.name}` : name
  const taken = useTabs.getState().tabs.map((tab) => tab.document.name)
  openTab({ name: uniqueName(wanted, taken), file: null, content }, { unsaved: true })
}
