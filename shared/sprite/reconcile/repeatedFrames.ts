import { byId } from '../../base/collections'
import type { Versions } from '../../document/merge'
import { poseOf } from '../lookup'
import type { Animation, Frame, FrameId } from '../model'

/**
 * A frame that the designer split or duplicated is still one drawing to the artist. This repeats it in the source's
 * versions too, so that the merge does to every part what the source does to the first.
 */
export function withRepeatedFrames({ base, ours, theirs }: Versions<Animation>): Versions<Animation> {
  const [olds, offered] = [byId(base.frames), byId(theirs.frames)]
  const repeats = new Map<FrameId, FrameId[]>()
  let original: Frame | undefined
  for (const frame of ours.frames) {
    const isRepeat = original && !olds.has(frame.id) && !offered.has(frame.id) && showsTheSame(frame, original)
    if (original && isRepeat) repeats.get(original.id)?.push(frame.id)
    else {
      original = frame
      if (olds.has(frame.id) && offered.has(frame.id)) repeats.set(frame.id, [])
    }
  }
  const repeated = (animation: Animation): Animation => ({
    ...animation,
    frames: animation.frames.flatMap((frame) => [
      frame,
      ...(repeats.get(frame.id) ?? []).map((id) => ({ ...frame, id })),
    ]),
  })
  return { base: repeated(base), ours, theirs: repeated(theirs) }
}

function showsTheSame(a: Frame, b: Frame): boolean {
  return (
    a.poses.length === b.poses.length && a.poses.every(({ direction, slice }) => poseOf(b, direction)?.slice === slice)
  )
}
