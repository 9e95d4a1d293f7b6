import type { Page } from '@playwright/test'
import { POPUPS } from './axe'

/** What is clipped, overlaps or is a stock control, in the dialog or menu in front or else in the whole window. */
export function layoutFaults(page: Page): Promise<string[]> {
  return page.evaluate(findFaults, POPUPS)
}

/** Runs in the page, so it holds all that it needs. */
function findFaults(popups: string): string[] {
  const CONTROLS = 'button, input, textarea, select, [role=menuitem], [role=option]'
  /** Pixels that rounding, or a font's ascent beyond its line, may account for. */
  const SLACK = { x: 1, y: 3 }
  /** The tabs and the timeline. Nothing else may need scrolling sideways. */
  const SIDEWAYS = 'nav, [class*=scroller]'
  const SIDES = { x: ['left', 'right'], y: ['top', 'bottom'] } as const

  const root =
    [...document.querySelectorAll(popups)].findLast((each) => !each.parentElement.closest(popups)) ?? document.body
  const faults = new Set<string>()
  const isShown = (element: Element) => element.checkVisibility({ opacityProperty: true, visibilityProperty: true })
  const nameOf = (element: Element) => element.ariaLabel ?? element.textContent

  /** What is left of a box inside its ancestors. It is a fault to lose a part that no scrolling brings back. */
  function visiblePart(rect: DOMRect, parent: Element, name: string) {
    const part = { left: rect.left, right: rect.right, top: rect.top, bottom: rect.bottom }
    const scrolls = { x: false, y: false }
    for (let element = parent; element; element = element.parentElement) {
      const [style, frame] = [getComputedStyle(element), element.getBoundingClientRect()]
      // Only for screen readers.
      if (style.overflow !== 'visible' && (frame.width <= 1 || frame.height <= 1) && element !== document.body)
        return undefined
      for (const axis of ['x', 'y'] as const) {
        const [from, to] = SIDES[axis]
        const overflow = axis === 'x' ? style.overflowX : style.overflowY
        if (overflow === 'visible') continue
        const isCut = part[from] < frame[from] - SLACK[axis] || part[to] > frame[to] + SLACK[axis]
        scrolls[axis] ||= /auto|scroll/.test(overflow) && (axis === 'y' || element.matches(SIDEWAYS))
        if (isCut && !scrolls[axis]) faults.add(`clipped: ${name}`)
        part[from] = Math.max(part[from], frame[from])
        part[to] = Math.min(part[to], frame[to])
        if (part[to] <= part[from]) return undefined
      }
    }
    return part
  }

  const boxes = []
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT)
  while (walker.nextNode()) {
    const { parentElement: element, textContent: name } = walker.currentNode
    if (!name.trim() || !isShown(element)) continue
    const range = new Range()
    range.selectNode(walker.currentNode)
    const control = element.closest(CONTROLS)?.getBoundingClientRect()
    for (const line of range.getClientRects()) {
      const part = visiblePart(line, element, name)
      if (!part) continue
      boxes.push({ element, name, ...part, top: part.top + SLACK.y, bottom: part.bottom - SLACK.y })
      if (control && (part.right > control.right + SLACK.x || part.bottom > control.bottom + SLACK.y))
        faults.add(`out of its control: ${name}`)
    }
  }

  const ruler = new OffscreenCanvas(1, 1).getContext('2d')
  for (const element of root.querySelectorAll(CONTROLS)) {
    if (!isShown(element) || element.ariaHidden) continue
    const [name, style] = [nameOf(element), getComputedStyle(element)]
    const part = visiblePart(element.getBoundingClientRect(), element.parentElement, name)
    if (!part) continue
    // A card's tick lies on it by design.
    if (!element.matches('[type=checkbox]')) boxes.push({ element, name, ...part })
    if (
      element.matches('select, [type=checkbox], [type=radio], [type=range], [type=number]') &&
      style.appearance !== 'none'
    )
      faults.add(`stock control: ${name}`)
    if (element instanceof HTMLInputElement && element.type === 'text') {
      ruler.font = `${style.fontSize} ${style.fontFamily}`
      const text = element.value || element.placeholder
      if (ruler.measureText(text).width > element.clientWidth + SLACK.x) faults.add(`clipped in its field: ${text}`)
    }
  }

  const stickyAround = (element) =>
    !element || getComputedStyle(element).position === 'sticky' ? element : stickyAround(element.parentElement)
  for (const [at, a] of boxes.entries()) {
    for (const b of boxes.slice(at + 1)) {
      const overlap = (from, to) => Math.min(a[to], b[to]) - Math.max(a[from], b[from])
      if (overlap('left', 'right') <= SLACK.x || overlap('top', 'bottom') <= SLACK.x) continue
      // As a long animation plays, its frames scroll under the lanes' names.
      if (stickyAround(a.element) !== stickyAround(b.element)) continue
      if (!a.element.contains(b.element) && !b.element.contains(a.element)) faults.add(`overlap: ${a.name} | ${b.name}`)
    }
  }
  return [...faults]
}
