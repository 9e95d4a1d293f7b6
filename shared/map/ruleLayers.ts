import type { Rect } from '../base/geometry'
import { geometryOf, pixelBounds, type GridGeometry } from './gridGeometry'
import { allLayers, findLayer } from './layers'
import type { GameMap, Layer, MapTileset } from './model'
import type { RuleLayer, RuleSet } from './ruleModel'

export function ruleLayersOf(map: Pick<GameMap, 'layers'>): RuleLayer[] {
  return allLayers(map).filter((layer) => layer.kind === 'rules')
}

export function tilesetOfLayer({ tilesets }: GameMap, layer: RuleLayer): MapTileset | undefined {
  return tilesets.find(({ id }) => id === layer.tileset)
}

/** Undefined too while its tileset is missing. */
export function ruleSetOf(map: GameMap, layer: RuleLayer): RuleSet | undefined {
  return tilesetOfLayer(map, layer)?.tileset.ruleSets?.find(({ id }) => id === layer.ruleSet)
}

/** The layer whose values it draws. */
export function sourceOf(map: GameMap, layer: RuleLayer): RuleLayer {
  const source = layer.source === undefined ? undefined : findLayer(map, layer.source)
  return source?.kind === 'rules' ? source : layer
}

/** Where a layer's cells lie. Only on an orthogonal map can they have a size of their own. */
export function geometryOfLayer(map: GameMap, layer: Layer | undefined): GridGeometry {
  const side = layer?.kind === 'rules' && !map.orientation ? layer.cellSize : undefined
  return geometryOf(side === undefined ? map : { tileWidth: side, tileHeight: side })
}

/** The map's bounds, in a layer's cells. */
export function boundsOfLayer(map: GameMap, layer: Layer | undefined): Rect {
  const geometry = geometryOfLayer(map, layer)
  return geometry === geometryOf(map) ? map.bounds : geometry.cellsIn({ ...pixelBounds(map), ...map.clip })
}

/** The cells that may have tiles. A dual grid has one more each way. */
export function tileAreaOf(map: GameMap, layer: RuleLayer): Rect {
  const [bounds, extra] = [boundsOfLayer(map, sourceOf(map, layer)), ruleSetOf(map, layer)?.dualGrid ? 1 : 0]
  return { ...bounds, width: bounds.width + extra, height: bounds.height + extra }
}
