import { newId } from '../../base/ids'
import { createAnimation, createSprite } from '../create'
import { slicesShownBy } from '../lookup'
import type { Animation, SliceId, Sprite } from '../model'
import { framesOf, type Lane } from './showSlices'

/**
 * A new sprite of these slices, with the animations that show only them. If there are none, it gets one of all the
 * slices.
 */
export function splitOffSlices(sprite: Sprite, lane: Lane): Sprite {
  const chosen = new Set(lane.slices)
  const within = sprite.animations.filter((animation) => {
    const shown = slicesShownBy(animation)
    return shown.length > 0 && shown.every((id) => chosen.has(id))
  })
  const all = createAnimation({ id: newId(), name: 'all', mode: 'loop', frames: framesOf([lane]) })
  return partOf(sprite, chosen, within.length > 0 ? within : [all])
}

export function splitOffAnimation(sprite: Sprite, animation: Animation): Sprite {
  return partOf(sprite, new Set(slicesShownBy(animation)), [animation])
}

function partOf(sprite: Sprite, ids: Set<SliceId>, animations: Animation[]): Sprite {
  const slices = sprite.slices.filter(({ id }) => ids.has(id))
  const usedSources = new Set(slices.map(({ source }) => source))
  const sources = sprite.sources.filter(({ id }) => usedSources.has(id)).map((source) => ({ ...source, partial: true }))
  const { directions, pivot } = sprite
  return createSprite({ sources, slices, directions, animations, ...(pivot && { pivot }) })
}
