import { basename } from 'pathe'
import { derivedId } from '../../base/ids'
import { patched } from '../../base/patching'
import { MAX_TILE_KEY, type TileKey } from '../cell'
import type { CollisionKind, SizedImage, Tile, TileFrame, Tileset } from '../model'
import { visitMapReferences } from '../references'
import { sizeOfTile, tileIdCount } from '../tiles'
import type { Marked } from './cellParts'

/** A tile with no settings left is dropped from the list. */
export function updateTiles(tileset: Tileset, keys: TileKey[], change: (tile: Tile) => Tile): Tileset {
  let tiles: Map<TileKey, Tile> | undefined
  for (const key of keys) {
    const before = tileset.tiles.get(key) ?? {}
    const after = change(before)
    if (after === before) continue
    tiles ??= new Map(tileset.tiles)
    if (Object.values(after).some((value) => value !== undefined)) tiles.set(key, after)
    else tiles.delete(key)
  }
  return tiles ? { ...tileset, tiles } : tileset
}

/** An undefined value clears that setting. */
export function setTiles(tileset: Tileset, keys: TileKey[], settings: Tile): Tileset {
  return updateTiles(tileset, keys, (tile) => patched(tile, settings))
}

export function markCollision(tileset: Tileset, keys: TileKey[], kind: CollisionKind): Tileset {
  return changeMarks(tileset, keys, () => kind)
}

export function changeMarks(tileset: Tileset, keys: TileKey[], change: (marked: Marked) => CollisionKind): Tileset {
  return updateTiles(tileset, keys, (tile) => {
    const kind = change(markOfTile(tile, tileset))
    return patched(tile, { collision: kind === 'empty' ? undefined : kind })
  })
}

export function markOfTile(tile: Tile, tileset: Tileset): Marked {
  return { kind: tile.collision ?? 'empty', size: sizeOfTile(tile, tileset) }
}

/** No frames makes it still again. */
export function animateTile(tileset: Tileset, key: TileKey, frames: TileFrame[]): Tileset {
  return setTiles(tileset, [key], { animation: frames.length > 0 ? frames : undefined })
}

/** The most ids that are passed over before new images. */
const MOST_SKIPPED = 1000

/** Their ids start after a gap that their names decide, so that two branches do not give one id to different images. */
export function addCollectionImages(collection: Tileset, images: SizedImage[]): Tileset {
  const gap = parseInt(derivedId(...images.map(({ file }) => basename(file))), 36) % MOST_SKIPPED
  const next = tileIdCount(collection)
  const firstId = next + gap + images.length > MAX_TILE_KEY ? next : next + gap
  const added = images.map((image, index): [TileKey, Tile] => [firstId + index, { image }])
  return {
    ...collection,
    tileWidth: Math.max(collection.tileWidth, ...images.map(({ width }) => width)),
    tileHeight: Math.max(collection.tileHeight, ...images.map(({ height }) => height)),
    tiles: new Map([...collection.tiles, ...added]),
  }
}

/** The others keep their ids. */
export function removeCollectionTiles(collection: Tileset, keys: TileKey[]): Tileset {
  return updateTiles(collection, keys, () => ({}))
}

export function setColorKey(tileset: Tileset, colorKey: string | undefined): Tileset {
  return patched(tileset, { image: tileset.image && patched(tileset.image, { colorKey }) })
}

/** Draws from `image` whatever was drawn from the file `from`. Tiles keep their columns, rows and marks. */
export function replaceImage(tileset: Tileset, from: string, { file, width, height }: SizedImage): Tileset {
  return visitMapReferences(tileset, (old) =>
    old.size && old.to === from ? { ...old, to: file, size: { width, height } } : old,
  )
}
