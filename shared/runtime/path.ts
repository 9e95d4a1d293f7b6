/** The corners of the way that the middle of the feet has gone in one tick. It is used again, so a tick allocates nothing. */
export class Path {
  count = 0
  readonly #xs: number[] = []
  readonly #ys: number[] = []

  add(x: number, y: number): void {
    this.#xs[this.count] = x
    this.#ys[this.count++] = y
  }

  xAt(corner: number): number {
    return this.#xs[corner] ?? 0
  }

  yAt(corner: number): number {
    return this.#ys[corner] ?? 0
  }
}
