import type { Size } from '../../base/geometry'
import { toProblem, type Problem } from '../../base/problems'
import { ImageLoader } from '../../codecs/imageLoader'
import { readStillHeader, stillFormatOf } from '../../codecs/stillImage'
import type { Host } from '../../host/host'
import type { GameMap, Tileset } from '../../map/model'
import { imageSizesOf, withImageSizes } from '../../map/references'
import { SHARED_TILESETS } from '../../map/sharedTilesets'
import type { NamedDocument } from '../../project/documents'
import { readDocument } from '../../project/readDocument'
import type { Refreshed } from '../format'

/**
 * Reads the sizes of its images, and the shared tilesets that it does not hold yet. Those that it holds may have unsaved
 * changes, so they stay. What cannot be read stays as it was, with a warning.
 */
export async function refreshMap({ content: map }: NamedDocument<GameMap>, host: Host): Promise<Refreshed<GameMap>> {
  const reader = new LinkReader(host)
  const tilesets = new Map<string, Tileset | undefined>()
  for (const { shared, tileset } of map.tilesets) {
    if (shared) tilesets.set(shared.file, shared.isMissing ? await reader.readTileset(shared.file) : tileset)
  }
  const resolved = SHARED_TILESETS.resolve(map, (file) => tilesets.get(file))
  return { content: await reader.measure(resolved), problems: reader.problems }
}

export async function refreshTileset({ content }: NamedDocument<Tileset>, host: Host): Promise<Refreshed<Tileset>> {
  const reader = new LinkReader(host)
  return { content: await reader.measure(content), problems: reader.problems }
}

class LinkReader {
  readonly problems: Problem[] = []
  readonly #sizes = new Map<string, Size | undefined>()

  constructor(private readonly host: Host) {}

  async measure<Of extends GameMap | Tileset>(content: Of): Promise<Of> {
    for (const file of imageSizesOf(content).keys()) {
      if (!this.#sizes.has(file)) this.#sizes.set(file, await this.#attempt(file, () => this.#readSize(file)))
    }
    return withImageSizes(content, (file) => this.#sizes.get(file))
  }

  readTileset(file: string): Promise<Tileset | undefined> {
    return this.#attempt(file, () => readDocument('tileset', file, this.host))
  }

  async #readSize(file: string): Promise<Size> {
    const bytes = await this.host.read(file)
    const format = stillFormatOf(bytes)
    const { width, height } = format
      ? readStillHeader(format, bytes, file)
      : await new ImageLoader(this.host).image({ file })
    return { width, height }
  }

  async #attempt<Result>(file: string, read: () => Promise<Result>): Promise<Result | undefined> {
    try {
      return await read()
    } catch (error) {
      this.problems.push({ ...toProblem(error, file), severity: 'warning' })
      return undefined
    }
  }
}
