import { warning, type Problem } from '../../base/problems'
import type { Animation, AnimationId, Frame, FrameId, Notify, Pose, Sprite, Stray } from '../model'
import { hasWork } from './mergeFrames'

/** Puts a stray's timing, notifies, pivots, boxes and sockets on a frame, beside what is there. */
export function placeStray(sprite: Sprite, strayId: string, animationId: AnimationId, frameId: FrameId): Sprite {
  const stray = sprite.strays?.find(({ id }) => id === strayId)
  const animation = sprite.animations.find(({ id }) => id === animationId)
  const frame = animation?.frames.find(({ id }) => id === frameId)
  const firstPose = frame?.poses[0]
  if (!stray || !animation || !frame || !firstPose) return sprite

  const homeOf = (lost: Pose): Pose => frame.poses.find(({ direction }) => direction === lost.direction) ?? firstPose
  const poses = frame.poses.map((pose) =>
    stray.frame.poses.filter((lost) => homeOf(lost) === pose).reduce((sum, lost) => withWorkOf(lost, sum, 'id'), pose),
  )
  const placed = withTimingOf(stray, withFrame(animation, { ...frame, poses }), frameId)
  return discardStray(withAnimation(sprite, placed), strayId)
}

export function discardStray(sprite: Sprite, strayId: string): Sprite {
  const strays = sprite.strays ?? []
  const others = strays.filter(({ id }) => id !== strayId)
  return others.length === strays.length ? sprite : withStrays(sprite, others)
}

/** What was lost, where from, and the names of what was on it. */
export function describeStray({ animations }: Sprite, stray: Stray): Record<'picture' | 'animation' | 'work', string> {
  const { frame, notifies, slices } = stray
  const [trace] = slices
  const named = [...notifies, ...frame.poses.flatMap(({ boxes = [], sockets = [] }) => [...boxes, ...sockets])]
  const timing = frame.durationMs === undefined ? [] : [`${frame.durationMs} ms`]
  return {
    picture: trace?.name ?? (trace?.rect ? `(${trace.rect.x}, ${trace.rect.y})` : ''),
    animation: animations.find(({ id }) => id === stray.animation)?.name ?? '?',
    work: [...new Set(named.map(({ name }) => `"${name}"`)), ...timing].join(', '),
  }
}

/** One for each stray, for as long as it is one. */
export function strayWarnings(sprite: Sprite, file: string): Problem[] {
  return (sprite.strays ?? []).map((stray) => {
    const { work, ...lost } = describeStray(sprite, stray)
    if (work) return warning(file, 'import.linkStrayWork', { ...lost, work })
    return warning(file, stray.frame.poses.some(hasWork) ? 'import.linkStrayPivot' : 'import.linkStrayFrame', lost)
  })
}

export function withStrays(sprite: Sprite, strays: Stray[]): Sprite {
  return { ...sprite, strays: strays.length > 0 ? strays : undefined }
}

export function withAnimation(sprite: Sprite, animation: Animation): Sprite {
  return { ...sprite, animations: sprite.animations.map((each) => (each.id === animation.id ? animation : each)) }
}

export function withFrame(animation: Animation, frame: Frame): Animation {
  return { ...animation, frames: animation.frames.map((each) => (each.id === frame.id ? frame : each)) }
}

/** Lost boxes and sockets take the place of those with the same `key`. */
export function withWorkOf(lost: Pose, pose: Pose, key: 'id' | 'name'): Pose {
  const joined = <Item extends { id: string; name: string }>(present: Item[], added: Item[]): Item[] => [
    ...present.filter((item) => !added.some((other) => other[key] === item[key])),
    ...added,
  ]
  return {
    ...pose,
    ...(lost.pivot && { pivot: lost.pivot }),
    ...(lost.boxes && { boxes: joined(pose.boxes ?? [], lost.boxes) }),
    ...(lost.sockets && { sockets: joined(pose.sockets ?? [], lost.sockets) }),
  }
}

/** Gives a frame the stray's duration and notifies. A range that was shortened gets its end back. */
export function withTimingOf({ frame: lost, notifies }: Stray, animation: Animation, frameId: FrameId): Animation {
  const hasFrame = (id: FrameId | undefined): boolean => animation.frames.some((frame) => frame.id === id)
  const rehomed = notifies.map((notify): Notify => {
    const present = animation.notifies.find(({ id }) => id === notify.id) ?? notify
    const endOf = (end: 'frame' | 'lastFrame'): FrameId =>
      (notify[end] !== lost.id && [present[end]].find(hasFrame)) || frameId
    return { ...present, frame: endOf('frame'), ...(notify.lastFrame && { lastFrame: endOf('lastFrame') }) }
  })
  const updated = animation.notifies.map((notify) => rehomed.find(({ id }) => id === notify.id) ?? notify)
  const timing = lost.durationMs !== undefined && { durationMs: lost.durationMs }
  return {
    ...animation,
    frames: animation.frames.map((frame) => (frame.id === frameId ? { ...frame, ...timing } : frame)),
    notifies: [...new Set([...updated, ...rehomed])],
  }
}
