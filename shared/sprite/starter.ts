import { derivedId } from '../ids'
import { createAnimation, DEFAULT_DIRECTION } from './create'
import type { Animation, DirectionId, Slice, Sprite } from './model'

const STARTER_ID = derivedId('animation', 'all')

/** What a freshly sliced sheet plays: every slice once, in a loop. */
export function starterAnimation(slices: Slice[], direction: DirectionId = DEFAULT_DIRECTION.id): Animation {
  const frames = slices.map(({ id }) => ({ id: derivedId('frame', 'all', id), poses: [{ direction, slice: id }] }))
  return createAnimation({ id: STARTER_ID, name: 'all', mode: 'loop', frames })
}

/** Whether it still just lists these slices, with no work on any frame, so that it can be made afresh. */
export function isUntouchedStarter({ id, frames, notifies }: Animation, slices: Slice[]): boolean {
  if (id !== STARTER_ID || notifies.length > 0 || frames.length !== slices.length) return false
  return frames.every(({ durationMs, poses: [pose, ...others] }, index) => {
    const work = durationMs ?? others[0] ?? pose?.pivot ?? pose?.boxes?.[0] ?? pose?.sockets?.[0]
    return work === undefined && pose?.slice === slices[index]?.id
  })
}

/** Kept beside real animations, the starter would be exported, and be the one that a game shows first. */
export function withoutStarter(sprite: Sprite): Sprite {
  const [only, ...others] = sprite.animations
  if (!only || others.length > 0 || !isUntouchedStarter(only, sprite.slices)) return sprite
  const fresh = starterAnimation([])
  const settings = ['name', 'mode', 'reverse', 'speed', 'defaultDurationMs'] as const
  return settings.every((setting) => only[setting] === fresh[setting]) ? { ...sprite, animations: [] } : sprite
}
