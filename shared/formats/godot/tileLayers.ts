import { forEachPlaceIn, minus, plus, union, type Point, type Rect } from '../../base/geometry'
import { distinctCells } from '../../map/bulkCells'
import { keyOf, type Cell } from '../../map/cell'
import { forEachCell, gridFromCells } from '../../map/cellGrid'
import type { CellGrid } from '../../map/chunks'
import { blitBounds, placedBlit, tileBlit } from '../../map/drawing/blits'
import { geometryOf, pixelBounds } from '../../map/gridGeometry'
import type { TileLayer } from '../../map/model'
import type { RuleLayer } from '../../map/ruleModel'
import { nearestIn, splitTiles, type LooseTile } from '../../map/rules/flatten'
import { gridShiftOf, RuleTiles } from '../../map/rules/RuleTiles'
import { tilesetOf } from '../../map/tiles'
import { framesOf, type ArtTile } from './ArtTiles'
import type { MapWriter } from './MapWriter'
import type { Properties } from './Scene'
import { vector2 } from './values'

/** Adds the layer's `TileMapLayer`, with `looks` and moved by `offset`. */
export function addTileLayer(
  writer: MapWriter,
  layer: TileLayer | RuleLayer,
  path: string,
  offset: Point,
  looks: Properties,
): void {
  const { map, grid } = writer
  const shift = layer.kind === 'rules' ? gridShiftOf(map, layer) : { x: 0, y: 0 }
  const split = layer.kind === 'rules' ? splitTiles(map, new RuleTiles(map, layer), map.bounds, shift) : undefined
  const cells = layer.kind === 'tiles' ? layer.cells : gridFromCells(map.bounds, split?.cells ?? [])
  const overlap = overlapOf(writer, cells)
  const order = map.orientation ? 'right-down' : map.renderOrder
  writeCells(writer, cells, path, overlap.y && order.endsWith('up'))
  // Unsorted, Godot draws a layer column by column, in squares of 16 cells.
  const isSorted = overlap.x || overlap.y || map.orientation !== undefined
  addNode(writer, path, {
    ...looks,
    y_sort_enabled: isSorted && 'true',
    // What stands among them is in front of a square from its bottom edge on, and of a diamond from its middle.
    y_sort_origin: !map.orientation && String(map.tileHeight >> 1),
    x_draw_order_reversed: isSorted && order.startsWith('left') && 'true',
    position: vector2(plus(grid.position, plus(offset, shift))),
  })
  if (split?.placed.length) addStacked(writer, split.placed, path, isSorted)
}

function addNode({ scene, art, cells }: MapWriter, path: string, properties: Properties): void {
  scene.add(path, 'type="TileMapLayer"', () => ({
    ...properties,
    ...cells.propertiesOf(path),
    tile_set: art.set.resource(),
  }))
}

/** The axes along which its tiles are larger than their cells. */
function overlapOf({ map }: MapWriter, cells: CellGrid): { x: boolean; y: boolean } {
  const boxes = [...distinctCells(cells)].flatMap((cell) => {
    const tileset = tilesetOf(map, cell)?.tileset
    const frames = tileset ? framesOf(tileset, keyOf(cell), (ms) => tileBlit(map, cell, 0, 0, ms)) : []
    return frames.map(({ blit }) => blitBounds(blit))
  })
  const all = boxes.length > 0 ? boxes.reduce(union) : { width: 0, height: 0 }
  return { x: all.width > map.tileWidth, y: all.height > map.tileHeight }
}

/** Godot draws from the top row down. With `isUpward`, each row's tiles are sorted as if they lay in the opposite row. */
function writeCells(writer: MapWriter, cells: CellGrid, path: string, isUpward: boolean): void {
  const { map, grid, art } = writer
  const [write, tiles] = [writer.cells.writerFor(path), new Map<Cell | string, ArtTile | undefined>()]
  forEachCell(cells, (cell, x, y) => {
    const sortShift = isUpward ? (map.bounds.height - 1 - 2 * (y - map.bounds.y)) * map.tileHeight : 0
    // An isometric cell of an odd size is rounded one way or the other, by turns.
    const key = isUpward ? `${cell} ${y}` : map.orientation === 'isometric' && (x + y) & 1 ? -cell : cell
    if (!tiles.has(key))
      tiles.set(
        key,
        art.tile(cell, (ms) => tileBlit(map, cell, x, y, ms), grid.centreOf({ x, y }), { sortShift }),
      )
    const tile = tiles.get(key)
    if (tile) write(tile.ref, x, y)
  })
}

/** A cell holds one tile, so each of these goes in the lowest of some further layers that is above all that it covers. */
function addStacked(writer: MapWriter, placed: LooseTile[], parent: string, isSorted: boolean): void {
  const { map, scene, grid, art } = writer
  // A sorted layer draws a child in front of the tiles that lie above it.
  const { y: top, height } = pixelBounds(map)
  const below = isSorted ? Math.ceil(top + height - grid.position.y) + 1 : 0
  const holder = scene.addChild(parent, 'Stacked', 'Node2D', { position: vector2({ x: 0, y: below }) })
  const levels: ReturnType<MapWriter['cells']['writerFor']>[] = []
  const tiles = new Map<string, ArtTile | undefined>()
  const heights = new Map<string, number>()

  for (const { cell, opacity, ...at } of placed) {
    const middle = { x: at.x + map.tileWidth / 2, y: at.y + map.tileHeight / 2 }
    const seat = nearestIn(map.bounds, geometryOf(map).cellAt(middle))
    const centre = grid.centreOf(seat)
    const key = [cell, opacity, at.x - centre.x, at.y - centre.y].join()
    if (!tiles.has(key))
      tiles.set(
        key,
        art.tile(cell, (ms) => placedBlit(map, cell, at, ms), centre, { opacity }),
      )
    const tile = tiles.get(key)
    if (!tile) continue
    const claims = [
      `cell ${seat.x} ${seat.y}`,
      ...squaresUnder({ ...tile.bounds, ...plus(centre, tile.bounds) }, writer),
    ]
    const level = claims.reduce((most, claim) => Math.max(most, heights.get(claim) ?? 0), 0)
    for (const claim of claims) heights.set(claim, level + 1)
    const write = (levels[level] ??= addLevel())
    write(tile.ref, seat.x, seat.y)
  }

  function addLevel(): (typeof levels)[number] {
    const path = scene.pathFor(holder, String(levels.length + 1))
    addNode(writer, path, { position: vector2({ x: 0, y: 0 - below }) })
    return writer.cells.writerFor(path)
  }
}

/** Names the squares of the picture, each of a cell's size, that some pixels touch. */
function squaresUnder({ x, y, width, height }: Rect, { map: { tileWidth, tileHeight } }: MapWriter): string[] {
  const first = { x: Math.floor(x / tileWidth), y: Math.floor(y / tileHeight) }
  const count = minus({ x: Math.ceil((x + width) / tileWidth), y: Math.ceil((y + height) / tileHeight) }, first)
  const squares: string[] = []
  forEachPlaceIn({ ...first, width: count.x, height: count.y }, (across, down) => squares.push(`${across} ${down}`))
  return squares
}
