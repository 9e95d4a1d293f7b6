import { derivedId } from '../ids'
import { createAnimation, DEFAULT_DIRECTION } from './create'
import type { Animation, DirectionId, Slice } from './model'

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
