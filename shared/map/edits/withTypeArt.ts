import { isSameRect, minus, plus } from '../../base/geometry'
import { patched } from '../../base/patching'
import { boundsOf } from '../../imaging/image'
import { project, unproject } from '../../runtime/projection'
import type { ProjectTypes, TileArt, TypeDefinition } from '../../types/model'
import { FLIP_X, keyOf, makeCell, slotOf, type Cell, type TileKey } from '../cell'
import { createCollection } from '../create'
import { placement, transformPoint } from '../drawing/matrix'
import {
  asSprite,
  fitTileArt,
  hasArea,
  isFlipped,
  isOnlyMarked,
  markerTypeOf,
  opacityOf,
  tileArtAnchor,
} from '../drawing/typeArt'
import { mapObjects } from '../layers'
import type { GameMap, MapObject, Tile, Tileset } from '../model'
import type { TileSource } from '../tiles'
import { addTileset } from './tilesets'

/** What to export, never what to save: an object whose type has a sprite or a tile is that sprite or that tile. */
export function withTypeArt(map: GameMap, types: ProjectTypes): GameMap {
  const collections = new ArtCollections(map)
  const { layers } = mapObjects(map, (marker) => {
    const type = markerTypeOf(marker, types)
    if (!type?.art || isOnlyMarked(marker, types)) return marker
    const object = marker.collision ? { ...marker, collidesAs: marker } : marker
    return type.art.kind === 'sprite'
      ? asSprite(map, object, type, type.art)
      : asTile(object, type, type.art, collections)
  })
  return patched(collections.map, { layers })
}

/** The tile object that looks the same. It keeps its box, which is what it acts by, unless it is a point. */
function asTile(object: MapObject, type: TypeDefinition, art: TileArt, collections: ArtCollections): MapObject {
  const { map } = collections
  const { box, ...source } = fitTileArt(object, type, art)
  const cell = collections.cellFor(source, isFlipped(object) ? FLIP_X : 0)
  const drawn = { ...box, ...minus(box, tileArtAnchor(map, object)) }
  const fills = !hasArea(object) || isSameRect(box, boundsOf(object))
  const tile: MapObject = {
    ...object,
    opacity: opacityOf(object, art),
    shape: { kind: 'tile', cell, ofType: { box: fills ? undefined : drawn, isLeftOutOfPng: art.leftOutOf === 'png' } },
  }
  if (hasArea(object)) return tile
  const anchor = transformPoint(placement(project(map, object), object.rotation), plus(drawn, tileArtAnchor(map, box)))
  return { ...tile, ...box, ...unproject(map, anchor) }
}

interface Collection {
  slot: number
  tileset: Tileset
  tiles: Map<TileKey, Tile>
}

/** Adds the tiles of types to a map, each once, in collections of their own. */
class ArtCollections {
  readonly #byName = new Map<string, Collection>()
  readonly #cells = new Map<string, Cell>()

  constructor(public map: GameMap) {}

  cellFor(source: TileSource, flips: number): Cell {
    const key = JSON.stringify(source)
    const cell = this.#cells.get(key) ?? this.#add(source)
    this.#cells.set(key, cell)
    return makeCell(slotOf(cell), keyOf(cell), flips)
  }

  #add({ image, rect }: TileSource): Cell {
    // Every place in a collection's image is as large as its largest tile, so repeats are sorted by their size.
    const sides = image.nineSlice ? [rect.width, rect.height].map((side) => 2 ** Math.ceil(Math.log2(side))) : []
    const name = ['types', ...sides].join('-')
    const { slot, tileset, tiles } = this.#byName.get(name) ?? this.#begin(name)
    tileset.tileWidth = Math.max(tileset.tileWidth, rect.width)
    tileset.tileHeight = Math.max(tileset.tileHeight, rect.height)
    tiles.set(tiles.size, image.nineSlice ? { image } : { image, rect })
    return makeCell(slot, tiles.size - 1)
  }

  #begin(name: string): Collection {
    const tiles = new Map<TileKey, Tile>()
    const objectAlignment = this.map.orientation === 'isometric' ? 'top' : 'topleft'
    const tileset: Tileset = { ...createCollection(name), tileWidth: 1, tileHeight: 1, objectAlignment, tiles }
    this.map = addTileset(this.map, tileset)
    const begun = { slot: this.map.tilesets.at(-1)?.slot ?? 0, tileset, tiles }
    this.#byName.set(name, begun)
    return begun
  }
}
