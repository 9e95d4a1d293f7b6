// A rule layer's tiles, for formats that have one tile in each cell of a layer.

import { clamp, memoize } from 'es-toolkit'
import { contains, intersection, minus, plus, type Point, type Rect } from '../../base/geometry'
import { derivedId } from '../../base/ids'
import type { Cell } from '../cell'
import { GridWriter } from '../cellGrid'
import { createGroupLayer, createTileLayer } from '../create'
import { blitBounds, placedBlit, tileBlit } from '../drawing/blits'
import { geometryOf } from '../gridGeometry'
import type { GameMap, Layer, LayerBase } from '../model'
import type { RuleLayer } from '../ruleModel'
import { gridShiftOf, RuleTiles, type PlacedTile } from './RuleTiles'

/** Where a tile lies on the map's own grid. */
interface Seat extends Point {
  /** From where a tile layer would draw it in that cell. */
  shift: Point
  /** The cells that it touches. */
  covered: Rect
}

/** An area's tiles: as many as can be in one for each cell, and the rest to draw over those. All are moved by `-shift`. */
export function splitTiles(
  map: GameMap,
  tiles: RuleTiles,
  area: Rect,
  shift: Point,
): { cells: Uint32Array; placed: PlacedTile[] } {
  const cells = new Uint32Array(area.width * area.height)
  const isTaken = new Uint8Array(cells.length)
  const placed: PlacedTile[] = []
  const indexOf = (x: number, y: number): number => (y - area.y) * area.width + x - area.x
  const seatOf = seatFinder(map)
  for (const drawn of tilesAnchoredIn(map, tiles, area)) {
    const tile = { ...drawn, ...minus(drawn, shift) }
    const seat = seatOf(tile)
    if (!seat) continue
    const isPlain =
      tile.opacity === 1 && seat.shift.x === 0 && seat.shift.y === 0 && seat.covered.width * seat.covered.height === 1
    if (isPlain && contains(area, seat) && !isTaken[indexOf(seat.x, seat.y)]) cells[indexOf(seat.x, seat.y)] = tile.cell
    else placed.push(tile)
    forEachIn(intersection(seat.covered, area), (x, y) => (isTaken[indexOf(x, y)] = 1))
  }
  return { cells, placed }
}

/** Each tile belongs to one area of any that divide the map: the one that has its cell, or the map's nearest. */
function tilesAnchoredIn(map: GameMap, tiles: RuleTiles, area: Rect): PlacedTile[] {
  const [geometry, { bounds }] = [geometryOf(map), map]
  const near = tiles.geometry.cellsIn(geometry.boundsOf(area))
  return tiles.within({ ...near, width: near.width + 1, height: near.height + 1 }).filter(({ column, row }) => {
    return contains(area, nearestIn(bounds, geometry.cellAt(tiles.geometry.toPixels({ x: column, y: row }))))
  })
}

/** As a tile layer or, where that cannot hold its tiles, a group of as few as keep their order. Nothing in it collides. */
export function flattenRuleLayer(map: GameMap, layer: RuleLayer): Layer {
  const sheets: { key: string; shift: Point; opacity: number; cells: GridWriter }[] = []
  const [tiles, heights, seatOf] = [new RuleTiles(map, layer), new GridWriter(), seatFinder(map)]
  const gridShift = gridShiftOf(map, layer)
  for (const tile of tiles.within(tiles.area)) {
    const seat = seatOf({ ...tile, ...minus(tile, gridShift) })
    if (!seat) continue
    let lowest = 0
    forEachIn(seat.covered, (x, y) => (lowest = Math.max(lowest, heights.get(x, y))))
    const key = `${seat.shift.x} ${seat.shift.y} ${tile.opacity}`
    let index = sheets.findIndex((sheet, at) => at >= lowest && sheet.key === key)
    if (index < 0)
      index =
        sheets.push({ key, shift: plus(seat.shift, gridShift), opacity: tile.opacity, cells: new GridWriter() }) - 1
    sheets[index]?.cells.set(seat.x, seat.y, tile.cell)
    forEachIn(seat.covered, (x, y) => heights.set(x, y, index + 1))
  }

  const layers = sheets.map(({ shift, opacity, cells }, index) =>
    createTileLayer({
      id: derivedId(layer.id, index),
      name: `${layer.name} ${index + 1}`,
      offset: shift,
      opacity,
      collides: false,
      cells: cells.finish(),
    }),
  )
  const [only = createTileLayer({ name: '', collides: false })] = layers
  const looks = looksOf(layer)
  if (layers.length > 1) return createGroupLayer({ ...looks, layers })
  return { ...only, ...looks, offset: plus(looks.offset, only.offset), opacity: looks.opacity * only.opacity }
}

function looksOf({
  id,
  name,
  visible,
  locked,
  opacity,
  tint,
  offset,
  parallax,
  type,
  properties,
}: RuleLayer): LayerBase {
  return { id, name, visible, locked, opacity, tint, offset, parallax, type, properties }
}

/** Undefined for a tile that its tileset no longer has. */
function seatFinder(map: GameMap): (tile: PlacedTile) => Seat | undefined {
  const geometry = geometryOf(map)
  const boxesOf = memoize((cell: Cell) => {
    const blits = [placedBlit(map, cell, { x: 0, y: 0 }), tileBlit(map, cell, 0, 0)]
    return blits.flatMap((blit) => (blit ? blitBounds(blit) : []))
  })
  return (tile) => {
    const [placed, seated] = boxesOf(tile.cell)
    if (!placed || !seated) return undefined
    const box = { ...placed, ...plus(placed, tile) }
    const corner = minus(box, seated)
    const cell = nearestIn(map.bounds, geometry.cellAt(corner))
    return { ...cell, shift: minus(corner, geometry.toPixels(cell)), covered: geometry.cellsIn(box) }
  }
}

function nearestIn({ x, y, width, height }: Rect, cell: Point): Point {
  return { x: clamp(cell.x, x, x + width - 1), y: clamp(cell.y, y, y + height - 1) }
}

function forEachIn(area: Rect | null, visit: (x: number, y: number) => void): void {
  if (!area) return
  for (let y = area.y; y < area.y + area.height; y++) for (let x = area.x; x < area.x + area.width; x++) visit(x, y)
}
