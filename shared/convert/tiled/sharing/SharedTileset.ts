import { omit, union } from 'es-toolkit'
import { patched } from '../../../base/patching'
import { PartHashes } from '../../../document/importedFrom'
import type { TileKey } from '../../../map/cell'
import type { GameMap, MapTileset, Tile, Tileset } from '../../../map/model'
import { tileIdOf } from '../../../map/tiles'

/**
 * One of Tiled's external tilesets, as the maps that use it are imported one after another. It follows what has changed
 * in Tiled, except where the user has changed the same part.
 */
export class SharedTileset {
  /** The parts that both have changed. */
  readonly clashes: string[] = []
  readonly #hashes: PartHashes
  readonly #tiles: Map<TileKey, Tile>
  readonly #rest: Tileset

  /** `fresh` is what `file` gives now, and `earlier` the document that it gave before. */
  constructor(
    private readonly file: string,
    fresh: Tileset,
    earlier?: Tileset,
  ) {
    this.#hashes = new PartHashes(file, earlier?.importedFrom)
    this.#tiles = new Map(earlier?.tiles)
    for (const key of union([...this.#tiles.keys()], [...fresh.tiles.keys()])) this.#followTile(key, fresh)
    const isNewer = (part: string, of: (tileset: Tileset) => unknown): boolean =>
      this.#isNewer(part, earlier && of(earlier), of(fresh), fresh.name)
    const settings = isNewer('settings', settingsOf) || !earlier ? fresh : earlier
    const { terrainSets } = isNewer('terrain sets', (each) => each.terrainSets) || !earlier ? fresh : earlier
    this.#rest = {
      ...settings,
      name: (earlier ?? fresh).name,
      typesFile: earlier?.typesFile ?? fresh.typesFile,
      terrainSets,
      ruleSets: earlier?.ruleSets,
      unknownKeys: earlier?.unknownKeys,
    }
  }

  get tileset(): Tileset {
    const importedFrom = { file: this.file, hashes: { ...this.#hashes.hashes } }
    return { ...this.#rest, tiles: new Map(this.#tiles), importedFrom }
  }

  /**
   * Takes the marks that an import gave it, on the tiles that the user has left alone. One that differs from an earlier
   * import's comes of an answer, and so counts as the user's from then on.
   */
  takeMarks({ tiles }: Tileset): void {
    for (const [key, { collision }] of tiles) {
      const held = this.#tiles.get(key)
      if (this.#hashes.isEdited(markPart(key), held?.collision)) continue
      if (!this.#hashes.has(markPart(key))) this.#hashes.record(markPart(key), collision)
      if (collision !== held?.collision) this.#tiles.set(key, { ...held, collision })
    }
  }

  #followTile(key: TileKey, fresh: Tileset): void {
    const [own, theirs] = [this.#tiles.get(key), withoutMark(fresh.tiles.get(key))]
    // Maps may still draw a tile that has left Tiled's collection.
    if (!theirs && (own?.image ?? !withoutMark(own))) return
    if (!this.#isNewer(`tile ${key}`, withoutMark(own), theirs, `${fresh.name} ${tileIdOf(fresh, key) ?? key}`)) return
    // A mark that an import guessed is guessed again from what the tile says now.
    const isUsers = this.#hashes.isEdited(markPart(key), own?.collision)
    if (!isUsers) this.#hashes.forget(markPart(key))
    const tile = isUsers && own?.collision ? { ...theirs, collision: own.collision } : theirs
    if (tile) this.#tiles.set(key, tile)
    else this.#tiles.delete(key)
  }

  #isNewer(part: string, ours: unknown, theirs: unknown, label: string): boolean {
    const changer = this.#hashes.changedBy(part, ours, theirs)
    if (changer === 'both') this.clashes.push(label)
    return changer === 'file'
  }
}

const markPart = (key: TileKey): string => `mark ${key}`

function withoutMark(tile: Tile = {}): Tile | undefined {
  const rest = omit(tile, ['collision'])
  return Object.values(rest).some((value) => value !== undefined) ? rest : undefined
}

/** Without the image's size, which follows the image by itself. */
function settingsOf(tileset: Tileset): unknown {
  const image = tileset.image && omit(tileset.image, ['width', 'height'])
  const ofOurs = ['name', 'typesFile', 'ruleSets', 'importedFrom', 'unknownKeys'] as const
  return { ...omit(tileset, [...ofOurs, 'tiles', 'terrainSets']), image }
}

export type SharedFor = (use: MapTileset) => SharedTileset | undefined

/** The map on its shared tilesets, which take the marks that its import gave. */
export function withSharedMarks(map: GameMap, sharedFor: SharedFor): GameMap {
  for (const use of map.tilesets) sharedFor(use)?.takeMarks(use.tileset)
  return withSharedTilesets(map, sharedFor)
}

/** With each as it stands now. */
export function withSharedTilesets(map: GameMap, sharedFor: SharedFor): GameMap {
  const tilesets = map.tilesets.map((use) => patched(use, { tileset: sharedFor(use)?.tileset ?? use.tileset }))
  return { ...map, tilesets }
}
