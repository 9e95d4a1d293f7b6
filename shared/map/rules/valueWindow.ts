import { clamp } from 'es-toolkit'
import { contains, intersection, type Point, type Rect } from '../../base/geometry'
import { cellAt, CHUNK_SIDE, chunkRect, readCells } from '../cellGrid'
import { allLayers } from '../layers'
import type { GameMap } from '../model'
import { boundsOfLayer, geometryOfLayer } from '../ruleLayers'
import { RULE_REACH, type RuleLayer } from '../ruleModel'

export const WINDOW_SIDE = CHUNK_SIDE + 2 * RULE_REACH

/** The cells that rules can see from one chunk. */
function windowRect(key: number): Rect {
  const { x, y } = chunkRect(key)
  return { x: x - RULE_REACH, y: y - RULE_REACH, width: WINDOW_SIDE, height: WINDOW_SIDE }
}

/** Their values, row by row. Beyond the map they are a neighbour's or, where there is none, the nearest cell's. */
export function readWindow(map: GameMap, source: RuleLayer, key: number): Uint32Array {
  const [area, bounds] = [windowRect(key), boundsOfLayer(map, source)]
  const values = readCells(source.values, area)
  const inside = intersection(area, bounds)
  if (inside?.width === WINDOW_SIDE && inside.height === WINDOW_SIDE) return values
  const beyond = neighbourValues(map, source)
  for (let index = 0; index < values.length; index++) {
    const cell = { x: area.x + (index % WINDOW_SIDE), y: area.y + Math.floor(index / WINDOW_SIDE) }
    if (contains(bounds, cell)) continue
    const x = clamp(cell.x, bounds.x, bounds.x + bounds.width - 1)
    const y = clamp(cell.y, bounds.y, bounds.y + bounds.height - 1)
    // Past a corner, a neighbour's edge goes on as the map's own does, so that both rooms see the same there.
    values[index] = beyond(cell) ?? beyond({ x: cell.x, y }) ?? beyond({ x, y: cell.y }) ?? cellAt(source.values, x, y)
  }
  return values
}

/** A neighbour's layer is the one that is painted with the same rule set's values. */
function neighbourValues(map: GameMap, source: RuleLayer): (cell: Point) => number | undefined {
  const geometry = geometryOfLayer(map, source)
  const rooms = (map.neighbours ?? []).flatMap(({ map: room, offset }) => {
    const alike = allLayers(room).flatMap((layer) =>
      layer.kind === 'rules' && layer.ruleSet === source.ruleSet && layer.source === undefined ? layer : [],
    )
    const layer = alike.find(({ name }) => name === source.name) ?? alike[0]
    return layer ? { layer, offset, grid: geometryOfLayer(room, layer), bounds: boundsOfLayer(room, layer) } : []
  })
  return ({ x, y }) => {
    const middle = geometry.toPixels({ x: x + 0.5, y: y + 0.5 })
    for (const { layer, offset, grid, bounds } of rooms) {
      const cell = grid.cellAt({ x: middle.x - offset.x, y: middle.y - offset.y })
      if (contains(bounds, cell)) return cellAt(layer.values, cell.x, cell.y)
    }
    return undefined
  }
}
