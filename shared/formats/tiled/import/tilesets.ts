import type { Size } from '../../../base/geometry'
import { derivedId } from '../../../base/ids'
import { stemOf } from '../../../base/names'
import { InputError } from '../../../base/problems'
import {
  fromTiledColor,
  tilesetSchema,
  type TiledMap,
  type TiledTile,
  type TiledTileset,
  type TiledWangColor,
  type TiledWangSet,
} from '../../../convert/tiled/schema'
import { refuseHugeImage } from '../../../imaging/image'
import {
  EMPTY,
  keyOf,
  makeCellOn,
  MAX_TILE_COLUMNS,
  MAX_TILE_KEY,
  MAX_TILE_ROWS,
  maxSlotOn,
  slotOn,
  tileKey,
  type Cell,
  type TileKey,
} from '../../../map/cell'
import { withTerrainIds } from '../../../map/create'
import { ID_MASK } from '../../../map/gids'
import type { MapTileset, SizedImage, Terrain, TerrainSet, Tile, Tileset } from '../../../map/model'
import { missingTileset } from '../../../map/sharedTilesets'
import { tileSource } from '../../../map/tiles'
import { checkTiled } from '../read/checkTiled'
import { importAnnotations, importObject, importShape } from './objects'
import { locate, readImage } from '../../../convert/maps/reading'
import type { MapGrid } from '../../../runtime/mapData'
import type { TiledReading } from './Classes'
import { readNamed } from './readNamed'

interface Entry extends ImportedTileset {
  slot: number
  /** Absent when it is embedded. */
  path?: string
  /** Its file is missing. As in Tiled, a stand-in keeps the cells that use it. */
  isLost?: boolean
  isUsed?: boolean
}

/** The tileset that is built into Tiled. */
const AUTOMAPPING_TILES = /^(qrc)?:\/+automap-tiles\.tsx$/

/** The tilesets of the map being imported, and the meaning of its gids. */
export class MapTilesets {
  readonly #entries: Entry[] = []
  /** The highest first. Tiled's own tiles for rules have no entry. */
  readonly #numbered: { firstgid: number; entry?: Entry }[] = []
  readonly #cells = new Map<number, Cell>()

  private constructor(
    private readonly grid: MapGrid,
    private readonly reading: TiledReading,
  ) {}

  static async read(listed: TiledMap['tilesets'], grid: MapGrid, reading: TiledReading): Promise<MapTilesets> {
    const tilesets = new MapTilesets(grid, reading)
    for (const { firstgid, source, ...embedded } of listed) {
      if (source && AUTOMAPPING_TILES.test(source)) {
        reading.notes.add('tiledProject.ruleMap')
        tilesets.#numbered.unshift({ firstgid })
        continue
      }
      const entry = source
        ? await tilesets.#external(source, reading)
        : tilesets.#add(await importChecked(embedded, reading))
      tilesets.#numbered.unshift({ firstgid, entry })
    }
    tilesets.#numbered.sort((a, b) => b.firstgid - a.firstgid)
    return tilesets
  }

  list(): MapTileset[] {
    return this.#entries
      .filter(({ isLost, isUsed }) => !isLost || isUsed)
      .map(({ slot, tileset, path = '', isLost }) => ({
        id: derivedId('tileset', slot, tileset.name),
        slot,
        ...(isLost
          ? missingTileset(path)
          : { tileset: path ? { ...tileset, importedFrom: { file: path, hashes: {} } } : tileset }),
      }))
  }

  tileOf(cell: Cell): Tile | undefined {
    return this.#entries.find(({ slot }) => slot === slotOn(this.grid, cell))?.tileset.tiles.get(keyOf(cell))
  }

  /** A tile that its tileset no longer has is kept. One that is in no tileset is empty. */
  cellFor(gid: number): Cell {
    // Signed, a flipped gid is still a small integer, which is a much faster key.
    let cell = this.#cells.get(gid | 0)
    if (cell === undefined) {
      const { entry, firstgid = 0 } = this.#numbered.find((each) => each.firstgid <= (gid & ID_MASK)) ?? {}
      cell = entry && (gid & ID_MASK) !== 0 ? this.#cellIn(entry, firstgid, gid) : EMPTY
      this.#cells.set(gid | 0, cell)
    }
    return cell
  }

  /** Whether it names a tile that its tileset does not have. */
  isStale(gid: number): boolean {
    const cell = this.cellFor(gid)
    const entry = this.#entries.find(({ slot }) => slot === slotOn(this.grid, cell))
    if (entry) return !entry.isLost && !tileSource(entry.tileset, keyOf(cell))
    const range = this.#numbered.find(({ firstgid }) => firstgid <= (gid & ID_MASK))
    return range ? range.entry !== undefined : (gid & ID_MASK) !== 0
  }

  noteStale(gid: number, place: string): void {
    const key = this.cellFor(gid) === EMPTY ? 'tiled.unknownGids' : 'tiled.goneTiles'
    this.reading.notes.add(key, `${place}: gid ${gid & ID_MASK}`)
  }

  /** A template numbers its tile in a tileset of its own, which the map may or may not list. */
  async cellInTemplate(gid: number, own: { firstgid: number; source: string }, template: TiledReading): Promise<Cell> {
    return this.#cellIn(await this.#external(own.source, template), own.firstgid, gid)
  }

  #cellIn(entry: Entry, firstgid: number, gid: number): Cell {
    const key = entry.keyFor((gid & ID_MASK) - firstgid)
    entry.isUsed = true
    return key >= 0 && key <= MAX_TILE_KEY ? makeCellOn(this.grid, entry.slot, key, gid) : EMPTY
  }

  async #external(source: string, namer: TiledReading): Promise<Entry> {
    const path = await locate(source, namer)
    const known = this.#entries.find((entry) => entry.path === path)
    if (known) return known
    const read = async (): Promise<ImportedTileset> =>
      importChecked(await readNamed(path, 'tileset', namer), { ...namer, file: path })
    const imported = await namer.notes.unlessBad(read(), 'tiled.missingFile')
    return this.#add({ ...(imported ?? { ...missingTileset(path), keyFor: (id) => id, isLost: true }), path })
  }

  #add(imported: Omit<Entry, 'slot'>): Entry {
    const most = maxSlotOn(this.grid)
    if (this.#entries.length === most) throw new InputError(this.reading.file, 'tiled.tooManyTilesets', { most })
    const entry = { ...imported, slot: this.#entries.length + 1 }
    this.#entries.push(entry)
    return entry
  }
}

async function importChecked(json: unknown, reading: TiledReading): Promise<ImportedTileset> {
  return importTileset(checkTiled(tilesetSchema, json, reading), reading)
}

/** A tileset with the way that its file numbers tiles, which may no longer be the way its image would. */
interface ImportedTileset {
  tileset: Tileset
  /** It may be past `MAX_TILE_KEY`. */
  keyFor: (id: number) => TileKey
}

export async function importTileset(tiled: TiledTileset, reading: TiledReading): Promise<ImportedTileset> {
  const name = tiled.name || stemOf(tiled.image || reading.file)
  const image = await readImage(tiled, statedSize(tiled), reading)
  if ([tiled, ...(tiled.tiles ?? [])].some((owner) => owner.image === '' && owner.imagewidth)) {
    reading.notes.add('tiled.embeddedImages', name)
  }
  const columns = image ? columnsOf(tiled, image, name, reading) : 0
  const anyKeyFor = (id: number): TileKey => (columns === 0 ? id : tileKey(id % columns, Math.floor(id / columns)))
  const keyFor = (id: number): TileKey => {
    const key = anyKeyFor(id)
    if (key > MAX_TILE_KEY) throw new InputError(reading.file, 'tiled.tooManyTiles', { name })
    return key
  }

  const tiles = new Map<TileKey, Tile>()
  for (const each of tiled.tiles ?? []) {
    const tile = await importTile(each, keyFor, reading)
    if (Object.keys(tile).length > 0) tiles.set(keyFor(each.id), { ...tiles.get(keyFor(each.id)), ...tile })
  }
  const ids = [...new Set(tiled.tiles?.map(({ id }) => id))]
  const isRearranged = ids.some((id, index) => id < (ids[index - 1] ?? 0))
  if (tiled.backgroundcolor) reading.notes.add('tiled.tilesetBackgrounds', name)

  const tileset: Tileset = {
    kind: 'tileset',
    name,
    ...(image && { image }),
    tileWidth: Math.max(1, tiled.tilewidth),
    tileHeight: Math.max(1, tiled.tileheight),
    margin: tiled.margin,
    spacing: tiled.spacing,
    ...(!image && tiled.columns && { columns: tiled.columns }),
    ...(isRearranged && { tileOrder: ids.map(keyFor) }),
    ...importDrawing(tiled),
    ...importAnnotations(tiled, reading),
    tiles,
    terrainSets: importTerrainSets(tiled, keyFor, reading),
  }
  return { tileset, keyFor: anyKeyFor }
}

function statedSize({ imagewidth, imageheight, columns = 0, tilecount = 0, ...grid }: TiledTileset): Size {
  const span = (tiles: number, side: number): number =>
    tiles && 2 * grid.margin + tiles * (side + grid.spacing) - grid.spacing
  return {
    width: imagewidth || span(columns, grid.tilewidth),
    height: imageheight || span(columns && Math.ceil(tilecount / columns), grid.tileheight),
  }
}

/** How many tiles the file counts to a row. */
function columnsOf(tiled: TiledTileset, image: SizedImage, name: string, { file, notes }: TiledReading): number {
  const fit = (length: number, side: number): number =>
    side && Math.max(0, Math.floor((length - tiled.margin + tiled.spacing) / (side + tiled.spacing)))
  const [realColumns, rows] = [fit(image.width, tiled.tilewidth), fit(image.height, tiled.tileheight)]
  // Old files often misstate the image's size. Where `columns` bears it out, the image has been resized since.
  const isStated = !!tiled.columns && tiled.columns === fit(tiled.imagewidth ?? 0, tiled.tilewidth)
  const columns = (isStated && tiled.columns) || realColumns
  if (columns === 0) {
    notes.add('tiled.noTiles', name)
    return Math.min(tiled.columns || Infinity, MAX_TILE_COLUMNS)
  }
  if (columns > MAX_TILE_COLUMNS || rows > MAX_TILE_ROWS) throw new InputError(file, 'tiled.tooManyTiles', { name })
  if (columns !== realColumns) notes.add('tiled.resizedImages', name)
  return columns
}

function importDrawing(tiled: TiledTileset): Partial<Tileset> {
  const { tileoffset: { x = 0, y = 0 } = {}, objectalignment = 'unspecified', transformations } = tiled
  const { orientation, width, height } = tiled.grid ?? {}
  const { hflip = false, vflip = false, rotate = false, preferuntransformed = false } = transformations ?? {}
  return {
    ...((x !== 0 || y !== 0) && { tileOffset: { x, y } }),
    ...(orientation === 'isometric' && width && height && { isometricCell: { width, height } }),
    ...(objectalignment !== 'unspecified' && { objectAlignment: objectalignment }),
    ...(tiled.tilerendersize === 'grid' && { fitToGrid: true }),
    ...(tiled.fillmode === 'preserve-aspect-fit' && { preserveAspect: true }),
    ...(transformations && {
      transformations: { flipX: hflip, flipY: vflip, rotate, preferUntransformed: preferuntransformed },
    }),
  }
}

async function importTile(tiled: TiledTile, keyFor: (id: number) => TileKey, reading: TiledReading): Promise<Tile> {
  const { id, x = 0, y = 0, width, height, probability = 1, animation = [], objectgroup } = tiled
  const image = await readImage(tiled, { width: tiled.imagewidth ?? 0, height: tiled.imageheight ?? 0 }, reading)
  const isPart = image && (x > 0 || y > 0 || width !== image.width || height !== image.height)
  if (width && height) refuseHugeImage({ width, height }, reading.file)
  const shapes = (objectgroup?.objects ?? []).map((shape, index) =>
    importObject(shape, derivedId('shape', id, index), importShape(shape, reading), reading),
  )
  // Before Tiled 1.1, the layer of shapes could have properties. They are the tile's, under its own.
  const all = [...(objectgroup?.properties ?? []), ...(tiled.properties ?? [])]
  return {
    ...(image && { image }),
    ...(isPart && width && height && { rect: { x, y, width, height } }),
    ...(probability !== 1 && { probability }),
    ...(animation.length > 0 && {
      animation: animation.map(({ tileid, duration }) => ({ tile: keyFor(tileid), durationMs: duration })),
    }),
    ...(shapes.length > 0 && { shapes }),
    ...importAnnotations({ properties: all, class: tiled.type || tiled.class }, reading),
  }
}

/** For the terrains of old files, which have no colours. */
const COLORS = ['#e6194b', '#3cb44b', '#4363d8', '#f58231', '#911eb4', '#42d4f4', '#f032e6', '#bfef45']

function importTerrainSets(tiled: TiledTileset, keyFor: (id: number) => TileKey, reading: TiledReading): TerrainSet[] {
  const iconOf = ({ tile }: { tile: number }): { icon?: TileKey } => (tile < 0 ? {} : { icon: keyFor(tile) })

  const importTerrain = (color: TiledWangColor, index: number): Omit<Terrain, 'id'> => ({
    name: color.name,
    color: fromTiledColor(color.color) ?? COLORS[index % COLORS.length] ?? '',
    ...iconOf(color),
    probability: color.probability,
    ...importAnnotations(color, reading),
  })

  return [...fromOldTerrains(tiled), ...(tiled.wangsets ?? []).map(withOneColorList)].map((set, index) => {
    const marked = set.wangtiles.filter(({ wangid }) => Math.max(...wangid) <= set.colors.length)
    if (marked.length < set.wangtiles.length) reading.notes.add('tiled.badTerrains', set.name)
    return {
      id: derivedId('terrains', tiled.name, index),
      name: set.name,
      kind: set.type ?? kindOf(set),
      ...iconOf(set),
      ...importAnnotations(set, reading),
      terrains: withTerrainIds(set.colors.map(importTerrain)),
      tiles: new Map(marked.map(({ tileid, wangid }) => [keyFor(tileid), wangid])),
    }
  })
}

function fromOldTerrains({ name, terrains = [], tiles = [] }: TiledTileset): TiledWangSet[] {
  const wangtiles = tiles.flatMap(({ id, terrain }) => {
    if (!terrain) return []
    const [topLeft = 0, topRight = 0, bottomLeft = 0, bottomRight = 0] = terrain.map((index) => Math.max(0, index + 1))
    return [{ tileid: id, wangid: [0, topRight, 0, bottomRight, 0, bottomLeft, 0, topLeft] }]
  })
  return terrains.length === 0 ? [] : [{ name, type: 'corner', tile: -1, colors: terrains, wangtiles }]
}

function withOneColorList(set: TiledWangSet): TiledWangSet {
  const { edgecolors = [], cornercolors = [] } = set
  if (edgecolors.length + cornercolors.length === 0) return set
  const renumber = (color: number, place: number): number =>
    color && isCorner(place) ? color + edgecolors.length : color
  return {
    ...set,
    colors: [...edgecolors, ...cornercolors],
    wangtiles: set.wangtiles.map(({ tileid, wangid }) => ({ tileid, wangid: wangid.map(renumber) })),
  }
}

function kindOf({ wangtiles }: TiledWangSet): TerrainSet['kind'] {
  const marks = (corner: boolean): boolean =>
    wangtiles.some(({ wangid }) => wangid.some((color, place) => color > 0 && isCorner(place) === corner))
  if (!marks(false)) return 'corner'
  return marks(true) ? 'mixed' : 'edge'
}

function isCorner(place: number): boolean {
  return place % 2 === 1
}
