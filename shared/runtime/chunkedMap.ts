import type { CellKind } from './cellKinds.js'
import { type AsJson, checkAtLeast, checkFinite, checkFormat } from './checks.js'
import type { ChunkEntry, MapData, WorldData } from './mapData.js'
import { TileMap } from './tileMap.js'

export interface ChunkLoader {
  /** `file` is relative to the index. */
  load(file: string): MapData | Promise<MapData>
  /** Called when a loaded chunk is let go. */
  free?(chunk: MapData, file: string): void
}

interface Chunk extends ChunkEntry {
  loading?: Promise<void>
  loaded?: { data: MapData; map: TileMap }
}

const keyOf = (column: number, row: number): string => `${column},${row}`

/** A world exported in chunks, of which only those near a point are in memory. */
export class ChunkedMap extends TileMap {
  readonly #loader: ChunkLoader
  readonly #chunks: Chunk[]
  readonly #chunkWidth: number
  readonly #chunkHeight: number
  readonly #wanted = new Set<Chunk>()

  constructor(json: AsJson<WorldData>, loader: ChunkLoader) {
    const index = checkFormat<WorldData>(json, 'framefall.world')
    const size = checkAtLeast('chunkSize', index.chunkSize, 1)
    const chunks: Chunk[] = index.chunks.map(({ column, row, file }) => ({ column, row, file }))
    const byPlace = new Map(chunks.map((chunk) => [keyOf(chunk.column, chunk.row), chunk]))
    const cellAt = (column: number, row: number): CellKind => {
      const chunk = byPlace.get(keyOf(Math.floor(column / size), Math.floor(row / size)))
      return chunk ? (chunk.loaded?.map.cellAt(column, row) ?? 'unknown') : 'empty'
    }
    super({ ...index, cellAt })
    this.#loader = loader
    this.#chunks = chunks
    this.#chunkWidth = size * this.tileWidth
    this.#chunkHeight = size * this.tileHeight
  }

  /** The chunks in memory, to draw. */
  get loaded(): MapData[] {
    return [...this.#wanted].flatMap(({ loaded }) => loaded?.data ?? [])
  }

  /**
   * Loads the chunks within `radius` pixels of a point, on each axis, and frees the far ones. It may be called every frame.
   * It rejects if a load fails, and the next call tries that chunk again.
   */
  async loadAround(x: number, y: number, radius: number): Promise<void> {
    checkFinite('x', x)
    checkFinite('y', y)
    checkAtLeast('The radius', radius, 0)
    // The margin stops a player who paces on a border from loading the same chunk over and over.
    const keepWithin = radius + Math.min(this.#chunkWidth, this.#chunkHeight) / 2
    for (const chunk of this.#wanted) if (this.#distance(chunk, x, y) > keepWithin) this.#free(chunk)

    const near = this.#chunks.filter((chunk) => this.#distance(chunk, x, y) <= radius)
    for (const chunk of near) this.#wanted.add(chunk)
    const missing = near.filter(({ loaded }) => !loaded)
    await Promise.all(missing.map((chunk) => (chunk.loading ??= this.#load(chunk).finally(() => delete chunk.loading))))
  }

  freeAll(): void {
    for (const chunk of this.#wanted) this.#free(chunk)
  }

  async #load(chunk: Chunk): Promise<void> {
    const data = await this.#loader.load(chunk.file)
    chunk.loaded = { data, map: new TileMap(data) }
    if (!this.#wanted.has(chunk)) this.#free(chunk)
  }

  #free(chunk: Chunk): void {
    const { loaded } = chunk
    this.#wanted.delete(chunk)
    chunk.loaded = undefined
    if (loaded) this.#loader.free?.(loaded.data, chunk.file)
  }

  #distance({ column, row }: Chunk, x: number, y: number): number {
    const left = column * this.#chunkWidth
    const top = row * this.#chunkHeight
    return Math.max(left - x, x - left - this.#chunkWidth, top - y, y - top - this.#chunkHeight)
  }
}
