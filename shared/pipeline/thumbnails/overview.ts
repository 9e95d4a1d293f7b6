import { cellAt, GridWriter } from '../../map/cellGrid'
import { placedLayers } from '../../map/drawing/placedLayers'
import type { GameMap, Layer } from '../../map/model'
import type { Content } from '../../project/documents'

const MOST_CELLS_ACROSS = 192

/** As much of a document as a thumbnail can show, so that a huge map is quick to send and to draw. */
export function overviewOf(content: Content): Content {
  if (content.kind !== 'map') return content
  const stride = Math.ceil(Math.max(content.bounds.width, content.bounds.height) / MOST_CELLS_ACROSS)
  return stride > 1 ? sampledTiles(content, stride) : content
}

/** The map's tile layers alone, with every `stride`th column and row. */
export function sampledTiles(map: GameMap, stride: number): GameMap {
  const [width, height] = [Math.ceil(map.bounds.width / stride), Math.ceil(map.bounds.height / stride)]
  const layers = placedLayers(map).flatMap(({ layer, visible, opacity, tint }): Layer[] => {
    if (layer.kind !== 'tiles' || !visible) return []
    const cells = new GridWriter()
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) {
        cells.set(x, y, cellAt(layer.cells, map.bounds.x + x * stride, map.bounds.y + y * stride))
      }
    }
    return [{ ...layer, opacity, tint, offset: { x: 0, y: 0 }, cells: cells.finish() }]
  })
  return { ...map, bounds: { x: 0, y: 0, width, height }, layers }
}
