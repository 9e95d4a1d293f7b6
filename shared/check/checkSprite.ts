import { warning, type Problem } from '../base/problems'
import { framesFacing, posesFacing } from '../sprite/lookup'
import type { Sprite } from '../sprite/model'

/** Where a direction has fewer images than its animation has frames, the export repeats one. */
export function unevenDirections({ animations, directions }: Sprite, file: string): Problem[] {
  return animations.flatMap((animation) =>
    directions.flatMap((direction) => {
      const [images, frames] = [framesFacing(animation, direction), animation.frames.length]
      if (images === 0 || images === frames || posesFacing(animation, direction).mirrored) return []
      const values = { animation: animation.name, direction: direction.name, images, frames }
      return warning(file, 'check.unevenDirection', values)
    }),
  )
}
