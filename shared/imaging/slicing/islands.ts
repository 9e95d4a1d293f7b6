import type { Rect } from '../../base/geometry'
import type { Ink } from './ink'

/** Ink that hangs together, diagonals included. */
export interface Island extends Rect {
  /** In pixels of ink. */
  area: number
}

/** Past this many, the image is dither or noise rather than sprites. */
const MAX_ISLANDS = 20_000

interface Patch {
  left: number
  top: number
  right: number
  bottom: number
  area: number
  joined?: Patch
}

interface Run {
  start: number
  end: number
  patch: Patch
}

/** Works a row at a time, so memory follows the width. Empty when there are too many to mean anything. */
export function findIslands(ink: Ink): Island[] {
  const islands: Island[] = []
  let above: Run[] = []
  for (let y = 0; y <= ink.height; y++) {
    const runs = y < ink.height ? runsOfRow(ink, y, above) : []
    for (const patch of new Set(above.map((run) => rootOf(run.patch)))) {
      const { left, top, right, bottom, area } = patch
      if (bottom === y) islands.push({ x: left, y: top, width: right - left, height: bottom - top, area })
    }
    if (islands.length > MAX_ISLANDS) return []
    above = runs
  }
  return islands
}

/** The area of the island that a pixel of ink usually belongs to, which specks do not drag down. */
export function typicalArea(islands: Island[]): number {
  const areas = islands.map(({ area }) => area).sort((a, b) => a - b)
  let rest = areas.reduce((sum, area) => sum + area, 0) / 2
  return areas.find((area) => (rest -= area) <= 0) ?? 0
}

function runsOfRow({ pixels, width }: Ink, y: number, above: Run[]): Run[] {
  const runs: Run[] = []
  const row = pixels.subarray(y * width, (y + 1) * width)
  let first = 0
  for (let x = 0; x < width; x++) {
    if (row[x] === 0) continue
    const start = x
    while (x < width && row[x] !== 0) x++
    let patch: Patch = { left: start, top: y, right: x, bottom: y + 1, area: x - start, joined: undefined }
    while ((above[first]?.end ?? Infinity) < start) first++
    for (let at = first, run = above[at]; run && run.start <= x; run = above[++at]) {
      patch = join(rootOf(run.patch), patch)
    }
    runs.push({ start, end: x, patch })
  }
  return runs
}

function rootOf(patch: Patch): Patch {
  let root = patch
  while (root.joined) root = root.joined
  if (root !== patch) patch.joined = root
  return root
}

function join(a: Patch, b: Patch): Patch {
  if (a === b) return a
  if (a.area < b.area) return join(b, a)
  a.left = Math.min(a.left, b.left)
  a.top = Math.min(a.top, b.top)
  a.right = Math.max(a.right, b.right)
  a.bottom = Math.max(a.bottom, b.bottom)
  a.area += b.area
  b.joined = a
  return a
}
