// What the marks of tiles and of rule layers' values give a map's cells.

import weakMemoize from '@emotion/weak-memoize'
import { memoize } from 'es-toolkit'
import { LRUCache } from 'lru-cache'
import type { LayerCollision } from '../../base/collisionAnswers'
import { contains, forEachPlaceIn, minus, plus, union, type Point, type Rect, type Size } from '../../base/geometry'
import {
  collisionCode,
  collisionKindOf,
  FLIP_DIAGONAL,
  FLIP_X,
  FLIP_Y,
  flipsOf,
  makeCell,
  type Cell,
  type TileKey,
} from '../cell'
import { cellAt, chunkRect, GridWriter, readCells } from '../cellGrid'
import { isNamedKind, kindOfPart, partOf } from '../cellParts'
import { changedChunks, EMPTY_GRID, type CellGrid } from '../chunks'
import {
  boundsOfPart,
  flipKind,
  floorOf,
  kindOfRect,
  nearestNamedFloor,
  overlayKinds,
  wholeKindOf,
} from '../collisionKinds'
import { blitBounds, tileBlit } from '../drawing/blits'
import { compose, placement } from '../drawing/matrix'
import { placedLayers } from '../drawing/placedLayers'
import { geometryOf } from '../gridGeometry'
import { MAX_MAP_SIDE, type CollisionKind, type GameMap, type Tile, type TileLayer, type Tileset } from '../model'
import { geometryOfLayer, ruleSetOf } from '../ruleLayers'
import type { CellValue, RuleLayer } from '../ruleModel'
import { keyOfTileId, sizeOfTile, tileOf, tilesetOf } from '../tiles'
import { bakeOutlines, cellsUnder, type CollisionOutline } from './bakeOutlines'
import { collidesAsDrawn, markOfShapes, outlineOfMark, roleOf, transformed } from './collisionOutlines'
import { levelledOutlinesOfTile } from './levelling'

/** A cell that a marked tile covers, measured from its own. */
interface Covered extends Point {
  kind: CollisionKind
}

/** What a tile or a value gives the cells near its own. */
type Footprint = (across: number, down: number) => CollisionKind

export interface CollidingLayer {
  cells: CellGrid
  /** Undefined for what has no mark. */
  footprintOf(cell: number): Footprint | undefined
  /** The marks that its tiles or values may have. */
  marks: CollisionKind[]
  /** Around all of them. */
  extent: Rect
}

export const ONE_CELL: Rect = { x: 0, y: 0, width: 1, height: 1 }

/** With `onlyHazards`, also those that share their cell with something solid. */
export function markedAt(layers: CollidingLayer[], x: number, y: number, onlyHazards = false): CollisionKind {
  let kind: CollisionKind = 'empty'
  for (const layer of layers) {
    const { cells, extent } = layer
    for (let down = extent.y; down < extent.y + extent.height; down++) {
      for (let across = extent.x; across < extent.x + extent.width; across++) {
        const cell = cellAt(cells, x - across, y - down)
        const footprint = cell && layer.footprintOf(cell)
        if (!footprint) continue
        const given = footprint(across, down)
        if (!onlyHazards || wholeKindOf(given) === 'hazard') kind = overlayKinds(kind, given)
      }
    }
  }
  return kind
}

export function collidingLayers(map: GameMap): CollidingLayer[] {
  return placedLayers(map).flatMap(({ layer, offset }) => {
    if (layer.kind === 'rules') return collidingValues(map, layer, offset) ?? []
    return (layer.kind === 'tiles' && layer.collides && collidingTiles(map, layer, offset)) || []
  })
}

function collidingTiles(map: GameMap, { cells, actsAs }: TileLayer, offset: Point): CollidingLayer | undefined {
  const marked = map.tilesets.flatMap(({ slot, tileset }) =>
    collidingKeys(tileset, actsAs).map((key) => makeCell(slot, key)),
  )
  // Mirroring leaves a tile's rectangle where it was; only the diagonal flip changes it.
  const areas = marked
    .flatMap((cell) => [cell, cell + FLIP_DIAGONAL])
    .flatMap((cell) => placeTile(map, cell, offset, actsAs)?.area ?? [])
  if (areas.length === 0) return undefined
  // Signed, a flipped cell is still a small integer, which is a much faster key.
  const footprintOf = memoize((signed: number) => {
    const placed = placeTile(map, signed >>> 0, offset, actsAs)
    return placed && footprintFrom(placed.cover())
  })
  const marks = marked.flatMap((cell) => tileInLayer(map, cell, actsAs)?.collision ?? [])
  return { cells, marks, footprintOf: (cell) => footprintOf(cell | 0), extent: areas.reduce(union) }
}

/** The tiles of a sheet are all one size, so one stands for all those that have nothing to say. */
function collidingKeys(tileset: Tileset, actsAs: LayerCollision | undefined): TileKey[] {
  const { tiles, image } = tileset
  const listed = [...tiles].flatMap(([key, { collision = actsAs ?? 'empty' }]) => (collision === 'empty' ? [] : key))
  if (!actsAs || !image) return listed
  let id = 0
  while (tiles.has(keyOfTileId(tileset, id))) id++
  return [...listed, keyOfTileId(tileset, id)]
}

/** A cell's tile, with the mark that it has in a layer which acts as one kind. */
function tileInLayer(map: GameMap, cell: Cell, actsAs: LayerCollision | undefined): Tile | undefined {
  const [tile, tileset] = [tileOf(map, cell), tilesetOf(map, cell)?.tileset]
  if (!actsAs || !tileset) return tile
  return { ...tile, collision: tile ? markInLayer(tile, sizeOfTile(tile, tileset), actsAs) : actsAs }
}

/** The layer's kind takes the place of "blocked", and keeps the tile's shape. */
function markInLayer(tile: Tile, size: Size, actsAs: LayerCollision): CollisionKind {
  const { collision: mark = 'blocked' } = tile
  if (mark === 'empty' || actsAs === 'blocked' || roleOf(mark) !== 'blocked') return mark
  const part = partOf(mark)
  if (mark === 'blocked' || actsAs === 'ladder' || !part) return actsAs
  if (collidesAsDrawn(tile, size)) return markOfShapes(tile, size, actsAs)
  if ('floor' in part && actsAs === 'oneWay') return kindOfPart({ ...part, role: 'oneWaySlope' })
  return kindOfRect(actsAs, boundsOfPart(part))
}

/** A mark on the map's grid. */
interface PlacedMark {
  area: Rect
  cover(): Covered[]
}

/** The tile in the cell at the origin. */
function placeTile(map: GameMap, cell: Cell, offset: Point, actsAs?: LayerCollision): PlacedMark | undefined {
  const [tile, tileset] = [tileInLayer(map, cell, actsAs), tilesetOf(map, cell)?.tileset]
  const kind = tile?.collision ?? 'empty'
  const blit = kind === 'empty' ? undefined : tileBlit(map, cell, 0, 0)
  if (!tile || !tileset || !blit) return undefined
  if (map.orientation)
    return { area: ONE_CELL, cover: () => [{ x: 0, y: 0, kind: markOnGround(tile, blit.rect, cell) }] }
  const drawn = blitBounds(blit)
  const box = { ...drawn, ...plus(drawn, offset) }
  if (takesWholeCells(map, kind, box, tilesHaveParts(tileset)))
    return placeNamed(map, flipKind(kind, flipsOf(cell)), box)
  const toMap = compose(placement(offset), blit.transform)
  return placeOutlines(map, box, () =>
    levelledOutlinesOfTile(tile, tileset, blit.rect).map((outline) => transformed(outline, toMap)),
  )
}

/**
 * Where cells are not upright, a tile collides in its own, and its mark is a part of that cell's ground. Shapes are
 * drawn on the picture, so they take the whole of it.
 */
function markOnGround(tile: Tile, size: Size, cell: Cell): CollisionKind {
  const mark = tile.collision ?? 'empty'
  if (isNamedKind(mark)) return flipKind(mark, flipsOf(cell))
  if (collidesAsDrawn(tile, size)) return roleOf(mark)
  // Mirroring a diamond swaps the ground's axes.
  const mirrored = cell & FLIP_X ? flipKind(mark, FLIP_DIAGONAL) : mark
  return cell & FLIP_Y ? flipKind(mirrored, FLIP_DIAGONAL + FLIP_X + FLIP_Y) : mirrored
}

/** Among parts, which are exactly where they are drawn, a mark that was rounded to cells would leave a step. */
function takesWholeCells(
  { tileWidth, tileHeight }: GameMap,
  kind: CollisionKind,
  box: Rect,
  isAmongParts: boolean,
): boolean {
  const isOneCell =
    box.width === tileWidth && box.height === tileHeight && box.x % tileWidth === 0 && box.y % tileHeight === 0
  return isNamedKind(kind) && (!isAmongParts || isOneCell || !partOf(kind))
}

const hasPart = ({ collision = 'empty' }: Tile | CellValue): boolean => !isNamedKind(collision)
const tilesHaveParts = weakMemoize(({ tiles }: Tileset) => [...tiles.values()].some(hasPart))

function placeValue(map: GameMap, kind: CollisionKind, box: Rect, isAmongParts: boolean): PlacedMark {
  if (takesWholeCells(map, kind, box, isAmongParts)) return placeNamed(map, kind, box)
  return placeOutlines(map, box, () => [transformed(outlineOfMark(kind, box), placement(box))])
}

/** A part of a cell is exactly where it is drawn. */
function placeOutlines(map: GameMap, box: Rect, outlines: () => CollisionOutline[]): PlacedMark {
  const cell = { width: map.tileWidth, height: map.tileHeight }
  const area = geometryOf(map).cellsIn(box)
  return {
    area,
    cover: () =>
      bakeOutlines(outlines(), cell, area).map((kind, index) => ({
        kind,
        x: area.x + (index % area.width),
        y: area.y + Math.floor(index / area.width),
      })),
  }
}

/** A named kind takes whole cells. Oversized, it is one long slope, one ladder with one top, or a platform's top. */
function placeNamed(map: GameMap, kind: CollisionKind, box: Rect): PlacedMark {
  const [x, width] = cellsUnder(box.x, box.width, map.tileWidth)
  const [y, height] = cellsUnder(box.y, box.height, map.tileHeight)
  const area = { x, y, width, height: kind === 'oneWay' ? 1 : height }
  function kindAt(column: number, row: number): CollisionKind {
    if (kind === 'ladderTop' && row > 0) return 'ladder'
    const floor = floorOf(kind)
    if (!floor || width * height === 1) return kind
    const [left, right] = floor
    const heightAt = (edge: number): number => (left + ((right - left) * edge) / width) * height - (height - 1 - row)
    return nearestNamedFloor(heightAt(column), heightAt(column + 1))
  }
  function cover(): Covered[] {
    const covered: Covered[] = []
    forEachPlaceIn(area, (column, row) => covered.push({ x: column, y: row, kind: kindAt(column - x, row - y) }))
    return covered
  }
  return { area, cover }
}

function footprintFrom(covered: Covered[]): Footprint {
  const [only] = covered
  if (only && covered.length === 1) return (x, y) => (x === only.x && y === only.y ? only.kind : 'empty')
  const kinds = new Map(covered.map(({ x, y, kind }) => [y * MAX_MAP_SIDE + x, kind]))
  return (x, y) => kinds.get(y * MAX_MAP_SIDE + x) ?? 'empty'
}

/** For a grid whose every number is one cell's kind. */
function cellByCell(
  cells: CellGrid,
  marks: CollisionKind[],
  kindOf: (value: number) => CollisionKind | undefined,
): CollidingLayer {
  const footprintOf = memoize((value: number) => {
    const kind = kindOf(value)
    return kind && (() => kind)
  })
  return { cells, marks, footprintOf, extent: ONE_CELL }
}

/** It is the values that collide, never the tiles that rules draw for them. */
function collidingValues(map: GameMap, layer: RuleLayer, offset: Point): CollidingLayer | undefined {
  const values = ruleSetOf(map, layer)?.values ?? []
  const kinds = new Map<number, CollisionKind>()
  for (const { number, collision = 'empty' } of values) if (collision !== 'empty') kinds.set(number, collision)
  if (kinds.size === 0 || layer.source !== undefined) return undefined
  const [own, geometry] = [geometryOfLayer(map, layer), geometryOf(map)]
  if (own === geometry && (map.orientation || (offset.x === 0 && offset.y === 0)))
    return cellByCell(layer.values, [...kinds.values()], (value) => kinds.get(value))
  const [known, hasParts] = [lastResampled(values), values.some(hasPart)]
  const key = JSON.stringify([layer.id, own.cellSize, geometry.cellSize, offset])
  const last = known.get(key) ?? { values: EMPTY_GRID, cells: EMPTY_GRID }
  const writer = new GridWriter(last.cells)
  for (const [chunk] of changedChunks(last.values, layer.values)) {
    const changed = own.boundsOf(chunkRect(chunk))
    const area = geometry.cellsIn({ ...changed, ...plus(changed, offset) })
    const pixels = geometry.boundsOf(area)
    const near = own.cellsIn({ ...pixels, ...minus(pixels, offset) })
    writer.setArea(area, new Uint32Array(area.width * area.height))
    readCells(layer.values, near).forEach((value, at) => {
      const kind = kinds.get(value)
      if (!kind) return
      const box = own.boundsOf({ ...ONE_CELL, x: near.x + (at % near.width), y: near.y + Math.floor(at / near.width) })
      for (const cell of placeValue(map, kind, { ...box, ...plus(box, offset) }, hasParts).cover()) {
        if (cell.kind === 'empty' || !contains(area, cell)) continue
        const under = collisionKindOf(writer.get(cell.x, cell.y)) ?? 'empty'
        writer.set(cell.x, cell.y, collisionCode(overlayKinds(under, cell.kind)))
      }
    })
  }
  const cells = writer.finish()
  known.set(key, { values: layer.values, cells })
  return cellByCell(cells, [...kinds.values()], collisionKindOf)
}

/** A layer's values as they were last laid on the map's grid, in collision codes, so that a stroke has only its own chunks laid again. */
const lastResampled = weakMemoize<CellValue[], LRUCache<string, { values: CellGrid; cells: CellGrid }>>(
  () => new LRUCache({ max: 16 }),
)
