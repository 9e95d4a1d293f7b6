// Where work on a map begins, until the user has chosen a layer or a tileset.

import { countBy, sortBy } from 'es-toolkit'
import { slotOn } from '../cell'
import { chunksOf } from '../chunks'
import { placedLayers } from '../drawing/placedLayers'
import type { GameMap, Layer, MapTileset } from '../model'
import { imagesOf } from '../tiles'
import { valuesOf } from './ruleLayers'

/** They tell a layer's tilesets as well as a huge map's thousands would. */
const CHUNKS_LOOKED_AT = 16

/** The top layer that can be painted on, ground before scenery. */
export function firstLayerToPaint(map: GameMap): Layer | undefined {
  const placed = placedLayers(map)
  const open = placed.flatMap(({ layer, visible, locked }) =>
    (layer.kind === 'tiles' || layer.kind === 'rules') && visible && !locked ? layer : [],
  )
  const hasWalls = (layer: Layer): boolean =>
    layer.kind === 'rules' &&
    layer.source === undefined &&
    valuesOf(map, layer.id).some(({ collision }) => collision === 'blocked')
  return (
    open.findLast(hasWalls) ??
    open.findLast((layer) => (layer.kind === 'tiles' ? layer.collides : layer.source === undefined)) ??
    open.at(-1) ??
    placed.at(-1)?.layer
  )
}

/** The most used first. A rule layer that is only blocked out draws from none. */
export function tilesetsDrawnBy(map: GameMap, layer: Layer | undefined): MapTileset[] {
  if (layer?.kind === 'rules')
    return map.tilesets.filter(({ id, tileset }) => id === layer.tileset && imagesOf(tileset).length > 0)
  if (layer?.kind !== 'tiles') return []
  const cells = chunksOf(layer.cells)
    .slice(0, CHUNKS_LOOKED_AT)
    .flatMap(([, chunk]) => [...chunk])
  const counts = countBy(cells, (cell) => slotOn(map, cell))
  const used = map.tilesets.filter(({ slot }) => slot in counts)
  return sortBy(used, [({ slot }) => -(counts[slot] ?? 0)])
}
