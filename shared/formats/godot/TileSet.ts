import type { Point } from '../../base/geometry'
import type { Properties, Scene } from './Scene'

/** What a cell holds, as a layer stores it. */
export type TileRef = readonly [source: number, column: number, row: number, alternative: number]

/** The bits above these flip a tile. */
const MAX_ALTERNATIVES = 4096

/** An image, and how it is cut. */
interface Atlas {
  key: string
  /** A `TileSetAtlasSource`'s. It is called once all tiles are known. */
  properties: () => Properties
}

interface Source {
  id: number
  atlas: Atlas
  tiles: Properties
}

/** A `TileSet` that is being made. It has only the tiles that were asked for. */
export class TileSet {
  readonly #sources = new Map<string, Source>()
  /** Each tile's alternatives, by their text. */
  readonly #tiles = new Map<string, { count: number; alternatives: Map<string, TileRef> }>()
  #resource: string | undefined

  constructor(
    private readonly scene: Scene,
    private readonly settings: Properties,
  ) {}

  /** The alternative of a tile that has these `data`. `animation` is the tile's, whichever the alternative. */
  tile(atlas: Atlas, at: Point, data: Properties, animation: Properties = {}): TileRef {
    const [place, text] = [`${at.x}:${at.y}`, JSON.stringify(data)]
    const tile = this.#tiles.get(`${place} ${atlas.key}`) ?? { count: 0, alternatives: new Map<string, TileRef>() }
    this.#tiles.set(`${place} ${atlas.key}`, tile)
    const known = tile.alternatives.get(text)
    if (known) return known

    const sourceKey = `${Math.floor(tile.count / MAX_ALTERNATIVES)} ${atlas.key}`
    const source = this.#sources.get(sourceKey) ?? { id: this.#sources.size, atlas, tiles: {} }
    this.#sources.set(sourceKey, source)
    if (tile.count % MAX_ALTERNATIVES === 0) {
      for (const [key, value] of Object.entries({ ...animation, 0: '0' })) source.tiles[`${place}/${key}`] = value
      // The first may not be flipped.
      if (data.flip_h || data.flip_v || data.transpose) tile.count++
    }
    const number = tile.count++ % MAX_ALTERNATIVES
    source.tiles[`${place}/${number}`] = String(number)
    for (const [key, value] of Object.entries(data)) source.tiles[`${place}/${number}/${key}`] = value
    const made = [source.id, at.x, at.y, number] as const
    tile.alternatives.set(text, made)
    return made
  }

  /** No tile may be asked for after this. */
  resource(): string {
    return (this.#resource ??= this.#write())
  }

  #write(): string {
    const sources = Array.from(this.#sources.values(), ({ id, atlas, tiles }) => [
      `sources/${id}`,
      this.scene.resource('TileSetAtlasSource', { ...atlas.properties(), ...tiles }),
    ])
    return this.scene.resource('TileSet', { ...this.settings, ...Object.fromEntries(sources) })
  }
}

const VARIANT_TYPES = { bool: 1, string: 4, rect: 7, dictionary: 27 }

/** A `TileSet`'s properties for these layers of custom data. A tile has them as `custom_data_0` and so on. */
export function customDataLayers(layers: Record<string, keyof typeof VARIANT_TYPES>): Properties {
  return Object.fromEntries(
    Object.entries(layers).flatMap(([name, type], index) => [
      [`custom_data_layer_${index}/name`, `"${name}"`],
      [`custom_data_layer_${index}/type`, String(VARIANT_TYPES[type])],
    ]),
  )
}
