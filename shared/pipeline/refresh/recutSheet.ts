import { minBy, once, partition } from 'es-toolkit'
import { intersection, union, type Point, type Rect } from '../../base/geometry'
import { InputError } from '../../base/problems'
import { isSame } from '../../document/merge'
import { isCellOf } from '../../imaging/grid'
import { boundsOf, crop, visibleBounds, withoutColor, type RgbaImage } from '../../imaging/image'
import { parseSignature, signatureOf } from '../../imaging/signature'
import { sliceSheet } from '../../imaging/slicing/sliceSheet'
import { sliceByGrid } from '../../imaging/slicing/slicing'
import { hashImage } from '../../imaging/trim'
import { sheetSlices } from '../../sprite/create'
import type { SheetSource, Slice, SliceFingerprint } from '../../sprite/model'

/** Searching a whole row is slow, and after this many misses the sheet was plainly repainted rather than shifted. */
const MAX_FAILED_SEARCHES = 8

interface Known {
  rect: Rect
  hash?: string
  signature?: string
}

/** Cuts a sheet again the way that it was cut: its grid's cells, its rectangles wherever they went, and what is new. */
export function recutSheet(source: SheetSource, fingerprints: SliceFingerprint[], raw: RgbaImage): Slice[] {
  const { grid, colorKey, path } = source
  const image = colorKey ? withoutColor(raw, colorKey) : raw
  if (!visibleBounds(image)) throw new InputError(path, 'slicing.blank')
  // A sheet that was cut with no grid holds no tiles, whatever it is called.
  const { frames: found } = grid
    ? sliceByGrid(image, grid)
    : sliceSheet(raw, path, { colorKey: colorKey ?? null, tiles: false })
  const known = fingerprints.flatMap(({ rect, hash, signature }) => (rect ? { rect, hash, signature } : []))
  // A cell stands for one slice. A second that was moved onto it is followed as a free rectangle.
  const onGrid = known.filter(({ rect }) => grid && isCellOf(grid, rect))
  const cells = new Map(onGrid.map((each) => [keyOf(each.rect), each]))
  const [inCells, loose] = partition(known, (each) => cells.get(keyOf(each.rect)) === each)

  // An empty cell that the designer keeps as a blank frame is no cell to the grid.
  const blanks = inCells.filter((each) => !visibleBounds(image, each.rect) && isUntouched(each, image))
  const free = followRects(loose, found, image)
  const isWanted = (rect: Rect): boolean => cells.has(keyOf(rect)) || !overlapsAny(rect, free)
  const offered = grid || source.seen ? found.filter(isWanted) : []
  const rects = [...free, ...offered, ...blanks.map(({ rect }) => rect)].sort((a, b) => a.y - b.y || a.x - b.x)
  return sheetSlices(source, image, rects)
}

function followRects(known: Known[], found: Rect[], image: RgbaImage): Rect[] {
  const locate = locator(found, image)
  const locateRecoloured = patternLocator(found, image)
  const located = known.map((each) => (isUntouched(each, image) ? each.rect : (locate(each) ?? locateRecoloured(each))))
  const settled = located.filter((rect) => rect !== undefined)
  const moved = settled.filter((rect) => !known.some((each) => each.rect === rect))
  const repainted = known
    .filter(({ rect }, index) => !located[index] && visibleBounds(image, rect) && !overlapsAny(rect, moved))
    .map(({ rect }) => rect)
  const all = [...settled, ...repainted]
  return [...settled, ...repainted.map((rect) => grown(rect, found, all))]
}

/** Looks for a picture where its neighbours went, among the frames that can be seen, and along its row. */
function locator(found: Rect[], image: RgbaImage): (known: Known) => Rect | undefined {
  const shifts: Point[] = []
  const taken = new Set<string>()
  let failures = 0
  return ({ rect, hash }) => {
    if (rect.width > image.width || rect.height > image.height) return undefined
    const places = [
      ...shifts.map(({ x, y }) => ({ x: rect.x + x, y: rect.y + y })),
      ...found.filter(({ width, height }) => width === rect.width && height === rect.height),
      ...Array.from({ length: failures < MAX_FAILED_SEARCHES ? image.width : 0 }, (_, x) => ({ x, y: rect.y })),
    ]
    const moved = places
      .map(({ x, y }) => ({ ...rect, x, y }))
      .find((place) => !taken.has(keyOf(place)) && isUntouched({ rect: place, hash }, image))
    if (!moved) {
      failures++
      return undefined
    }
    taken.add(keyOf(moved))
    const shift = { x: moved.x - rect.x, y: moved.y - rect.y }
    if (!shifts.some(({ x, y }) => x === shift.x && y === shift.y)) shifts.unshift(shift)
    return moved
  }
}

/** Looks for a picture in other colours among the frames that can be seen, the nearest first. */
function patternLocator(found: Rect[], image: RgbaImage): (known: Known) => Rect | undefined {
  const unclaimed = once(() => new Set(found.map((frame) => ({ frame, ...signatureOf(crop(image, frame)) }))))
  return ({ rect, signature }) => {
    const old = parseSignature(signature)
    const alike = old ? [...unclaimed()].filter(({ pattern }) => pattern === old.pattern) : []
    const match = minBy(alike, ({ frame }) => Math.hypot(frame.x - rect.x, frame.y - rect.y))
    if (!old || !match) return undefined
    unclaimed().delete(match)
    const moved = {
      ...rect,
      x: match.frame.x + match.bounds.x - old.bounds.x,
      y: match.frame.y + match.bounds.y - old.bounds.y,
    }
    if (keyOf(moved) === keyOf(rect)) return rect
    return isSame(intersection(moved, boundsOf(image)), moved) ? moved : undefined
  }
}

/** A repainted sprite may have outgrown its rectangle. */
function grown(rect: Rect, found: Rect[], all: Rect[]): Rect {
  const others = all.filter((other) => other !== rect)
  const [sprite, another] = found.filter((frame) => intersection(frame, rect))
  return sprite && !another && !overlapsAny(sprite, others) ? union(rect, sprite) : rect
}

function isUntouched({ rect, hash }: Known, image: RgbaImage): boolean {
  return hash === undefined || hash === hashImage(crop(image, rect))
}

function overlapsAny(rect: Rect, others: Rect[]): boolean {
  return others.some((other) => intersection(rect, other))
}

function keyOf({ x, y }: Point): string {
  return `${x},${y}`
}
