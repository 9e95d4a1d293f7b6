import { isEqual } from 'es-toolkit'
import { groupBy } from '../../base/collections'
import type { Point, Rect } from '../../base/geometry'
import type { Canvas } from '../../convert/sprites/canvas'
import type { Payload, PoseData } from '../../runtime/spriteData'

/** Where a slice is, from one frame until its next key. */
interface Place {
  bounds: Point & { w: number; h: number }
  /** From the top left of `bounds`. */
  pivot?: Point
  /** Ours: Aseprite has no place for it. */
  angle?: number
}

interface Mark {
  name: string
  properties?: Payload
  place: Place
}

export interface ExportedSlice extends Omit<Mark, 'place'> {
  color: string
  keys: (Place & { frame: number })[]
}

const COLOR = '#0000ffff'
const HIDDEN: Place = { bounds: { x: 0, y: 0, w: 0, h: 0 } }

/** The pivot, the boxes and the sockets of a timeline, which has a pose for each frame. */
export function slicesOf(poses: PoseData[], canvas: Canvas): ExportedSlice[] {
  const whole = { bounds: { x: 0, y: 0, w: canvas.width, h: canvas.height }, pivot: rounded(canvas.pivot) }
  const slices: ExportedSlice[] = [{ name: 'pivot', color: COLOR, keys: [{ frame: 0, ...whole }] }]

  // User data belongs to a whole slice, so a box with another payload is another slice. So is a namesake in one frame.
  const shown = poses.flatMap((pose, frame) => {
    const alike = groupBy(marksOf(pose, canvas.pivot), ({ name, properties, place }) => {
      return JSON.stringify([name, properties, 'pivot' in place])
    })
    return [...alike].flatMap(([kind, marks]) => marks.map((mark, nth) => ({ ...mark, frame, id: `${nth} ${kind}` })))
  })
  for (const marks of groupBy(shown, ({ id }) => id).values()) {
    const [{ name, properties }] = marks
    const places = new Map(marks.map(({ frame, place }) => [frame, place]))
    slices.push({ name, color: COLOR, properties, keys: keysOf(poses.map((_, frame) => places.get(frame) ?? HIDDEN)) })
  }
  return slices
}

function marksOf({ boxes = [], sockets = [] }: PoseData, pivot: Point): Mark[] {
  function boundsOf({ x, y, width, height }: Rect): Place['bounds'] {
    const from = rounded({ x: pivot.x + x, y: pivot.y + y })
    const to = rounded({ x: pivot.x + x + width, y: pivot.y + y + height })
    return { ...from, w: Math.max(1, to.x - from.x), h: Math.max(1, to.y - from.y) }
  }
  return [
    ...boxes.map((box) => ({ name: box.name, properties: box.payload, place: { bounds: boundsOf(box) } })),
    ...sockets.map(({ name, x, y, angle }) => {
      return { name, place: { bounds: boundsOf({ x, y, width: 1, height: 1 }), pivot: { x: 0, y: 0 }, angle } }
    }),
  ]
}

/** A key for each change. A slice does not show before its first key. */
function keysOf(places: Place[]): ExportedSlice['keys'] {
  return places.flatMap((place, frame) => {
    return isEqual(place, places[frame - 1] ?? HIDDEN) ? [] : { frame, ...place }
  })
}

/** Aseprite's coordinates are whole, and typed readers refuse any others. */
function rounded({ x, y }: Point): Point {
  return { x: Math.round(x), y: Math.round(y) }
}
