import type { Point } from '#shared/base/geometry'
import { outlineOf } from '#shared/map/drawing/outlines'
import type { GameMap, MapObject } from '#shared/map/model'
import type { MapTab } from '../../view'
import { bodyAt, boxOf, isArt } from '../extent'
import type { Pen } from './Pen'

// These lie on the art, so they do not change with the theme.
export const OBJECT_COLOR = '#d5d9e2'
export const SPAWN_COLOR = '#6fd39b'
export const GOAL_COLOR = '#ffc94d'
export const CHOSEN_COLOR = '#5eb1ff'

const INSIDE_OPACITY = 0.14

/** The outline of an object whose position is in world pixels. */
export function outlineObject(pen: Pen, map: GameMap, object: MapObject, color: string, width = 1): void {
  const box = boxOf(map, object)
  if (box.width === 0 && box.height === 0) return pen.ring(object, color, { width })
  const isHollow = isArt(object) || object.shape.kind === 'polyline'
  pen.line(outlineOf(object, box), color, { width, fill: isHollow ? 0 : INSIDE_OPACITY, dashed: !object.visible })
}

/** The player's body, standing on the spawn. */
export function outlineSpawn(pen: Pen, tab: MapTab, feet: Point, color: string, width = 1): void {
  pen.box(bodyAt(tab, feet), color, { fill: 2 * INSIDE_OPACITY, width })
  pen.handle(feet, 'circle', 2.5, color, color)
}
