import { areaOf, intersection, union, type Rect, type Size } from '../../base/geometry'
import { inRows } from '../grid'
import { typicalArea, type InkImage, type Island } from './ink'

/** Shares of the typical island's area. A fragment may be too small to be a sprite, and a speck certainly is. */
const FRAGMENT = 0.15
const SPECK = 0.02
const MAX_SPECK_AREA = 80

/** Gathering compares every pair, so islands past this many are taken as they are. */
const MAX_GATHERED = 1500

/** One rectangle for each sprite with its loose fragments, in reading order. */
export function separateSprites(ink: InkImage, islands: Island[]): Rect[] {
  const sprites = islands.length > MAX_GATHERED ? islands : gatherFragments(splitTouching(ink, absorbEnclosed(islands)))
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

/** A fragment joins a neighbour that is clearly nearer to it than sprites are to each other. */
function gatherFragments(islands: Island[]): Island[] {
  const typical = typicalArea(islands)
  const bodies = islands.filter(({ area }) => area >= FRAGMENT * typical)
  const bodySide = Math.sqrt(typical)
  const maxGap = Math.min(usualGap(bodies) / 2, bodySide)
  const maxGapOf = ({ area }: Island): number => {
    // A fragment this large may be a small sprite among big ones.
    if (area > MAX_SPECK_AREA) return Math.min(maxGap, bodySide / 10)
    return area < SPECK * typical ? Math.max(maxGap, bodySide / 2) : maxGap
  }
  const links = islands
    .filter(({ area }) => area < FRAGMENT * typical)
    .flatMap((fragment) => {
      const limit = maxGapOf(fragment)
      const near = islands.filter((other) => other !== fragment && gapBetween(fragment, other) <= limit)
      return near.map((other) => ({ fragment, other, gap: gapBetween(fragment, other) }))
    })

  const groups = new Map(islands.map((island) => [island, { members: [island], hasBody: bodies.includes(island) }]))
  for (const { fragment, other } of links.sort((a, b) => a.gap - b.gap)) {
    const [from, to] = [groups.get(fragment), groups.get(other)]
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

type Along = keyof Size

/** How far the sizes of two poses of one character differ. */
const SIZE_TOLERANCE = 0.15
/** The most ink on a line where two sprites touch, as a share of the line. */
const NECK = 0.3
/** Anything smaller is a spark, whose size tells nothing. */
const MIN_SIDE = 12

/** Splits an island that is several times as long as its neighbours, if it narrows where they would meet. */
function splitTouching(ink: InkImage, islands: Island[]): Island[] {
  const peers = islands.filter(({ width, height }) => Math.min(width, height) >= MIN_SIDE)
  return islands.flatMap(
    (island) => split(ink, island, peers, 'width') ?? split(ink, island, peers, 'height') ?? island,
  )
}

function split(ink: InkImage, island: Island, peers: Island[], along: Along): Island[] | undefined {
  const across = along === 'width' ? 'height' : 'width'
  const isAbout = (ratio: number): boolean => Math.abs(ratio - 1) <= SIZE_TOLERANCE
  const counts = peers.map((peer) => {
    const count = Math.round(island[along] / peer[along])
    const ratios = [island[along] / count / peer[along], island.area / count / peer.area, island[across] / peer[across]]
    return ratios.every(isAbout) ? count : 1
  })
  const count = Math.max(...counts)
  if (count < 2) return undefined

  const lines = Array.from({ length: island[along] }, (_, line) => inkIn(ink, part(island, along, line, line + 1)))
  const pitch = island[along] / count
  const necks = Array.from({ length: count - 1 }, (_, index) => thinnest(lines, (index + 1) * pitch, pitch))
  if (necks.some((neck) => (lines[neck] ?? 0) > NECK * island[across])) return undefined
  return [0, ...necks].map((from, index) => {
    const rect = part(island, along, from, necks[index] ?? island[along])
    return { ...rect, area: inkIn(ink, rect) }
  })
}

function thinnest(lines: number[], near: number, pitch: number): number {
  const from = Math.round(near - SIZE_TOLERANCE * pitch)
  const stretch = lines.slice(from, Math.round(near + SIZE_TOLERANCE * pitch))
  return from + stretch.indexOf(Math.min(...stretch))
}

function part({ x, y, width, height }: Rect, along: Along, from: number, to: number): Rect {
  return along === 'width' ? { x: x + from, y, width: to - from, height } : { x, y: y + from, width, height: to - from }
}

function inkIn({ pixels, width }: InkImage, rect: Rect): number {
  let count = 0
  for (let y = rect.y; y < rect.y + rect.height; y++) {
    for (let x = rect.x; x < rect.x + rect.width; x++) if (pixels[y * width + x] !== 0) count++
  }
  return count
}
