import { unknownName } from '../runtime/checks.js'
import {
  cellBox,
  type Cell,
  forEachInDrawOrder,
  project,
  type LayerData,
  type MapData,
  type ObjectData,
  type ObjectLayerData,
  type TileLayerData,
} from '../runtime/index.js'
import { ACTOR, type Actor } from './Actor.js'
import { type CanvasPicture, textCanvas } from './drawText.js'
import type { Art } from './Rig.js'
import { objectStandIn } from './standIns.js'
import { Tiles, type TilePlace, type TileView } from './Tiles.js'

/** A layer that is made of many things, among which a game's own can stand. */
export type ListLayer = TileLayerData | ObjectLayerData

export interface MapOptions {
  /** Which tile, sprite and text objects to draw, for a game that makes some itself. All, by default. */
  objects?: boolean | ((object: ObjectData) => boolean)
  /** Which layers to show. All that are visible, by default. */
  layers?: (layer: LayerData) => boolean
  /** Whether an object that acts and has no art is drawn as a box with a sign. */
  standIns?: boolean
}

/** In a layer's pixels, and radians. */
export interface Placement {
  x: number
  y: number
  rotation: number
}

/** How an engine makes the things that a layer shows. */
export interface Makers<Thing> {
  /** `show` is then given its looks, and again whenever an animation changes them. It may be for a `kept` thing. */
  tile(image: string, alpha: number, kept?: Thing): { thing: Thing; show(view: TileView): void }
  /** Undefined for one that did not load. */
  sprite(name: string, stance: Placement): (Thing & { [ACTOR]: Actor<Art> }) | undefined
  canvas(picture: CanvasPicture, stance: Placement): Thing
}

/** One of a layer's things. */
export interface Made<Thing> {
  thing: Thing
  /** Whatever stands at a lower y in the picture than this is behind it. */
  depth: number
  cell?: Cell
  object?: ObjectData
  /** Of an object or a placed tile in a chunk: where it comes among those of every chunk. */
  order?: number
  /** It was made before a live reload. */
  isKept?: boolean
}

/** What a map's layers show, in any engine. */
export class MapArt<Thing> {
  readonly #tilesets: Tiles[]
  /** By an object's JSON. An object that a live reload leaves as it was keeps its thing, which the game may hold. */
  readonly #things = new Map<string, Thing>()
  readonly #earlier: Map<string, Thing> | undefined
  timeMs: number

  constructor(
    private readonly map: MapData,
    private readonly makers: Makers<Thing>,
    private readonly options: MapOptions,
    earlier?: MapArt<Thing>,
  ) {
    this.#earlier = earlier && earlier.#things
    this.timeMs = earlier?.timeMs ?? 0
    this.#tilesets = map.tilesets.map((tileset) => new Tiles(map, tileset))
  }

  tilesOf(gid: number): Tiles | undefined {
    return this.#tilesets.find((tiles) => tiles.has(gid))
  }

  shows(layer: LayerData): boolean {
    return layer.visible !== false && (this.options.layers?.(layer) ?? true)
  }

  /** Back to front. */
  make(layer: ListLayer): Made<Thing>[] {
    return layer.type === 'objects' ? this.#objects(layer) : [...this.#cells(layer), ...this.#placed(layer)]
  }

  advance(deltaMs: number): void {
    this.timeMs += deltaMs
    for (const tiles of this.#tilesets) tiles.showAt(this.timeMs)
  }

  #cells({ data }: TileLayerData): Made<Thing>[] {
    const { width, height, originColumn: x = 0, originRow: y = 0, orientation } = this.map
    const made: Made<Thing>[] = []
    forEachInDrawOrder(this.map, { x, y, width, height }, (column, row) => {
      const gid = data[(row - y) * width + column - x]
      if (!gid) return
      const box = cellBox(this.map, column, row)
      const bottom = box.y + box.height
      // A diamond's two near sides begin level with its middle.
      const [tile] = this.#tile(gid, { left: box.x, bottom }, orientation ? bottom - box.height / 2 : bottom)
      if (tile) made.push({ ...tile, cell: { column, row } })
    })
    return made
  }

  #placed({ placed = [], placedOrder }: TileLayerData): Made<Thing>[] {
    return placed.flatMap(([gid, left, top, alpha], at) => {
      const [tile] = this.#tile(gid, { left, top }, top + this.map.tileHeight, alpha)
      return tile ? { ...tile, order: placedOrder?.[at] } : []
    })
  }

  #tile(gid: number, place: TilePlace, depth: number, alpha = 1, kept?: Thing): Made<Thing>[] {
    const tiles = this.tilesOf(gid)
    if (!tiles) return []
    const made = this.makers.tile(tiles.tileset.image, alpha, kept)
    tiles.place(gid, place, (view) => made.show(kept ? { ...view, isMoved: false } : view))
    return [{ thing: made.thing, depth }]
  }

  #objects(layer: ObjectLayerData): Made<Thing>[] {
    const { objects, visible = true } = layer
    const { objects: wanted = true } = this.options
    const isWanted = (object: ObjectData): boolean => (typeof wanted === 'boolean' ? wanted : wanted(object))
    const shown = objects.filter((object) => visible && object.visible !== false && isWanted(object))
    return inDrawOrder(this.map, layer, shown).flatMap((object) => {
      const json = JSON.stringify(object)
      const kept = this.#earlier?.get(json)
      return this.#object(object, kept).map((made) => {
        this.#things.set(json, made.thing)
        return { ...made, object, order: object.order, isKept: kept !== undefined }
      })
    })
  }

  #object(object: ObjectData, kept: Thing | undefined): Made<Thing>[] {
    const { width = 0, height = 0, pivot: [left, top] = [0, 0], tile, sprite, text, style } = object
    const stance = { ...project(this.map, object), rotation: ((object.rotation ?? 0) * Math.PI) / 180 }
    if (tile !== undefined) {
      const [x, y, wide, tall] = object.tileBox ?? [-left, -top, width, height]
      const place = { left: x, bottom: y + tall, size: { width: wide, height: tall }, from: stance }
      return this.#tile(tile, place, stance.y + height - top, 1, kept)
    }
    if (kept) return [{ thing: kept, depth: stance.y }]
    if (text !== undefined) {
      return [{ thing: this.makers.canvas(textCanvas({ ...style, text }, { width, height }), stance), depth: stance.y }]
    }
    if (sprite === undefined) {
      const picture = this.options.standIns && objectStandIn(this.map, object)
      return picture ? [{ thing: this.makers.canvas(picture, { ...stance, rotation: 0 }), depth: stance.y }] : []
    }
    const thing = this.makers.sprite(sprite, stance)
    if (!thing) return []
    thing[ACTOR].playInPlace(object)
    return [{ thing, depth: stance.y }]
  }
}

/** Sorts some of a layer's objects, back to front. */
export function inDrawOrder(map: MapData, { drawOrder }: ObjectLayerData, objects: ObjectData[]): ObjectData[] {
  return drawOrder === 'index' ? objects : objects.sort((a, b) => project(map, a).y - project(map, b).y)
}

/** With the layer's offset in each depth, which then never falls along the list. */
export function stacked<Thing>(layer: ListLayer, made: Made<Thing>[]): Made<Thing>[] {
  let depth = -Infinity
  return made.map((each) => ({ ...each, depth: (depth = Math.max(depth, each.depth + (layer.offsetY ?? 0))) }))
}

export function hasLayer({ layers }: MapData, name: string): boolean {
  return layers.some((layer) => layer.type !== 'image' && layer.name === name)
}

/** The topmost tile or object layer of that name. */
export function layerNamed(map: MapData, name: string): ListLayer {
  const layers = map.layers.filter((layer) => layer.type !== 'image').reverse()
  const found = layers.find((layer) => layer.name === name)
  if (found) return found
  throw unknownName(
    'layer',
    name,
    layers.map((layer) => layer.name),
  )
}

export function imagesOf({ tilesets, layers }: MapData): string[] {
  return [...tilesets, ...layers.filter((layer) => layer.type === 'image')].map(({ image }) => image)
}

/** The names of the sprites that are placed on it, each once. */
export function spritesPlacedOn({ layers }: MapData): string[] {
  const objects = layers.flatMap((layer) => (layer.type === 'objects' ? layer.objects : []))
  return [...new Set(objects.flatMap(({ sprite }) => sprite ?? []))]
}
