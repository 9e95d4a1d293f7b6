import { union, type Point, type Rect, type Size } from '../../base/geometry'
import type { ImageData } from '../../runtime/spriteData'
import type { FlatFrame } from './flatten'

/** For formats whose frames all have one size and one pivot. */
export interface Canvas extends Size {
  pivot: Point
}

/** The smallest that holds every source frame with their pivots together. Frames that agree keep their size. */
export function canvasAround(frames: FlatFrame[]): Canvas {
  const pivot = frames[0]?.pivot ?? { x: 0, y: 0 }
  const areas = frames.map((frame): Rect => {
    return { ...shiftTo(pivot, frame), width: frame.image.sourceWidth, height: frame.image.sourceHeight }
  })
  const { x, y, width, height } = areas.reduce(union, { x: 0, y: 0, width: 1, height: 1 })
  return { width, height, pivot: { x: pivot.x - x, y: pivot.y - y } }
}

/** The frame's image, with the canvas for its source frame. */
export function placeOn({ width, height, pivot }: Canvas, frame: FlatFrame): ImageData {
  const { image } = frame
  const { x, y } = shiftTo(pivot, frame)
  return { ...image, offsetX: image.offsetX + x, offsetY: image.offsetY + y, sourceWidth: width, sourceHeight: height }
}

/** In whole pixels. Halves go up even where adding to a pivot has left them a hair short. */
function shiftTo(pivot: Point, frame: FlatFrame): Point {
  const whole = (distance: number): number => Math.round(distance + 1e-6)
  return { x: whole(pivot.x - frame.pivot.x), y: whole(pivot.y - frame.pivot.y) }
}
