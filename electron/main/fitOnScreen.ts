import { intersection, type Rect } from '#shared/base/geometry'

/** Moves and shrinks a window into the screen that shows the most of it, or else the first. */
export function fitOnScreen(window: Rect, [first, ...others]: [Rect, ...Rect[]]): Rect {
  function shownOn(screen: Rect): number {
    const part = intersection(window, screen)
    return part ? part.width * part.height : 0
  }
  const screen = others.reduce((best, other) => (shownOn(other) > shownOn(best) ? other : best), first)
  const [width, height] = [Math.min(window.width, screen.width), Math.min(window.height, screen.height)]
  const x = Math.max(screen.x, Math.min(window.x, screen.x + screen.width - width))
  const y = Math.max(screen.y, Math.min(window.y, screen.y + screen.height - height))
  return { x, y, width, height }
}
