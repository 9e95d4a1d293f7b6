import { basename, normalize } from 'pathe'
import { hasExtension, MEDIA_EXTENSIONS } from '../../base/extensions'
import { fileNameFor, foldName, numberedName, stemOf } from '../../base/names'
import { unlessFailed } from '../../base/problems'
import { ImageLoader, isImage } from '../../codecs/imageLoader'
import { isSound, readSound } from '../../codecs/sound'
import { stillFormatOf } from '../../codecs/stillImage'
import type { Reference } from '../../document/references'
import { SIGNATURE, type Host, type OutputFile } from '../../host/host'
import { cellRect, sheetSize } from '../../imaging/grid'
import { copyPixels, createImage, refuseHugeImage, type RgbaImage } from '../../imaging/image'
import { pictureKey } from '../../imaging/picture'
import { exportedGrid } from '../../map/compile/compileParts'
import { visibleTop } from '../../map/compile/feet'
import type { Blit } from '../../map/drawing/blits'
import { folderOfDocument, relativePath } from '../../map/filePaths'
import type { GameMap, SizedImage, Tileset } from '../../map/model'
import { gridOf, imagesOf, tileKeys, tileSource, type TileSource } from '../../map/tiles'
import { documentKindOf, referencesOf, type NamedDocument } from '../../project/documents'
import type { FilePath, FileProperty } from '../../types/links'
import type { AssetNamer } from '../format'

/** What a map's export calls the things that it refers to. Asking for an asset's name is what has it written. */
export interface MapNames {
  imageName: (source: Tileset | SizedImage) => string
  /** For an image that the export draws itself. One `stem` stands for one picture. */
  drawnName: (stem: string, draw: (loader: ImageLoader) => RgbaImage | Promise<RgbaImage>) => string
  filePath: FilePath
  /** For a notify's sound, which lies beside the JSON wherever it came from. */
  soundName: (file: string) => string
}

interface AssetList {
  names(nameOf: AssetNamer): MapNames
  /** Those whose names have been asked for. */
  files(): Promise<OutputFile[]>
}

type Encode = () => Promise<Uint8Array>

const MEDIA_KEY = 'file '

/** Makes the images and sounds that some maps, payloads or notifies name, each once however many of them use it. */
export class MapAssets {
  readonly #made = new Map<string, Promise<Uint8Array>>()
  readonly #loader: ImageLoader

  /** `mapEnding` is that of the file in which the format puts a map that a property names. */
  constructor(
    private readonly host: Host,
    private readonly mapEnding: string,
  ) {
    this.#loader = new ImageLoader(host)
  }

  /** `reserved` are the names of the assets that it has besides. */
  async listFor({ file, content }: NamedDocument, reserved: string[] = []): Promise<AssetList> {
    const references = referencesOf(content)
    const [folder, media] = [folderOfDocument(file, references), await this.#mediaOf(references)]
    const wanted = new Map<string, { name: string; encode: Encode }>()
    const taken = new Set(reserved.map(foldName))

    const names = (nameOf: AssetNamer): MapNames => {
      function want(key: string, plain: string, encode: Encode): string {
        let name = wanted.get(key)?.name
        for (let number = 1; name === undefined; number++) {
          if (!taken.has(foldName(numberedName(plain, number)))) name = numberedName(plain, number)
        }
        wanted.set(key, { name, encode })
        taken.add(foldName(name))
        return nameOf(name)
      }
      const wantMedia = (file: string, plain: string, read: Encode): string =>
        want(MEDIA_KEY + JSON.stringify([file, plain]), plain, read)
      const imageName = (source: Tileset | SizedImage): string => {
        if ('file' in source)
          return want(pictureKey(source), pngName(stemOf(source.file)), () => this.#encodeImage(source))
        if (source.image) return imageName(source.image)
        const tiles = tileKeys(source).flatMap((key) => tileSource(source, key) ?? [])
        const key = JSON.stringify(tiles.map(({ image, rect }) => [pictureKey(image), rect]))
        return want(key, pngName(source.name), async () => this.host.encodePng(await this.#layOut(source, tiles)))
      }
      const filePath = (property: FileProperty): string => {
        const { value } = property
        const [kind, bytes, path] = [documentKindOf(value), media.get(value), relativePath(property, folder)]
        if (kind === 'map' || kind === 'sprite')
          return fileNameFor(stemOf(value)) + (kind === 'map' ? this.mapEnding : '.json')
        return bytes ? wantMedia(value, assetName(path), async () => bytes) : path
      }
      return {
        imageName,
        filePath,
        soundName: (sound) => wantMedia(sound, assetName(basename(sound)), () => readSound(sound, this.host)),
        drawnName: (stem, draw) =>
          want(stem, pngName(stem), async () => this.host.encodePng(await draw(this.#loader), SIGNATURE)),
      }
    }

    const files = async (): Promise<OutputFile[]> => {
      const made: OutputFile[] = []
      for (const [key, { name, encode }] of wanted) {
        const content = this.#made.get(key) ?? encode()
        this.#made.set(key, content)
        made.push({ name, content: await content, isMedia: key.startsWith(MEDIA_KEY) })
      }
      return made
    }
    return { names, files }
  }

  /** Gives what finds the top of a tile's visible pixels. */
  async topFinder({ tilesets }: GameMap): Promise<(blit: Blit) => number> {
    const pixels = new Map<string, RgbaImage | undefined>()
    for (const image of tilesets.flatMap(({ tileset }) => imagesOf(tileset)))
      pixels.set(pictureKey(image), await unlessFailed(this.#loader.picture(image)))
    return (blit) => visibleTop(blit, pixels.get(pictureKey(blit.image)))
  }

  /** The art and sounds that properties name. They are judged by content too, since a map may name any file. */
  async #mediaOf(references: Reference[]): Promise<Map<string, Uint8Array>> {
    const media = new Map<string, Uint8Array>()
    for (const file of new Set(references.flatMap(({ role, to }) => (role === 'file' ? to : [])))) {
      if (!hasExtension(file, MEDIA_EXTENSIONS) || (await this.host.kindOf(file)) !== 'file') continue
      const bytes = await this.host.read(file)
      if (isImage(bytes) || isSound(bytes)) media.set(file, bytes)
    }
    return media
  }

  /** A PNG goes out byte for byte, unless it has a colour key or a nine-slice to bake in. */
  async #encodeImage(image: SizedImage): Promise<Uint8Array> {
    const pixels = await this.#loader.picture(image)
    const bytes = await this.host.read(image.file)
    const isPlain = image.colorKey === undefined && !image.nineSlice
    return isPlain && stillFormatOf(bytes) === 'png' ? bytes : this.host.encodePng(pixels)
  }

  async #layOut(collection: Tileset, tiles: TileSource[]): Promise<RgbaImage> {
    const grid = exportedGrid(collection)
    // A collection may have no pictures yet, and a PNG cannot be empty.
    const size = sheetSize(gridOf(grid), grid.columns, Math.ceil(tiles.length / grid.columns) || 1)
    refuseHugeImage(size, collection.name)
    const sheet = createImage(size.width, size.height)
    for (const [id, { image, rect }] of tiles.entries()) {
      const cell = cellRect(gridOf(grid), id % grid.columns, Math.floor(id / grid.columns))
      copyPixels(await this.#loader.picture(image), rect, sheet, { x: cell.x, y: cell.y + cell.height - rect.height })
    }
    return sheet
  }
}

function pngName(stem: string): string {
  return `${fileNameFor(stem)}.png`
}

/** A file below the map keeps its folders, so that the property reads in the game as it does in the editor. */
function assetName(path: string): string {
  const steps = normalize(path).split('/')
  return (steps.includes('..') ? steps.slice(-1) : steps).map(fileNameFor).join('/')
}
