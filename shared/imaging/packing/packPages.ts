import { areaOf, type Point, type Size } from '../../base/geometry'
import { Skyline } from './skyline'

export interface PackedPage<Item> extends Size {
  placed: (Point & { item: Item })[]
}

interface Attempt<Item> {
  page: PackedPage<Item>
  left: Item[]
}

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
    const attempt = smallestPageForAll(left, maxSide, fit) ?? fill(left, { width: maxSide, height: maxSide })
    pages.push(attempt.page)
    left = attempt.left
  }
  for (const item of items) {
    if (!fits(item)) pages.push({ width: item.width, height: item.height, placed: [{ item, x: 0, y: 0 }] })
  }
  return pages.map((page) => ({ ...page, ...fitted(page, fit) }))
}

function smallestPageForAll<Item extends Size>(items: Item[], maxSide: number, fit: Fit): Attempt<Item> | undefined {
  const side = Math.sqrt(items.reduce((sum, item) => sum + areaOf(item), 0))
  if (side > maxSide) return undefined
  const widest = items.reduce((most, { width }) => Math.max(most, width), 0)
  // Many items fill any width about as well, and each try costs more.
  const factors = WIDTH_FACTORS.filter((_, index) => items.length <= MANY_ITEMS || index % 2 === 0)
  const widths = factors.map((factor) => Math.min(Math.max(Math.ceil(side * factor), widest), maxSide))
  const costOf = ({ page }: Attempt<Item>): number => areaOf(fitted(page, fit))
  let best: Attempt<Item> | undefined
  for (const width of new Set(widths)) {
    const attempt = fill(items, { width, height: maxSide })
    if (attempt.left.length === 0 && (!best || costOf(attempt) < costOf(best))) best = attempt
  }
  return best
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
  return { page: { ...skyline.used, placed }, left }
}

function fitted({ width, height }: Size, fit: Fit): Size {
  return { width: fit(width), height: fit(height) }
}
