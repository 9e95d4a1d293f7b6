// A map's bulk is its grids: they can be huge, and refer to nothing.

import type { SharedBulk } from '../../document/gate'
import {
  changedChunks,
  chunkKeysOf,
  chunksOf,
  EMPTY_GRID,
  gridOfChunks,
  replaceChunks,
  type CellGrid,
  type Chunk,
} from '../chunks'
import { mapLayers } from '../layers'
import type { GameMap } from '../model'

export function withoutBulk(map: GameMap): GameMap {
  return mapGrids({ ...map, neighbours: undefined }, () => EMPTY_GRID)
}

export const SHARED_CHUNKS: SharedBulk<GameMap> = {
  without(map, other) {
    const others = gridsOf(other)
    return mapGrids(map, (grid, name) =>
      gridOfChunks(
        changedChunks(others.get(name) ?? EMPTY_GRID, grid).filter((each): each is [number, Chunk] => !!each[1]),
      ),
    )
  },

  restore(map, other, source) {
    const [others, sources] = [gridsOf(other), gridsOf(source)]
    return mapGrids(map, (grid, name) => {
      const [theirs, whole] = [others.get(name), sources.get(name)]
      if (!theirs || !whole) return grid
      const unshared = chunkKeysOf(theirs).map((key): [number, undefined] => [key, undefined])
      return replaceChunks(whole, [...unshared, ...chunksOf(grid)])
    })
  },
}

/** A grid has the same name in every revision. */
function mapGrids(map: GameMap, convert: (grid: CellGrid, name: string) => CellGrid): GameMap {
  return mapLayers({ ...map, collision: convert(map.collision, 'collision') }, (layer) => {
    if (layer.kind === 'tiles') return { ...layer, cells: convert(layer.cells, `cells ${layer.id}`) }
    return layer.kind === 'rules' ? { ...layer, values: convert(layer.values, `values ${layer.id}`) } : layer
  })
}

function gridsOf(map: GameMap): Map<string, CellGrid> {
  const grids = new Map<string, CellGrid>()
  mapGrids(map, (grid, name) => (grids.set(name, grid), grid))
  return grids
}
