import { clamp } from 'es-toolkit'
import { mapKeeping, patched } from '../../base/patching'
import { notifySpan, type Span } from '../lookup'
import type { Animation, AnimationId, Notify, NotifyId, Sprite } from '../model'
import { editAnimation } from './animations'
import { followRangeRename } from './graph'

export function addNotifies(sprite: Sprite, id: AnimationId, added: Notify[]): Sprite {
  return editAnimation(sprite, id, ({ notifies }) => notifies.push(...added))
}

export function removeNotifies(sprite: Sprite, id: AnimationId, ids: NotifyId[]): Sprite {
  return editAnimation(sprite, id, (animation) => {
    const kept = animation.notifies.filter((notify) => !ids.includes(notify.id))
    if (kept.length < animation.notifies.length) animation.notifies = kept
  })
}

export function renameNotifies(sprite: Sprite, id: AnimationId, ids: NotifyId[], name: string): Sprite {
  const notifies = sprite.animations.find((each) => each.id === id)?.notifies ?? []
  const ranges = notifies.filter((each) => ids.includes(each.id) && each.lastFrame !== undefined)
  const renamed = editNotifies(sprite, id, ids, (notify) => (notify.name = name))
  return ranges.reduce((followed, range) => followRangeRename(followed, id, range.name, name), renamed)
}

/** Changes the type or the payload of each. */
export function updateNotifies(
  sprite: Sprite,
  id: AnimationId,
  ids: NotifyId[],
  change: (notify: Notify) => Notify,
): Sprite {
  const changeChosen = (notify: Notify): Notify => (ids.includes(notify.id) ? change(notify) : notify)
  const animations = mapKeeping(sprite.animations, (animation) =>
    animation.id === id ? patched(animation, { notifies: mapKeeping(animation.notifies, changeChosen) }) : animation,
  )
  return patched(sprite, { animations })
}

/** What is given as undefined is taken away. */
export function setSoundOrEffect(
  sprite: Sprite,
  id: AnimationId,
  ids: NotifyId[],
  played: Pick<Notify, 'sound' | 'effect'>,
): Sprite {
  return updateNotifies(sprite, id, ids, (notify) => patched(notify, played))
}

export function setNotifyKind(sprite: Sprite, id: AnimationId, ids: NotifyId[], kind: 'marker' | 'range'): Sprite {
  return editNotifies(sprite, id, ids, (notify, animation) => {
    if (kind === 'range') notify.lastFrame ??= notify.frame
    else {
      place(notify, animation, notifySpan(animation, notify))
      delete notify.lastFrame
    }
  })
}

/** Moves them all by the same number of frames, as far as they all stay inside the animation. */
export function shiftNotifies(sprite: Sprite, id: AnimationId, ids: NotifyId[], frames: number): Sprite {
  return editAnimation(sprite, id, (animation) => {
    const moving = animation.notifies.filter((notify) => ids.includes(notify.id))
    const ends = moving.flatMap((notify) => Object.values(notifySpan(animation, notify)))
    const shift = clamp(frames, -Math.min(...ends), animation.frames.length - 1 - Math.max(...ends))
    for (const notify of moving) {
      const { first, last } = notifySpan(animation, notify)
      place(notify, animation, { first: first + shift, last: last + shift })
    }
  })
}

/** Moves one end of each range, but not past the other. */
export function setRangeEnd(sprite: Sprite, id: AnimationId, ids: NotifyId[], end: keyof Span, frame: number): Sprite {
  return editNotifies(sprite, id, ids, (notify, animation) => {
    const { first, last } = notifySpan(animation, notify)
    if (end === 'first') place(notify, animation, { first: clamp(frame, 0, last), last })
    else place(notify, animation, { first, last: clamp(frame, first, animation.frames.length - 1) })
  })
}

/** The notifies that start on the same frame as this one, itself included, in the order that they fire. */
export function firingOrder(animation: Animation, notify: Notify): Notify[] {
  const { first } = notifySpan(animation, notify)
  return animation.notifies.filter((other) => notifySpan(animation, other).first === first)
}

/** Swaps a notify with the one that fires before (-1) or after (1) it on its frame. */
export function reorderNotify(sprite: Sprite, id: AnimationId, notifyId: NotifyId, step: 1 | -1): Sprite {
  return editAnimation(sprite, id, (animation) => {
    const notify = animation.notifies.find((each) => each.id === notifyId)
    if (!notify) return
    const peers = firingOrder(animation, notify)
    const other = peers[peers.indexOf(notify) + step]
    if (other)
      animation.notifies = animation.notifies.map((each) => (each === notify ? other : each === other ? notify : each))
  })
}

function editNotifies(
  sprite: Sprite,
  id: AnimationId,
  ids: NotifyId[],
  change: (notify: Notify, animation: Animation) => void,
): Sprite {
  return editAnimation(sprite, id, (animation) => {
    for (const notify of animation.notifies) if (ids.includes(notify.id)) change(notify, animation)
  })
}

function place(notify: Notify, { frames }: Animation, { first, last }: Span): void {
  notify.frame = frames[first]?.id ?? notify.frame
  if (notify.lastFrame !== undefined) notify.lastFrame = frames[last]?.id ?? notify.lastFrame
}
