import { derivedId } from '../../base/ids'
import { poseOf, posesIn } from '../lookup'
import type { Animation, DirectionId, Frame, Pose, SliceId } from '../model'
import type { ClaimId } from './adoptIds'
import { isSame } from './threeWay'

/** The source's slices as they lie now, and which of them it has just gained. */
export interface Growth {
  /** Stretches that read as one animation: a folder, a whole sheet, a row of one. */
  runs: SliceId[][]
  added: Set<SliceId>
}

/**
 * Lets frames that the designer arranged gain the pictures that the artist put among them: between two neighbours,
 * and at either end of an animation that shows a whole run.
 */
export function growAnimation(animation: Animation, { runs, added }: Growth, claim: ClaimId): Animation {
  const { frames } = animation
  const shown = new Set(posesIn(animation).map(({ slice }) => slice))
  const isNew = (slice: SliceId): boolean => added.has(slice) && !shown.has(slice)
  const grown = runs.filter((run) => run.some(isNew) && run.some((slice) => shown.has(slice)))
  if (grown.length === 0) return animation

  const directions = [...new Set(posesIn(animation).map(({ direction }) => direction))]
  const gapsByDirection = directions.map((direction) => ({ direction, gaps: gapsIn(frames, direction, grown, isNew) }))
  const framesInGap = (gap: number): Frame[] => {
    const lanes = gapsByDirection.map(({ direction, gaps }) =>
      (gaps[gap] ?? []).map((slice): Pose => ({ direction, slice })),
    )
    return Array.from({ length: Math.max(...lanes.map(({ length }) => length)) }, (_, index) => {
      const poses = lanes.flatMap((lane) => lane[index] ?? [])
      return { id: claim(derivedId('frame', animation.id, ...poses.map(({ slice }) => slice))), poses }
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
  const whole = runs.find((run) => isSame(run.filter(isOld), slices)) ?? []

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
