import type { Rect, Size } from '../../base/geometry'
import type { Ink } from './ink'
import type { Island } from './islands'

type Along = keyof Size

/** How far the sizes of two poses of one character differ. */
const SIZE_TOLERANCE = 0.15
/** The most ink on a line where two sprites touch, as a share of the line. */
const NECK = 0.3
/** Anything smaller is a spark, whose size tells nothing. */
const MIN_SIDE = 12

/** Parts an island that is several of its neighbours long, if it narrows where they would meet. */
export function splitTouching(ink: Ink, islands: Island[]): Island[] {
  const peers = islands.filter(({ width, height }) => Math.min(width, height) >= MIN_SIDE)
  return islands.flatMap(
    (island) => split(ink, island, peers, 'width') ?? split(ink, island, peers, 'height') ?? island,
  )
}

function split(ink: Ink, island: Island, peers: Island[], along: Along): Island[] | undefined {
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

function inkIn({ pixels, width }: Ink, rect: Rect): number {
  let count = 0
  for (let y = rect.y; y < rect.y + rect.height; y++) {
    for (let x = rect.x; x < rect.x + rect.width; x++) if (pixels[y * width + x] !== 0) count++
  }
  return count
}
