import { PaintBucket } from 'lucide-react'
import type { Point, Rect } from '#shared/base/geometry'
import { cellAt, paintedBounds } from '#shared/map/cellGrid'
import { chunkCount, type CellGrid } from '#shared/map/chunks'
import { cellsOf, paintRegion } from '#shared/map/edits/paint'
import { floodRegion, regionOfCells, type Region } from '#shared/map/edits/regions'
import type { Tool } from '../tool'
import { paintingTool } from './brushes'
import type { Paint } from './paint'
import { clicked, type Stroke } from './strokes'

export const fill: Tool = {
  id: 'fill',
  label: 'map.fill',
  icon: PaintBucket,
  keys: ['F'],
  ...paintingTool(floodStroke, clicked, previewFlood),
}

function floodStroke({ target, inkFrom }: Paint): Stroke {
  return (map, from) => {
    const region = floodAt(cellsOf(map, target), map.bounds, from)
    return { touched: region, map: paintRegion(map, target, region, inkFrom(paintedBounds(region) ?? from)) }
  }
}

const MOST_CELLS_SEARCHED = 8192 ** 2
const MOST_CHUNKS_PREVIEWED = 256

/** A very large area is only highlighted, not filled, so that hovering stays smooth. */
function previewFlood(paint: Paint): Stroke {
  return (map, from, to, pointer) => {
    if (map.bounds.width * map.bounds.height > MOST_CELLS_SEARCHED) return { map, touched: regionOfCells([from]) }
    const region = floodAt(cellsOf(map, paint.target), map.bounds, from)
    return chunkCount(region) > MOST_CHUNKS_PREVIEWED
      ? { map, touched: region }
      : floodStroke(paint)(map, from, to, pointer)
  }
}

const lastFloods = new WeakMap<CellGrid, { area: string; region: Region }>()

/** The pointer mostly moves within the region that it was in before, so that one is not searched again. */
function floodAt(cells: CellGrid, bounds: Rect, start: Point): Region {
  const [last, area] = [lastFloods.get(cells), JSON.stringify(bounds)]
  if (last?.area === area && cellAt(last.region, start.x, start.y)) return last.region
  const region = floodRegion(cells, bounds, start)
  if (chunkCount(region) > 0) lastFloods.set(cells, { area, region })
  return region
}
