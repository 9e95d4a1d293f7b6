import { intersection, omit } from 'es-toolkit'
import { byId, groupBy, idsOf } from '../../base/collections'
import {
  isSame,
  mapVersions,
  mergeFields,
  mergeList,
  mergeOrder,
  mergeValue,
  type Versions,
} from '../../document/merge'
import { buildFields, FRAME_FIELDS, hasFrameMetadata, hasPoseMetadata, isPoseList, POSE_FIELDS } from '../fields'
import { poseOf } from '../lookup'
import type { Animation, DirectionId, Frame, FrameId, Notify, Orphan, Pose, SliceId, Socket } from '../model'
import { isBox, isSocket, type PoseItem } from '../poseItems'
import { withRepeatedFrames } from './repeatedFrames'

/** An orphan without the fields that need the whole sprite. */
export type OrphanDraft = Omit<Orphan, 'id' | 'source' | 'slices'>

export interface MergedAnimation {
  animation: Animation
  orphanDrafts: OrphanDraft[]
}

export function mergeAnimation(versions: Versions<Animation>, context: MergeContext): MergedAnimation {
  const { base, ours, theirs } = withRepeatedFrames(versions)
  const { frames, losses } = mergeFrames({ base: base.frames, ours: ours.frames, theirs: theirs.frames }, context)
  const present = new Set(idsOf(frames))
  const fits = (notify: Notify): boolean => endsOf(notify).every((id) => present.has(id))
  // The source cannot move a notify onto a frame that the designer deleted.
  const offered = theirs.notifies.flatMap((each) =>
    fits(each) ? each : base.notifies.filter(({ id }) => id === each.id),
  )
  const notifies = mergeList({ base: base.notifies, ours: ours.notifies, theirs: offered }, mergeNotify)

  const order = idsOf(ours.frames)
  const baseOrder = idsOf(base.frames)
  const isReordered = !isSame(intersection(baseOrder, order), intersection(order, baseOrder))
  const orphanDrafts = losses.flatMap(({ frame, isWhole, arranged }): OrphanDraft[] => {
    const lost = isWhole ? notifies.filter((notify) => endsOf(notify).includes(frame.id)) : []
    const reordered = isReordered && isWhole && !arranged
    const isBare = lost.length === 0 && !hasFrameMetadata(frame)
    if (isBare && !arranged && !reordered) return []
    const after = order[order.indexOf(frame.id) - 1]
    const place = { ...(after && { after }), ...(arranged && { arranged }), ...(reordered && { reordered }) }
    return [{ animation: ours.id, frame, ...place, notifies: lost }]
  })
  const animation = {
    ...mergeFields(versions, ['mode', 'reverse', 'speed', 'defaultDurationMs']),
    frames,
    notifies: notifies.flatMap((notify) => (fits(notify) ? notify : shortened(notify, order, present))),
  }
  return { animation, orphanDrafts }
}

function endsOf({ frame, lastFrame }: Notify): FrameId[] {
  return [frame, lastFrame ?? frame]
}

function mergeNotify(versions: Versions<Notify>): Notify {
  return mergeFields(versions, ['name', 'frame', 'lastFrame', 'payload'])
}

/** A range that lost an end goes on covering the frames that it has left. */
function shortened(notify: Notify, order: FrameId[], present: Set<FrameId>): Notify[] {
  const [from = 0, to = 0] = endsOf(notify).map((id) => order.indexOf(id))
  const covered = order.slice(Math.min(from, to), Math.max(from, to) + 1).filter((id) => present.has(id))
  const [frame, lastFrame] = from <= to ? [covered[0], covered.at(-1)] : [covered.at(-1), covered[0]]
  return frame === undefined ? [] : [{ ...notify, frame, lastFrame }]
}

interface MergeContext {
  /** The slices that have left the source. */
  gone: Set<SliceId>
  /** Every direction that the sprite may show, in order. Those that the designer deleted are not among them. */
  directions: DirectionId[]
}

/** What the merge took from one of the designer's frames. */
interface Loss {
  /** With the lost poses, and only what the designer put on it. */
  frame: Frame
  isWhole: boolean
  /** The designer chose a lost picture, rather than the source. */
  arranged: boolean
}

/** A pose that still shows the slice that the source gave it. Its metadata moves wherever that slice moves. */
interface TrackedPose {
  frame: Frame
  base: Pose
  ours: Pose
}

function mergeFrames(lists: Versions<Frame[]>, context: MergeContext): { frames: Frame[]; losses: Loss[] } {
  const [bases, ours, theirs] = [byId(lists.base), byId(lists.ours), byId(lists.theirs)]
  const trackedPoses = lists.ours.flatMap((frame) => trackedPosesIn(frame, bases.get(frame.id)))
  const trackedOf = new Map(trackedPoses.map((tracked) => [tracked.ours, tracked]))
  const trackedBySlice = groupBy(trackedPoses, (tracked) => tracked.ours.slice)
  const unplaced = new Set(trackedPoses)
  const staysPut = ({ frame, ours }: TrackedPose): boolean =>
    theirs.get(frame.id)?.poses.some(({ slice }) => slice === ours.slice) ?? false

  function withMetadata(pose: Pose, frameId: string): Pose {
    const waiting = trackedBySlice.get(pose.slice)?.filter((tracked) => unplaced.has(tracked)) ?? []
    const tracked = waiting.find(({ frame }) => frame.id === frameId) ?? waiting.find((each) => !staysPut(each))
    if (!tracked) return pose
    unplaced.delete(tracked)
    return mergePose({ ...tracked, theirs: pose })
  }

  function mergedPose(frameId: string, direction: DirectionId): Pose | undefined {
    const [base, our, their] = [bases, ours, theirs].map((frames) => poseIn(frames.get(frameId), direction))
    const isChosen = our && our.slice !== base?.slice
    if (isChosen && !context.gone.has(our.slice)) return our
    const isDeleted = base && !our
    return their && !isDeleted ? withMetadata(their, frameId) : undefined
  }

  const frames = mergeOrder(lists).flatMap((id): Frame[] => {
    const [base, our, their] = [bases.get(id), ours.get(id), theirs.get(id)]
    const poses = inOrderOf(our, context.directions).flatMap((direction) => mergedPose(id, direction) ?? [])
    const metadata = buildFields(FRAME_FIELDS, (key) =>
      mergeValue({ base: base?.[key], ours: our?.[key], theirs: (their ?? our)?.[key] }),
    )
    const wasEmpty = our?.poses.length === 0
    return poses.length > 0 || wasEmpty ? [{ id, ...metadata, poses }] : []
  })

  const kept = byId(frames)
  const losses = lists.ours.flatMap((our): Loss[] => {
    const { id, poses } = our
    const isWhole = !kept.has(id)
    const base = bases.get(id)
    const isTracked = (pose: Pose): boolean => pose.slice === poseIn(base, pose.direction)?.slice
    const lost = poses.flatMap((pose) => {
      if (!isTracked(pose)) return context.gone.has(pose.slice) ? pose : []
      const tracked = trackedOf.get(pose)
      const bare = { direction: pose.direction, slice: pose.slice }
      const work = tracked && unplaced.has(tracked) ? mergePose({ ...tracked, theirs: bare }) : bare
      return isWhole || hasPoseMetadata(work) ? work : []
    })
    const edited = buildFields(FRAME_FIELDS, (key) =>
      isWhole && !isSame(our[key], base?.[key]) ? our[key] : undefined,
    )
    const frame = { id, ...edited, poses: lost }
    return isWhole || lost.length > 0 ? [{ frame, isWhole, arranged: !lost.every(isTracked) }] : []
  })
  return { frames, losses }
}

function trackedPosesIn(frame: Frame, baseFrame: Frame | undefined): TrackedPose[] {
  return frame.poses.flatMap((ours) => {
    const base = poseIn(baseFrame, ours.direction)
    return base?.slice === ours.slice ? { frame, base, ours } : []
  })
}

function mergePose({ base, ours, theirs }: Versions<Pose>): Pose {
  const metadata = buildFields(POSE_FIELDS, (key) => {
    if (!isPoseList(key)) return mergeValue({ base: base[key], ours: ours[key], theirs: theirs[key] })
    const lists = { base: base[key] ?? [], ours: ours[key] ?? [], theirs: theirs[key] ?? [] }
    const items = mergeList<PoseItem>(lists, mergePoseItem)
    return items.length > 0 || ours[key]?.length === 0 ? items : undefined
  })
  return { direction: theirs.direction, slice: theirs.slice, ...metadata }
}

/** A box's type and role are merged apart, so giving it one does not stop it from following the art. */
function mergePoseItem(versions: Versions<PoseItem>): PoseItem {
  const { base, ours, theirs } = versions
  if (isSocket(base) && isSocket(ours) && isSocket(theirs)) return mergeSocket({ base, ours, theirs })
  if (!isBox(base) || !isBox(ours) || !isBox(theirs)) return mergeValue(versions)
  const box = mergeValue({
    base,
    ours: { ...ours, type: base.type, role: base.role },
    theirs: { ...theirs, role: base.role },
  })
  const { type, role } = mergeFields({ base, ours, theirs }, ['type', 'role'])
  const { type: _type, role: _role, ...shape } = box
  return { ...shape, ...(type !== undefined && { type }), ...(role && { role }) }
}

/** Likewise for whether what it holds is behind. */
function mergeSocket(versions: Versions<Socket>): Socket {
  const place = mergeValue(mapVersions(versions, (socket: Socket) => omit(socket, ['behind'])))
  const { behind } = mergeFields(versions, ['behind'])
  return { ...place, ...(behind && { behind }) }
}

function poseIn(frame: Frame | undefined, direction: DirectionId): Pose | undefined {
  return frame && poseOf(frame, direction)
}

/** A frame's poses keep their order, since the first one's slice may time it. */
function inOrderOf(frame: Frame | undefined, directions: DirectionId[]): DirectionId[] {
  return [...new Set([...(frame?.poses.map(({ direction }) => direction) ?? []), ...directions])]
}
