import { memoize } from 'es-toolkit'
import { boundsOfPoints, type Point, type Rect, type Size } from '../../base/geometry'
import {
  collisionCode,
  collisionKindOf,
  columnOf,
  flipCell,
  makeCell,
  rotateCell,
  rowOf,
  type Cell,
  type TileKey,
} from '../cell'
import { forEachCell, gridFromCells, GridWriter } from '../cellGrid'
import type { CellGrid } from '../chunks'
import { mirrorKind } from '../collisionKinds'
import type { CollisionKind, MapTileset } from '../model'
import type { CellValue, Pin } from '../ruleModel'
import { cropGrid } from './regions'

/** Cells to put down together, from 0, 0. Where it is empty, it leaves the map as it is. */
export interface Stamp extends Size {
  cells: CellGrid
  /** Collision codes have no flips of their own: slopes are mirrored left to right, and otherwise stay upright. */
  holds: 'tiles' | 'values' | 'collision'
  /** What was pinned among the cells. Only a rule layer takes these. */
  pins?: Pin[]
  /** It was picked from a staggered map, where its first row or column was a shifted one, or was not. */
  startsShifted?: boolean
}

export function singleStamp(value: number, holds: Stamp['holds'] = 'tiles'): Stamp {
  return { width: 1, height: 1, holds, cells: gridFromCells({ x: 0, y: 0, width: 1 }, [value]) }
}

/** Tiles picked in the palette, placed as they are in the image. A collection's are put in a row. */
export function stampFromTiles({ slot, tileset }: MapTileset, keys: TileKey[]): Stamp {
  const picked = keys.map((key, index) => ({
    cell: makeCell(slot, key),
    x: tileset.image ? columnOf(key) : index,
    y: tileset.image ? rowOf(key) : 0,
  }))
  const { x: left, y: top, width, height } = boundsOfPoints(picked)
  const writer = new GridWriter()
  for (const { cell, x, y } of picked) writer.set(x - left, y - top, cell)
  return { width: width + 1, height: height + 1, holds: 'tiles', cells: writer.finish() }
}

export function stampFromGrid(grid: CellGrid, area: Rect, holds: Stamp['holds']): Stamp {
  const writer = new GridWriter()
  forEachCell(cropGrid(grid, area), (value, x, y) => writer.set(x - area.x, y - area.y, value))
  return { width: area.width, height: area.height, holds, cells: writer.finish() }
}

/** `values` are those that a stamp of values may hold. */
export function flipStamp(stamp: Stamp, axis: 'x' | 'y', values: CellValue[] = []): Stamp {
  const move = (x: number, y: number): Point =>
    axis === 'x' ? { x: stamp.width - 1 - x, y } : { x, y: stamp.height - 1 - y }
  const mirrorValue = memoize((number: number) => mirrorAmong(values, number))
  const flip = (value: number): number => {
    if (stamp.holds === 'tiles') return flipCell(value, axis)
    if (axis === 'y') return value
    if (stamp.holds === 'values') return mirrorValue(value)
    const kind = collisionKindOf(value)
    return kind ? collisionCode(mirrorKind(kind)) : value
  }
  return { ...stamp, cells: rearrange(stamp, move, flip), ...movePins(stamp, move, (cell) => flipCell(cell, axis)) }
}

/** The first value of a slope pairs with the first of the opposite one, and so on, so that two flips change nothing. */
function mirrorAmong(values: CellValue[], number: number): number {
  const kind = values.find((value) => value.number === number)?.collision
  if (!kind) return number
  const numbersOf = (wanted: CollisionKind): number[] =>
    values.flatMap((value) => (value.collision === wanted ? value.number : []))
  return numbersOf(mirrorKind(kind))[numbersOf(kind).indexOf(number)] ?? number
}

export function rotateStamp(stamp: Stamp, turn: 'clockwise' | 'counterclockwise' = 'clockwise'): Stamp {
  const rotate = (value: number): number => (stamp.holds === 'tiles' ? rotateCell(value) : value)
  const move = (x: number, y: number): Point => ({ x: stamp.height - 1 - y, y: x })
  const cells = rearrange(stamp, move, rotate)
  const turned = { ...stamp, width: stamp.height, height: stamp.width, cells, ...movePins(stamp, move, rotateCell) }
  return turn === 'clockwise' ? turned : rotateStamp(rotateStamp(turned))
}

/** A flip along an axis, or a quarter turn. */
export type Turn = 'x' | 'y' | 'clockwise' | 'counterclockwise'

export function turnStamp(stamp: Stamp, turn: Turn, values: CellValue[]): Stamp {
  return turn === 'x' || turn === 'y' ? flipStamp(stamp, turn, values) : rotateStamp(stamp, turn)
}

/** Where a stamp's top left goes for its middle to be under the pointer. */
export function stampOrigin({ width, height }: Size, pointer: Point): Point {
  return { x: pointer.x - (width >> 1), y: pointer.y - (height >> 1) }
}

/** To spread over a stamp. */
export function movePins(
  { pins }: Pick<Stamp, 'pins'>,
  move: (x: number, y: number) => Point,
  turn = (cell: Cell) => cell,
): Pick<Stamp, 'pins'> {
  const moved = pins?.map(({ x, y, tiles }) => ({
    ...move(x, y),
    tiles: tiles.map((tile) => ({ ...tile, cell: turn(tile.cell) })),
  }))
  return moved?.length ? { pins: moved } : {}
}

function rearrange(stamp: Stamp, move: (x: number, y: number) => Point, turn: (cell: Cell) => Cell): CellGrid {
  const writer = new GridWriter()
  forEachCell(stamp.cells, (value, x, y) => {
    const to = move(x, y)
    writer.set(to.x, to.y, turn(value))
  })
  return writer.finish()
}
