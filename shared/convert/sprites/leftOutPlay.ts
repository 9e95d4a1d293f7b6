import { listOfNames } from '../../base/names'
import { warning, type Problem } from '../../base/problems'
import { hasMotion } from '../../sprite/compile'
import type { PackedSprite } from './packSprites'

/** For a format that has no place for a graph or for root motion. `onlyInJson` has our own JSON beside it. */
export function leftOutPlay({ data, origin }: PackedSprite, where: 'notInGif' | 'onlyInJson'): Problem[] {
  const moving = data.animations.filter(hasMotion)
  return [
    ...(data.graph ? [warning(origin, `graph.graph_${where}`)] : []),
    ...(moving.length > 0 ? [warning(origin, `graph.motion_${where}`, { names: listOfNames(moving) })] : []),
  ]
}
