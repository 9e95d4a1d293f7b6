import { checkFormat } from '../runtime/checks.js'
import { type MapData, TileMap, type WorldData } from '../runtime/index.js'
import type { Placed } from './Actor.js'
import { ChunkArt, type ChunkHost } from './ChunkArt.js'
import type { Scenery } from './covers.js'
import { type ListLayer, type Made, MapArt, type MapOptions, stacked } from './MapArt.js'
import type { ImageStamp } from './stamps.js'

/** Also takes the index of a map that went out in chunks, which is drawn as a map whose layers are empty. */
export function checkMap(json: MapData): MapData {
  const index = indexOf(json)
  if (!index) return checkFormat<MapData>(json, 'framefall.map')
  checkFormat<WorldData>(index, 'framefall.world').layers ??= []
  return json
}

export function indexOf(data: MapData | WorldData): WorldData | undefined {
  return data?.format === 'framefall.world' ? data : undefined
}

/** What an adapter's map has in any engine, whole or in chunks, and what it keeps through a live reload. */
export class MapContents<Thing extends Placed> {
  /** What shows each tile, sprite and text object, by the object's `id`. */
  readonly objects = new Map<string, Thing>()
  art: MapArt<Thing>

  /** Where each of `objects` was made. */
  readonly #homes = new WeakMap<Thing, Placed>()
  #chunks: ChunkArt<Thing> | undefined
  #terrain: TileMap | undefined
  #around: [x: number, y: number, radius: number] | undefined

  constructor(
    public data: MapData,
    host: ChunkHost<Thing>,
    private readonly options: MapOptions,
  ) {
    this.art = new MapArt(data, host.makers, options)
    this.#chunks = this.#chunkArt(host)
  }

  /** One object for the map's whole life, so that a body on it meets the new cells after a reload. */
  get terrain(): TileMap {
    return (this.#terrain ??= this.#newTerrain())
  }

  /** The part of a map's `Scenery` that is alike in every engine. */
  scenery(stampsOf: (thing: Thing) => ImageStamp[]): Pick<Scenery, 'data' | 'art' | 'objectOf'> {
    const objectOf: Scenery['objectOf'] = (id) => {
      const thing = this.objects.get(id)
      return thing && { at: thing, home: this.#homes.get(thing) ?? thing, stamps: () => stampsOf(thing) }
    }
    return { data: this.data, art: this.art, objectOf }
  }

  /** The layer's things, back to front. A chunked map's come later, through the host. */
  make(layer: ListLayer): Made<Thing>[] {
    return this.#noted(stacked(layer, this.art.make(layer)))
  }

  async loadAround(x: number, y: number, radius: number): Promise<void> {
    this.#around = [x, y, radius]
    await this.#chunks?.cells.loadAround(x, y, radius)
  }

  advance(deltaMs: number): void {
    this.art.advance(deltaMs)
    this.#chunks?.advance(deltaMs)
  }

  /** The engine then makes the layers again. */
  reload(data: MapData, host: ChunkHost<Thing>): void {
    this.data = data
    this.art = new MapArt(data, host.makers, this.options, this.art)
    this.#chunks = this.#chunkArt(host)
    this.objects.clear()
    if (this.#terrain) Object.assign(this.#terrain, this.#newTerrain())
    if (this.#around) this.loadAround(...this.#around).catch(console.warn)
  }

  #newTerrain(): TileMap {
    const [index, cells] = [indexOf(this.data), this.#chunks?.cells]
    return new TileMap(index && cells ? { ...index, cellAt: (column, row) => cells.cellAt(column, row) } : this.data)
  }

  #chunkArt(host: ChunkHost<Thing>): ChunkArt<Thing> | undefined {
    const index = indexOf(this.data)
    const noting: ChunkHost<Thing> = {
      ...host,
      add: (layer, made) => host.add(layer, this.#noted(made)),
      remove: (made) => {
        for (const { object } of made) if (object?.id !== undefined) this.objects.delete(object.id)
        host.remove(made)
      },
    }
    return index && new ChunkArt(index, noting, this.options)
  }

  #noted(made: Made<Thing>[]): Made<Thing>[] {
    for (const { thing, object, isKept } of made) {
      if (object?.id === undefined) continue
      this.objects.set(object.id, thing)
      if (!isKept) this.#homes.set(thing, { x: thing.x, y: thing.y })
    }
    return made
  }
}

/** Sorts a layer's children as `made` has them. The game's own go by their depth, in front of what is level with them. */
export function sortChildren<Thing>(children: Thing[], made: Made<Thing>[], depthOf: (child: Thing) => number): void {
  const places = new Map(made.map(({ thing }, at) => [thing, at]))
  const ranked = children.map((child) => ({ child, depth: depthOf(child), place: places.get(child) ?? made.length }))
  ranked.sort((a, b) => a.depth - b.depth || a.place - b.place)
  for (const [at, { child }] of ranked.entries()) children[at] = child
}
