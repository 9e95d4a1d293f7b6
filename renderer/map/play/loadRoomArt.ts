import { allLayers } from '#shared/map/layers'
import type { Playable } from '#shared/playtest/playable'
import { pictureNow } from '../../canvas/images'
import { linkedTypes } from '../../documents/projectTypes'
import { loadSprites } from '../objects/drawing/ObjectLayerView'

/** Asks for every room's pictures now, so that none is blank when the player comes into it. */
export function loadRoomArt(playable: Playable): void {
  const tilesets = new Set(playable.flatMap(({ map }) => map.tilesets.map(({ tileset }) => tileset)))
  for (const tileset of tilesets)
    for (const { image } of [tileset, ...tileset.tiles.values()]) if (image) pictureNow(image)
  for (const { map } of playable) {
    for (const layer of allLayers(map)) {
      if (layer.kind === 'image' && layer.image) pictureNow(layer.image)
      if (layer.kind === 'objects') loadSprites(layer.objects, linkedTypes(map))
    }
  }
}
