import { range, uniq } from 'es-toolkit'
import { warning, type Problem } from '../base/problems'
import type { PoseData } from '../runtime/spriteData'
import { holesIn, type Hole } from '../sprite/boxRuns'
import { compileSprite } from '../sprite/compile'
import { framesFacing, posesFacing } from '../sprite/lookup'
import type { Animation, Sprite } from '../sprite/model'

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

/** `holes` are those of one box. */
export function describeHoles(sprite: Sprite, animation: Animation, holes: Hole[], file: string): Problem {
  const frames = uniq(holes.flatMap(({ first, last }) => range(first, last + 1))).sort((a, b) => a - b)
  const directions = uniq(holes.map(({ direction }) => direction.name)).join(', ')
  return warning(file, 'pose.hole', {
    name: holes[0]?.name ?? '',
    animation: sprite.directions.length > 1 ? `${animation.name} (${directions})` : animation.name,
    frames: frames.join(', '),
    count: frames.length,
  })
}

export function holesInBoxes(sprite: Sprite, file: string): Problem[] {
  return sprite.animations.flatMap((animation) =>
    Array.from(holesIn(sprite, animation).values(), (holes) => describeHoles(sprite, animation, holes, file)),
  )
}
