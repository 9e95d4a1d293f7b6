import { newId } from '../../base/ids'
import { foldName, uniqueName } from '../../base/names'
import type { Animation, AnimationId, Sprite } from '../model'
import { defaultModeOf } from '../stateNames'
import { editAnimation } from './animation'
import { copyNotify } from './notifies'

/** Adds it before the one at `gap`, under a name that is free. */
export function addAnimation(sprite: Sprite, animation: Animation, gap = sprite.animations.length): Sprite {
  const taken = sprite.animations.map(({ name }) => name)
  const added = { ...animation, name: uniqueName(animation.name, taken) }
  return { ...sprite, animations: sprite.animations.toSpliced(gap, 0, added) }
}

export function isNameFree({ animations }: Sprite, id: AnimationId, name: string): boolean {
  return animations.every((other) => other.id === id || foldName(other.name) !== foldName(name))
}

export function renameAnimation(sprite: Sprite, id: AnimationId, name: string): Sprite {
  if (name === '' || !isNameFree(sprite, id, name)) return sprite
  return editAnimation(sprite, id, (animation) => (animation.name = name))
}

/** Names a new animation, and sets whether it loops from that name. */
export function nameNewAnimation(sprite: Sprite, id: AnimationId, name: string): Sprite {
  return editAnimation(renameAnimation(sprite, id, name), id, (animation) => {
    animation.mode = defaultModeOf(animation.name)
  })
}

export function duplicateAnimation(sprite: Sprite, id: AnimationId, copyId: AnimationId): Sprite {
  const index = sprite.animations.findIndex((each) => each.id === id)
  const original = sprite.animations[index]
  return original ? addAnimation(sprite, copyOfAnimation(original, copyId), index + 1) : sprite
}

/** The frames and notifies get new ids. */
function copyOfAnimation(animation: Animation, id: AnimationId): Animation {
  const frameIds = new Map(animation.frames.map((frame) => [frame.id, newId()]))
  const renamed = (frame: string): string => frameIds.get(frame) ?? frame
  return {
    ...animation,
    id,
    frames: animation.frames.map((frame) => ({ ...frame, id: renamed(frame.id) })),
    notifies: animation.notifies.map((notify) => copyNotify(notify, renamed)),
  }
}

export function removeAnimation(sprite: Sprite, id: AnimationId): Sprite {
  return { ...sprite, animations: sprite.animations.filter((animation) => animation.id !== id) }
}

/** Puts it into the gap before the animation that is now at `gap`. */
export function moveAnimation(sprite: Sprite, id: AnimationId, gap: number): Sprite {
  const { animations } = sprite
  const from = animations.findIndex((animation) => animation.id === id)
  const to = gap > from ? gap - 1 : gap
  const moved = animations[from]
  if (!moved || to === from || !animations[to]) return sprite
  return { ...sprite, animations: animations.toSpliced(from, 1).toSpliced(to, 0, moved) }
}
