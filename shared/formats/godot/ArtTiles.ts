import { centerOf, minus, union, type Point, type Rect } from '../../base/geometry'
import type { MapNames } from '../../convert/maps/MapAssets'
import type { Notes } from '../../convert/notes'
import { cellRect } from '../../imaging/grid'
import { keyOf, type Cell, type TileKey } from '../../map/cell'
import { compileAnnotations, exportedGrid, exportedTileId } from '../../map/compile/compileParts'
import { blitBounds, type Blit } from '../../map/drawing/blits'
import { compose, placement, transformPoint, type Matrix } from '../../map/drawing/matrix'
import type { GameMap, Tileset } from '../../map/model'
import { gridOf, tilesetOf } from '../../map/tiles'
import { RedrawnTiles } from './RedrawnTiles'
import type { Properties, Scene } from './Scene'
import type { TileSetGrid } from './TileSetGrid'
import { customDataLayers, TileSet, type TileRef } from './TileSet'
import { color, float, json, size2i, string, vector2i } from './values'

const [FLIP_H, FLIP_V, TRANSPOSE] = [4096, 8192, 16384]

/** Godot's tiles always loop, so a frame at which ours stop lasts longer than its clock runs. */
const FOREVER_MS = 4_000_000

/** One picture of a tile. `durationMs` is 0 where it stays. */
export interface TilePicture {
  key: TileKey
  blit: Blit
  durationMs: number
}

/** A tile that Godot can put in a cell, and the pixels that it covers, measured from that cell's centre. */
export interface ArtTile {
  ref: TileRef
  bounds: Rect
}

/** The `TileSet` of a map's tile layers. */
export class ArtTiles {
  readonly set: TileSet
  readonly #redrawn = new RedrawnTiles()
  readonly #redrawnCells = new Map<string, ReturnType<RedrawnTiles['add']>>()

  constructor(
    private readonly scene: Scene,
    grid: TileSetGrid,
    private readonly document: { name: string; content: GameMap },
    private readonly names: MapNames,
    private readonly notes: Notes,
  ) {
    const layers = customDataLayers({ type: 'string', properties: 'dictionary' })
    this.set = new TileSet(scene, { ...grid.properties, ...layers })
  }

  /** The tile that shows what `blitAt` draws at each time, from a cell whose centre is at `centre`. */
  tile(
    cell: Cell,
    blitAt: (timeMs: number) => Blit | undefined,
    centre: Point,
    { opacity = 1, sortShift = 0 },
  ): ArtTile | undefined {
    const tileset = tilesetOf(this.document.content, cell)?.tileset
    const frames = tileset ? framesOf(tileset, keyOf(cell), blitAt) : []
    const [first] = frames
    if (!tileset || !first) return undefined
    const { class: type, properties } = compileAnnotations(tileset.tiles.get(keyOf(cell)) ?? {}, this.names.filePath)
    const data = {
      modulate: opacity !== 1 && color('#ffffff', opacity),
      y_sort_origin: sortShift !== 0 && String(sortShift),
      custom_data_0: type && string(type),
      custom_data_1: properties && json(properties),
    }
    const bounds = frames.map(({ blit }) => blitBounds(blit)).reduce(union)
    if (!frames.every(({ blit }) => isFlipOnly(blit.transform))) this.notes.add('engines.godotResized', tileset.name)
    const own = frames.length === 1 && this.#fromOwnImage(tileset, first, centre, data)
    return { ref: own || this.#redraw(frames, bounds, centre, data), bounds: { ...bounds, ...minus(bounds, centre) } }
  }

  #fromOwnImage(tileset: Tileset, { key, blit }: TilePicture, centre: Point, data: Properties): TileRef | undefined {
    const { cell, rect } = placeInSheet(tileset, key)
    // A collection's tile lies at the bottom left of its cell.
    const middle = { x: rect.width / 2, y: blit.rect.height - rect.height / 2 }
    const origin = minus(centre, transformPoint(blit.transform, middle))
    if (!isFlipOnly(blit.transform) || !Number.isInteger(origin.x) || !Number.isInteger(origin.y)) return undefined

    const image = this.names.imageName(tileset)
    const { margin, spacing } = exportedGrid(tileset)
    const cut = {
      margins: margin > 0 && vector2i({ x: margin, y: margin }),
      separation: spacing > 0 && vector2i({ x: spacing, y: spacing }),
      texture_region_size: size2i(rect),
    }
    const properties = (): Properties => ({ texture: this.scene.file('Texture2D', image), ...cut })
    const atlas = { key: image + JSON.stringify(cut), properties }
    const [a, b, c, d] = blit.transform
    const [flipH, flipV, transpose] = [a + c < 0, b + d < 0, a === 0]
    if (origin.x === 0 && origin.y === 0) {
      const [source, column, row, alternative] = this.set.tile(atlas, cell, data)
      return [
        source,
        column,
        row,
        alternative + (flipH ? FLIP_H : 0) + (flipV ? FLIP_V : 0) + (transpose ? TRANSPOSE : 0),
      ]
    }
    // Flipping a cell would flip the tile's origin too.
    const flips = { flip_h: flipH && 'true', flip_v: flipV && 'true', transpose: transpose && 'true' }
    return this.set.tile(atlas, cell, { ...flips, texture_origin: vector2i(origin), ...data })
  }

  #redraw(frames: TilePicture[], bounds: Rect, centre: Point, data: Properties): TileRef {
    const [x, width] = spanAround(bounds.x, bounds.width, centre.x)
    const [y, height] = spanAround(bounds.y, bounds.height, centre.y)
    const size = { width, height }
    const blits = frames.map(({ blit }) => ({
      ...blit,
      transform: compose(placement({ x: -x, y: -y }), blit.transform),
    }))
    const durations = frames.length > 1 ? frames.map(({ durationMs }) => durationMs || FOREVER_MS) : []
    const key = JSON.stringify([size, blits, durations])
    const cell = this.#redrawnCells.get(key) ?? this.#redrawn.add(size, blits)
    this.#redrawnCells.set(key, cell)

    const { name } = this.document
    const image = this.names.drawnName(`${name}.godot-tiles`, (loader) => this.#redrawn.draw(loader, this.notes.file))
    const properties = (): Properties => ({
      texture: this.scene.file('Texture2D', image),
      margins: vector2i({ x: 0, y: this.#redrawn.topOf(size) }),
      texture_region_size: size2i(size),
    })
    const animation = {
      animation_columns: frames.length > cell.columns && String(cell.columns),
      ...Object.fromEntries(durations.map((ms, index) => [`animation_frame_${index}/duration`, float(ms / 1000)])),
    }
    const origin = vector2i(minus(centre, centerOf({ x, y, ...size })))
    return this.set.tile({ key: size2i(size), properties }, cell, { texture_origin: origin, ...data }, animation)
  }
}

/** A tile's pictures, as far as they are ever played. One that is not animated has one. */
export function framesOf(tileset: Tileset, key: TileKey, blitAt: (timeMs: number) => Blit | undefined): TilePicture[] {
  const animation = tileset.tiles.get(key)?.animation ?? []
  const frames: TilePicture[] = []
  let timeMs = 0
  for (const { tile, durationMs } of animation.length > 0 ? animation : [{ tile: key, durationMs: 0 }]) {
    const blit = blitAt(timeMs + durationMs / 2)
    if (blit) frames.push({ key: tile, blit, durationMs })
    if (durationMs === 0) break
    timeMs += durationMs
  }
  return frames
}

/** A tile's cell in its tileset's exported image, and that cell's pixels. */
export function placeInSheet(tileset: Tileset, key: TileKey): { cell: Point; rect: Rect } {
  const [grid, id] = [exportedGrid(tileset), exportedTileId(tileset, key) ?? 0]
  const cell = { x: id % grid.columns, y: Math.floor(id / grid.columns) }
  return { cell, rect: cellRect(gridOf(grid), cell.x, cell.y) }
}

function isFlipOnly([a, b, c, d]: Matrix): boolean {
  return Math.abs(a * d) === 1
    ? Math.abs(a) === 1 && b === 0 && c === 0
    : Math.abs(b) === 1 && Math.abs(c) === 1 && a === 0
}

/** Whole pixels that cover a span, and whose middle is a whole number of pixels from `centre`. */
function spanAround(start: number, length: number, centre: number): [start: number, length: number] {
  const first = Math.floor(start)
  const covering = Math.ceil(start + length) - first
  return [first, Number.isInteger(centre - first - covering / 2) ? covering : covering + 1]
}
