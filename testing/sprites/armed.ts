import { createObject, createObjectLayer } from '#shared/map/create'
import type { GameMap } from '#shared/map/model'
import type { Sprite } from '#shared/sprite/model'
import { lettered } from './lettered'

/** `idle` and `run`, of two frames each. Each has the notify `step` on its second, and a box `hurt` and socket `hand` on both. */
export function armed(parts: Partial<Sprite> = {}, art?: string): Sprite {
  const sprite = lettered('ab', [], art)
  const [run] = sprite.animations
  const animations = ['idle', 'run'].map((name) => {
    const frames = run.frames.map(({ id, poses: [pose] }) => {
      const boxes = [{ id: `hurt-${name}-${id}`, name: 'hurt', x: -2, y: -6, width: 4, height: 6 }]
      const sockets = [{ id: `hand-${name}-${id}`, name: 'hand', x: 2, y: -3, angle: 0 }]
      return { id: `${name}-${id}`, poses: [{ ...pose, boxes, sockets }] }
    })
    return { ...run, id: name, name, frames, notifies: [{ id: `step-${name}`, name: 'step', frame: `${name}-b` }] }
  })
  return { ...sprite, animations, ...parts }
}

/** Adds a layer `actors`, with an object `actor0`, `actor1`… that plays each of these animations of a sprite. */
export function withActors(map: GameMap, file: string, ...animations: (string | undefined)[]): GameMap {
  const objects = animations.map((animation, index) =>
    createObject({ id: `actor${index}`, x: 8 + 16 * index, y: 16, shape: { kind: 'sprite', file, animation } }),
  )
  return { ...map, layers: [...map.layers, createObjectLayer({ id: 'actors', name: 'actors', objects })] }
}
