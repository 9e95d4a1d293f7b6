import type { MapHeader, TileData, TilesetData } from '../runtime/index.js'
import { tileFrameAt } from '../runtime/tileFrames.js'

const FLIP_X = 0x8000_0000
const FLIP_Y = 0x4000_0000
const FLIP_DIAGONAL = 0x2000_0000
const ID_MASK = 0x0fff_ffff

/** How an engine's image, with its origin in its middle, shows a tile. It is scaled, and then turned. */
export interface TileView {
  /** The tile's own, and its place in the tileset's image. */
  id: number
  frame: { x: number; y: number; width: number; height: number }
  x: number
  y: number
  scaleX: number
  scaleY: number
  /** In radians. */
  rotation: number
}

/** A tile grows up and right from a cell's `bottom` left. One that is placed hangs from its `top` left. */
export type TilePlace = { left: number } & ({ bottom: number } | { top: number })

/** Says how one tileset's tiles are shown, and keeps the animated ones moving. */
export class Tiles {
  readonly #details: Map<number, TileData>
  /** What shows an animated tile's frame in each of its places. */
  readonly #animated = new Map<TileData, { shownId: number; places: ((id: number) => void)[] }>()

  constructor(
    private readonly map: MapHeader,
    readonly tileset: TilesetData,
  ) {
    this.#details = new Map(tileset.tiles?.map((tile) => [tile.id, tile]))
  }

  has(gid: number): boolean {
    const id = (gid & ID_MASK) - this.tileset.firstId
    return id >= 0 && id < this.tileset.tileCount
  }

  /** Calls `show` now, and whenever an animation changes the tile. */
  place(gid: number, place: TilePlace, show: (view: TileView) => void): void {
    const id = (gid & ID_MASK) - this.tileset.firstId
    const tile = this.#details.get(id)
    const shownId = tile?.animation?.[0]?.id ?? id
    show(this.#viewOf(shownId, gid, place))
    if (!tile?.animation) return
    const animated = this.#animated.get(tile) ?? { shownId, places: [] }
    animated.places.push((frameId) => show(this.#viewOf(frameId, gid, place)))
    this.#animated.set(tile, animated)
  }

  showAt(timeMs: number): void {
    for (const [{ animation = [] }, animated] of this.#animated) {
      const id = animation[tileFrameAt(animation, timeMs).index]?.id ?? animated.shownId
      if (id !== animated.shownId) for (const show of animated.places) show(id)
      animated.shownId = id
    }
  }

  #viewOf(id: number, gid: number, place: TilePlace): TileView {
    const { tileWidth, tileHeight, columns, margin, spacing, fitToGrid, offsetX = 0, offsetY = 0 } = this.tileset
    const { width = tileWidth, height = tileHeight } = this.#details.get(id) ?? {}
    const frame = {
      x: margin + (id % columns) * (tileWidth + spacing),
      y: margin + Math.floor(id / columns) * (tileHeight + spacing) + tileHeight - height,
      width,
      height,
    }
    const [wide, tall] = fitToGrid ? [this.map.tileWidth / width, this.map.tileHeight / height] : [1, 1]
    const [signX, signY] = [gid & FLIP_X ? -1 : 1, gid & FLIP_Y ? -1 : 1]
    // A diagonal flip swaps its sides, and comes before the others.
    const isDiagonal = (gid & FLIP_DIAGONAL) !== 0
    const [across, down] = isDiagonal ? [height * tall, width * wide] : [width * wide, height * tall]
    return {
      id,
      frame,
      x: place.left + offsetX * wide + across / 2,
      y: ('top' in place ? place.top + down : place.bottom) + offsetY * tall - down / 2,
      scaleX: (isDiagonal ? signY : signX) * wide,
      scaleY: (isDiagonal ? -signX : signY) * tall,
      rotation: isDiagonal ? Math.PI / 2 : 0,
    }
  }
}
