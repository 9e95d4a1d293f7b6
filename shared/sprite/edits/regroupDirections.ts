// Corrections to what was, or was not, read as the directions of one animation.

import { intersection, unionBy, uniq, uniqBy } from 'es-toolkit'
import { namesOf } from '../../base/collections'
import { derivedId } from '../../base/ids'
import { findNamed, foldName, uniqueName } from '../../base/names'
import { isSame } from '../../document/merge'
import { angleInName } from '../angles'
import { mapPoses, notifySpan, poseOf, posesIn } from '../lookup'
import type { Animation, AnimationId, Direction, DirectionId, Frame, Notify, Sprite } from '../model'
import { removeDirection } from './directions'
import { editTransitions } from './graph'
import { chosenIn, partOf, regrouped, splitInto } from './regroup'
import { adoptDirections } from './showSlices'

function directionsIn(animation: Animation): DirectionId[] {
  return uniq(posesIn(animation).map(({ direction }) => direction))
}

export function canJoinAsDirections(sprite: Sprite, ids: AnimationId[]): boolean {
  return ids.length > 1 && chosenIn(sprite, ids).every((each) => directionsIn(each).length === 1)
}

/** One animation, with the first's timing and all of their notifies. `walk_a` and `walk_b` are `walk`, facing `a` and `b`. */
export function joinAsDirections(sprite: Sprite, ids: AnimationId[]): Sprite {
  if (!canJoinAsDirections(sprite, ids)) return sprite
  const parts = chosenIn(sprite, ids)
  const { shared, own } = splitNames(namesOf(parts))
  const faced = adoptDirections(
    sprite,
    own.map((name) => ({ name, angle: angleInName(name) })),
  )
  const directionIds = new Map(parts.map(({ id }, index) => [id, findNamed(faced.directions, own[index] ?? '')?.id]))
  // A transition from one part to another would now restart the whole.
  const unlinked = editTransitions(faced, (each) =>
    ids.includes(each.to) && each.from
      ? { ...each, from: each.from.filter((id) => id === each.to || !ids.includes(id)) }
      : each,
  )
  return regrouped(unlinked, ids, (animations) => {
    const [first, ...others] = chosenIn({ animations }, ids).map((part) =>
      mapPoses(part, (pose) => ({ ...pose, direction: directionIds.get(part.id) ?? pose.direction })),
    )
    if (!first) return animations
    const rest = animations.filter(({ id }) => !ids.includes(id))
    const joined = { ...others.reduce(alongside, first), name: shared ? uniqueName(shared, namesOf(rest)) : first.name }
    return animations.flatMap((each) => (each.id === first.id ? joined : rest.includes(each) ? each : []))
  })
}

/** The words that the names share, and what tells each apart. Where that is nothing, the names stay whole. */
function splitNames(names: string[]): { shared: string; own: string[] } {
  const words = names.map((name) => name.split(/[\s_.-]+|(?<=\p{Ll})(?=[\p{Lu}\d])/u))
  const shared = words.reduce((common, each) => intersection(common, each))
  const own = words.map((each) => each.filter((word) => !shared.includes(word)).join('_'))
  const areTelling = !own.includes('') && uniqBy(own, foldName).length === own.length
  return { shared: shared.join('_'), own: areTelling ? own : names }
}

/** Adds another direction's poses frame by frame, and the notifies and hit data that are not there already. */
function alongside(whole: Animation, part: Animation): Animation {
  const added = part.reverse === whole.reverse ? part : { ...part, frames: part.frames.toReversed() }
  const frames = [
    ...whole.frames.map((frame, index) => ({
      ...frame,
      poses: [...frame.poses, ...(added.frames[index]?.poses ?? [])],
    })),
    ...added.frames.slice(whole.frames.length),
  ]
  const moved = added.notifies.map((notify) => {
    const { first, last } = notifySpan(added, notify)
    return { ...notify, frame: frames[first]?.id ?? notify.frame, lastFrame: notify.lastFrame && frames[last]?.id }
  })
  const isThere = (notify: Notify): boolean => whole.notifies.some((each) => isSame({ ...each, id: notify.id }, notify))
  const notifies = [...whole.notifies, ...moved.filter((notify) => !isThere(notify))]
  const hits = part.hits && { hits: unionBy(whole.hits ?? [], part.hits, ({ name }) => name) }
  return { ...whole, frames, notifies, ...hits }
}

export function canSplitByDirection(animation: Animation): boolean {
  return directionsIn(animation).length > 1
}

/** An animation for each direction, with the same timing and notifies. Directions that nothing faces any more go. */
export function splitByDirection(sprite: Sprite, id: AnimationId): Sprite {
  const [animation] = chosenIn(sprite, [id])
  const [first] = sprite.directions
  if (!animation || !first || !canSplitByDirection(animation)) return sprite

  function facing(whole: Animation, direction: Direction): Animation[] {
    const frames = whole.frames.flatMap((frame): Frame[] => {
      const pose = poseOf(frame, direction.id)
      return pose && first ? [{ ...frame, poses: [{ ...pose, direction: first.id }] }] : []
    })
    const part = partOf(whole, frames, `${whole.name}_${direction.name}`, direction.id)
    const ownId = (old: string): string => derivedId(direction.id, old)
    const notifies = part.notifies.map(({ id: notify, frame, lastFrame, ...rest }) => {
      return { ...rest, id: ownId(notify), frame: ownId(frame), lastFrame: lastFrame && ownId(lastFrame) }
    })
    return frames.length > 0
      ? [{ ...part, frames: frames.map((frame) => ({ ...frame, id: ownId(frame.id) })), notifies }]
      : []
  }

  const split = regrouped(
    sprite,
    [id],
    splitInto(id, (whole) => sprite.directions.flatMap((direction) => facing(whole, direction))),
  )
  const used = new Set(split.animations.flatMap(directionsIn))
  return directionsIn(animation)
    .filter((each) => !used.has(each))
    .reduce(removeDirection, split)
}
