// The frames in which a move may be left for the next.

import { isEqual, pick } from 'es-toolkit'
import { changeById, mapKeeping, patched } from '../../base/patching'
import { rolesOf } from '../hitData'
import type { Animation, Frame, Notify, Sprite } from '../model'

export const CANCEL_RANGE = 'cancel'

type Ends = Required<Pick<Notify, 'frame' | 'lastFrame'>>

/** Over the frames after its last hit box or, without one, over its second half. */
export function usualCancelEnds(sprite: Sprite, animation: Animation): Ends | undefined {
  const recovery = inPlayedOrder(animation).findLastIndex((frame) => hits(sprite, frame)) + 1
  return recovery > 0 ? endsFrom(animation, recovery) : secondHalfOf(animation)
}

/**
 * For an edit that may give a move its first hit box. A range that was guessed without one could let a quick press cut
 * the blow off, so it is guessed again.
 */
export function withCancelsAfterHits(before: Sprite, after: Sprite): Sprite {
  const animations = mapKeeping(after.animations, (animation) => {
    const range = animation.notifies.find(({ name }) => name === CANCEL_RANGE)
    if (!range || !isEqual(pick(range, ['frame', 'lastFrame']), secondHalfOf(animation))) return animation
    const earlier = before.animations.find(({ id }) => id === animation.id)
    if (earlier?.frames.some((frame) => hits(before, frame))) return animation
    const ends = usualCancelEnds(after, animation) ?? {}
    return patched(animation, { notifies: changeById(animation.notifies, range.id, (old) => patched(old, ends)) })
  })
  return patched(after, { animations })
}

function secondHalfOf(animation: Animation): Ends | undefined {
  return endsFrom(animation, Math.floor(animation.frames.length / 2))
}

/** From that many frames into a pass, to its end. */
function endsFrom(animation: Animation, start: number): Ends | undefined {
  const played = inPlayedOrder(animation)
  const ends = [played[start] ?? played.at(-1), played.at(-1)]
  const [first, last] = animation.reverse ? ends.toReversed() : ends
  return first && last && { frame: first.id, lastFrame: last.id }
}

function inPlayedOrder({ frames, reverse }: Animation): Frame[] {
  return reverse ? frames.toReversed() : frames
}

function hits(sprite: Sprite, { poses }: Frame): boolean {
  return poses.some(({ boxes }) => boxes?.some(({ name }) => rolesOf(sprite).get(name) === 'hit'))
}
