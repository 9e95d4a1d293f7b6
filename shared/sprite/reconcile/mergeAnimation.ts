import type { Animation, FrameId, Notify, Stray } from '../model'
import { hasWork, mergeFrames, type MergeContext } from './mergeFrames'
import { isSame, mergeFields, mergeList, type Versions } from './threeWay'

/** A stray, short of what only the whole sprite can tell. */
export type Homeless = Omit<Stray, 'id' | 'source' | 'slices'>

export interface MergedAnimation {
  animation: Animation
  homeless: Homeless[]
}

export function mergeAnimation(versions: Versions<Animation>, context: MergeContext): MergedAnimation {
  const { base, ours, theirs } = versions
  const { frames, losses } = mergeFrames({ base: base.frames, ours: ours.frames, theirs: theirs.frames }, context)
  const present = new Set(frames.map(({ id }) => id))
  const fits = (notify: Notify): boolean => endsOf(notify).every((id) => present.has(id))
  // The source cannot move a notify onto a frame that the designer deleted.
  const offered = theirs.notifies.flatMap((each) =>
    fits(each) ? each : base.notifies.filter(({ id }) => id === each.id),
  )
  const notifies = mergeList({ base: base.notifies, ours: ours.notifies, theirs: offered }, mergeNotify)

  const order = ours.frames.map(({ id }) => id)
  const isReordered = differInOrder(
    base.frames.map(({ id }) => id),
    order,
  )
  const homeless = losses.flatMap(({ frame, isWhole, arranged }): Homeless[] => {
    const lost = isWhole ? notifies.filter((notify) => endsOf(notify).includes(frame.id)) : []
    const reordered = isReordered && isWhole && !arranged
    const isBare = lost.length === 0 && frame.durationMs === undefined && !frame.poses.some(hasWork)
    if (isBare && !arranged && !reordered) return []
    const after = order[order.indexOf(frame.id) - 1]
    const place = { ...(after && { after }), ...(arranged && { arranged }), ...(reordered && { reordered }) }
    return [{ animation: ours.id, frame, ...place, notifies: lost }]
  })
  const animation = {
    ...mergeFields(versions, ['name', 'mode', 'reverse', 'speed', 'defaultDurationMs']),
    frames,
    notifies: notifies.flatMap((notify) => (fits(notify) ? notify : shortened(notify, order, present))),
  }
  return { animation, homeless }
}

function differInOrder(a: FrameId[], b: FrameId[]): boolean {
  const [inA, inB] = [new Set(a), new Set(b)]
  return !isSame(
    a.filter((id) => inB.has(id)),
    b.filter((id) => inA.has(id)),
  )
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
