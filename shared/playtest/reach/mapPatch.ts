import { isEqual } from 'es-toolkit'
import { changedChunks, EMPTY_GRID, replaceChunks, type CellGrid, type Chunk } from '../../map/chunks'
import { allLayers, mapLayers } from '../../map/layers'
import type { GameMap, LayerId } from '../../map/model'
import type { Playable, PlayableRoom } from '../playable'

/** A playable for a worker that has an earlier one. A room has no `map` if it has the same as before. */
export type PlayablePatch = (Omit<PlayableRoom, 'map'> & { map?: MapPatch })[]

/** It holds only the chunks that differ, and only those that can collide. */
interface MapPatch {
  withoutCells: GameMap
  /** The tilesets are the same as the earlier map's, and are left out. */
  keepsTilesets: boolean
  changes: Map<GridId, [key: number, chunk: Chunk | undefined][]>
}

/** Null is the painted collision. */
type GridId = LayerId | null

export function diffPlayable(before: Playable | undefined, after: Playable): PlayablePatch {
  return after.map(({ map, ...room }) => {
    const old = mapCalled(before, room.name)
    return map === old ? room : { ...room, map: diffMap(old, map) }
  })
}

/** A room that has not changed keeps its very map, by which the prover knows it. */
export function patchPlayable(before: Playable | undefined, patch: PlayablePatch): Playable {
  const [first, ...others] = patch.flatMap((room) => {
    const old = mapCalled(before, room.name)
    const map = room.map ? patchMap(old, room.map) : old
    return map ? { ...room, map } : []
  })
  if (!first) throw new Error('The patch is for another playable.')
  return [first, ...others]
}

function mapCalled(playable: Playable | undefined, name: string): GameMap | undefined {
  return playable?.find((room) => room.name === name)?.map
}

function diffMap(before: GameMap | undefined, after: GameMap): MapPatch {
  const earlier = gridsOf(before)
  const changes: MapPatch['changes'] = new Map()
  for (const [id, grid] of gridsOf(after)) changes.set(id, changedChunks(earlier.get(id) ?? EMPTY_GRID, grid))
  const keepsTilesets = isEqual(before?.tilesets, after.tilesets)
  const withoutCells = { ...withGrids(after, () => EMPTY_GRID), ...(keepsTilesets && { tilesets: [] }) }
  return { withoutCells, keepsTilesets, changes }
}

function patchMap(before: GameMap | undefined, { withoutCells, keepsTilesets, changes }: MapPatch): GameMap {
  const earlier = gridsOf(before)
  const { tilesets } = keepsTilesets && before ? before : withoutCells
  return withGrids({ ...withoutCells, tilesets }, (id) => {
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
