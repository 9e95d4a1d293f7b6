import type { Point, Size } from '../../base/geometry'

/** A level stretch of the filled area's lower edge. It runs to where the next one starts. */
interface Ledge {
  x: number
  y: number
}

/** Fills a page from the top, remembering only the outline of what is filled, so a placement costs its few ledges. */
export class Skyline {
  readonly #ledges: Ledge[] = [{ x: 0, y: 0 }]
  /** The smallest page that holds what has been placed. */
  readonly used: Size = { width: 0, height: 0 }

  constructor(private readonly limit: Size) {}

  /** Takes the highest place where it fits, and the leftmost of those; null when there is none. */
  place({ width, height }: Size): Point | null {
    const ledges = this.#ledges
    let best: { first: number; end: number; x: number; y: number } | null = null
    let ceiling = this.limit.height - height + 1
    for (let first = 0; first < ledges.length; first++) {
      const x = ledges[first]?.x ?? 0
      if (x + width > this.limit.width) break
      let [y, end] = [0, first]
      for (let ledge = ledges[end]; ledge && ledge.x < x + width && y < ceiling; ledge = ledges[++end]) {
        y = Math.max(y, ledge.y)
      }
      if (y >= ceiling) continue
      best = { first, end, x, y }
      ceiling = y
    }
    if (!best) return null
    this.#cover(best.first, best.end, { x: best.x, y: best.y + height }, best.x + width)
    this.used.width = Math.max(this.used.width, best.x + width)
    this.used.height = Math.max(this.used.height, best.y + height)
    return { x: best.x, y: best.y }
  }

  /** Replaces the ledges from `first` up to `end` with one that stops at `right`, joining it to level neighbours. */
  #cover(first: number, end: number, ledge: Ledge, right: number): void {
    const ledges = this.#ledges
    const next = ledges[end]
    const added = ledges[first - 1]?.y === ledge.y ? [] : [ledge]
    const uncovered = right < (next?.x ?? this.limit.width)
    if (uncovered) added.push({ x: right, y: ledges[end - 1]?.y ?? 0 })
    const joinsNext = !uncovered && next?.y === ledge.y
    ledges.splice(first, end - first + Number(joinsNext), ...added)
  }
}
