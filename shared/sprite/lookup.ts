import weakMemoize from '@emotion/weak-memoize'
import { byId, idsOf } from '../base/collections'
import type { Point } from '../base/geometry'
import type { Animation, Direction, DirectionId, Frame, FrameId, Notify, Pose, Slice, SliceId, Sprite } from './model'

const tableOf = weakMemoize((slices: Slice[]) => byId(slices))

export function sliceOf({ slices }: Sprite, id: SliceId): Slice {
  const slice = tableOf(slices).get(id)
  if (!slice) throw new Error(`The sprite has no slice ${id}`)
  return slice
}

/** As the game shows it: in the sprite's palette, so that its hash no longer holds. */
export function shownSlice(sprite: Sprite, id: SliceId): Slice {
  const [slice, { palette }] = [sliceOf(sprite, id), sprite]
  return palette ? { ...slice, hash: undefined, picture: { ...slice.picture, palette } } : slice
}

export function durationOf(sprite: Sprite, animation: Animation, frame: Frame): number {
  const [pose] = frame.poses
  return frame.durationMs ?? (pose && sliceOf(sprite, pose.slice).durationMs) ?? animation.defaultDurationMs
}

export function pivotOf(sprite: Sprite, pose: Pose): Point {
  return pose.pivot ?? inheritedPivot(sprite, pose)
}

/** The pivot that a pose would have without one of its own. */
export function inheritedPivot(sprite: Sprite, pose: Pose): Point {
  const { width, height } = sliceOf(sprite, pose.slice)
  return sprite.pivot ?? { x: width / 2, y: height }
}

export function poseOf(frame: Frame, direction: DirectionId): Pose | undefined {
  return frame.poses.find((pose) => pose.direction === direction)
}

/** What each frame shows in a direction, with gaps filled by the pose before. Empty when the animation lacks it. */
export function shownPoses({ frames }: Animation, direction: DirectionId): Pose[] {
  const own = frames.map((frame) => poseOf(frame, direction))
  const first = own.find((pose) => pose !== undefined)
  if (!first) return []
  let last = first
  return own.map((pose) => (last = pose ?? last))
}

/** What a direction shows: the poses of the direction that it mirrors, where the animation has them, or else its own. */
export function posesFacing(animation: Animation, { id, mirrorOf }: Direction): { poses: Pose[]; mirrored: boolean } {
  const original = mirrorOf === undefined ? [] : shownPoses(animation, mirrorOf)
  const mirrored = original.length > 0
  return { poses: mirrored ? original : shownPoses(animation, id), mirrored }
}

/** The directions in which the animation shows poses of their own, rather than mirrored ones or none. */
export function drawnDirections({ directions }: Sprite, animation: Animation): Direction[] {
  return directions.filter((direction) => {
    const { poses, mirrored } = posesFacing(animation, direction)
    return poses.length > 0 && !mirrored
  })
}

/** How many of the animation's frames have a picture for the direction, or for the one that it mirrors. */
export function framesFacing(animation: Animation, direction: Direction): number {
  const [first] = posesFacing(animation, direction).poses
  return first ? animation.frames.filter((frame) => poseOf(frame, first.direction)).length : 0
}

/** Frame indexes, both included. */
export interface Span {
  first: number
  last: number
}

export function idsIn({ frames }: Animation, { first, last }: Span): FrameId[] {
  return idsOf(frames.slice(first, last + 1))
}

export function notifySpan({ frames }: Animation, { frame, lastFrame = frame }: Notify): Span {
  // Reordering frames can leave a range's ends the other way round.
  const ends = [frame, lastFrame].map((end) => frames.findIndex(({ id }) => id === end))
  return { first: Math.min(...ends), last: Math.max(...ends) }
}

/** The files that its notifies play, each once. */
export function soundsOf({ animations }: Sprite): string[] {
  return [...new Set(animations.flatMap(({ notifies }) => notifies.flatMap(({ sound }) => sound ?? [])))]
}

export function posesIn({ frames }: Animation): Pose[] {
  return frames.flatMap(({ poses }) => poses)
}

export function slicesShownBy(animation: Animation): SliceId[] {
  return posesIn(animation).map(({ slice }) => slice)
}

/** Replaces the poses of every frame. */
export function mapPoses(animation: Animation, change: (pose: Pose, frame: Frame) => Pose | Pose[]): Animation {
  const frames = animation.frames.map((frame) => ({
    ...frame,
    poses: frame.poses.flatMap((pose) => change(pose, frame)),
  }))
  return { ...animation, frames }
}

/** Turns a list of poses for each direction into a list of poses for each frame. */
export function posesByFrame(byDirection: Pose[][]): Pose[][] {
  const length = Math.max(0, ...byDirection.map((poses) => poses.length))
  return Array.from({ length }, (_, index) => byDirection.flatMap((poses) => poses[index] ?? []))
}
