import { warning, type Problem } from '../base/problems'
import { poseOf } from '../sprite/lookup'
import type { Sprite } from '../sprite/model'

/** Where a direction has fewer images than its animation has frames, the export repeats one. */
export function unevenDirections({ animations, directions }: Sprite, file: string): Problem[] {
  return animations.flatMap(({ name, frames }) => {
    const drawn = (direction = ''): number => frames.filter((frame) => poseOf(frame, direction)).length
    return directions
      .filter(({ id, mirrorOf }) => drawn(mirrorOf) === 0 && drawn(id) > 0 && drawn(id) < frames.length)
      .map(({ id, name: direction }) =>
        warning(file, 'check.unevenDirection', {
          animation: name,
          direction,
          images: drawn(id),
          frames: frames.length,
        }),
      )
  })
}
