import { once } from 'es-toolkit'
import { centerOf, inflated, minus, plus, type Point, type Rect } from '#shared/base/geometry'
import { behaviorOfObject } from '#shared/map/behaviors'
import { isPath, lineTouches } from '#shared/map/drawing/outlines'
import type { GameMap } from '#shared/map/model'
import type { Behavior } from '#shared/runtime/mapData'
import { project } from '#shared/runtime/projection'
import type { Pen } from '../../../canvas/Pen'
import { linkedTypes } from '../../../documents/projectTypes'
import type { MapTab } from '../../view'
import { worldOutline } from '../extent'
import { pointFieldsIn, targetsIn, worldBox } from '../links'
import { objectLayers, objectsOn, type LocatedObject } from '../view'

// In screen pixels.
const POINT_RADIUS = 2.5
const ARROW_GAP = 3

const GHOST_OPACITY = 0.12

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
    const behavior = behaviorOfObject(from.object, linkedTypes(map))
    if (!from.object.properties && !behavior) continue
    const [box, color] = [worldBox(map, from), colorOf(from)]
    for (const { kind, points } of pointFieldsIn(map, from)) {
      const places = points.map(({ at }) => at)
      const line = places[0] ? [edgeToward(box, places[0]), ...places] : []
      if (!lineTouches(line, view)) continue
      pen.line(line, color, { dashed: kind === 'point' })
      for (const at of places) pen.handle(at, 'circle', POINT_RADIUS, color, color)
    }
    if (behavior) drawBehavior(pen, map, from, behavior, color)
    const door = behavior?.kind === 'door' && !behavior.room ? [behavior.to] : []
    for (const id of [...door, ...(from.object.properties ? targetsIn(from.object.properties) : [])]) {
      const to = byId().get(id)
      const target = to && to.object !== from.object && worldBox(map, to)
      if (target && lineTouches([centerOf(box), centerOf(target)], view)) drawArrow(pen, box, target, color)
    }
  }
}

/** A ghost of a mover at the end of its path, a bar where a spring throws the feet to, and the box that a shape acts in. */
function drawBehavior(pen: Pen, map: GameMap, located: LocatedObject, behavior: Behavior, color: string): void {
  const [box, { shape, rotation }] = [worldBox(map, located), located.object]
  const end = behavior.kind === 'mover' ? behavior.path.at(-1) : undefined
  if (end) {
    const shift = project(map, { x: end[0], y: end[1] })
    const ghost = worldOutline(map, located).map((corner) => plus(corner, shift))
    pen.line(ghost, color, { dashed: true, fill: GHOST_OPACITY })
  }
  if (map.orientation) return
  if (behavior.kind === 'spring') pen.box({ ...box, y: box.y - behavior.height, height: 0 }, color, { width: 2 })
  if (rotation !== 0 || shape.kind === 'ellipse' || isPath(shape)) pen.box(box, color, { dashed: true })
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
