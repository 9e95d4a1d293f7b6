import type { Size } from '../../../base/geometry'
import { derivedId } from '../../../base/ids'
import { stemOf } from '../../../base/names'
import { InputError } from '../../../base/problems'
import type { TiledTile, TiledTileset } from '../../../convert/tiled/schema'
import { refuseHugeImage } from '../../../imaging/image'
import { MAX_TILE_COLUMNS, MAX_TILE_KEY, MAX_TILE_ROWS, tileKey, type TileKey } from '../../../map/cell'
import type { SizedImage, Tile, Tileset } from '../../../map/model'
import { importObject, importShape } from './objects'
import { importAnnotations } from './properties'
import { readImage, type Reading } from './reading'
import { importTerrainSets } from './terrains'

/** A tileset with the way that its file numbers tiles, which may no longer be the way its image would. */
export interface ImportedTileset {
  tileset: Tileset
  /** Ids run from 0 to just below this. */
  idCount: number
  keyFor: (id: number) => TileKey
}

export async function importTileset(tiled: TiledTileset, reading: Reading): Promise<ImportedTileset> {
  const name = tiled.name || stemOf(tiled.image || reading.file)
  const image = await readImage(tiled, statedSize(tiled), reading)
  if ([tiled, ...(tiled.tiles ?? [])].some((owner) => owner.image === '' && owner.imagewidth)) {
    throw new InputError(reading.file, 'tiled.embeddedImage', { name })
  }
  const { columns, idCount } = image ? numberSheet(tiled, image, name, reading) : numberCollection(tiled)
  const keyFor = (id: number): TileKey => {
    const key = columns === 0 ? id : tileKey(id % columns, Math.floor(id / columns))
    if (key > MAX_TILE_KEY) throw new InputError(reading.file, 'tiled.tooManyTiles', { name })
    return key
  }

  const tiles = new Map<TileKey, Tile>()
  for (const each of tiled.tiles ?? []) {
    const tile = await importTile(each, keyFor, reading)
    if (Object.keys(tile).length > 0) tiles.set(keyFor(each.id), tile)
  }
  if (tiled.backgroundcolor) reading.notes.add('tiled.tilesetBackgrounds', name)

  const tileset: Tileset = {
    kind: 'tileset',
    name,
    ...(image && { image }),
    tileWidth: Math.max(1, tiled.tilewidth),
    tileHeight: Math.max(1, tiled.tileheight),
    margin: tiled.margin,
    spacing: tiled.spacing,
    ...importDrawing(tiled),
    ...importAnnotations(tiled.class, tiled.properties, reading),
    tiles,
    terrainSets: importTerrainSets(tiled, keyFor, reading),
  }
  return { tileset, idCount, keyFor }
}

function statedSize({ imagewidth, imageheight, columns = 0, tilecount = 0, ...grid }: TiledTileset): Size {
  const span = (tiles: number, side: number): number =>
    tiles && 2 * grid.margin + tiles * (side + grid.spacing) - grid.spacing
  return {
    width: imagewidth || span(columns, grid.tilewidth),
    height: imageheight || span(columns && Math.ceil(tilecount / columns), grid.tileheight),
  }
}

interface Numbering {
  columns: number
  idCount: number
}

function numberSheet(tiled: TiledTileset, image: SizedImage, name: string, { file, notes }: Reading): Numbering {
  const fit = (length: number, side: number): number =>
    side && Math.max(0, Math.floor((length - tiled.margin + tiled.spacing) / (side + tiled.spacing)))
  const [realColumns, rows] = [fit(image.width, tiled.tilewidth), fit(image.height, tiled.tileheight)]
  // Old files often misstate the image's size. Where `columns` bears it out, the image has been resized since.
  const isStated = !!tiled.columns && tiled.columns === fit(tiled.imagewidth ?? 0, tiled.tilewidth)
  const columns = (isStated && tiled.columns) || realColumns
  if (columns === 0) throw new InputError(file, 'tiled.noTiles', { name, image: image.file })
  if (columns > MAX_TILE_COLUMNS || rows > MAX_TILE_ROWS) throw new InputError(file, 'tiled.tooManyTiles', { name })
  if (columns !== realColumns) notes.add('tiled.resizedImages', name)
  const statedRows = fit(tiled.imageheight ?? 0, tiled.tileheight)
  return { columns, idCount: Math.max(columns * Math.max(rows, statedRows), tiled.tilecount ?? 0) }
}

function numberCollection({ tiles = [] }: TiledTileset): Numbering {
  return { columns: 0, idCount: tiles.reduce((count, { id }) => Math.max(count, id + 1), 0) }
}

function importDrawing(tiled: TiledTileset): Partial<Tileset> {
  const { tileoffset: { x = 0, y = 0 } = {}, objectalignment = 'unspecified', transformations } = tiled
  const { hflip = false, vflip = false, rotate = false, preferuntransformed = false } = transformations ?? {}
  return {
    ...((x !== 0 || y !== 0) && { tileOffset: { x, y } }),
    ...(objectalignment !== 'unspecified' && { objectAlignment: objectalignment }),
    ...(tiled.tilerendersize === 'grid' && { fitToGrid: true }),
    ...(tiled.fillmode === 'preserve-aspect-fit' && { preserveAspect: true }),
    ...(transformations && {
      transformations: { flipX: hflip, flipY: vflip, rotate, preferUntransformed: preferuntransformed },
    }),
  }
}

async function importTile(tiled: TiledTile, keyFor: (id: number) => TileKey, reading: Reading): Promise<Tile> {
  const { id, x = 0, y = 0, width, height, probability = 1, animation = [], objectgroup } = tiled
  const image = await readImage(tiled, { width: tiled.imagewidth ?? 0, height: tiled.imageheight ?? 0 }, reading)
  const isPart = image && (x > 0 || y > 0 || width !== image.width || height !== image.height)
  if (width && height) refuseHugeImage({ width, height }, reading.file)
  const shapes = (objectgroup?.objects ?? []).map((shape, index) =>
    importObject(shape, derivedId('shape', id, index), importShape(shape, reading), reading),
  )
  if (objectgroup?.properties?.length) reading.notes.add('tiled.shapeLayerProperties', String(id))
  return {
    ...(image && { image }),
    ...(isPart && width && height && { rect: { x, y, width, height } }),
    ...(probability !== 1 && { probability }),
    ...(animation.length > 0 && {
      animation: animation.map(({ tileid, duration }) => ({ tile: keyFor(tileid), durationMs: duration })),
    }),
    ...(shapes.length > 0 && { shapes }),
    ...importAnnotations(tiled.type || tiled.class, tiled.properties, reading),
  }
}
