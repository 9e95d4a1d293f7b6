import { Mountain } from 'lucide-react'
import type { Point } from '#shared/geometry'
import { cellAt } from '#shared/map/cellGrid'
import { cellsOf } from '#shared/map/edits/paint'
import { paintTerrain, spotNear, spotsOfCells, type Spot } from '#shared/map/edits/paintTerrain'
import { cellsBetween, lineCells, regionOfRects } from '#shared/map/edits/regions'
import { nearestMark } from '#shared/map/edits/terrainSets'
import { marksOfCell } from '#shared/map/edits/terrainTiles'
import type { TerrainSet } from '#shared/map/model'
import { t } from '#shared/messages/translate'
import { chooseTerrain, currentTerrain, mapView, type MapTab } from '../view'
import { cellUnder, inCells } from './aim'
import { currentSurface, openSurface, surfaceObstacle } from './paint'
import { freehand, hoverOf, type Mark } from './strokes'
import type { Tool } from './tool'

export const terrain: Tool = {
  id: 'terrain',
  label: 'map.terrain',
  icon: Mountain,
  keys: ['T'],
  obstacle: (tab) => (currentTerrain(tab) ? surfaceObstacle(tab) : t('map.noTerrain')),
  hover: hoverOf(markInHand, aim),
  press(tab, pointer) {
    if (pointer.button === 'right') pickTerrain(tab, pointer)
    const mark = pointer.button === 'left' ? markInHand(tab) : undefined
    return mark && freehand(tab, pointer, mark, aim)
  },
}

const PARTS = 6

/** The middle of a small part of a cell: fine enough to tell which corner or edge is meant. */
function aim(tab: MapTab, pointer: Point): Point {
  const { x, y } = inCells(tab, pointer)
  return { x: (Math.floor(x * PARTS) + 0.5) / PARTS, y: (Math.floor(y * PARTS) + 0.5) / PARTS }
}

function markInHand(tab: MapTab): Mark | undefined {
  const [surface, chosen] = [openSurface(tab), currentTerrain(tab)]
  if (surface === undefined || !chosen) return undefined
  const brush = { ...chosen.choice, seed: mapView(tab).getState().seed }
  const { kind } = chosen.set
  return (map, from, to, { mod }) => {
    const spots = mod ? spotsOfCells(kind, lineCells(cellOf(from), cellOf(to))) : spotsAlong(kind, from, to)
    const touched = spots.map(({ x, y }) =>
      cellsBetween({ x: (x - 1) >> 1, y: (y - 1) >> 1 }, { x: x >> 1, y: y >> 1 }),
    )
    return { map: paintTerrain(map, surface, brush, spots), marked: regionOfRects(touched) }
  }
}

function spotsAlong(kind: TerrainSet['kind'], from: Point, to: Point): Spot[] {
  if (from === to) return [spotNear(kind, to)]
  if (kind === 'edge') return edgesCrossed(lineCells(cellOf(from), cellOf(to)))
  const steps = Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) * PARTS) || 1
  return Array.from({ length: steps + 1 }, (_, step) =>
    spotNear(kind, { x: from.x + ((to.x - from.x) * step) / steps, y: from.y + ((to.y - from.y) * step) / steps }),
  )
}

/** A road follows the hand from cell to cell. The nearest edges would add a stub to each side of it. */
function edgesCrossed(cells: Point[]): Spot[] {
  return cells.slice(1).flatMap((to, index) => {
    const from = cells[index] ?? to
    const sideways = from.x === to.x ? [] : [{ x: from.x + to.x + 1, y: 2 * from.y + 1 }]
    return from.y === to.y ? sideways : [...sideways, { x: 2 * to.x + 1, y: from.y + to.y + 1 }]
  })
}

function cellOf({ x, y }: Point): Point {
  return { x: Math.floor(x), y: Math.floor(y) }
}

function pickTerrain(tab: MapTab, pointer: Point): void {
  const surface = currentSurface(tab)
  if (surface === undefined) return
  const [{ x, y }, exact] = [cellUnder(tab, pointer), inCells(tab, pointer)]
  const cell = cellAt(cellsOf(tab.content, surface), x, y)
  for (const use of tab.content.tilesets) {
    for (const set of use.tileset.terrainSets) {
      const mark = marksOfCell(use, set, cell)?.[nearestMark(set.kind, { x: exact.x - x, y: exact.y - y })]
      if (mark) return chooseTerrain(tab, { tileset: use.id, set: set.id, terrain: mark })
    }
  }
}
