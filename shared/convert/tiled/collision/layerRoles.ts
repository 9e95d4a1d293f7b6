import { placedLayers, type LeafLayer, type PlacedLayer } from '../../../map/drawing/placedLayers'
import type { GameMap, Layer } from '../../../map/model'
import { meaningsOf, strongest } from './verdict'
import { meaningOf, type Meaning } from './vocabulary'

/** A layer with what it, or a group around it, says that it is for. */
export interface LayerRole<Of extends LeafLayer = LeafLayer> extends PlacedLayer<Of> {
  role: Meaning | undefined
}

export function layerRoles(map: GameMap): LayerRole[] {
  return placedLayers(map).map((placed) => ({
    ...placed,
    role: [...placed.groups, placed.layer].reduce(roleWithin, undefined),
  }))
}

export function isScenery(role: Meaning | undefined): boolean {
  return role === 'backdrop' || role === 'passable'
}

function roleWithin(ofGroup: Meaning | undefined, layer: Layer): Meaning | undefined {
  const own =
    strongest(meaningsOf({ properties: layer.properties })) ?? meaningOf(layer.name) ?? meaningOf(layer.type ?? '')
  if (own === 'collision' || own === 'oneWay') return own
  // What scrolls at another speed is not where the player is.
  if (isScenery(ofGroup) || layer.parallax.x !== 1 || layer.parallax.y !== 1) return 'backdrop'
  if (ofGroup === 'collision' && (own === 'ground' || own === 'platform' || own === 'wall')) return ofGroup
  return own ?? ofGroup
}
