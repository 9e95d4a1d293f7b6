import { byId, groupBy } from '../../base/collections'
import { poseOf } from '../lookup'
import type { DirectionId, Frame, Pose, SliceId } from '../model'
import { mergeList, mergeOrder, mergeValue, type Versions } from './threeWay'

export interface MergeContext {
  /** The slices that have left the source. */
  gone: Set<SliceId>
  /** Every direction that the sprite may show, in order. Those that the designer deleted are not among them. */
  directions: DirectionId[]
}

/** What the merge took from one of the designer's frames. */
export interface Loss {
  /** With the lost poses, and only what the designer put on it. */
  frame: Frame
  isWhole: boolean
  /** The designer chose a lost picture, rather than the source. */
  arranged: boolean
}

/** A pose that still shows what the source put there, so that its work goes wherever that slice goes. */
interface Follower {
  frame: Frame
  base: Pose
  ours: Pose
}

export function mergeFrames(lists: Versions<Frame[]>, context: MergeContext): { frames: Frame[]; losses: Loss[] } {
  const [bases, ours, theirs] = [byId(lists.base), byId(lists.ours), byId(lists.theirs)]
  const followers = lists.ours.flatMap((frame) => followersIn(frame, bases.get(frame.id)))
  const followerOf = new Map(followers.map((follower) => [follower.ours, follower]))
  const followersOf = groupBy(followers, (follower) => follower.ours.slice)
  const unplaced = new Set(followers)
  const staysPut = ({ frame, ours }: Follower): boolean =>
    theirs.get(frame.id)?.poses.some(({ slice }) => slice === ours.slice) ?? false

  function withWork(pose: Pose, frameId: string): Pose {
    const waiting = followersOf.get(pose.slice)?.filter((follower) => unplaced.has(follower)) ?? []
    const follower = waiting.find(({ frame }) => frame.id === frameId) ?? waiting.find((each) => !staysPut(each))
    if (!follower) return pose
    unplaced.delete(follower)
    return mergePose({ ...follower, theirs: pose })
  }

  function mergedPose(frameId: string, direction: DirectionId): Pose | undefined {
    const [base, our, their] = [bases, ours, theirs].map((frames) => poseIn(frames.get(frameId), direction))
    const isChosen = our && our.slice !== base?.slice
    if (isChosen && !context.gone.has(our.slice)) return our
    const isDeleted = base && !our
    return their && !isDeleted ? withWork(their, frameId) : undefined
  }

  const frames = mergeOrder(lists).flatMap((id): Frame[] => {
    const [base, our, their] = [bases.get(id), ours.get(id), theirs.get(id)]
    const poses = inOrderOf(our, context.directions).flatMap((direction) => mergedPose(id, direction) ?? [])
    const durationMs = mergeValue({ base: base?.durationMs, ours: our?.durationMs, theirs: (their ?? our)?.durationMs })
    const wasEmpty = our?.poses.length === 0
    return poses.length > 0 || wasEmpty ? [{ id, ...(durationMs !== undefined && { durationMs }), poses }] : []
  })

  const kept = byId(frames)
  const losses = lists.ours.flatMap(({ id, durationMs, poses }): Loss[] => {
    const isWhole = !kept.has(id)
    const base = bases.get(id)
    const isFollower = (pose: Pose): boolean => pose.slice === poseIn(base, pose.direction)?.slice
    const lost = poses.flatMap((pose) => {
      if (!isFollower(pose)) return context.gone.has(pose.slice) ? pose : []
      const follower = followerOf.get(pose)
      const bare = { direction: pose.direction, slice: pose.slice }
      const work = follower && unplaced.has(follower) ? mergePose({ ...follower, theirs: bare }) : bare
      return isWhole || hasWork(work) ? work : []
    })
    const timing = isWhole && durationMs !== undefined && durationMs !== base?.durationMs && { durationMs }
    const frame = { id, ...timing, poses: lost }
    return isWhole || lost.length > 0 ? [{ frame, isWhole, arranged: !lost.every(isFollower) }] : []
  })
  return { frames, losses }
}

export function hasWork({ pivot, boxes = [], sockets = [] }: Pose): boolean {
  return pivot !== undefined || boxes.length + sockets.length > 0
}

function followersIn(frame: Frame, baseFrame: Frame | undefined): Follower[] {
  return frame.poses.flatMap((ours) => {
    const base = poseIn(baseFrame, ours.direction)
    return base?.slice === ours.slice ? { frame, base, ours } : []
  })
}

function mergePose({ base, ours, theirs }: Versions<Pose>): Pose {
  const pivot = mergeValue({ base: base.pivot, ours: ours.pivot, theirs: theirs.pivot })
  const boxes = mergeList({ base: base.boxes ?? [], ours: ours.boxes ?? [], theirs: theirs.boxes ?? [] })
  const sockets = mergeList({ base: base.sockets ?? [], ours: ours.sockets ?? [], theirs: theirs.sockets ?? [] })
  return {
    direction: theirs.direction,
    slice: theirs.slice,
    ...(pivot && { pivot }),
    ...((boxes.length > 0 || ours.boxes?.length === 0) && { boxes }),
    ...((sockets.length > 0 || ours.sockets?.length === 0) && { sockets }),
  }
}

function poseIn(frame: Frame | undefined, direction: DirectionId): Pose | undefined {
  return frame && poseOf(frame, direction)
}

/** A frame's poses keep their order, since the first one's slice may time it. */
function inOrderOf(frame: Frame | undefined, directions: DirectionId[]): DirectionId[] {
  return [...new Set([...(frame?.poses.map(({ direction }) => direction) ?? []), ...directions])]
}
