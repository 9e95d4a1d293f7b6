import { intersection } from '../../base/geometry'
import { rectOf, slicesFrom } from '../arrangement'
import { isUntouchedStarter, starterAnimation } from '../create'
import { sliceOf } from '../lookup'
import type { Animation, Pose, Slice, SourceId, Sprite } from '../model'
import { removeFrames } from './frames'

/**
 * Replaces a source's slices. An untouched starter animation is rebuilt from the new ones. Any other pose moves to its
 * slice's successor, or is removed if there is none. Frames that end up empty are removed.
 */
export function replaceSlices(
  sprite: Sprite,
  source: SourceId,
  slices: Slice[],
  successorOf: (old: Slice) => Slice | undefined,
): Sprite {
  const old = slicesFrom(sprite, source)

  function follow(pose: Pose): Pose[] {
    const slice = sliceOf(sprite, pose.slice)
    if (slice.source !== source) return [pose]
    const successor = successorOf(slice)
    return successor ? [repoint(pose, slice, successor)] : []
  }

  function followAll(animation: Animation): Animation {
    if (!isUntouchedStarter(animation, old)) {
      return {
        ...animation,
        frames: animation.frames.map((frame) => ({ ...frame, poses: frame.poses.flatMap(follow) })),
      }
    }
    const direction = animation.frames[0]?.poses[0]?.direction ?? sprite.directions[0]?.id
    return { ...animation, frames: starterAnimation(slices, direction).frames }
  }

  const others = sprite.slices.filter((slice) => slice.source !== source)
  const at = old[0] ? sprite.slices.indexOf(old[0]) : others.length
  return withoutEmptyFrames({
    ...sprite,
    slices: [...others.slice(0, at), ...slices, ...others.slice(at)],
    animations: sprite.animations.map(followAll),
  })
}

export function withoutEmptyFrames(sprite: Sprite): Sprite {
  return sprite.animations.reduce((result, { id, frames }) => {
    const empty = frames.filter(({ poses }) => poses.length === 0).map((frame) => frame.id)
    return empty.length > 0 ? removeFrames(result, id, empty) : result
  }, sprite)
}

/**
 * If the two slices overlap, the pose's own pivot stays on the same pixel of the sheet. Otherwise it moves with the
 * slice.
 */
function repoint(pose: Pose, from: Slice, to: Slice): Pose {
  if (from.id === to.id && from.width === to.width && from.height === to.height) return pose
  const [before, after] = [rectOf(from), rectOf(to)]
  if (!pose.pivot || !intersection(before, after)) return { ...pose, slice: to.id }
  return {
    ...pose,
    slice: to.id,
    pivot: { x: pose.pivot.x + before.x - after.x, y: pose.pivot.y + before.y - after.y },
  }
}
