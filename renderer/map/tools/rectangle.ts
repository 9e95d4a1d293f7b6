import { RectangleHorizontal } from 'lucide-react'
import { intersection, type Point } from '#shared/base/geometry'
import { EMPTY_GRID } from '#shared/map/chunks'
import { paintRegion } from '#shared/map/edits/paint'
import { cellsBetween, regionOfRect } from '#shared/map/edits/regions'
import type { Paint } from './paint'
import { paintingTool } from './paintingTool'
import { stretched, type Stroke } from './strokes'
import type { Tool } from './tool'

export const rectangle: Tool = {
  id: 'rectangle',
  label: 'map.rectangle',
  icon: RectangleHorizontal,
  keys: ['P'],
  ...paintingTool(
    (paint) => (map, from, to, pointer) =>
      rectangleStroke(paint)(map, from, pointer.shift ? squared(from, to) : to, pointer),
    stretched,
  ),
}

export function rectangleStroke({ surface, inkFrom }: Pick<Paint, 'surface' | 'inkFrom'>): Stroke {
  return (map, from, to) => {
    const dragged = cellsBetween(from, to)
    const area = intersection(dragged, map.bounds)
    const touched = area ? regionOfRect(area) : EMPTY_GRID
    return { map: paintRegion(map, surface, touched, inkFrom(dragged)), touched }
  }
}

function squared(from: Point, to: Point): Point {
  const [dx, dy] = [to.x - from.x, to.y - from.y]
  const side = Math.max(Math.abs(dx), Math.abs(dy))
  return { x: from.x + (dx < 0 ? -side : side), y: from.y + (dy < 0 ? -side : side) }
}
