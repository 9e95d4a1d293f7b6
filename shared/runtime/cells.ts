import { TOUCH_PX } from './axis.js'
import { type CellKind, type CellShape, EMPTY_SHAPE, shapeOf } from './cellKinds.js'
import { checkAtLeast, unknownName } from './checks.js'
import type { MapData, MapGrid } from './mapData.js'
import type { Path } from './path.js'
import { groundCell, isStaggered } from './projection.js'

/** A place in the world, in cells. */
export interface Cell {
  column: number
  row: number
}

export interface Extent extends MapGrid {
  originColumn?: number
  originRow?: number
  /** In cells. */
  width: number
  height: number
}

/** Collision as a lookup and its bounds. Outside them is empty. */
export interface CellSource extends Extent {
  /** Takes the world's column and row, and is asked only within the bounds. */
  cellAt(column: number, row: number): CellKind
}

export type ShapeLookup = (column: number, row: number) => CellShape

/** A map's cells, as the sweeps and the body read them. Areas are given by their edges, in pixels. */
export class Cells {
  readonly tileWidth: number
  readonly tileHeight: number
  readonly firstColumn: number
  readonly lastColumn: number
  readonly firstRow: number
  readonly lastRow: number
  /** An isometric map can only be seen from above. */
  readonly isTopDown: boolean
  /** Where the corner of cell 0, 0 is. Only a grid that is laid over another has it elsewhere than at 0, 0. */
  x = 0
  y = 0
  /** If it is set, a body that moves here adds to it. */
  path: Path | undefined
  /** Whether a cell can be `unknown`. */
  mayBeUnknown = false
  readonly #lookUp: ShapeLookup
  readonly #alone = [this]

  constructor(extent: Extent, lookUp: ShapeLookup) {
    const { orientation, originColumn = 0, originRow = 0, width, height } = extent
    if (isStaggered(extent)) throw new RangeError(`A ${orientation} map cannot be played, only drawn.`)
    const { tileWidth, tileHeight } = groundCell(extent)
    this.isTopDown = orientation === 'isometric'
    this.tileWidth = checkAtLeast('tileWidth', tileWidth, 1)
    this.tileHeight = checkAtLeast('tileHeight', tileHeight, 1)
    this.firstColumn = originColumn
    this.lastColumn = originColumn + width - 1
    this.firstRow = originRow
    this.lastRow = originRow + height - 1
    this.#lookUp = lookUp
  }

  shapeAt(column: number, row: number): CellShape {
    return this.has(column, row) ? this.#lookUp(column, row) : EMPTY_SHAPE
  }

  has(column: number, row: number): boolean {
    return column >= this.firstColumn && column <= this.lastColumn && row >= this.firstRow && row <= this.lastRow
  }

  columnAt(x: number): number {
    return Math.floor((x - this.x) / this.tileWidth)
  }

  rowAt(y: number): number {
    return Math.floor((y - this.y) / this.tileHeight)
  }

  /** Whether an area touches or overlaps the bounds. */
  meets(left: number, top: number, right: number, bottom: number): boolean {
    return (
      right >= this.x + this.firstColumn * this.tileWidth &&
      left <= this.x + (this.lastColumn + 1) * this.tileWidth &&
      bottom >= this.y + this.firstRow * this.tileHeight &&
      top <= this.y + (this.lastRow + 1) * this.tileHeight
    )
  }

  /** This grid, and after it those laid over it that the area meets. */
  gridsIn(_left: number, _top: number, _right: number, _bottom: number): readonly Cells[] {
    return this.#alone
  }

  /** The traits of the cells that an area overlaps. One of no size still covers a cell, as in a sweep. */
  traitsIn(left: number, top: number, right: number, bottom: number): number {
    const toColumn = Math.ceil((right - this.x - TOUCH_PX) / this.tileWidth) - 1
    const toRow = Math.ceil((bottom - this.y - TOUCH_PX) / this.tileHeight) - 1
    const fromColumn = Math.max(Math.min(this.columnAt(left + TOUCH_PX), toColumn), this.firstColumn)
    const fromRow = Math.max(Math.min(this.rowAt(top + TOUCH_PX), toRow), this.firstRow)
    const lastColumn = Math.min(toColumn, this.lastColumn)
    const lastRow = Math.min(toRow, this.lastRow)
    if (fromColumn > lastColumn || fromRow > lastRow) return 0
    return this.traitsOfCells(fromColumn | 0, fromRow | 0, lastColumn | 0, lastRow | 0)
  }

  /** Both ends are included, and inside the map. */
  protected traitsOfCells(fromColumn: number, fromRow: number, toColumn: number, toRow: number): number {
    let traits = 0
    for (let row = fromRow; row <= toRow; row++) {
      for (let column = fromColumn; column <= toColumn; column++) traits |= this.#lookUp(column, row).traits
    }
    return traits
  }
}

export function cellsOfSource(source: CellSource): Cells {
  const cells = new Cells(source, (column, row) => shapeOf(source.cellAt(column, row)))
  cells.mayBeUnknown = true
  return cells
}

export function cellsOfMap(map: MapData): Cells {
  const { originColumn = 0, originRow = 0, collision } = map
  const shapes = shapesByCharacterCode(map)
  const width = collision.reduce((longest, row) => Math.max(longest, row.length), 0)
  return new Cells(
    { ...map, width, height: collision.length },
    (column, row) => shapes[collision[row - originRow]?.charCodeAt(column - originColumn) ?? 0] ?? EMPTY_SHAPE,
  )
}

function shapesByCharacterCode({ collision, legend = {} }: MapData): CellShape[] {
  const kinds = new Map<string, CellKind>(Object.entries(legend))
  kinds.set('.', 'empty').set('#', 'blocked').set('-', 'oneWay')
  for (const row of collision) {
    for (const [character] of row.matchAll(/[^.#-]/g)) {
      if (!kinds.has(character)) throw unknownName('collision character', character, kinds.keys())
    }
  }
  const shapes: CellShape[] = []
  for (const [character, kind] of kinds) if (character.length === 1) shapes[character.charCodeAt(0)] = shapeOf(kind)
  return shapes
}
