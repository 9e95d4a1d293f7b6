import { centerOf, intersection, union, type Point, type Rect, type Size } from '../../base/geometry'
import { boundsOf } from '../../imaging/image'
import type { MapGrid } from '../../runtime/mapData'
import { cellBox, forEachInDrawOrder } from '../../runtime/projection'
import { tileFrameAt } from '../../runtime/tileFrames'
import { FLIP_DIAGONAL, FLIP_X, FLIP_Y, keyOf, makeCellOn, sixthsOf, TURN_120, type Cell, type TileKey } from '../cell'
import { cellAt } from '../cellGrid'
import type { CellGrid } from '../chunks'
import { geometryOf } from '../gridGeometry'
import type { Alignment } from '../drawingModel'
import type { GameMap, ImageLayer, MapObject, ObjectLayer, Tileset } from '../model'
import { tilesetOf, tileSource, type TileSource } from '../tiles'
import { compose, placement, transformedBounds, type Matrix } from './matrix'
import { objectTransform } from './objectSpace'

/** One thing to draw: `transform` takes `rect`, with its corner at the origin, to the layer's pixels. */
export interface Blit extends TileSource {
  transform: Matrix
}

/** All that decides how a map's tiles are drawn. */
type Tiling = MapGrid & Pick<GameMap, 'tilesets'>

/** The tile that an animated one shows at a time. */
export function tileShownAt(tileset: Tileset, key: TileKey, timeMs: number): TileKey {
  const frames = tileset.tiles.get(key)?.animation
  return frames ? (frames[tileFrameAt(frames, timeMs).index]?.tile ?? key) : key
}

/** When an animated tile next shows another frame. Never, for one that stands still. */
export function nextTileChangeMs(tileset: Tileset, key: TileKey, timeMs: number): number {
  return tileFrameAt(tileset.tiles.get(key)?.animation ?? [], timeMs).untilMs
}

/** The box that a layer's tile is drawn in, given its own size. */
export function drawnSize(map: Tiling, cell: Cell, own: Size): Size {
  return tilesetOf(map, cell)?.tileset.fitToGrid ? geometryOf(map).cellSize : own
}

/** A cell's tile, which grows up and right from the cell's bottom left. With no time, animations are not played. */
export function tileBlit(map: Tiling, cell: Cell, column: number, row: number, timeMs?: number): Blit | undefined {
  const tileset = tilesetOf(map, cell)?.tileset
  const source = tileset && sourceAt(tileset, cell, timeMs)
  if (!source) return undefined
  const box = cellBox(map, column, row)
  const bottomLeft = { x: box.x, y: box.y + box.height }
  return {
    image: source.image,
    rect: source.rect,
    transform: fitTile(map, tileset, cell, source.rect, drawnSize(map, cell, source.rect), bottomLeft),
  }
}

/** A rule layer's tile, with its top left at `at`. */
export function placedBlit(map: Tiling, cell: Cell, at: Point, timeMs?: number): Blit | undefined {
  const tileset = tilesetOf(map, cell)?.tileset
  const source = tileset && sourceAt(tileset, cell, timeMs)
  if (!source) return undefined
  const size = drawnSize(map, cell, source.rect)
  const bottom = at.y + (cell & FLIP_DIAGONAL ? size.width : size.height)
  return { ...source, transform: fitTile(map, tileset, cell, source.rect, size, { x: at.x, y: bottom }) }
}

/** Every tile that shows in `view`, which is in the layer's pixels, in the map's render order. */
export function forEachTileBlit(
  map: GameMap,
  cells: CellGrid,
  view: Rect,
  timeMs: number,
  visit: (blit: Blit, column: number, row: number) => void,
): void {
  const area = cellsShowingIn(map, view)
  if (!area) return
  forEachInDrawOrder(map, area, (column, row) => {
    const cell = cellAt(cells, column, row)
    const blit = cell && tileBlit(map, cell, column, row, timeMs)
    if (blit) visit(blit, column, row)
  })
}

/** The map's cells whose tiles, oversized ones included, can show in `view`. */
function cellsShowingIn(map: GameMap, view: Rect): Rect | null {
  const [extent, box] = [tileExtent(map), cellBox(map, 0, 0)]
  // As much of its box as a cell is sure to fill.
  const inner = map.orientation ? { ...centerOf(box), width: 0, height: 0 } : box
  const [across, down] = [extent.width - inner.width, extent.height - inner.height]
  const [x, y] = [view.x + inner.x - extent.x - across, view.y + inner.y - extent.y - down]
  const reach = { x, y, width: view.width + across, height: view.height + down }
  return intersection(geometryOf(map).cellsIn(reach), map.bounds)
}

/** The pixels that a tile in the cell at the origin can cover. */
export function tileExtent(map: Tiling, blitOf = (cell: Cell) => tileBlit(map, cell, 0, 0)): Rect {
  let extent = cellBox(map, 0, 0)
  for (const { slot, tileset } of map.tilesets) {
    for (const key of tileset.image ? [0] : tileset.tiles.keys()) {
      for (const flips of [0, FLIP_DIAGONAL, TURN_120]) {
        const blit = blitOf(makeCellOn(map, slot, key, flips))
        if (blit) extent = union(extent, blitBounds(blit))
      }
    }
  }
  return extent
}

export function blitBounds({ transform, rect }: Blit): Rect {
  return transformedBounds(transform, rect)
}

export function alignmentOn({ orientation }: Pick<MapGrid, 'orientation'>, tileset: Tileset | undefined): Alignment {
  return tileset?.objectAlignment ?? (orientation === 'isometric' ? 'bottom' : 'bottomleft')
}

/** An object's box before it is turned, measured from its position. */
export function objectBox(map: Tiling, { shape, width, height }: MapObject): Rect {
  if (shape.kind === 'sprite' && shape.pivot) return { x: 0 - shape.pivot.x, y: 0 - shape.pivot.y, width, height }
  if (shape.kind !== 'tile') return { x: 0, y: 0, width, height }
  const tileset = tilesetOf(map, shape.cell)?.tileset
  const natural = tileset && tileSource(tileset, keyOf(shape.cell))?.rect
  const size = { width: width || (natural?.width ?? 0), height: height || (natural?.height ?? 0) }
  const alignment = alignmentOn(map, tileset)
  const across = alignment.endsWith('left') ? 0 : alignment.endsWith('right') ? 1 : 0.5
  const down = alignment.startsWith('top') ? 0 : alignment.startsWith('bottom') ? 1 : 0.5
  return { x: 0 - across * size.width, y: 0 - down * size.height, ...size }
}

/** Undefined for anything but a tile object. */
export function objectBlit(map: Tiling, object: MapObject, timeMs?: number): Blit | undefined {
  if (object.shape.kind !== 'tile') return undefined
  const { cell } = object.shape
  const tileset = tilesetOf(map, cell)?.tileset
  const source = tileset && sourceAt(tileset, cell, timeMs)
  if (!source) return undefined
  const box = object.shape.ofType?.box ?? objectBox(map, object)
  const fitted = fitTile(map, tileset, cell, source.rect, box, { x: box.x, y: box.y + box.height })
  return { ...source, transform: compose(objectTransform(map, object), fitted) }
}

/** The visible ones, back to front: by how low they stand in the picture or, without `grid`, by their own `y`. */
export function objectsInDrawOrder({ objects, drawOrder }: ObjectLayer, grid?: MapGrid): MapObject[] {
  const visible = objects.filter((object) => object.visible)
  return drawOrder === 'topdown' ? visible.sort(byDepth(grid)) : visible
}

export function byDepth(grid?: MapGrid): (a: Point, b: Point) => number {
  return grid?.orientation === 'isometric' ? (a, b) => a.x + a.y - b.x - b.y : (a, b) => a.y - b.y
}

/** The image, as many times as it takes to repeat across `view`, which is in the layer's pixels. */
export function imageBlits({ image, repeatX, repeatY }: ImageLayer, view: Rect): Blit[] {
  if (!image?.width || !image.height) return []
  const xs = repeatX ? multiplesCovering(view.x, view.width, image.width) : [0]
  const ys = repeatY ? multiplesCovering(view.y, view.height, image.height) : [0]
  return ys.flatMap((y) => xs.map((x) => ({ image, rect: boundsOf(image), transform: placement({ x, y }) })))
}

function multiplesCovering(start: number, length: number, step: number): number[] {
  const first = Math.floor(start / step)
  return Array.from({ length: Math.ceil((start + length) / step) - first }, (_, index) => (first + index) * step)
}

function sourceAt(tileset: Tileset, cell: Cell, timeMs: number | undefined): TileSource | undefined {
  return tileSource(tileset, timeMs === undefined ? keyOf(cell) : tileShownAt(tileset, keyOf(cell), timeMs))
}

/** Scales a tile to `size` and flips it about its middle. A diagonal flip swaps its sides, and keeps its bottom left. */
function fitTile(map: MapGrid, tileset: Tileset, cell: Cell, source: Size, size: Size, bottomLeft: Point): Matrix {
  let [scaleX, scaleY] = [size.width / source.width, size.height / source.height]
  if (tileset.preserveAspect) scaleX = scaleY = Math.min(scaleX, scaleY)
  const isHexagon = map.orientation === 'hexagonal'
  const diagonal = !isHexagon && cell & FLIP_DIAGONAL
  const middleX = bottomLeft.x + (tileset.tileOffset?.x ?? 0) * scaleX + (diagonal ? size.height : size.width) / 2
  const middleY = bottomLeft.y + (tileset.tileOffset?.y ?? 0) * scaleY - (diagonal ? size.width : size.height) / 2
  const [signX, signY] = [cell & FLIP_X ? -1 : 1, cell & FLIP_Y ? -1 : 1]
  const flipped: Matrix = diagonal
    ? [0, signY * scaleX, signX * scaleY, 0, 0, 0]
    : [signX * scaleX, 0, 0, signY * scaleY, 0, 0]
  const [a, b, c, d] = isHexagon ? compose(placement({ x: 0, y: 0 }, 60 * sixthsOf(cell)), flipped) : flipped
  const [halfWidth, halfHeight] = [source.width / 2, source.height / 2]
  return [a, b, c, d, middleX - a * halfWidth - c * halfHeight, middleY - b * halfWidth - d * halfHeight]
}
