import { sumBy } from 'es-toolkit'
import { groupBy, namesOf } from '../base/collections'
import { roleInName, rolesOf } from './hitData'
import { drawnDirections, notifySpan, shownPoses, type Span } from './lookup'
import type { Animation, Direction, Pose, Sprite } from './model'

/** Frames in a row that have a box of one name. */
export interface BoxRun extends Span {
  name: string
}

/** By name. `poses` has one for each frame. */
export function boxRunsOf(poses: Pose[]): Map<string, BoxRun[]> {
  const runs = new Map<string, BoxRun[]>()
  poses.forEach(({ boxes = [] }, index) => {
    for (const name of new Set(namesOf(boxes))) {
      const earlier = runs.get(name) ?? []
      const open = earlier.at(-1)
      if (open?.last === index - 1) open.last = index
      else earlier.push({ name, first: index, last: index })
      runs.set(name, earlier)
    }
  })
  return runs
}

/** Frames that lack a box, most likely by oversight. */
export interface Hole extends Span {
  name: string
  direction: Direction
}

/** An animation's holes, by the name of their box. A hit box has none: it is meant to come and go. */
export function holesIn(sprite: Sprite, animation: Animation): Map<string, [Hole, ...Hole[]]> {
  const isHitBox = (name: string): boolean => (rolesOf(sprite).get(name) ?? roleInName(name)) === 'hit'
  const holes = drawnDirections(sprite, animation).flatMap((direction) => {
    const poses = shownPoses(animation, direction.id)
    return [...boxRunsOf(poses)]
      .filter(([name]) => !isHitBox(name))
      .flatMap(([name, runs]) => holesAmong(runs, poses, animation).map((hole) => ({ ...hole, name, direction })))
  })
  return groupBy(holes, ({ name }) => name)
}

/** So many frames must have a box for each hole in it. At an end it takes more, as a box may well start late. */
const FRAMES_PER_HOLE = { inside: 2, atAnEnd: 3 }

/**
 * A hole is a single drawing without a box that is otherwise on every frame. A box that is off for longer, or at both
 * ends, comes and goes on purpose. A range on just those frames says that a gap is meant.
 */
function holesAmong(runs: BoxRun[], poses: Pose[], animation: Animation): Span[] {
  const ranges = animation.notifies.filter(({ lastFrame }) => lastFrame).map((range) => notifySpan(animation, range))
  const gaps = [...runs, { first: poses.length }]
    .map(({ first }, index) => ({ first: (runs[index - 1]?.last ?? -1) + 1, last: first - 1 }))
    .filter(({ first, last }) => first <= last && !ranges.some((range) => range.first === first && range.last === last))

  const isOneDrawing = ({ first, last }: Span): boolean =>
    poses.slice(first, last + 1).every(({ slice }) => slice === poses[first]?.slice)
  const atEnds = gaps.filter(({ first, last }) => first === 0 || last === poses.length - 1).length
  const needed = atEnds * FRAMES_PER_HOLE.atAnEnd + (gaps.length - atEnds) * FRAMES_PER_HOLE.inside
  const isMostlyThere = sumBy(runs, ({ first, last }) => last - first + 1) >= needed
  return isMostlyThere && atEnds < 2 && gaps.every(isOneDrawing) ? gaps : []
}
