// A `Body` climbs no step, so floors that were drawn by hand to nearly one height are given the same one.

import weakMemoize from '@emotion/weak-memoize'
import { countBy, orderBy, partition, sumBy, xor } from 'es-toolkit'
import type { Size } from '../../base/geometry'
import { edgesAround } from '../drawing/outlines'
import type { Tile, Tileset } from '../model'
import { sizeOfTile } from '../tiles'
import type { CollisionOutline } from './bakeOutlines'
import { collidesAsDrawn, outlinesOfTile } from './collisionOutlines'

/** A level stretch of floor or, with no length, the end of a ramp. In pixels. */
export interface Top {
  y: number
  left: number
  right: number
}

const DUST_PX = 1e-6
/** No floor is moved by more. */
const NEAR_PX = 1 + DUST_PX

export const isFloor = ({ role }: CollisionOutline): boolean => role === 'blocked' || role === 'oneWay'

export function topsOf(outline: CollisionOutline): Top[] {
  const around = isFloor(outline) ? edgesAround(outline.points) : []
  const winding = outline.closed ? sumBy(around, ([a, b]) => a.x * b.y - b.x * a.y) : 0
  const walked = (outline.closed ? around : around.slice(1)).filter(
    ([a, b]) => a.x !== b.x && Math.abs(a.y - b.y) <= Math.abs(a.x - b.x) && (b.x - a.x) * winding >= 0,
  )
  const [level, slanted] = partition(walked, ([a, b]) => Math.abs(a.y - b.y) < DUST_PX)
  return [
    ...level.map(([a, b]) => ({ y: a.y, left: Math.min(a.x, b.x), right: Math.max(a.x, b.x) })),
    ...xor(
      slanted.map(([from]) => from),
      slanted.map(([, to]) => to),
    ).map(({ x, y }) => ({ y, left: x, right: x })),
  ]
}

/**
 * The new heights of the tops that move. Those within a cell's width of each other are walked across. The ones on a grid
 * line, and then the longest, keep their heights and hand them on.
 */
export function levelTops(tops: Top[], cell: Size): Map<Top, number> {
  return new Map(unevenBands(tops).flatMap((band) => [...levelBand(band, cell)]))
}

function levelBand(tops: Top[], cell: Size): Map<Top, number> {
  const neighbours = new Map<Top, Top[]>(tops.map((top) => [top, []]))
  let open: Top[] = []
  for (const top of tops.toSorted((a, b) => a.left - b.left)) {
    open = open.filter(({ right }) => top.left - right < cell.width)
    for (const other of open.filter(({ y }) => Math.abs(y - top.y) <= NEAR_PX)) {
      neighbours.get(top)?.push(other)
      neighbours.get(other)?.push(top)
    }
    open.push(top)
  }
  const [settled, moved] = [new Set<Top>(), new Map<Top, number>()]
  const precedence = [({ y }: Top) => y % cell.height === 0, ({ left, right }: Top) => right - left]
  const stretches = tops.filter(({ left, right }) => left < right)
  for (const leader of orderBy(stretches, precedence, ['desc'])) {
    // The set grows meanwhile.
    const floor = new Set(settled.has(leader) ? [] : [leader])
    for (const top of floor) {
      settled.add(top)
      if (Math.abs(top.y - leader.y) > DUST_PX) moved.set(top, leader.y)
      for (const next of neighbours.get(top) ?? [])
        if (!settled.has(next) && Math.abs(next.y - leader.y) <= NEAR_PX) floor.add(next)
    }
  }
  return moved
}

/** The groups of tops whose heights are near but not all one. A map that was drawn on its grid has none. */
function unevenBands(tops: Top[]): Top[][] {
  const bands: Top[][] = []
  let last = -Infinity
  for (const top of tops.toSorted((a, b) => a.y - b.y)) {
    if (top.y - last > NEAR_PX) bands.push([])
    bands.at(-1)?.push(top)
    last = top.y
  }
  return bands.filter((band) => band[0]?.y !== band.at(-1)?.y)
}

export function withTopsAt(outline: CollisionOutline, moves: [Top, y: number][]): CollisionOutline {
  const points = outline.points.map(({ x, y }) => {
    const move = moves.find(([top]) => Math.abs(top.y - y) < DUST_PX && x >= top.left && x <= top.right)
    return { x, y: move?.[1] ?? y }
  })
  return { ...outline, points }
}

/** A tile's outlines, level with those of the rest of its sheet at its sides. A mark that was set here stays as it is. */
export function levelledOutlinesOfTile(tile: Tile, tileset: Tileset, size: Size): CollisionOutline[] {
  const [outlines, levels] = [outlinesOfTile(tile, size), levelsIn(tileset)]
  const moves = heightsAtSides(tile, size).flatMap((y): [Top, number][] => {
    const level = levels.get(y)
    return level === undefined ? [] : [[{ y, left: 0, right: size.width }, level]]
  })
  return outlines.map((outline) => withTopsAt(outline, moves))
}

/** Where the floor that its shapes give meets the next tile's. */
function heightsAtSides(tile: Tile, size: Size): number[] {
  const outlines = tile.shapes && collidesAsDrawn(tile, size) ? outlinesOfTile(tile, size) : []
  const corners = outlines.filter(isFloor).flatMap(({ points }) => points)
  return [0, size.width]
    .map((side) => Math.min(...corners.filter(({ x }) => x === side).map(({ y }) => y)))
    .filter(Number.isFinite)
}

/** Any tile of a sheet may stand beside any other, so each height is one top, as long as it is common. */
const levelsIn = weakMemoize((tileset: Tileset): Map<number, number> => {
  const tiles = tileset.image ? [...tileset.tiles.values()] : []
  const heights = tiles.flatMap((tile) => heightsAtSides(tile, sizeOfTile(tile, tileset)))
  const tops = Object.entries(countBy(heights, String)).map(([y, count]) => ({ y: Number(y), left: 0, right: count }))
  // The named slopes end on halves.
  const moved = levelTops(tops, { width: tileset.tileWidth, height: tileset.tileHeight / 2 })
  return new Map(Array.from(moved, ([{ y }, level]) => [y, level]))
})
