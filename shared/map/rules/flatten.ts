// A rule layer's tiles, for formats that have one tile in each cell of a layer.

import { clamp, memoize } from 'es-toolkit'
import {
  areaOf,
  centerOf,
  contains,
  forEachPlaceIn,
  inflated,
  intersection,
  minus,
  plus,
  type Point,
  type Rect,
} from '../../base/geometry'
import { derivedId } from '../../base/ids'
import { cellBox, unproject } from '../../runtime/projection'
import type { Cell } from '../cell'
import { gridFromCells, GridWriter } from '../cellGrid'
import { createGroupLayer, createObject, createObjectLayer, createTileLayer } from '../create'
import { blitBounds, drawnSize, objectBlit, placedBlit, tileBlit } from '../drawing/blits'
import { geometryOf, groundOf } from '../gridGeometry'
import type { GameMap, Layer, LayerBase, ObjectLayer, TileLayer } from '../model'
import type { RuleLayer } from '../ruleModel'
import { ruledExtent } from './looks'
import { gridShiftOf, RuleTiles, type PlacedTile } from './RuleTiles'

export type LooseTile = Pick<PlacedTile, 'cell' | 'x' | 'y' | 'opacity'>

/** Where a tile lies on the map's own grid. */
interface Seat extends Point {
  /** From where a tile layer would draw it in that cell. */
  shift: Point
  /** The cells that it touches. */
  covered: Rect
}

export interface SplitTiles {
  cells: Uint32Array
  placed: LooseTile[]
  /** The tiles that `cells` and then `placed` were made from, by their indexes there. */
  sources: (PlacedTile | undefined)[]
}

const [FILLED, COVERED] = [1, 2]

/**
 * An area's tiles: as many as can be in one for each cell, and the rest to draw over those. All are moved by `-shift`.
 * A part of a map is split as the whole is, so it looks at the tiles that reach into it too.
 */
export function splitTiles(map: GameMap, tiles: RuleTiles, area: Rect, shift: Point): SplitTiles {
  const cells = new Uint32Array(areaOf(area))
  const placed: LooseTile[] = []
  const sources: SplitTiles['sources'] = []
  sources.length = cells.length
  const around = intersection(inflated(area, reachOf(map, tiles.layer)), map.bounds) ?? area
  const states = new Uint8Array(areaOf(around))
  const stateAt = (x: number, y: number): number => states[indexIn(around, x, y)] ?? 0
  const mark = (x: number, y: number, state: number): number => (states[indexIn(around, x, y)] = stateAt(x, y) | state)
  const [seatOf, anchorOf] = [seatFinder(map), anchorFinder(map, tiles)]
  for (const drawn of tilesNear(map, tiles, around)) {
    const tile = { cell: drawn.cell, x: drawn.x - shift.x, y: drawn.y - shift.y, opacity: drawn.opacity }
    const seat = seatOf(tile)
    if (!seat) continue
    // An isometric map's tiles overlap, but come in the order that a tile layer draws them.
    const keepsOrder = map.orientation ? seat.x === drawn.column && seat.y === drawn.row : areaOf(seat.covered) === 1
    const isPlain = tile.opacity === 1 && seat.shift.x === 0 && seat.shift.y === 0 && keepsOrder
    let isFree = isPlain && contains(around, seat) && !(stateAt(seat.x, seat.y) & FILLED)
    const covered = intersection(seat.covered, around)
    forEachPlaceIn(covered, (x, y) => (isFree &&= !(stateAt(x, y) & COVERED)))
    if (isFree) mark(seat.x, seat.y, FILLED)
    else forEachPlaceIn(covered, (x, y) => mark(x, y, COVERED))

    if (!contains(area, isFree ? seat : anchorOf(drawn))) continue
    const index = isFree ? indexIn(area, seat.x, seat.y) : cells.length + placed.length
    if (isFree) cells[index] = tile.cell
    else placed.push(tile)
    sources[index] = drawn
  }
  return { cells, placed, sources }
}

function indexIn(area: Rect, x: number, y: number): number {
  return (y - area.y) * area.width + x - area.x
}

/** No tile touches a cell that is more cells than this from its own. */
function reachOf(map: GameMap, layer: RuleLayer): number {
  const { x, y, width, height } = geometryOf(map).cellsIn(ruledExtent(map, layer))
  return 1 + Math.max(-x, -y, x + width, y + height)
}

/** Those of the layer's own cells that lie in an area of the map's. */
function tilesNear(map: GameMap, tiles: RuleTiles, area: Rect): PlacedTile[] {
  const near = groundOf(tiles.geometry.grid).cellsIn(groundOf(map).boundsOf(area))
  return tiles.within({ ...near, width: near.width + 1, height: near.height + 1 })
}

/** A loose tile belongs to one area of any that divide the map: the one that has its cell, or the map's nearest. */
function anchorFinder(map: GameMap, tiles: RuleTiles): (tile: PlacedTile) => Point {
  const [geometry, own] = [groundOf(map), groundOf(tiles.geometry.grid)]
  return ({ column, row }) => nearestIn(map.bounds, geometry.cellAt(own.toPixels({ x: column, y: row })))
}

/**
 * Plain layers that look the same, and in which nothing collides: tile layers if `mostLayers` of them can keep the order
 * of its tiles, and otherwise one, under tile objects.
 */
export function flattenRuleLayer(map: GameMap, layer: RuleLayer, mostLayers: number): Layer {
  const [tiles, shift, looks] = [new RuleTiles(map, layer), gridShiftOf(map, layer), looksOf(layer)]
  const { cells, placed } = splitTiles(map, tiles, map.bounds, shift)
  const ground = createTileLayer({
    ...looks,
    offset: plus(looks.offset, shift),
    collides: false,
    cells: gridFromCells(map.bounds, cells),
  })
  const stacked = stackTiles(map, placed, mostLayers - 1)
  return withLayersOver(ground, stacked ?? placeAsObjects(map, layer.id, placed))
}

/** A group that takes the layer's place and its settings, unless there is nothing to lay over it. */
export function withLayersOver(ground: TileLayer, over: (TileLayer | ObjectLayer)[]): Layer {
  if (over.length === 0) return ground
  const { cells, collides } = ground
  const layers = [createTileLayer({ name: '', cells, collides }), ...over].map((layer, index) => {
    return { ...layer, id: derivedId(ground.id, index), name: `${ground.name} ${index + 1}` }
  })
  return createGroupLayer({ ...looksOf(ground), layers })
}

/** In as few tile layers as keep their order, each with one offset and one opacity. Undefined if that takes too many. */
export function stackTiles(map: GameMap, tiles: LooseTile[], mostLayers = Infinity): TileLayer[] | undefined {
  const sheets: { offset: Point; opacity: number; cells: GridWriter; last?: Point }[] = []
  const [heights, seatOf] = [new GridWriter(), seatFinder(map)]
  for (const tile of tiles) {
    const seat = seatOf(tile)
    if (!seat) continue
    const { shift, covered } = seat
    let lowest = 0
    forEachPlaceIn(covered, (x, y) => (lowest = Math.max(lowest, heights.get(x, y))))
    let index = sheets.findIndex(
      ({ offset, opacity, cells, last }, at) =>
        at >= lowest &&
        offset.x === shift.x &&
        offset.y === shift.y &&
        opacity === tile.opacity &&
        !cells.get(seat.x, seat.y) &&
        (!last || (seat.x + seat.y - last.x - last.y || seat.x - last.x) > 0),
    )
    if (index < 0) index = sheets.push({ offset: shift, opacity: tile.opacity, cells: new GridWriter() }) - 1
    if (index >= mostLayers) return undefined
    const sheet = sheets[index]
    sheet?.cells.set(seat.x, seat.y, tile.cell)
    // On an isometric map, a tile may overlap those of its own layer that are drawn before it.
    if (sheet && map.orientation) sheet.last = seat
    forEachPlaceIn(covered, (x, y) => heights.set(x, y, map.orientation ? index : index + 1))
  }
  return sheets.map(({ cells, offset, opacity }) =>
    createTileLayer({ name: '', offset, opacity, collides: false, cells: cells.finish() }),
  )
}

/** Before Tiled 1.12 an object has no opacity of its own, so each change of it begins a layer. */
function placeAsObjects(map: GameMap, layerId: string, tiles: LooseTile[]): ObjectLayer[] {
  const layers: ObjectLayer[] = []
  tiles.forEach(({ cell, x, y, opacity }, index) => {
    const blit = placedBlit(map, cell, { x, y })
    if (!blit) return
    const { width, height } = drawnSize(map, cell, blit.rect)
    const object = createObject({
      id: derivedId(layerId, 'tile', index),
      shape: { kind: 'tile', cell },
      x: 0,
      y: 0,
      width,
      height,
    })
    const drawn = blitBounds(objectBlit(map, object, 0) ?? blit)
    if (layers.at(-1)?.opacity !== opacity) layers.push(createObjectLayer({ name: '', opacity, drawOrder: 'index' }))
    layers.at(-1)?.objects.push({ ...object, ...unproject(map, minus(blitBounds(blit), drawn)) })
  })
  return layers
}

function looksOf({
  id,
  name,
  visible,
  locked,
  opacity,
  tint,
  blendMode,
  offset,
  parallax,
  type,
  properties,
}: LayerBase): LayerBase {
  return { id, name, visible, locked, opacity, tint, blendMode, offset, parallax, type, properties }
}

/** Undefined for a tile that its tileset no longer has. */
function seatFinder(map: GameMap): (tile: LooseTile) => Seat | undefined {
  const [geometry, first] = [geometryOf(map), cellBox(map, 0, 0)]
  const boxesOf = memoize((cell: Cell) => {
    const blits = [placedBlit(map, cell, { x: 0, y: 0 }), tileBlit(map, cell, 0, 0)]
    return blits.flatMap((blit) => (blit ? blitBounds(blit) : []))
  })
  return (tile) => {
    const { 0: placed, 1: seated } = boxesOf(tile.cell)
    if (!placed || !seated) return undefined
    // Not spread, here and below: that takes several times as long, and a layer may have millions of tiles.
    const box = { x: placed.x + tile.x, y: placed.y + tile.y, width: placed.width, height: placed.height }
    const corner = minus(box, seated)
    // A diamond's top corner is rounded, and could fall in its neighbour.
    const { x, y } = nearestIn(map.bounds, geometry.cellAt(map.orientation ? plus(corner, centerOf(first)) : corner))
    return { x, y, shift: minus(plus(corner, first), cellBox(map, x, y)), covered: geometry.cellsIn(box) }
  }
}

export function nearestIn({ x, y, width, height }: Rect, cell: Point): Point {
  return { x: clamp(cell.x, x, x + width - 1), y: clamp(cell.y, y, y + height - 1) }
}
