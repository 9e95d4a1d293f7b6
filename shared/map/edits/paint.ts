import { contains, type Point, type Rect } from '../../base/geometry'
import { patched } from '../../base/patching'
import { EMPTY } from '../cell'
import { CHUNK_CELLS, chunkRect, forEachCell, GridWriter, withChunks } from '../cellGrid'
import { chunkIn, chunksOf, EMPTY_GRID, type CellGrid, type Chunk } from '../chunks'
import { placedLayers } from '../drawing/placedLayers'
import { findLayer, mapLayers } from '../layers'
import type { GameMap, LayerId } from '../model'
import { boundsOfLayer, sourceOf } from '../ruleLayers'
import type { Ink } from './inks'
import { FULL_CHUNK, maskWithin, regionOfRect, type Region } from './regions'
import { stampFromGrid, type Stamp } from './stamps'
import { withValues } from './values'

// An edit shares every chunk that it leaves alone, and gives the same map back when it changes nothing.
// So a tool previews by making the edit and drawing the result, and commits that same map on the click.

/** What is painted on: a tile layer, a rule layer's values, or `COLLISION`. */
export type PaintTarget = LayerId

export const COLLISION: PaintTarget = ':collision'

export function cellsOf(map: GameMap, target: PaintTarget): CellGrid {
  if (target === COLLISION) return map.collision
  const layer = findLayer(map, target)
  if (layer?.kind === 'rules') return sourceOf(map, layer).values
  return layer?.kind === 'tiles' ? layer.cells : EMPTY_GRID
}

/** The cells that can be painted. */
export function boundsOfTarget(map: GameMap, target: PaintTarget): Rect {
  return boundsOfLayer(map, findLayer(map, target))
}

/** False for a layer that is locked, is in a locked group, or holds no cells. */
function canPaint(map: GameMap, target: PaintTarget): boolean {
  if (target === COLLISION) return true
  return placedLayers(map).some(
    ({ layer, locked }) => layer.id === target && (layer.kind === 'tiles' || layer.kind === 'rules') && !locked,
  )
}

export function editCells(map: GameMap, target: PaintTarget, edit: (cells: CellGrid) => CellGrid): GameMap {
  if (!canPaint(map, target)) return map
  if (target === COLLISION) return patched(map, { collision: edit(map.collision) })
  const painted = findLayer(map, target)
  if (painted?.kind === 'rules') return withValues(map, sourceOf(map, painted), edit(cellsOf(map, target)))
  return mapLayers(map, (layer) =>
    layer.id === target && layer.kind === 'tiles' ? patched(layer, { cells: edit(layer.cells) }) : layer,
  )
}

/** The eraser, the line, the rectangle and the fill: each is a region and an ink. */
export function paintRegion(map: GameMap, target: PaintTarget, region: Region, ink: Ink): GameMap {
  return editCells(map, target, (cells) =>
    withChunks(cells, inkedChunks(cells, boundsOfTarget(map, target), region, ink)),
  )
}

/** Puts a stamp down with its top left at each of `origins` in turn. Tiles never land in collision, nor the reverse. */
export function paintStamp(map: GameMap, target: PaintTarget, stamp: Stamp, origins: Point[]): GameMap {
  if (stamp.holds !== contentOf(map, target)) return map
  return editCells(map, target, (cells) => {
    const [writer, bounds] = [new GridWriter(cells), boundsOfTarget(map, target)]
    for (const origin of origins) {
      forEachCell(stamp.cells, (value, across, down) => {
        const to = { x: origin.x + across, y: origin.y + down }
        if (contains(bounds, to)) writer.set(to.x, to.y, value)
      })
    }
    return writer.finish()
  })
}

export function pickStamp(map: GameMap, target: PaintTarget, area: Rect): Stamp {
  return stampFromGrid(cellsOf(map, target), area, contentOf(map, target))
}

export function eraseArea(map: GameMap, target: PaintTarget, area: Rect): GameMap {
  return paintRegion(map, target, regionOfRect(area), EMPTY)
}

function contentOf(map: GameMap, target: PaintTarget): Stamp['holds'] {
  if (target === COLLISION) return 'collision'
  return findLayer(map, target)?.kind === 'rules' ? 'values' : 'tiles'
}

function* inkedChunks(cells: CellGrid, bounds: Rect, region: Region, ink: Ink): Generator<[number, Chunk]> {
  const solid = typeof ink === 'number' ? new Uint32Array(CHUNK_CELLS).fill(ink) : undefined
  for (const [key, mask] of chunksOf(region)) {
    const inside = maskWithin(key, bounds)
    if (!inside) continue
    if (solid && mask === FULL_CHUNK && inside === FULL_CHUNK) {
      yield [key, solid]
      continue
    }
    const { x, y } = chunkRect(key)
    const chunk = chunkIn(cells, key)?.slice() ?? new Uint32Array(CHUNK_CELLS)
    for (let index = 0; index < CHUNK_CELLS; index++) {
      if (!mask[index] || !inside[index]) continue
      const value = typeof ink === 'number' ? ink : ink(x + (index & 31), y + (index >> 5))
      if (value !== undefined) chunk[index] = value
    }
    yield [key, chunk]
  }
}
