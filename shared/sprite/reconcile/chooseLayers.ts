import type { SourceId, Sprite } from '../model'
import { reconcile } from './reconcile'

/**
 * Shows other layers of a source's Aseprite file. `fresh` is that file imported with them. Every picture may change,
 * but each is still the frame that it was, so nothing is left to matching.
 */
export function chooseLayers(sprite: Sprite, sourceId: SourceId, fresh: Sprite): Sprite {
  const [before, [imported]] = [sprite.sources.find(({ id }) => id === sourceId), fresh.sources]
  if (before?.kind !== 'linked' || imported?.kind !== 'linked') return sprite
  const source = { ...before, options: imported.options }
  const slices = sprite.slices.map((slice) => {
    const redrawn = slice.source === sourceId && fresh.slices[slice.picture.index ?? 0]
    return redrawn ? { ...redrawn, id: slice.id, source: sourceId } : slice
  })
  const sources = sprite.sources.map((each) => (each === before ? source : each))
  return reconcile({ ...sprite, sources, slices }, source, fresh, new Map())
}
