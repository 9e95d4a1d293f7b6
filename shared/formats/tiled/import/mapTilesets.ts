import { derivedId } from '../../../base/ids'
import { InputError } from '../../../base/problems'
import { checkShape } from '../../../base/text/parseJson'
import { tilesetSchema, type TiledMap } from '../../../convert/tiled/schema'
import { EMPTY, makeCell, MAX_SLOT, type Cell } from '../../../map/cell'
import { ID_MASK } from '../../../map/gids'
import type { MapTileset } from '../../../map/model'
import { tileSource } from '../../../map/tiles'
import { locate, readNamed, type Reading } from './reading'
import { importTileset, type ImportedTileset } from './tileset'

interface Entry extends ImportedTileset {
  slot: number
  /** Absent when it is embedded. */
  path?: string
}

/** The tilesets of the map being imported, and the meaning of its gids. */
export class MapTilesets {
  readonly #entries: Entry[] = []
  /** The highest first. */
  readonly #numbered: { firstgid: number; entry: Entry }[] = []
  readonly #cells = new Map<number, Cell>()

  private constructor(private readonly reading: Reading) {}

  static async read(listed: TiledMap['tilesets'], reading: Reading): Promise<MapTilesets> {
    const tilesets = new MapTilesets(reading)
    for (const { firstgid, source, ...embedded } of listed) {
      const entry = source ? await tilesets.#external(source, reading) : await tilesets.#add(embedded)
      tilesets.#numbered.unshift({ firstgid, entry })
    }
    tilesets.#numbered.sort((a, b) => b.firstgid - a.firstgid)
    return tilesets
  }

  list(): MapTileset[] {
    return this.#entries.map(({ slot, tileset }) => ({ id: derivedId('tileset', slot, tileset.name), slot, tileset }))
  }

  /** `layer` is named in the error, should the gid belong to no tileset. */
  cellFor(gid: number, layer: string): Cell {
    // Signed, a flipped gid is still a small integer, which is a much faster key.
    let cell = this.#cells.get(gid | 0)
    if (cell === undefined) {
      const { entry, firstgid = 0 } = this.#numbered.find((each) => each.firstgid <= (gid & ID_MASK)) ?? {}
      cell = (gid & ID_MASK) === 0 ? EMPTY : this.#cellIn(entry, firstgid, gid, layer)
      this.#cells.set(gid | 0, cell)
    }
    return cell
  }

  /** A template numbers its tile in a tileset of its own, which the map may or may not list. */
  async cellInTemplate(gid: number, own: { firstgid: number; source: string }, template: Reading): Promise<Cell> {
    return this.#cellIn(await this.#external(own.source, template), own.firstgid, gid, template.file)
  }

  #cellIn(entry: Entry | undefined, firstgid: number, gid: number, layer: string): Cell {
    const id = (gid & ID_MASK) - firstgid
    if (!entry || id < 0 || id >= entry.idCount) {
      throw new InputError(this.reading.file, 'tiled.unknownGid', { layer, gid: gid & ID_MASK })
    }
    const key = entry.keyFor(id)
    if (!tileSource(entry.tileset, key)) this.reading.notes.add('tiled.goneTiles', `${entry.tileset.name} ${id}`)
    return makeCell(entry.slot, key, gid)
  }

  async #external(source: string, namer: Reading): Promise<Entry> {
    const path = await locate(source, namer)
    const known = this.#entries.find((entry) => entry.path === path)
    return known ?? this.#add(await readNamed(path, 'tileset', namer), path)
  }

  async #add(json: unknown, path?: string): Promise<Entry> {
    const { file } = this.reading
    if (this.#entries.length === MAX_SLOT) throw new InputError(file, 'tiled.tooManyTilesets', { most: MAX_SLOT })
    const reading = { ...this.reading, file: path ?? file }
    const imported = await importTileset(checkShape(tilesetSchema, json, reading.file), reading)
    const entry = { ...imported, path, slot: this.#entries.length + 1 }
    this.#entries.push(entry)
    return entry
  }
}
