import { newId } from '../../base/ids'
import { isSame } from '../../document/merge'
import { withTypesOf } from '../../types/links'
import { copyTimeline } from '../create'
import { withHitsOnBoxes } from '../hitData'
import { durationOf, notifySpan, sliceOf } from '../lookup'
import type {
  Animation,
  AnimationId,
  Direction,
  Frame,
  FrameId,
  Notify,
  Pose,
  Slice,
  SliceId,
  Source,
  Sprite,
} from '../model'
import { fingerprintOf, knownFingerprints } from '../reconcile/mergeBase'
import { editAnimation } from './animations'
import { gatherHitData } from './hits'
import { directionNamed } from './showSlices'

/** Frames, the notifies that lie wholly on them, and the sprite that their ids refer to. */
export interface CopiedFrames {
  from: Sprite
  frames: Frame[]
  notifies: Notify[]
}

export function copyFrames(sprite: Sprite, animation: Animation, frameIds: FrameId[]): CopiedFrames {
  const isCopied = ({ id }: Frame): boolean => frameIds.includes(id)
  return {
    from: sprite,
    // With their durations written out, since another animation has another default.
    frames: withHitsOnBoxes(sprite, animation)
      .frames.filter(isCopied)
      .map((frame) => ({ ...frame, durationMs: durationOf(sprite, animation, frame) })),
    notifies: animation.notifies.filter((notify) => {
      const { first, last } = notifySpan(animation, notify)
      return animation.frames.slice(first, last + 1).every(isCopied)
    }),
  }
}

/** Pastes before the frame at `gap`. Frames from another sprite bring the slices and directions that they need. */
export function pasteFrames(target: Sprite, id: AnimationId, gap: number, copied: CopiedFrames): Sprite {
  const sprite = {
    ...(isTyped(copied) ? withTypesOf(target, copied.from) : target),
    sources: [...target.sources],
    slices: [...target.slices],
    directions: [...target.directions],
  }
  const copies = copyTimeline(copied)

  const adopt = (pose: Pose): Pose => ({
    ...pose,
    slice: adoptSlice(sprite, copied.from, sliceOf(copied.from, pose.slice)),
    direction: adoptDirection(sprite, copied.from, pose.direction).id,
  })
  const frames = copies.frames.map((frame) => ({ ...frame, poses: frame.poses.map(adopt) }))

  const pasted = editAnimation(sprite, id, (animation) => {
    for (const frame of frames) {
      const inherited = durationOf(sprite, animation, { ...frame, durationMs: undefined })
      if (frame.durationMs === inherited) delete frame.durationMs
    }
    animation.frames.splice(gap, 0, ...frames)
    animation.notifies.push(...copies.notifies)
  })
  return gatherHitData(pasted)
}

function isTyped({ notifies, frames }: CopiedFrames): boolean {
  const boxes = frames.flatMap(({ poses }) => poses.flatMap((pose) => pose.boxes ?? []))
  return [...notifies, ...boxes].some(({ type }) => type)
}

// Two sprites can derive the same id for different art, so slices and sources are matched by what they point to.
function adoptSlice(sprite: Sprite, from: Sprite, slice: Slice): SliceId {
  const { slices, sources } = sprite
  const picture = JSON.stringify(slice.picture)
  const matches = slices.filter((each) => JSON.stringify(each.picture) === picture)
  const present = matches.find(({ id }) => id === slice.id) ?? matches[0]
  if (present) return present.id

  const origin = from.sources.find(({ id }) => id === slice.source)
  let source = sources.find(({ path }) => path === origin?.path)
  if (!source && origin) sources.push((source = partialCopyOf(from, origin)))
  const id = (source && leftOutId(sprite, source, slice)) ?? newId()
  slices.push({ ...slice, id, source: source?.id ?? slice.source })
  return id
}

/**
 * A copy of another sprite's source. It is `partial` and lists every slice as left out, so a refresh adds nothing from
 * it.
 */
function partialCopyOf(from: Sprite, origin: Source): Source {
  const slices = knownFingerprints(from, origin).map((fingerprint) => ({ ...fingerprint, id: newId() }))
  return { ...origin, id: newId(), partial: true, seen: { directions: [], ...origin.seen, animations: [], slices } }
}

/**
 * The id under which the merge base lists this slice as left out. With a new id, the next refresh would remove the
 * pasted slice.
 */
function leftOutId(sprite: Sprite, source: Source, slice: Slice): SliceId | undefined {
  const fingerprint = fingerprintOf(slice)
  const isInUse = (id: SliceId): boolean => sprite.slices.some((each) => each.id === id)
  return knownFingerprints(sprite, source).find(
    (known) => isSame(known, { ...fingerprint, id: known.id }) && !isInUse(known.id),
  )?.id
}

function adoptDirection(sprite: Sprite, from: Sprite, id: string): Direction {
  const { directions } = sprite
  const { name, angle } = from.directions.find((each) => each.id === id) ?? { name: id }
  const only = directions.length === 1 && from.directions.length === 1 ? directions[0] : undefined
  const present = only ?? directionNamed(sprite, name)
  if (present) return present
  const adopted = { id: newId(), name, angle }
  directions.push(adopted)
  return adopted
}
