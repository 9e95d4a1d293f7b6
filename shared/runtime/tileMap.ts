import { type CellKind, type CellSource, cellsOfMap } from './cells.js'
import { type AsJson, checkAtLeast, checkFinite, checkFormat } from './checks.js'
import type { MapData } from './mapData.js'
import { type Box, Sweep, type SweepResult, type Trace } from './sweep.js'

export interface SweepOptions {
  /** Falls through one-way tiles. */
  drop?: boolean
}

/** A map's collision. A box swept through it never passes a blocked tile, however far it moves. */
export class TileMap {
  readonly tileWidth: number
  readonly tileHeight: number
  readonly #cells: CellSource

  /** Takes an exported map, or a lookup for cells that are kept some other way or that change. */
  constructor(source: AsJson<MapData> | CellSource) {
    const isLookup = typeof source === 'object' && source !== null && 'cellAt' in source
    this.#cells = isLookup ? source : cellsOfMap(checkFormat<MapData>(source, 'framefall.map'))
    this.tileWidth = checkAtLeast('tileWidth', source.tileWidth, 1)
    this.tileHeight = checkAtLeast('tileHeight', source.tileHeight, 1)
  }

  /** Takes the world's column and row. */
  cellAt(column: number, row: number): CellKind {
    const { originColumn = 0, originRow = 0, width, height } = this.#cells
    const inside =
      column >= originColumn && column < originColumn + width && row >= originRow && row < originRow + height
    return inside ? this.#cells.cellAt(column, row) : 'empty'
  }

  /** Moves a box in a straight line. At a contact that axis stops on the tile's face, and the other goes on. */
  sweep(box: Box, dx: number, dy: number, options?: SweepOptions): SweepResult {
    const { x, y, landed } = this.trace(box, dx, dy, options)
    return { x, y, landed }
  }

  /** The same as `sweep`, and also tells which tiles were hit, and where. */
  trace(box: Box, dx: number, dy: number, options?: SweepOptions): Trace {
    checkBox(box)
    return new Sweep(this.#cells, box, checkFinite('dx', dx), checkFinite('dy', dy), options?.drop ?? false).run()
  }

  /** False while the box overlaps a chunk that is not loaded. */
  isKnown(box: Box): boolean {
    checkBox(box)
    return !new Sweep(this.#cells, box, 0, 0, false).startsInUnknown()
  }
}

function checkBox({ x, y, width, height }: Box): void {
  checkFinite("The box's x", x)
  checkFinite("The box's y", y)
  checkAtLeast("The box's width", width, 0)
  checkAtLeast("The box's height", height, 0)
}
