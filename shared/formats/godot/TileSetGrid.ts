import { minus, plus, type Point, type Size } from '../../base/geometry'
import { geometryOf } from '../../map/gridGeometry'
import type { GameMap } from '../../map/model'
import type { MapGrid } from '../../runtime/mapData'
import { isStaggered, staggeredCell } from '../../runtime/projection'
import type { Properties } from './Scene'
import { size2i } from './values'

const SHAPES = { square: 0, isometric: 1, halfOffsetSquare: 2, hexagon: 3 }
const LAYOUTS = { stacked: 0, stackedOffset: 1, diamondDown: 5 }

/** A layer stores each coordinate in 16 bits. */
const MAX_COORDINATE = 2 ** 15 - 1

interface Tiling {
  shape: number
  layout: number
  size: Size
}

/** A map's cells, as a `TileSet` lays them out. */
export class TileSetGrid {
  /** Our cell that is Godot's 0, 0. It is ours too, unless the map lies further out than Godot can count. */
  readonly firstCell: Point
  /** Where a `TileMapLayer` stands, for its cells to lie on ours. */
  readonly position: Point
  /** A `TileSet`'s. */
  readonly properties: Properties

  constructor(private readonly map: GameMap) {
    const { x, y, width, height } = map.bounds
    this.firstCell = { x: firstOf(x, width), y: firstOf(y, height) }
    const { shape, layout, size } = tilingOf(map)
    const isVertical = isStaggered(map) && map.staggerAxis === 'x'
    const isShifted = layout === LAYOUTS.stackedOffset
    const godotsCentre = {
      x: size.width / (isShifted && !isVertical ? 1 : 2),
      y: size.height / (isShifted && isVertical ? 1 : 2),
    }
    this.position = minus(this.centreOf(this.firstCell), godotsCentre)
    this.properties = {
      tile_shape: String(shape),
      tile_layout: String(layout),
      tile_offset_axis: isVertical && '1',
      tile_size: size2i(size),
    }
  }

  /** Godot measures a tile's picture and its polygons from here. */
  centreOf(cell: Point): Point {
    return geometryOf(this.map).toPixels(plus(cell, { x: 0.5, y: 0.5 }))
  }
}

/** It is even, so that the same lines are staggered. */
function firstOf(start: number, length: number): number {
  const fits = start >= -MAX_COORDINATE - 1 && start + length - 1 <= MAX_COORDINATE
  return fits ? 0 : 2 * Math.round((start + length / 2) / 2)
}

function tilingOf(grid: MapGrid): Tiling {
  const size = { width: grid.tileWidth, height: grid.tileHeight }
  if (!grid.orientation) return { shape: SHAPES.square, layout: LAYOUTS.stacked, size }
  if (grid.orientation === 'isometric') return { shape: SHAPES.isometric, layout: LAYOUTS.diamondDown, size }
  const { half, step } = staggeredCell(grid)
  // Godot's hexagons always overlap by a quarter. Any others lie as bricks do.
  const hexagon = step % 3 === 0 ? [SHAPES.hexagon, (step / 3) * 4] : [SHAPES.halfOffsetSquare, step]
  const [shape = 0, across = 0] = grid.orientation === 'hexagonal' ? hexagon : [SHAPES.isometric, 2 * step]
  return {
    shape,
    layout: grid.staggerIndex === 'even' ? LAYOUTS.stackedOffset : LAYOUTS.stacked,
    size: grid.staggerAxis === 'x' ? { width: across, height: 2 * half } : { width: 2 * half, height: across },
  }
}
