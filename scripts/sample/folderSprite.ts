import type { Point } from '#shared/base/geometry'
import type { Animation, Sprite } from '#shared/sprite/model'
import { encodePng } from '../../electron/io/imageCodec'
import { marksOf, timed, type DrawnAnimation } from './drawn'

const COMPASS = ['right', 'down-right', 'down', 'down-left', 'left', 'up-left', 'up', 'up-right']

type Draw = (angle: number) => DrawnAnimation[]

/** What an artist would hand over: `ANIMATION/DIRECTION/FRAME.png`, in eight directions. */
export async function frameFiles(draw: Draw): Promise<Record<string, Uint8Array>> {
  const files: Record<string, Uint8Array> = {}
  for (const [turn, direction] of COMPASS.entries()) {
    for (const { name, frames } of draw(turn * 45)) {
      for (const [index, { drawing }] of frames.entries()) {
        files[`${name}/${direction}/${index}.png`] = await encodePng(drawing.image)
      }
    }
  }
  return files
}

/** What a designer would add to the import of those files: the pivot, the timing, notifies, boxes and sockets. */
export function designed(imported: Sprite, pivot: Point, draw: Draw): Sprite {
  const directions = imported.directions.toSorted((a, b) => (a.angle ?? 0) - (b.angle ?? 0))
  const views = new Map(directions.map(({ id, angle = 0 }) => [id, draw(angle)]))
  const animations = draw(0).flatMap((drawn, row): Animation[] => {
    const animation = imported.animations.find(({ name }) => name === drawn.name)
    if (!animation) return []
    const frames = animation.frames.map((frame, index) => ({
      ...frame,
      poses: frame.poses.map((pose) => ({ ...pose, ...marksOf(views.get(pose.direction)?.[row]?.frames[index]) })),
    }))
    return [{ ...animation, ...timed(frames, drawn) }]
  })
  return { ...imported, directions, pivot, animations }
}
