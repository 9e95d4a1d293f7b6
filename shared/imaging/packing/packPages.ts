import { minBy, sumBy, uniq } from 'es-toolkit'
import { areaOf, type Point, type Size } from '../../base/geometry'

interface PackedPage<Item> extends Size {
  placed: (Point & { item: Item })[]
}

/** A page, and the items that it had no room for. */
type Attempt<Item> = PackedPage<Item> & { left: Item[] }

type Fit = (used: number) => number

/** The page widths to try, as multiples of the side of a square that has the items' area. */
const WIDTH_FACTORS = Array.from({ length: 24 }, (_, step) => 0.75 + step / 24)
const MANY_ITEMS = 200

/**
 * Lays rectangles out, unrotated, on pages of at most `maxSide` a side, each cut down to what it holds.
 * One that is larger than that gets a page to itself. The same items in the same order give the same layout.
 * `fit` gives the side of a page from the length that is used of it.
 */
export function packPages<Item extends Size>(
  items: Item[],
  maxSide: number,
  fit: Fit = (used) => used,
): PackedPage<Item>[] {
  const fits = ({ width, height }: Size): boolean => width <= maxSide && height <= maxSide
  const pages: PackedPage<Item>[] = []
  let left = items.filter(fits).sort((a, b) => b.height - a.height || b.width - a.width)
  while (left.length > 0) {
    const page = smallestPageForAll(left, maxSide, fit) ?? fill(left, { width: maxSide, height: maxSide })
    pages.push(page)
    left = page.left
  }
  for (const item of items) {
    if (!fits(item)) pages.push({ width: item.width, height: item.height, placed: [{ item, x: 0, y: 0 }] })
  }
  return pages.map(({ width, height, placed }) => ({ width: fit(width), height: fit(height), placed }))
}

function smallestPageForAll<Item extends Size>(items: Item[], maxSide: number, fit: Fit): Attempt<Item> | undefined {
  const side = Math.sqrt(sumBy(items, areaOf))
  if (side > maxSide) return undefined
  const widest = items.reduce((most, { width }) => Math.max(most, width), 0)
  // Many items fill any width about as well, and each try costs more.
  const factors = WIDTH_FACTORS.filter((_, index) => items.length <= MANY_ITEMS || index % 2 === 0)
  const widths = factors.map((factor) => Math.min(Math.max(Math.ceil(side * factor), widest), maxSide))
  const attempts = uniq(widths).map((width) => fill(items, { width, height: maxSide }))
  const complete = attempts.filter(({ left }) => left.length === 0)
  return minBy(complete, ({ width, height }) => fit(width) * fit(height))
}

function fill<Item extends Size>(items: Item[], limit: Size): Attempt<Item> {
  const skyline = new Skyline(limit)
  const placed: PackedPage<Item>['placed'] = []
  const left: Item[] = []
  for (const item of items) {
    const at = skyline.place(item)
    if (at) placed.push({ item, x: at.x, y: at.y })
    else left.push(item)
  }
  return { ...skyline.used, placed, left }
}

/** A horizontal part of the filled area's lower edge. It ends where the next one starts. */
type Segment = Point

/** The skyline packer: it fills a page from the top, and keeps only the outline of what is filled. */
class Skyline {
  readonly #segments: Segment[] = [{ x: 0, y: 0 }]
  /** The smallest page that holds what has been placed. */
  readonly used: Size = { width: 0, height: 0 }

  constructor(private readonly limit: Size) {}

  /** Takes the highest place where it fits, and the leftmost of those; null when there is none. */
  place({ width, height }: Size): Point | null {
    const segments = this.#segments
    let best: { first: number; end: number; x: number; y: number } | null = null
    let ceiling = this.limit.height - height + 1
    for (let first = 0; first < segments.length; first++) {
      const x = segments[first]?.x ?? 0
      if (x + width > this.limit.width) break
      let [y, end] = [0, first]
      for (let segment = segments[end]; segment && segment.x < x + width && y < ceiling; segment = segments[++end]) {
        y = Math.max(y, segment.y)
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

  /** Replaces the segments from `first` up to `end` with one that stops at `right`, joining it to level neighbours. */
  #cover(first: number, end: number, segment: Segment, right: number): void {
    const segments = this.#segments
    const next = segments[end]
    const added = segments[first - 1]?.y === segment.y ? [] : [segment]
    const uncovered = right < (next?.x ?? this.limit.width)
    if (uncovered) added.push({ x: right, y: segments[end - 1]?.y ?? 0 })
    const joinsNext = !uncovered && next?.y === segment.y
    segments.splice(first, end - first + Number(joinsNext), ...added)
  }
}
