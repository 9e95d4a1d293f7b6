import { Mountain } from 'lucide-react'
import type { Point } from '#shared/base/geometry'
import { cellAt } from '#shared/map/cellGrid'
import { cellsOf } from '#shared/map/edits/paint'
import { cellOf, paintTerrain, spotNear, spotsAlong, spotsOfCells } from '#shared/map/edits/paintTerrain'
import { cellsBetween, lineCells, regionOfRects } from '#shared/map/edits/regions'
import { nearestMark } from '#shared/map/edits/terrainSets'
import { marksOfCell } from '#shared/map/edits/terrainTiles'
import { t } from '#shared/messages/translate'
import { chained, type Drag, type WorldPointer } from '../../canvas/drag'
import type { Tool } from '../tool'
import { chooseTerrain, currentRuleLayer, currentTerrain, mapView, type MapTab } from '../view'
import {
  cellUnder,
  editableTarget,
  freehand,
  hoverOf,
  inCells,
  paintableArea,
  paintTarget,
  targetDisabledReason,
  type Stroke,
} from './paint'

const hover = hoverOf(activeStroke, aim)

export const terrain: Tool = {
  id: 'terrain',
  label: 'map.terrain',
  icon: Mountain,
  keys: ['T'],
  hidesTransforms: true,
  onActivate: (tab) => mapView(tab).setState({ usesTerrain: true }),
  disabledReason(tab) {
    const name = currentRuleLayer(tab)?.name
    if (name !== undefined) return t('values.noTerrains', { name })
    return currentTerrain(tab) ? targetDisabledReason(tab) : t('map.noTerrain')
  },
  hover,
  press(tab, pointer) {
    if (pointer.button === 'right') pickTerrain(tab, pointer)
    const stroke = pointer.button === 'left' ? activeStroke(tab) : undefined
    return stroke && terrainDrag(tab, pointer, stroke)
  },
}

/** A stroke paints what it passes. One that passes nothing is a click, and paints what the preview showed. */
function terrainDrag(tab: MapTab, start: WorldPointer, stroke: Stroke): Drag<WorldPointer> {
  const [before, from] = [tab.content, cellUnder(tab, start)]
  function end(pointer: WorldPointer): void {
    const to = cellUnder(tab, pointer)
    const isClick = tab.content === before && to.x === from.x && to.y === from.y
    if (isClick) tab.edit(() => hover.preview(tab, aim(tab, pointer), pointer).map)
  }
  return chained({ end }, freehand(tab, start, stroke, aim))
}

const PARTS = 6

/** The middle of a small part of a cell: fine enough to tell which corner or edge is meant. */
function aim(tab: MapTab, pointer: Point): Point {
  const { x, y } = inCells(tab, pointer)
  return { x: (Math.floor(x * PARTS) + 0.5) / PARTS, y: (Math.floor(y * PARTS) + 0.5) / PARTS }
}

function activeStroke(tab: MapTab): Stroke | undefined {
  const [target, chosen] = [editableTarget(tab), currentTerrain(tab)]
  if (target === undefined || !chosen || currentRuleLayer(tab)) return undefined
  const brush = { ...chosen.choice, seed: mapView(tab).getState().seed }
  const { kind } = chosen.set
  return (map, from, to, { mod }) => {
    const passed = from === to ? [spotNear(kind, to)] : spotsAlong(kind, from, to)
    const spots = mod ? spotsOfCells(kind, lineCells(cellOf(from), cellOf(to))) : passed
    const areas = spots.map(({ x, y }) => cellsBetween({ x: (x - 1) >> 1, y: (y - 1) >> 1 }, { x: x >> 1, y: y >> 1 }))
    return { map: paintTerrain(map, target, brush, spots, paintableArea(tab)), touched: regionOfRects(areas) }
  }
}

function pickTerrain(tab: MapTab, pointer: Point): void {
  const target = paintTarget(tab)
  if (target === undefined || currentRuleLayer(tab)) return
  const [{ x, y }, exact] = [cellUnder(tab, pointer), inCells(tab, pointer)]
  const cell = cellAt(cellsOf(tab.content, target), x, y)
  for (const use of tab.content.tilesets) {
    for (const set of use.tileset.terrainSets) {
      const mark = marksOfCell(use, set, cell)?.[nearestMark(set.kind, { x: exact.x - x, y: exact.y - y })]
      if (mark) return chooseTerrain(tab, { tileset: use.id, set: set.id, terrain: mark })
    }
  }
}
