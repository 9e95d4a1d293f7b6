import type { Point } from '../../base/geometry'
import { fileNameFor } from '../../base/names'
import { InputError } from '../../base/problems'
import type { Notes } from '../../convert/notes'
import type { OutputFile } from '../../host/host'
import { section, SIGNATURE_LINE, type Properties, type Scene } from './Scene'
import { CHUNKS_SCRIPT } from './scripts'
import type { TileSetGrid } from './TileSetGrid'
import type { TileRef } from './TileSet'
import { bytes, dictionary, vector2i } from './values'

/** Godot takes some seconds over this many. */
const MANY_CELLS = 2 ** 20
/** Each takes 16 characters, and a file is one string. */
const MAX_CELLS = 2 ** 24

/** The cells of a scene's `TileMapLayer`s: in the scene itself or, with `chunk`, in files that it loads as it needs them. */
export class SceneCells {
  /** By the chunk's name, and then by the layer's path. */
  readonly #chunks = new Map<string, Map<string, CellList>>()
  #count = 0

  constructor(
    private readonly grid: TileSetGrid,
    private readonly notes: Notes,
    private readonly chunk: number | undefined,
  ) {}

  /** Gives the function that puts a tile in a cell of that layer. */
  writerFor(layer: string): (tile: TileRef, column: number, row: number) => void {
    const { chunk = Infinity, grid, notes } = this
    const last = { x: NaN, y: NaN, list: new CellList() }
    return (tile, column, row) => {
      if (++this.#count > MAX_CELLS && !this.chunk)
        throw new InputError(notes.file, 'engines.godotTooLarge', { most: MAX_CELLS })
      const [x, y] = [Math.floor(column / chunk), Math.floor(row / chunk)]
      if (x !== last.x || y !== last.y) Object.assign(last, { x, y, list: this.#listAt({ x, y }, layer) })
      last.list.add(column - grid.firstCell.x, row - grid.firstCell.y, tile)
    }
  }

  /** A `TileMapLayer`'s. */
  propertiesOf(layer: string): Properties {
    return { tile_map_data: !this.chunk && this.#listAt({ x: 0, y: 0 }, layer).text() }
  }

  /** Once every cell is written. Gives the chunks' files, and has the scene load them. */
  finish(scene: Scene, name: string): OutputFile[] {
    if (!this.chunk) {
      if (this.#count > MANY_CELLS) this.notes.add('engines.godotLarge', String(this.#count))
      return []
    }
    scene.addChild('.', 'FramefallChunks', 'Node', {
      script: scene.script(CHUNKS_SCRIPT),
      size: String(this.chunk),
      first_cell: vector2i(this.grid.firstCell),
    })
    return Array.from(this.#chunks, ([place, layers]) => {
      const lists = Object.fromEntries(Array.from(layers, ([layer, list]) => [layer, list.text()]))
      const resource = section('resource', { 'metadata/cells': dictionary(lists, '\n') })
      const content = `[gd_resource type="Resource" format=4]\n\n${SIGNATURE_LINE}\n\n${resource}\n`
      return { name: `${fileNameFor(name)}.chunks/${place}.tres`, content }
    })
  }

  #listAt({ x, y }: Point, layer: string): CellList {
    const layers = this.#chunks.get(`${x}_${y}`) ?? new Map<string, CellList>()
    const list = layers.get(layer) ?? new CellList()
    this.#chunks.set(`${x}_${y}`, layers.set(layer, list))
    return list
  }
}

/** As `tile_map_data` has them: a version of 0, then each cell's place and tile, all in 16 bits, the low byte first. */
class CellList {
  #numbers = new Uint16Array(64)
  #length = 1

  add(x: number, y: number, tile: TileRef): void {
    if (this.#length + 6 > this.#numbers.length) {
      const full = this.#numbers
      this.#numbers = new Uint16Array(2 * full.length)
      this.#numbers.set(full)
    }
    this.#numbers[this.#length++] = x
    this.#numbers[this.#length++] = y
    for (const number of tile) this.#numbers[this.#length++] = number
  }

  text(): string {
    return bytes(new Uint8Array(this.#numbers.buffer, 0, 2 * this.#length))
  }
}
