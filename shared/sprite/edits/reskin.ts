import { intersection, unionBy } from 'es-toolkit'
import { idsOf } from '../../base/collections'
import { newId } from '../../base/ids'
import { findNamed, foldName } from '../../base/names'
import { withTypesOf } from '../../types/links'
import { isUntouchedStarter } from '../create'
import { FRAME_FIELDS, pickFields } from '../fields'
import { durationOf, slicesShownBy } from '../lookup'
import type { Animation, DirectionId, Frame, Pose, Slice, SliceId, Sprite } from '../model'
import { attachmentsFitting } from './attachments'
import { withGraphOf } from './graph'
import { mergedGraph } from './mergeInto'
import { adoptDirections, directionNamed } from './showSlices'

export type Mismatch =
  { kind: 'notHere' | 'onlyHere'; name: string } | { kind: 'frameCount'; name: string; here: number; there: number }

interface Reskinned {
  sprite: Sprite
  /** How many animations got the template's metadata. */
  applied: number
  mismatches: Mismatch[]
}

/** Maps the template's ids to the target's. */
interface IdMapping {
  template: Sprite
  sprite: Sprite
  slices: Map<SliceId, SliceId>
  directions: Map<DirectionId, DirectionId>
}

/**
 * Gives `target` the template's timing, notifies, pivots, boxes, sockets, attachments and graph, on its own pictures.
 * Animations pair by name. One that the target lacks is created if the target has the matching slices.
 */
export function reskin(target: Sprite, template: Sprite): Reskinned {
  const mapping = pairUp(target, template)
  const animations = new Map(target.animations.map((animation) => [foldName(animation.name), animation]))
  const mismatches: Mismatch[] = []
  let applied = 0
  for (const wanted of template.animations) {
    const { name } = wanted
    const own = animations.get(foldName(name))
    const frames = rebuiltFrames(mapping, wanted, own) ?? own?.frames
    // An untouched starter animation has no metadata, so a mismatch with it is not reported.
    if (frames?.length !== wanted.frames.length && isUntouchedStarter(wanted, template.slices)) continue
    if (!frames) {
      mismatches.push({ kind: 'notHere', name })
      continue
    }
    const [here, there] = [frames.length, wanted.frames.length]
    if (here !== there) mismatches.push({ kind: 'frameCount', name, here, there })
    const kept = { id: own?.id ?? newId(), name: own?.name ?? name, frames }
    animations.set(foldName(name), applyMetadata(mapping, wanted, kept))
    applied++
  }
  const templateNames = new Set(template.animations.map(({ name }) => foldName(name)))
  for (const own of target.animations) {
    if (!templateNames.has(foldName(own.name)) && !isUntouchedStarter(own, target.slices))
      mismatches.push({ kind: 'onlyHere', name: own.name })
  }
  if (applied === 0) return { sprite: target, applied, mismatches }
  const reskinned = { ...mapping.sprite, pivot: template.pivot, animations: [...animations.values()] }
  const worked = withAttachmentsOf(template, withTransitionsOf(template, withTypesOf(reskinned, template)))
  return { sprite: withCombosOf(mapping, worked), applied, mismatches }
}

/** The sprite keeps only those of its own that lead to or from an animation which the template lacks. */
function withTransitionsOf(template: Sprite, sprite: Sprite): Sprite {
  const [{ graph }, taken] = [sprite, withGraphOf(sprite, template)]
  if (!graph || !template.graph) return taken
  const own = idsOf(sprite.animations.filter(({ name }) => !findNamed(template.animations, name)))
  const transitions = graph.transitions.flatMap((each) => {
    const from = intersection(each.from ?? [], own)
    return own.includes(each.to) ? each : from.length > 0 ? { ...each, from } : []
  })
  const used = new Set(
    transitions.flatMap(({ trigger, when = [] }) => [trigger, ...when.map(({ parameter }) => parameter)]),
  )
  const manual = intersection(graph.manual ?? [], own)
  if (transitions.length + manual.length === 0) return taken
  const kept = {
    parameters: graph.parameters.filter(({ id }) => used.has(id)),
    triggers: graph.triggers.filter(({ id }) => used.has(id)),
    transitions,
    ...(manual.length > 0 && { manual }),
  }
  return { ...taken, graph: mergedGraph(taken, { ...sprite, graph: kept }) }
}

/** On those of its sockets that hold nothing. */
function withAttachmentsOf(template: Sprite, sprite: Sprite): Sprite {
  const added = attachmentsFitting(sprite, template.attachments)
  const attachments = unionBy(sprite.attachments ?? [], added, ({ socket }) => socket)
  return added.length > 0 ? { ...sprite, attachments } : sprite
}

/** A sprite without combo tests takes those of the template's whose moves it has. */
function withCombosOf({ template, directions }: IdMapping, sprite: Sprite): Sprite {
  const idOfName = new Map(sprite.animations.map(({ id, name }) => [foldName(name), id]))
  const ids = new Map(template.animations.map(({ id, name }) => [id, idOfName.get(foldName(name))]))
  const combos = (template.combos ?? []).flatMap((test) => {
    const moves = test.moves.flatMap((move) => ids.get(move) ?? [])
    const direction = test.direction && directions.get(test.direction)
    return moves.length < test.moves.length ? [] : { ...test, moves, direction }
  })
  return sprite.combos || combos.length === 0 ? sprite : { ...sprite, combos }
}

function pairUp(target: Sprite, template: Sprite): IdMapping {
  const areSingle = target.directions.length === 1 && template.directions.length === 1
  const adopted = areSingle ? target : adoptDirections(target, template.directions)
  const directions = new Map(
    template.directions.flatMap(({ id, name }) => {
      const own = areSingle ? adopted.directions[0] : directionNamed(adopted, name)
      return own ? [[id, own.id] as const] : []
    }),
  )
  const faced = adopted.directions.map((own) => {
    const wanted = template.directions.find(({ id }) => directions.get(id) === own.id)
    if (!wanted) return own
    return { ...own, angle: wanted.angle ?? own.angle, mirrorOf: wanted.mirrorOf && directions.get(wanted.mirrorOf) }
  })
  return { template, sprite: { ...adopted, directions: faced }, slices: pairSlices(target, template), directions }
}

/** Pairs by name or rectangle. If unnamed slices lie elsewhere and the counts are equal, pairs by index. */
function pairSlices(target: Sprite, template: Sprite): Map<SliceId, SliceId> {
  const keyOf = ({ name, picture }: Slice): string => name ?? JSON.stringify([picture.index, picture.rect])
  const byKey = new Map(target.slices.map((slice) => [keyOf(slice), slice]))
  const byNumber =
    target.slices.length === template.slices.length &&
    template.slices.some((slice) => slice.name === undefined && !byKey.has(keyOf(slice)))
  return new Map(
    template.slices.flatMap((slice, index) => {
      const own = byNumber ? target.slices[index] : byKey.get(keyOf(slice))
      return own ? [[slice.id, own.id] as const] : []
    }),
  )
}

/**
 * The template's frames with the target's slices. Undefined if a slice is missing, or the target's animation shows
 * others.
 */
function rebuiltFrames({ slices, directions }: IdMapping, wanted: Animation, own?: Animation): Frame[] | undefined {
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
    // Reusing a frame's id keeps it linked to its source, and it keeps the directions that the template lacks.
    const at = unused.findIndex((each) => each.poses.some(({ slice }) => slice === poses[0]?.slice))
    const [existing] = at < 0 ? [] : unused.splice(at, 1)
    const extra = existing?.poses.filter((each) => poses.every(({ direction }) => direction !== each.direction)) ?? []
    frames.push({ id: existing?.id ?? newId(), poses: [...poses, ...extra] })
  }
  const paired = new Set(slices.values())
  return unused.some(({ poses }) => poses.some(({ slice }) => !paired.has(slice))) ? undefined : frames
}

/** Copies the template's metadata onto the target's frames, by index. Notifies past the last frame move onto it. */
function applyMetadata(
  mapping: IdMapping,
  wanted: Animation,
  own: Pick<Animation, 'id' | 'name' | 'frames'>,
): Animation {
  const { template, sprite, directions } = mapping
  const frames = own.frames.map((frame, index): Frame => {
    const from = wanted.frames[index]
    if (!from) return frame
    const poses = frame.poses.map((pose) => {
      const templatePose = from.poses.find(({ direction }) => directions.get(direction) === pose.direction)
      return templatePose ? { ...templatePose, direction: pose.direction, slice: pose.slice } : pose
    })
    const durationMs = durationOf(template, wanted, from)
    const isInherited = durationOf(sprite, wanted, { id: frame.id, poses }) === durationMs
    const metadata = pickFields(FRAME_FIELDS, { ...from, durationMs: isInherited ? undefined : durationMs })
    return { id: frame.id, poses, ...metadata }
  })
  const frameIds = new Map(wanted.frames.map(({ id }, index) => [id, (frames[index] ?? frames.at(-1))?.id]))
  const notifies = wanted.notifies.flatMap((notify) => {
    const frame = frameIds.get(notify.frame)
    const lastFrame = notify.lastFrame && frameIds.get(notify.lastFrame)
    return frame === undefined ? [] : { ...notify, frame, lastFrame }
  })
  return { ...wanted, ...own, frames, notifies }
}
