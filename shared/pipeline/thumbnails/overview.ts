import type { Rect, Size } from '../../base/geometry'
import { cellAt, GridWriter } from '../../map/cellGrid'
import type { CellGrid } from '../../map/chunks'
import { placedLayers } from '../../map/drawing/placedLayers'
import type { GameMap, Layer } from '../../map/model'
import { boundsOfLayer } from '../../map/ruleLayers'
import type { Content } from '../../project/documents'

const MOST_CELLS_ACROSS = 192

/** As much of a document as a thumbnail can show, so that a huge map is quick to send and to draw. */
export function overviewOf(content: Content): Content {
  if (content.kind !== 'map') return content
  const stride = Math.ceil(Math.max(content.bounds.width, content.bounds.height) / MOST_CELLS_ACROSS)
  return stride > 1 ? sampledTiles(content, stride) : content
}

/** The map's tile and rule layers alone, with every `stride`th column and row. */
export function sampledTiles(map: GameMap, stride: number): GameMap {
  const sizeOf = (area: Size): Size => ({
    width: Math.ceil(area.width / stride),
    height: Math.ceil(area.height / stride),
  })
  function sample(grid: CellGrid, area: Rect): CellGrid {
    const [cells, { width, height }] = [new GridWriter(), sizeOf(area)]
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) cells.set(x, y, cellAt(grid, area.x + x * stride, area.y + y * stride))
    }
    return cells.finish()
  }
  const layers = placedLayers(map).flatMap(({ layer, visible, opacity, tint }): Layer[] => {
    const looks = { visible, opacity, tint, offset: { x: 0, y: 0 } }
    // A hidden one may have the values that another draws.
    if (layer.kind === 'rules')
      return [{ ...layer, ...looks, values: sample(layer.values, boundsOfLayer(map, layer)), pins: undefined }]
    return layer.kind === 'tiles' && visible ? [{ ...layer, ...looks, cells: sample(layer.cells, map.bounds) }] : []
  })
  return { ...map, bounds: { x: 0, y: 0, ...sizeOf(map.bounds) }, clip: undefined, neighbours: undefined, layers }
}
