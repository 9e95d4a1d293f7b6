import type { Rect } from '../../../geometry'
import type { CollisionKind, GameMap, MapObject } from '../../../map/model'
import { tileOf } from '../../../map/tiles'
import { labelOf, type Notes } from '../notes'
import { isScenery, layerRoles } from './layerRoles'
import { noteSubstitute } from './markTiles'
import { worldOutline } from './outline'
import { snapToCells } from './snapToCells'
import { spawnLikenessOf } from './spawn'
import { kindFor, meaningsOf, strongest } from './verdict'
import { meaningOf, type Meaning } from './vocabulary'

/** Cells to paint. */
export interface Patch {
  kind: CollisionKind
  area: Rect
  /** It comes from a layer that is there for collision, rather than from a stray crate. */
  isOfSolidLayer: boolean
}

const SOLID_LAYERS: (Meaning | undefined)[] = ['collision', 'oneWay', 'wall', 'slope', 'platform', 'ground']
/** Outside such a layer, a "platform" is more likely a moving one than part of the level. */
const SOLID_ANYWHERE: (Meaning | undefined)[] = ['collision', 'oneWay', 'wall', 'slope']

/** The cells under the map's collision objects. The objects themselves stay as they are. */
export function patchesFromObjects(map: GameMap, notes: Notes): Patch[] {
  const cell = { width: map.tileWidth, height: map.tileHeight }
  return layerRoles(map).flatMap(({ layer, role, offset }) => {
    if (layer.kind !== 'objects' || isScenery(role)) return []
    return layer.objects.flatMap((object) => {
      const outline = worldOutline(object, offset, map)
      const kind = outline && spawnLikenessOf(object, map) === 0 && kindOf(object, role, map, notes)
      if (!kind) return []
      const { areas, moved } = snapToCells(outline, cell, map.bounds)
      notes.add('tiled.paintedFromObjects', layer.name)
      if (moved) notes.add('tiled.movedObjects', labelOf(object) || `(${object.x}, ${object.y})`)
      // Only the top of a one-way box is a floor.
      const isBox = kind === 'oneWay' && outline.closed && areas.length === 1
      return areas.map((area) => ({
        kind,
        area: isBox ? { ...area, height: 1 } : area,
        isOfSolidLayer: role === 'collision',
      }))
    })
  })
}

function kindOf(object: MapObject, role: Meaning | undefined, map: GameMap, notes: Notes): CollisionKind | undefined {
  const tile = object.shape.kind === 'tile' ? tileOf(map, object.shape.cell) : undefined
  const own = strongest(meaningsOf(object)) ?? strongest([meaningOf(object.name), ...meaningsOf(tile ?? {})])
  const inSolidLayer = SOLID_LAYERS.includes(role)
  if (!inSolidLayer && !SOLID_ANYWHERE.includes(own)) return undefined
  noteSubstitute(own ?? role, labelOf(object), notes)
  const ofLayer = role === 'oneWay' ? 'oneWay' : 'blocked'
  const kind = kindFor(own) ?? ofLayer
  if (kind === 'empty') return undefined
  return role === 'oneWay' ? ofLayer : kind
}
