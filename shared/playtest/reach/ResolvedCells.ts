import { Cells } from '../../runtime/cells'

/** More cells than this are looked up one by one, so that a vast map takes no more memory than it needs. */
const MOST_TABULATED_CELLS = 2 ** 18

/** Cells that never change, with their traits in a table: a search asks for them several times a tick. */
export class ResolvedCells extends Cells {
  readonly #width = this.lastColumn - this.firstColumn + 1
  readonly #traits = this.#tabulate()

  protected override traitsOfCells(fromColumn: number, fromRow: number, toColumn: number, toRow: number): number {
    const table = this.#traits
    if (!table) return super.traitsOfCells(fromColumn, fromRow, toColumn, toRow)
    let traits = 0
    for (let row = fromRow; row <= toRow; row++) {
      const start = (row - this.firstRow) * this.#width - this.firstColumn
      for (let column = fromColumn; column <= toColumn; column++) traits |= table[start + column] ?? 0
    }
    return traits
  }

  #tabulate(): Uint8Array | undefined {
    const count = this.#width * (this.lastRow - this.firstRow + 1)
    if (count > MOST_TABULATED_CELLS) return undefined
    const traitsAt = (index: number): number =>
      this.shapeAt(this.firstColumn + (index % this.#width), this.firstRow + Math.floor(index / this.#width)).traits
    return new Uint8Array(count).map((_, index) => traitsAt(index))
  }
}
