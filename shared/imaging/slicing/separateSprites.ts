import { areaOf, intersection, union, type Rect } from '../../base/geometry'
import { inRows } from '../rows'
import type { Ink } from './ink'
import { typicalArea, type Island } from './islands'
import { splitTouching } from './touching'

/** Shares of the typical island's area. A bit is too small to be a sprite for sure; a speck surely is none. */
const BIT = 0.15
const SPECK = 0.02
const MAX_SPECK_AREA = 80

/** Gathering compares every pair, so islands past this many are taken as they are. */
const MAX_GATHERED = 1500

/** One rectangle for each sprite with its loose bits, in reading order. */
export function separateSprites(ink: Ink, islands: Island[]): Rect[] {
  const sprites = islands.length > MAX_GATHERED ? islands : gatherLooseBits(splitTouching(ink, absorbEnclosed(islands)))
  return inRows(sprites)
    .flat()
    .map(({ x, y, width, height }) => ({ x, y, width, height }))
}

/** Packers keep sprites' rectangles apart, so what lies mostly in another's rectangle is part of it. */
function absorbEnclosed(islands: Island[]): Island[] {
  const kept: Island[] = []
  for (const island of islands.toSorted((a, b) => b.area - a.area)) {
    const owner = kept.find((other) => areaOf(intersection(other, island)) >= areaOf(island) / 2)
    if (owner) absorb(owner, island)
    else kept.push({ ...island })
  }
  return kept
}

/** A bit joins a neighbour that is clearly nearer to it than sprites are to each other. */
function gatherLooseBits(islands: Island[]): Island[] {
  const typical = typicalArea(islands)
  const bodies = islands.filter(({ area }) => area >= BIT * typical)
  const bodySide = Math.sqrt(typical)
  const reach = Math.min(usualGap(bodies) / 2, bodySide)
  const reachOf = ({ area }: Island): number => {
    // A bit this large may be a small sprite among big ones.
    if (area > MAX_SPECK_AREA) return Math.min(reach, bodySide / 10)
    return area < SPECK * typical ? Math.max(reach, bodySide / 2) : reach
  }
  const links = islands
    .filter(({ area }) => area < BIT * typical)
    .flatMap((bit) => {
      const limit = reachOf(bit)
      const near = islands.filter((other) => other !== bit && gapBetween(bit, other) <= limit)
      return near.map((other) => ({ bit, other, gap: gapBetween(bit, other) }))
    })

  const groups = new Map(islands.map((island) => [island, { members: [island], hasBody: bodies.includes(island) }]))
  for (const { bit, other } of links.sort((a, b) => a.gap - b.gap)) {
    const [from, to] = [groups.get(bit), groups.get(other)]
    if (!from || !to || from === to || (from.hasBody && to.hasBody)) continue
    to.hasBody ||= from.hasBody
    to.members.push(...from.members)
    for (const member of from.members) groups.set(member, to)
  }
  return Array.from(new Set(groups.values()), ({ members }) => members.reduce(absorb))
}

/** The median distance from a sprite to its nearest neighbour; infinite for a lone one. */
function usualGap(bodies: Island[]): number {
  const gaps = bodies.map((body) =>
    bodies.reduce((least, other) => (other === body ? least : Math.min(least, gapBetween(body, other))), Infinity),
  )
  return gaps.sort((a, b) => a - b)[gaps.length >> 1] ?? Infinity
}

function absorb(owner: Island, part: Island): Island {
  return Object.assign(owner, union(owner, part), { area: owner.area + part.area })
}

function gapBetween(a: Rect, b: Rect): number {
  return Math.max(0, a.x - b.x - b.width, b.x - a.x - a.width, a.y - b.y - b.height, b.y - a.y - a.height)
}
