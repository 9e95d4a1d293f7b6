import { ChunkedMap, forEachInDrawOrder, type MapData, project, type WorldData } from '../runtime/index.js'
import { isStaggered, staggeredCell } from '../runtime/projection.js'
import { fetchJson } from './fetchJson.js'
import { type ListLayer, type Made, type Makers, MapArt, type MapOptions, stacked } from './MapArt.js'
import { urlOf } from './revisions.js'
import { urlBeside } from './urlBeside.js'

/** What chunks need of an engine's map. */
export interface ChunkHost<Thing> {
  makers: Makers<Thing>
  /** Loads the sprites that are placed on a chunk. `url` is the index's. */
  loadSprites(chunk: MapData, url: string): Promise<void>
  add(layer: ListLayer, made: Made<Thing>[]): void
  remove(made: Made<Thing>[]): void
  /** All that the layer now has, back to front. */
  sort(layer: ListLayer, made: Made<Thing>[]): void
}

interface Shown<Thing> {
  art: MapArt<Thing>
  /** For each of the index's tile and object layers. */
  layers: Made<Thing>[][]
}

/** Keeps the layers of a map that went out in chunks filled with the chunks that are loaded. */
export class ChunkArt<Thing> {
  readonly cells: ChunkedMap
  readonly #shown = new Map<MapData, Shown<Thing>>()
  readonly #layers: ListLayer[]
  #timeMs = 0

  constructor(
    private readonly index: WorldData,
    private readonly host: ChunkHost<Thing>,
    private readonly options: MapOptions,
  ) {
    const url = urlOf(index) ?? ''
    this.#layers = (index.layers ?? []).filter((layer) => layer.type !== 'image')
    this.cells = new ChunkedMap(isStaggered(index) ? unstaggered(index) : index, {
      async load(file) {
        const chunk = await fetchJson<MapData>(urlBeside(url, file))
        await host.loadSprites(chunk, url)
        return isStaggered(index) ? { ...chunk, orientation: undefined } : chunk
      },
    })
  }

  /** Also shows the chunks that have come, and removes those that were freed. */
  advance(deltaMs: number): void {
    this.#timeMs += deltaMs
    for (const { art } of this.#shown.values()) art.advance(deltaMs)
    const { loaded } = this.cells
    if (loaded.length === this.#shown.size && loaded.every((chunk) => this.#shown.has(chunk))) return
    for (const [chunk, { layers }] of this.#shown) {
      if (loaded.includes(chunk)) continue
      this.host.remove(layers.flat())
      this.#shown.delete(chunk)
    }
    for (const chunk of loaded) if (!this.#shown.has(chunk)) this.#shown.set(chunk, this.#draw(chunk))
    for (const [at, layer] of this.#layers.entries()) this.host.sort(layer, stacked(layer, this.#joined(layer, at)))
  }

  #draw(chunk: MapData): Shown<Thing> {
    const { tilesets, orientation, renderOrder } = this.index
    const art = new MapArt({ ...chunk, tilesets, orientation, renderOrder }, this.host.makers, this.options)
    art.advance(this.#timeMs)
    const layers = this.#layers.map((layer, at) => {
      const part = chunk.layers[at]
      const made = part && part.type !== 'image' ? art.make(part) : []
      this.host.add(layer, made)
      return made
    })
    return { art, layers }
  }

  /** In the order that the whole map would have them, so that large tiles overlap rightly across a chunk's edge. */
  #joined(layer: ListLayer, at: number): Made<Thing>[] {
    const chunks = [...this.#shown].map(([{ originColumn: x = 0, originRow: y = 0, width, height }, { layers }]) => {
      return { x, y, right: x + width, bottom: y + height, made: layers[at] ?? [] }
    })
    const all = chunks.sort((a, b) => a.y - b.y || a.x - b.x).flatMap(({ made }) => made)
    const loose = all.filter(({ cell }) => !cell).sort((a, b) => (a.order ?? 0) - (b.order ?? 0))
    if (layer.type === 'objects') {
      const yOf = ({ object }: Made<Thing>): number => (object ? project(this.index, object).y : 0)
      return layer.drawOrder === 'index' ? loose : loose.sort((a, b) => yOf(a) - yOf(b))
    }
    if (all.length === 0) return all
    const [x, y] = [Math.min(...chunks.map((chunk) => chunk.x)), Math.min(...chunks.map((chunk) => chunk.y))]
    const width = Math.max(...chunks.map(({ right }) => right)) - x
    const height = Math.max(...chunks.map(({ bottom }) => bottom)) - y
    const byCell = new Map<number, Made<Thing>>()
    for (const made of all) if (made.cell) byCell.set(made.cell.row * width + made.cell.column, made)
    const cells: Made<Thing>[] = []
    forEachInDrawOrder(this.index, { x, y, width, height }, (column, row) => {
      const made = byCell.get(row * width + column)
      if (made) cells.push(made)
    })
    return [...cells, ...loose]
  }
}

/** A staggered map cannot be played, but its chunks lie as those of this one do. */
function unstaggered(index: WorldData): WorldData {
  const { half, step } = staggeredCell(index)
  const [tileWidth, tileHeight] = index.staggerAxis === 'x' ? [step, 2 * half] : [2 * half, step]
  return { ...index, orientation: undefined, tileWidth, tileHeight }
}
