// The settings of a behaviour that are places on the map: a mover's waypoints, and the top of a spring's throw.
// They are shown and dragged as the points of a field are, under paths that no field can have.

import { centerOf, minus, plus, type Point } from '#shared/base/geometry'
import { behaviorOfObject, overruleBehavior } from '#shared/map/behaviors'
import { tidyPoint } from '#shared/map/edits/objectGeometry'
import type { GameMap, MapObject } from '#shared/map/model'
import { unproject } from '#shared/runtime/projection'
import type { PointField, ValuePath } from '#shared/types/points'
import { linkedTypes } from '../../documents/projectTypes'
import { boundsOf } from './extent'
import type { LocatedObject } from './view'

/** A field's name is never empty. */
const BEHAVIOR = ''

export const isBehaviorPoint = ([first]: ValuePath): boolean => first === BEHAVIOR

/** What they are measured from, on the map's ground: a spring's top, or a mover's middle. */
export function anchorOf(map: GameMap, { object, on }: LocatedObject): Point {
  const bounds = boundsOf(map, object)
  const isSpring = behaviorOfObject(object, linkedTypes(map))?.kind === 'spring'
  return unproject(map, plus({ ...centerOf(bounds), ...(isSpring && { y: bounds.y }) }, on.offset))
}

export function behaviorPointsOf(map: GameMap, { object, on }: LocatedObject): PointField[] {
  const behavior = behaviorOfObject(object, linkedTypes(map))
  const placed = ([x, y]: [number, number], index: number): PointField['points'][number] => ({
    at: plus(anchorOf(map, { object, on }), { x, y }),
    path: [BEHAVIOR, String(index)],
  })
  if (behavior?.kind === 'spring') return [{ kind: 'point', points: [placed([0, -behavior.height], 0)] }]
  return behavior?.kind === 'mover' ? [{ kind: 'path', points: behavior.path.map(placed) }] : []
}

/** As `setPoint` does for a field. */
export function withBehaviorPoint(
  map: GameMap,
  { object, on }: LocatedObject,
  [, index]: ValuePath,
  to: Point | undefined,
  inserts = false,
): MapObject {
  const types = linkedTypes(map)
  const [behavior, by] = [behaviorOfObject(object, types), to && tidyPoint(minus(to, anchorOf(map, { object, on })))]
  if (behavior?.kind === 'spring') return overruleBehavior(object, types, { height: by && Math.max(0, 0 - by.y) })
  if (behavior?.kind !== 'mover') return object
  const added: [number, number][] = by ? [[by.x, by.y]] : []
  return overruleBehavior(object, types, { path: behavior.path.toSpliced(Number(index), inserts ? 0 : 1, ...added) })
}
