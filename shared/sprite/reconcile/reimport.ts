import { differenceBy } from 'es-toolkit'
import { byId, groupBy, idsOf } from '../../base/collections'
import { derivedId } from '../../base/ids'
import { patched } from '../../base/patching'
import { isSame } from '../../document/merge'
import { rolesOf } from '../hitData'
import { mapPoses, poseOf, posesByFrame, posesIn, slicesShownBy } from '../lookup'
import type { Animation, DirectionId, Frame, PoseBox, Slice, SliceFingerprint, SliceId, Source, Sprite } from '../model'
import { adoptIds, type AllocateId, type SourceContent } from './adoptIds'
import { matchSlices, type Drawings, type SliceMatch } from './matchSlices'
import { fingerprintOf, knownFingerprints } from './mergeBase'

/** A fresh import of a source, with its ids changed to those of the sprite that links it. */
export interface Reimport extends Pick<SliceMatch, 'doubted' | 'shifts'> {
  base: SourceContent
  theirs: SourceContent
  slices: Slice[]
  /** Series of slices that could each be one animation: a folder, a whole sheet, a row of one. */
  runs: SliceId[][]
  added: Set<SliceId>
  /** Slices that an earlier refresh lost, and that are back. */
  returned: Set<SliceId>
}

const NO_CONTENT: SourceContent = { directions: [], animations: [] }

export function matchReimport(
  sprite: Sprite,
  source: Source,
  fresh: Sprite,
  drawings: Drawings,
  allocateId: AllocateId,
): Reimport {
  const known = knownFingerprints(sprite, source)
  const lost = lostFingerprints(sprite, source, known)
  const fingerprints = new Map(fresh.slices.map((slice) => [fingerprintOf(slice), slice]))
  const { oldIds, doubted, shifts, sequences } = matchSlices(
    { known, lost, fresh: [...fingerprints.keys()] },
    source.kind,
    drawings,
  )
  const adopted = new Map(
    Array.from(fingerprints, ([fingerprint, slice]) => [
      fingerprint,
      { ...slice, id: oldIds.get(fingerprint) ?? allocateId(slice.id), source: source.id },
    ]),
  )
  const slicesOf = (some: SliceFingerprint[]): Slice[] => some.flatMap((fingerprint) => adopted.get(fingerprint) ?? [])

  const slices = [...adopted.values()]

  const isSheet = source.kind === 'sheet'
  const base = (!isSheet && source.seen) || NO_CONTENT
  const sliceIds = new Map(Array.from(adopted, ([fingerprint, { id }]) => [fingerprint.id, id]))
  const rows = isSheet ? [...groupBy(slices, ({ picture }) => picture.rect?.y).values()] : []
  const present = byId(slices)
  return {
    base,
    theirs: isSheet ? NO_CONTENT : adoptIds(withSettledRoles(fresh, base, sprite), sliceIds, base, sprite, allocateId),
    slices,
    runs: [...sequences.map(slicesOf), ...rows].map(idsOf),
    added: new Set(idsOf(slicesOf([...fingerprints.keys()].filter((fingerprint) => !oldIds.has(fingerprint))))),
    returned: new Set(idsOf(lost).filter((id) => present.has(id))),
    doubted,
    shifts,
  }
}

/** A source only guesses a role from a box's name. That of a name which is not new is settled. */
function withSettledRoles(fresh: Sprite, base: SourceContent, sprite: Sprite): Sprite {
  const roles = new Map([...rolesOf(base), ...rolesOf(sprite)])
  const settled = (box: PoseBox): PoseBox => (roles.has(box.name) ? patched(box, { role: roles.get(box.name) }) : box)
  const animations = fresh.animations.map((animation) =>
    mapPoses(animation, (pose) => patched(pose, { boxes: pose.boxes?.map(settled) })),
  )
  return { ...fresh, animations }
}

function lostFingerprints(sprite: Sprite, source: Source, known: SliceFingerprint[]): SliceFingerprint[] {
  const lost = sprite.strays?.flatMap((orphan) => (orphan.source === source.id ? orphan.slices : [])) ?? []
  return differenceBy([...byId(lost).values()], known, ({ id }) => id)
}

/**
 * Lets frames that the designer arranged gain the pictures that the artist put among them: between two neighbours,
 * and at either end of an animation that shows a whole run.
 */
export function growAnimation(animation: Animation, { runs, added }: Reimport, allocateId: AllocateId): Animation {
  const { frames } = animation
  const shown = new Set(slicesShownBy(animation))
  const isNew = (slice: SliceId): boolean => added.has(slice) && !shown.has(slice)
  const grown = runs.filter((run) => run.some(isNew) && run.some((slice) => shown.has(slice)))
  if (grown.length === 0) return animation

  const directions = [...new Set(posesIn(animation).map(({ direction }) => direction))]
  const gapsByDirection = directions.map((direction) => ({ direction, gaps: gapsIn(frames, direction, grown, isNew) }))
  const framesInGap = (gap: number): Frame[] => {
    const byDirection = gapsByDirection.map(({ direction, gaps }) =>
      (gaps[gap] ?? []).map((slice) => ({ direction, slice })),
    )
    return posesByFrame(byDirection).map((poses) => {
      return { id: allocateId(derivedId('frame', animation.id, ...poses.map(({ slice }) => slice))), poses }
    })
  }
  return {
    ...animation,
    frames: [...framesInGap(0), ...frames.flatMap((frame, index) => [frame, ...framesInGap(index + 1)])],
  }
}

/** The new slices that belong before each frame, and lastly those after them all. */
function gapsIn(
  frames: Frame[],
  direction: DirectionId,
  runs: SliceId[][],
  isNew: (slice: SliceId) => boolean,
): SliceId[][] {
  const slices = frames.map((frame) => poseOf(frame, direction)?.slice)
  const isOld = (slice: SliceId): boolean => !isNew(slice)
  // The parts of a split frame are one picture of the run.
  const pictures = slices.filter((slice, index) => index === 0 || slice !== slices[index - 1])
  const whole = runs.find((run) => isSame(run.filter(isOld), pictures)) ?? []

  function between(first: SliceId | undefined, second: SliceId | undefined): SliceId[] {
    if (first === undefined || second === undefined) return []
    const run = runs.find((candidate) => candidate.includes(first) && candidate.includes(second)) ?? []
    const [from, to] = [run.indexOf(first), run.indexOf(second)]
    const inside = from < to ? run.slice(from + 1, to) : run.slice(to + 1, from).reverse()
    return inside.every(isNew) ? inside : []
  }

  const inner = slices.slice(1).map((slice, index) => between(slices[index], slice))
  return [whole.slice(0, whole.findIndex(isOld)), ...inner, whole.slice(whole.findLastIndex(isOld) + 1)]
}
