import { changedChunks, EMPTY_GRID, replaceChunks, type CellGrid, type Chunk } from '../../map/chunks'
import { allLayers, mapLayers } from '../../map/layers'
import type { GameMap, LayerId } from '../../map/model'

/** A map for a worker that has an earlier one. It holds only the chunks that differ, and only those that can collide. */
export interface MapPatch {
  withoutCells: GameMap
  changes: Map<GridId, [key: number, chunk: Chunk | undefined][]>
}

/** Null is the painted collision. */
type GridId = LayerId | null

export function diffMap(before: GameMap | undefined, after: GameMap): MapPatch {
  const earlier = gridsOf(before)
  const changes: MapPatch['changes'] = new Map()
  for (const [id, grid] of gridsOf(after)) changes.set(id, changedChunks(earlier.get(id) ?? EMPTY_GRID, grid))
  return { withoutCells: withGrids(after, () => EMPTY_GRID), changes }
}

export function patchMap(before: GameMap | undefined, { withoutCells, changes }: MapPatch): GameMap {
  const earlier = gridsOf(before)
  return withGrids(withoutCells, (id) => {
    const own = changes.get(id)
    return own ? replaceChunks(earlier.get(id) ?? EMPTY_GRID, own) : EMPTY_GRID
  })
}

function gridsOf(map: GameMap | undefined): Map<GridId, CellGrid> {
  const grids = new Map<GridId, CellGrid>()
  if (!map) return grids
  for (const layer of allLayers(map)) {
    if (layer.kind === 'tiles' && layer.collides) grids.set(layer.id, layer.cells)
    if (layer.kind === 'rules') grids.set(layer.id, layer.values)
  }
  return grids.set(null, map.collision)
}

function withGrids(map: GameMap, gridOf: (id: GridId) => CellGrid): GameMap {
  const layered = mapLayers(map, (layer) => {
    if (layer.kind === 'rules') return { ...layer, values: gridOf(layer.id), pins: undefined }
    return layer.kind === 'tiles' ? { ...layer, cells: gridOf(layer.id) } : layer
  })
  return { ...layered, collision: gridOf(null), neighbours: undefined }
}
