import { minus, plus, type Point } from '../../base/geometry'
import { originInTiled } from '../../map/drawing/placedLayers'
import { mapLayers } from '../../map/layers'
import type { GameMap } from '../../map/model'
import type { MapGrid } from '../../runtime/mapData'
import { isStaggered } from '../../runtime/projection'
import type { TiledMap } from './schema'

type TiledGrid = Pick<
  TiledMap,
  'orientation' | 'tilewidth' | 'tileheight' | 'hexsidelength' | 'staggeraxis' | 'staggerindex'
>

/** Without the settings that its orientation has no use for, which Tiled may keep. */
export function fromTiledGrid(tiled: TiledGrid): MapGrid {
  const { tilewidth: tileWidth, tileheight: tileHeight, staggeraxis = 'y', staggerindex = 'odd' } = tiled
  const orientation = tiled.orientation === 'orthogonal' ? undefined : tiled.orientation
  return {
    tileWidth,
    tileHeight,
    ...(orientation && { orientation }),
    ...(isStaggered({ orientation }) && { staggerAxis: staggeraxis, staggerIndex: staggerindex }),
    ...(orientation === 'hexagonal' && { hexSideLength: tiled.hexsidelength ?? 0 }),
  }
}

export function toTiledGrid(grid: MapGrid): TiledGrid {
  return {
    orientation: grid.orientation ?? 'orthogonal',
    tilewidth: grid.tileWidth,
    tileheight: grid.tileHeight,
    hexsidelength: grid.hexSideLength,
    staggeraxis: grid.staggerAxis,
    staggerindex: grid.staggerIndex,
  }
}

export const fromTiledOrigin = (map: GameMap): GameMap => withPictureMoved(map, minus)
export const toTiledOrigin = (map: GameMap): GameMap => withPictureMoved(map, plus)

/** Image layers and the parallax origin are placed in the picture, not among the cells. */
function withPictureMoved(map: GameMap, move: (point: Point, by: Point) => Point): GameMap {
  if (map.orientation !== 'isometric') return map
  const by = originInTiled(map)
  const origin = move(map.parallaxOrigin ?? { x: 0, y: 0 }, by)
  return {
    ...mapLayers(map, (layer) => (layer.kind === 'image' ? { ...layer, offset: move(layer.offset, by) } : layer)),
    parallaxOrigin: origin.x === 0 && origin.y === 0 ? undefined : origin,
  }
}
