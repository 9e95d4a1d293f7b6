import { PaintBucket } from 'lucide-react'
import type { Point, Rect } from '#shared/geometry'
import { cellAt, paintedBounds, type CellGrid } from '#shared/map/cellGrid'
import { cellsOf, paintRegion } from '#shared/map/edits/paint'
import { floodRegion, type Region } from '#shared/map/edits/regions'
import type { Paint } from './paint'
import { paintingTool } from './paintingTool'
import { stretched, type Mark } from './strokes'
import type { Tool } from './tool'

export const fill: Tool = {
  id: 'fill',
  label: 'map.fill',
  icon: PaintBucket,
  keys: ['F'],
  ...paintingTool(markFlood, stretched),
}

function markFlood({ surface, inkFrom }: Paint): Mark {
  return (map, from) => {
    const { region, corner } = floodAt(cellsOf(map, surface), map.bounds, from)
    return { marked: region, map: paintRegion(map, surface, region, inkFrom(corner)) }
  }
}

interface Flood {
  bounds: Rect
  region: Region
  corner: Point
}

const lastFloods = new WeakMap<CellGrid, Flood>()

/** The pointer mostly moves within the area that it was in before, so that one is not searched again. */
function floodAt(cells: CellGrid, bounds: Rect, start: Point): Flood {
  const last = lastFloods.get(cells)
  if (last && JSON.stringify(last.bounds) === JSON.stringify(bounds) && cellAt(last.region, start.x, start.y))
    return last
  const region = floodRegion(cells, bounds, start)
  const flood = { bounds, region, corner: paintedBounds(region) ?? start }
  lastFloods.set(cells, flood)
  return flood
}
