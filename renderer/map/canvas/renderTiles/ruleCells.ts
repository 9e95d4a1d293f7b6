import { EMPTY } from '#shared/map/cell'
import { placedBlit } from '#shared/map/drawing/blits'
import type { GameMap } from '#shared/map/model'
import { sourceOf } from '#shared/map/ruleLayers'
import type { RuleLayer } from '#shared/map/ruleModel'
import { ruledExtent, typicalTiles } from '#shared/map/rules/looks'
import type { RuleTiles } from '#shared/map/rules/RuleTiles'
import { once } from 'es-toolkit'
import { NO_BITMAP, tileBitmaps, type TileOptions } from './cellBitmaps'
import { cellsOfGrid, cellsOfTiles, type RasterSource, type CellStyle, type Detail } from './rasterize'

/** The rules are run for every cell of a layer up to this size, and of a larger one while cells are this many pixels. */
const MOST_CELLS_ALWAYS_RULED = 160 * 160
const SMALLEST_RULED_PIXELS = 3

export function ruleStyle(
  map: GameMap,
  layer: RuleLayer,
  { geometry, area }: RuleTiles,
  options: TileOptions,
): CellStyle {
  const bitmapOf = tileBitmaps(map, options, (cell, timeMs) => placedBlit(map, cell, { x: 0, y: 0 }, timeMs))
  const extent = geometry.cellsIn(ruledExtent(map, layer))
  return { geometry, bounds: area, extent, order: 'right-down', finestLevel: 0, bitmapOf }
}

/** A rule layer's tiles. From too far to tell them apart, each value shows as one tile, so that no rule need be run. */
export function cellsOfRules(map: GameMap, layer: RuleLayer, tiles: RuleTiles): RasterSource {
  const [near, far] = [cellsOfTiles(tiles), cellsOfGrid(sourceOf(map, layer).values)]
  const isSmall = tiles.area.width * tiles.area.height <= MOST_CELLS_ALWAYS_RULED
  const isNear = ({ block, level }: Detail): boolean => isSmall || level === 0 || block.width >= SMALLEST_RULED_PIXELS
  const typical = once(() => typicalTiles(map, layer))
  return {
    revision: near.revision,
    inputsOf: (cells, detail) =>
      isNear(detail)
        ? near.inputsOf(cells, detail)
        : [layer.ruleSet, layer.optionalGroups, layer.biomes, ...far.inputsOf(cells, detail)],
    rasterize(style, area, detail, bitmapOf) {
      if (isNear(detail)) return near.rasterize(style, area, detail, bitmapOf)
      const tileOf = typical()
      return far.rasterize(style, area, detail, (value) => {
        const cell = tileOf(value)
        return cell === EMPTY ? NO_BITMAP : bitmapOf(cell)
      })
    },
  }
}
