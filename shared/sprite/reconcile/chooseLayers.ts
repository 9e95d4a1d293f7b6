import { changeById } from '../../base/patching'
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

/**
 * The same, for a sprite that has been unable to follow its file since a chosen layer went. Frames may have come and gone
 * meanwhile, so the pictures are left for the next refresh to match.
 */
export function repairLayers(sprite: Sprite, sourceId: SourceId, fresh: Sprite): Sprite {
  const [imported] = fresh.sources
  if (imported?.kind !== 'linked') return sprite
  const sources = changeById(sprite.sources, sourceId, (source) => ({ ...source, options: imported.options }))
  return { ...sprite, sources }
}
