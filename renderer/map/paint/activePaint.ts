import weakMemoize from '@emotion/weak-memoize'
import type { Point, Rect, Size } from '#shared/base/geometry'
import type { CellGrid } from '#shared/map/chunks'
import { patternInk, randomInk } from '#shared/map/edits/inks'
import { cellsOf, eraseRegion, paintRegion, paintStamp, pinnedLayer, type PaintTarget } from '#shared/map/edits/paint'
import { cellsByMarks, fillTerrain, paintTerrain, spotsAlong, type TerrainBrush } from '#shared/map/edits/paintTerrain'
import { refitTerrains } from '#shared/map/edits/refitTerrains'
import { cropGrid, regionOfCells, regionOfRects, type Region } from '#shared/map/edits/regions'
import { cellsStamped } from '#shared/map/edits/staggered'
import { stampOrigin, type Stamp } from '#shared/map/edits/stamps'
import { findLayer } from '#shared/map/layers'
import type { GameMap, TerrainSet } from '#shared/map/model'
import { isStaggered } from '#shared/runtime/projection'
import type { Preview } from '../tool'
import { currentTerrain, mapView, paintsTerrain, type MapTab } from '../view'
import { activeStamp, editableTarget, lacksTerrains, paintableArea } from './paint'

/** A stamp, a terrain or the eraser, on what is being painted. The tools give it the shapes. */
export interface Paint {
  /** It changes nothing outside. */
  area: Rect
  /** How far apart a line puts it down. */
  size: Size
  /** Puts it down on each cell of a path. */
  along(map: GameMap, cells: Point[]): Preview
  /** Covers a region. A pattern starts from `anchor`. */
  over(map: GameMap, region: Region, anchor: Point): GameMap
  /** A fill spreads over cells that are equal here. */
  alike(map: GameMap): CellGrid
  /** It costs far more for each cell than a plain tile does. */
  isSlow: boolean
}

const ONE_CELL = { width: 1, height: 1 }

export function activePaint(tab: MapTab): Paint | undefined {
  const [target, view, area] = [editableTarget(tab), mapView(tab).getState(), paintableArea(tab)]
  if (target === undefined || lacksTerrains(tab)) return undefined
  const terrain = paintsTerrain(view) && findLayer(tab.content, target)?.kind === 'tiles' && currentTerrain(tab)
  if (terrain) return terrainPaint(target, area, { ...terrain.choice, seed: view.seed }, terrain.set)
  const stamp = activeStamp(tab)
  return stamp && stampPaint(tab, target, area, stamp)
}

/** Terrain tiles beside what it erases are refitted, unless it `leavesNeighbours`. */
export function activeEraser(tab: MapTab, leavesNeighbours: boolean): Paint | undefined {
  const [target, area] = [editableTarget(tab), paintableArea(tab)]
  if (target === undefined) return undefined
  return cellByCell(target, area, (map, region) => {
    const erased = eraseRegion(map, target, region)
    return leavesNeighbours ? erased : refitTerrains(map, erased, target, area)
  })
}

function cellByCell(target: PaintTarget, area: Rect, cover: Paint['over']): Paint {
  const over: Paint['over'] = (map, region, anchor) => cover(map, cropGrid(region, area), anchor)
  function along(map: GameMap, cells: Point[]): Preview {
    const touched = regionOfCells(cells)
    return { map: over(map, touched, area), touched }
  }
  return { area, size: ONE_CELL, along, over, alike: (map) => cellsOf(map, target), isSlow: false }
}

function stampPaint(tab: MapTab, target: PaintTarget, area: Rect, stamp: Stamp): Paint {
  const { random, seed } = mapView(tab).getState()
  const isRandom = random && stamp.holds === 'tiles'
  const pinned = pinnedLayer(tab.content, target)
  const paint: Paint = {
    ...cellByCell(pinned?.id ?? target, area, (map, region, anchor) =>
      paintRegion(map, target, region, isRandom ? randomInk(map, stamp, seed) : patternInk(stamp, anchor)),
    ),
    isSlow: pinned !== undefined,
  }
  if (isRandom) return paint
  const { width, height } = stamp
  function along(map: GameMap, cells: Point[]): Preview {
    const origins = cells.map((cell) => stampOrigin(stamp, cell))
    const touched = isStaggered(map)
      ? regionOfCells(origins.flatMap((origin) => cellsStamped(map, stamp, origin)))
      : regionOfRects(origins.map((origin) => ({ ...origin, width, height })))
    return { map: paintStamp(map, target, stamp, origins, area), touched }
  }
  return { ...paint, size: stamp, along }
}

const lastByMarks = weakMemoize<CellGrid, WeakMap<TerrainSet, CellGrid>>(() => new WeakMap())

function terrainPaint(target: PaintTarget, area: Rect, brush: TerrainBrush, set: TerrainSet): Paint {
  const paint = cellByCell(target, area, (map, region) => fillTerrain(map, target, brush, region, area))
  function alike(map: GameMap): CellGrid {
    const [cells, known] = [cellsOf(map, target), lastByMarks(cellsOf(map, target))]
    const grid = known.get(set) ?? cellsByMarks(map, cells, brush)
    known.set(set, grid)
    return grid
  }
  // A line of edges is a road from cell to cell.
  function along(map: GameMap, cells: Point[]): Preview {
    const [from, to] = [cells[0], cells.at(-1)]
    if (set.kind !== 'edge' || !from || !to || from === to) return paint.along(map, cells)
    return { map: paintTerrain(map, target, brush, spotsAlong('edge', from, to), area), touched: regionOfCells(cells) }
  }
  return { ...paint, along, alike, isSlow: true }
}
