import { compileSprite } from '#shared/sprite/compile'
import { createAnimation, createSprite, DEFAULT_DIRECTION } from '#shared/sprite/create'
import type { Notify } from '#shared/sprite/model'

/** A sprite whose animation `run` has a frame for each letter. The letter is the id of the frame and of its slice. */
export function lettered(letters: string, notifies: Omit<Notify, 'id'>[] = [], file = '/art/hero.png') {
  const ids = letters.split('')
  const slices = ids.map((id, index) => {
    const rect = { x: index * 8, y: 0, width: 8, height: 8 }
    return { id, source: 'sheet', picture: { file, rect }, width: 8, height: 8 }
  })
  const run = createAnimation({
    id: 'run',
    name: 'run',
    frames: ids.map((id) => ({ id, poses: [{ direction: DEFAULT_DIRECTION.id, slice: id }] })),
    notifies: notifies.map((notify) => ({ id: notify.name, ...notify })),
  })
  return createSprite({ sources: [{ id: 'sheet', kind: 'sheet', path: file }], slices, animations: [run] })
}

/** The first animation, as the runtime would get it. */
export const played = (sprite) => compileSprite(sprite).animations[0]
