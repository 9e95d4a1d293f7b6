import { warning, type Problem } from '../base/problems'
import type { PoseData } from '../runtime/spriteData'
import { compileSprite } from '../sprite/compile'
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

/** An effect whose socket is not on its frame plays at the pivot, and an attachment with no socket shows nowhere. */
export function missingSockets(sprite: Sprite, file: string): Problem[] {
  const { animations, attachments = [] } = compileSprite(sprite)
  const lacks = (pose: PoseData | undefined, socket: string): boolean =>
    !pose?.sockets?.some(({ name }) => name === socket)
  const ofEffects = animations.flatMap(({ name: animation, reverse, notifies, directions }) =>
    notifies.flatMap(({ name, frame, lastFrame = frame, effect: { socket } = {} }) =>
      socket !== undefined && directions.some(({ frames }) => lacks(frames[reverse ? lastFrame : frame], socket))
        ? warning(file, 'effects.missingSocket', { name, animation, socket })
        : [],
    ),
  )
  const poses = animations.flatMap(({ directions }) => directions.flatMap(({ frames }) => frames))
  const unheld = attachments.filter(({ socket }) => poses.every((pose) => lacks(pose, socket)))
  return [...ofEffects, ...unheld.map(({ socket }) => warning(file, 'effects.unheld', { socket }))]
}
