import { once } from 'es-toolkit'
import { centerOf, inflated, minus, type Point, type Rect } from '#shared/base/geometry'
import { lineTouches } from '#shared/map/drawing/outlines'
import type { Pen } from '../../../canvas/Pen'
import type { MapTab } from '../../view'
import { pointFieldsIn, targetsIn, worldBox } from '../links'
import { objectLayers, objectsOn, type LocatedObject } from '../view'

// In screen pixels.
const POINT_RADIUS = 2.5
const ARROW_GAP = 3

/** Of each object, a line through every path, a dashed one to every point, and an arrow to every object that it refers to. */
export function drawLinks(
  pen: Pen,
  tab: MapTab,
  objects: LocatedObject[],
  view: Rect,
  colorOf: (from: LocatedObject) => string,
): void {
  const map = tab.content
  const byId = once(() => new Map(objectsOn(objectLayers(tab)).map((each) => [each.object.id, each])))
  for (const from of objects) {
    if (!from.object.properties) continue
    const [box, color] = [worldBox(map, from), colorOf(from)]
    for (const { kind, points } of pointFieldsIn(map, from)) {
      const places = points.map(({ at }) => at)
      const line = places[0] ? [edgeToward(box, places[0]), ...places] : []
      if (!lineTouches(line, view)) continue
      pen.line(line, color, { dashed: kind === 'point' })
      for (const at of places) pen.handle(at, 'circle', POINT_RADIUS, color, color)
    }
    for (const id of targetsIn(from.object.properties)) {
      const to = byId().get(id)
      const target = to && to.object !== from.object && worldBox(map, to)
      if (target && lineTouches([centerOf(box), centerOf(target)], view)) drawArrow(pen, box, target, color)
    }
  }
}

/** From edge to edge, so that it hides neither end. */
export function drawArrow(pen: Pen, from: Rect, to: Rect, color: string): void {
  pen.arrow(edgeToward(from, centerOf(to)), edgeToward(inflated(to, ARROW_GAP / pen.zoom), centerOf(from)), color)
}

/** Where the line from a box's middle to a point leaves the box; the middle, for a point inside it. */
export function edgeToward(box: Rect, point: Point): Point {
  const middle = centerOf(box)
  const { x, y } = minus(point, middle)
  const share = 1 / Math.max(Math.abs(x) / (box.width / 2), Math.abs(y) / (box.height / 2))
  return share < 1 ? { x: middle.x + x * share, y: middle.y + y * share } : middle
}
