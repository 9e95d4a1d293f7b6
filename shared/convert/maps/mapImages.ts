import { fileNameFor, foldName, stemOf } from '../../base/names'
import { ImageLoader } from '../../codecs/imageLoader'
import { stillFormatOf } from '../../codecs/stillImage'
import type { Host, OutputFile } from '../../host/host'
import { cellRect } from '../../imaging/grid'
import { copyPixels, createImage, refuseHugeImage, type RgbaImage } from '../../imaging/image'
import { imageKey } from '../../imaging/picture'
import { exportedGrid } from '../../map/compile/compileParts'
import type { SizedImage, Tileset } from '../../map/model'
import { gridOf, tileKeys, tileSource, type TileSource } from '../../map/tiles'

/** The images of all the maps in one export: each is written once, and no two have the same name. */
export class MapImages {
  readonly #wanted = new Map<string, { name: string; encode: () => Promise<Uint8Array> }>()
  readonly #loader: ImageLoader

  constructor(private readonly host: Host) {
    this.#loader = new ImageLoader(host)
  }

  nameOf(source: Tileset | SizedImage): string {
    if ('file' in source) return this.#want(imageKey(source), stemOf(source.file), () => this.#encodeImage(source))
    if (source.image) return this.nameOf(source.image)
    const tiles = tileKeys(source).flatMap((key) => tileSource(source, key) ?? [])
    const key = JSON.stringify(tiles.map(({ image, rect }) => [imageKey(image), rect]))
    return this.#want(key, source.name, async () => this.host.encodePng(await this.#layOut(source, tiles)))
  }

  /** The name of an image that the export draws itself. One `stem` stands for one picture. */
  nameOfDrawn(stem: string, draw: () => RgbaImage): string {
    return this.#want(stem, stem, () => this.host.encodePng(draw()))
  }

  async files(): Promise<OutputFile[]> {
    const files: OutputFile[] = []
    for (const { name, encode } of this.#wanted.values()) files.push({ name, content: await encode() })
    return files
  }

  #want(key: string, stem: string, encode: () => Promise<Uint8Array>): string {
    const known = this.#wanted.get(key)
    if (known) return known.name
    const taken = new Set(Array.from(this.#wanted.values(), ({ name }) => foldName(name)))
    let name = `${fileNameFor(stem)}.png`
    // Not `-2`, which is how a sprite's pages are named.
    for (let suffix = 2; taken.has(foldName(name)); suffix++) name = `${fileNameFor(stem)}.${suffix}.png`
    this.#wanted.set(key, { name, encode })
    return name
  }

  /** A PNG goes out byte for byte, unless it has a colour key to bake in. */
  async #encodeImage(image: SizedImage): Promise<Uint8Array> {
    const pixels = await this.#loader.image(image)
    const bytes = await this.host.read(image.file)
    return image.colorKey === undefined && stillFormatOf(bytes) === 'png' ? bytes : this.host.encodePng(pixels)
  }

  async #layOut(collection: Tileset, tiles: TileSource[]): Promise<RgbaImage> {
    const grid = exportedGrid(collection)
    // A collection may have no pictures yet, and a PNG cannot be empty.
    const past = cellRect(gridOf(grid), grid.columns || 1, Math.ceil(tiles.length / grid.columns) || 1)
    const size = { width: past.x - grid.spacing + grid.margin, height: past.y - grid.spacing + grid.margin }
    refuseHugeImage(size, collection.name)
    const sheet = createImage(size.width, size.height)
    for (const [id, { image, rect }] of tiles.entries()) {
      const cell = cellRect(gridOf(grid), id % grid.columns, Math.floor(id / grid.columns))
      copyPixels(await this.#loader.image(image), rect, sheet, { x: cell.x, y: cell.y + cell.height - rect.height })
    }
    return sheet
  }
}
