import type { Size } from '../../base/geometry'
import { mapKeeping, patched } from '../../base/patching'
import { InputError, toProblem, type Problem } from '../../base/problems'
import { ImageLoader } from '../../codecs/imageLoader'
import { readStillHeader, stillFormatOf } from '../../codecs/stillImage'
import type { Host } from '../../host/host'
import { allObjects } from '../../map/layers'
import type { GameMap, MapTileset, Tileset } from '../../map/model'
import { imageSizesOf, withImageSizes } from '../../map/references'
import { isSameTileset } from '../../map/stored/mergeTilesets'
import type { NamedDocument } from '../../project/documents'
import { readDocument } from '../../project/readDocument'
import type { Refreshed } from '../format'

/** Reads its shared tilesets and the sizes of its images. What cannot be read stays as it was, with a warning. */
export async function refreshMap({ content: map }: NamedDocument<GameMap>, host: Host): Promise<Refreshed<GameMap>> {
  const reader = new LinkReader(host)
  const reloaded = new Map<MapTileset, MapTileset>()
  for (const use of map.tilesets) reloaded.set(use, await reader.reload(use))
  const tilesets = mapKeeping(map.tilesets, (use) => reloaded.get(use) ?? use)
  await reader.checkSprites(map)
  return { content: await reader.measure(patched(map, { tilesets })), problems: reader.problems }
}

export async function refreshTileset({ content }: NamedDocument<Tileset>, host: Host): Promise<Refreshed<Tileset>> {
  const reader = new LinkReader(host)
  return { content: await reader.measure(content), problems: reader.problems }
}

/** The map for an exporter to draw from. Without one of its tilesets it would silently lose tiles and floors. */
export async function currentMap(document: NamedDocument<GameMap>, host: Host): Promise<GameMap> {
  const { content, problems } = await refreshMap(document, host)
  const missing = content.tilesets.find(({ shared }) => shared?.state === 'missing')?.shared
  if (!missing) return content
  const damage = problems.find(({ file, key }) => file === missing.file && key !== 'files.missing')
  if (damage) throw InputError.from(damage)
  throw new InputError(missing.file, 'tileset.docMissingTileset', { map: document.name })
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

  async reload(use: MapTileset): Promise<MapTileset> {
    if (!use.shared) return use
    const { file, state } = use.shared
    if (state === 'edited' && !(await this.host.kindOf(file))) return use
    const stored = await this.#attempt(file, () => readDocument('tileset', file, this.host))
    if (!stored) return use
    if (isSameTileset(stored, use.tileset, file))
      return state === 'saved' ? use : { ...use, shared: { file, state: 'saved' } }
    // Changes that the user has yet to save outrank the file.
    return state === 'edited' ? use : { ...use, tileset: stored, shared: { file, state: 'saved' } }
  }

  async checkSprites(map: GameMap): Promise<void> {
    for (const file of new Set(allObjects(map).flatMap(({ shape }) => (shape.kind === 'sprite' ? shape.file : [])))) {
      await this.#attempt(file, () => readDocument('sprite', file, this.host))
    }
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
