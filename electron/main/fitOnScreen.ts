import { clamp, maxBy } from 'es-toolkit'
import { areaOf, intersection, type Rect } from '#shared/base/geometry'

/** Moves and shrinks a window into the screen that shows the most of it, or else the first. */
export function fitOnScreen(window: Rect, screens: [Rect, ...Rect[]]): Rect {
  const screen = maxBy(screens, (each) => areaOf(intersection(window, each)))
  const [width, height] = [Math.min(window.width, screen.width), Math.min(window.height, screen.height)]
  const x = clamp(window.x, screen.x, screen.x + screen.width - width)
  const y = clamp(window.y, screen.y, screen.y + screen.height - height)
  return { x, y, width, height }
}
