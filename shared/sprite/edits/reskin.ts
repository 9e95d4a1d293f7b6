import { newId } from '../../base/ids'
import { foldName } from '../../base/names'
import { isUntouchedStarter } from '../create'
import { FRAME_FIELDS, pickFields } from '../fields'
import { durationOf, slicesShownBy } from '../lookup'
import type { Animation, DirectionId, Frame, Pose, Slice, SliceId, Sprite } from '../model'
import { adoptDirections, directionNamed } from './showSlices'

export type Mismatch =
  { kind: 'notHere' | 'onlyHere'; name: string } | { kind: 'frameCount'; name: string; here: number; there: number }

export interface Reskinned {
  sprite: Sprite
  /** How many animations took the model's work. */
  applied: number
  mismatches: Mismatch[]
}

/** How the model's ids read in the sprite that takes its work. */
interface Counterparts {
  model: Sprite
  sprite: Sprite
  slices: Map<SliceId, SliceId>
  directions: Map<DirectionId, DirectionId>
}

/**
 * Gives `target` the model's timing, notifies, pivots, boxes and sockets, on its own pictures. Animations pair by name;
 * one that the target lacks is made where it has the same slices.
 */
export function reskin(target: Sprite, model: Sprite): Reskinned {
  const counterparts = pairUp(target, model)
  const animations = new Map(target.animations.map((animation) => [foldName(animation.name), animation]))
  const mismatches: Mismatch[] = []
  let applied = 0
  for (const wanted of model.animations) {
    const { name } = wanted
    const own = animations.get(foldName(name))
    const frames = rebuiltFrames(counterparts, wanted, own) ?? own?.frames
    // A starter that only lists the model's slices holds no work to miss.
    if (frames?.length !== wanted.frames.length && isUntouchedStarter(wanted, model.slices)) continue
    if (!frames) {
      mismatches.push({ kind: 'notHere', name })
      continue
    }
    const [here, there] = [frames.length, wanted.frames.length]
    if (here !== there) mismatches.push({ kind: 'frameCount', name, here, there })
    animations.set(
      foldName(name),
      applyMetadata(counterparts, wanted, { id: own?.id ?? newId(), name: own?.name ?? name, frames }),
    )
    applied++
  }
  const modelled = new Set(model.animations.map(({ name }) => foldName(name)))
  for (const own of target.animations) {
    if (!modelled.has(foldName(own.name)) && !isUntouchedStarter(own, target.slices))
      mismatches.push({ kind: 'onlyHere', name: own.name })
  }
  const sprite =
    applied > 0 ? { ...counterparts.sprite, pivot: model.pivot, animations: [...animations.values()] } : target
  return { sprite, applied, mismatches }
}

function pairUp(target: Sprite, model: Sprite): Counterparts {
  const areSingle = target.directions.length === 1 && model.directions.length === 1
  const adopted = areSingle ? target : adoptDirections(target, model.directions)
  const directions = new Map(
    model.directions.flatMap(({ id, name }) => {
      const own = areSingle ? adopted.directions[0] : directionNamed(adopted, name)
      return own ? [[id, own.id] as const] : []
    }),
  )
  const faced = adopted.directions.map((own) => {
    const wanted = model.directions.find(({ id }) => directions.get(id) === own.id)
    if (!wanted) return own
    return { ...own, angle: wanted.angle ?? own.angle, mirrorOf: wanted.mirrorOf && directions.get(wanted.mirrorOf) }
  })
  return { model, sprite: { ...adopted, directions: faced }, slices: pairSlices(target, model), directions }
}

/** By name or place; nameless slices that lie elsewhere pair by number, when there are as many of them. */
function pairSlices(target: Sprite, model: Sprite): Map<SliceId, SliceId> {
  const keyOf = ({ name, picture }: Slice): string => name ?? JSON.stringify([picture.index, picture.rect])
  const byKey = new Map(target.slices.map((slice) => [keyOf(slice), slice]))
  const byNumber =
    target.slices.length === model.slices.length &&
    model.slices.some((slice) => slice.name === undefined && !byKey.has(keyOf(slice)))
  return new Map(
    model.slices.flatMap((slice, index) => {
      const own = byNumber ? target.slices[index] : byKey.get(keyOf(slice))
      return own ? [[slice.id, own.id] as const] : []
    }),
  )
}

/** The model's order of frames in the target's pictures, unless those are missing or its own animation shows others. */
function rebuiltFrames({ slices, directions }: Counterparts, wanted: Animation, own?: Animation): Frame[] | undefined {
  const available = own?.frames[0] && new Set(slicesShownBy(own))
  const unused = [...(own?.frames ?? [])]
  const frames: Frame[] = []
  for (const frame of wanted.frames) {
    const poses: Pose[] = []
    for (const pose of frame.poses) {
      const [slice, direction] = [slices.get(pose.slice), directions.get(pose.direction)]
      if (slice === undefined || direction === undefined || available?.has(slice) === false) return undefined
      poses.push({ direction, slice })
    }
    // A frame that keeps its id goes on following its source, and keeps the directions that the model lacks.
    const at = unused.findIndex((each) => each.poses.some(({ slice }) => slice === poses[0]?.slice))
    const [twin] = at < 0 ? [] : unused.splice(at, 1)
    const extra = twin?.poses.filter((each) => poses.every(({ direction }) => direction !== each.direction)) ?? []
    frames.push({ id: twin?.id ?? newId(), poses: [...poses, ...extra] })
  }
  const paired = new Set(slices.values())
  return unused.some(({ poses }) => poses.some(({ slice }) => !paired.has(slice))) ? undefined : frames
}

/** The model's work on the target's frames, one for one. Notifies past the last frame stop on it. */
function applyMetadata(
  counterparts: Counterparts,
  wanted: Animation,
  own: Pick<Animation, 'id' | 'name' | 'frames'>,
): Animation {
  const { model, sprite, directions } = counterparts
  const frames = own.frames.map((frame, index): Frame => {
    const from = wanted.frames[index]
    if (!from) return frame
    const poses = frame.poses.map((pose) => {
      const modelPose = from.poses.find(({ direction }) => directions.get(direction) === pose.direction)
      return modelPose ? { ...modelPose, direction: pose.direction, slice: pose.slice } : pose
    })
    const durationMs = durationOf(model, wanted, from)
    const isInherited = durationOf(sprite, wanted, { id: frame.id, poses }) === durationMs
    const metadata = pickFields(FRAME_FIELDS, { ...from, durationMs: isInherited ? undefined : durationMs })
    return { id: frame.id, poses, ...metadata }
  })
  const frameIds = new Map(wanted.frames.map(({ id }, index) => [id, (frames[index] ?? frames.at(-1))?.id]))
  const notifies = wanted.notifies.flatMap((notify) => {
    const frame = frameIds.get(notify.frame)
    return frame === undefined
      ? []
      : { ...notify, frame, lastFrame: notify.lastFrame && frameIds.get(notify.lastFrame) }
  })
  return { ...wanted, ...own, frames, notifies }
}
