import { cellBox, type Box, type MapHeader, type TileData, type TilesetData } from '../runtime/index.js'
import { tileFrameAt } from '../runtime/tileFrames.js'

const FLIP_X = 0x8000_0000
const FLIP_Y = 0x4000_0000
const FLIP_DIAGONAL = 0x2000_0000
export const TURN_120 = 0x1000_0000
const ID_MASK = 0x0fff_ffff

/** How an engine's image, with its origin in its middle, shows a tile. It is scaled, and then turned. */
export interface TileView {
  /** Its place in the tileset's image. */
  frame: Box
  /** False for a frame of the same size as the last, so that an object stays where the game has moved it. */
  isMoved: boolean
  x: number
  y: number
  scaleX: number
  scaleY: number
  /** In radians. */
  rotation: number
}

/** A tile grows up and right from a cell's `bottom` left. One that is placed hangs from its `top` left. */
export type TilePlace = ({ bottom: number } | { top: number }) & {
  left: number
  /** An object's box, and the point that it is measured from and turned about. */
  size?: Pick<Box, 'width' | 'height'>
  from?: Pick<TileView, 'x' | 'y' | 'rotation'>
}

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
    const id = this.#idOf(gid)
    return id >= 0 && id < this.tileset.tileCount
  }

  /** Whether it is drawn at its own size, with its sides unswapped. Any engine's tile map can do that. */
  isPlain(gid: number): boolean {
    const { width = this.tileset.tileWidth, height = this.tileset.tileHeight } = this.#detailsOf(gid) ?? {}
    return !this.tileset.fitToGrid && ((gid & FLIP_DIAGONAL) === 0 || width === height)
  }

  /** Calls `show` now, and whenever an animation changes the tile. */
  place(gid: number, place: TilePlace, show: (view: TileView) => void): void {
    let last: Box | undefined
    const showFrame = (id: number): void => {
      const frame = this.#frameOf(id)
      const isMoved = frame.width !== last?.width || frame.height !== last.height
      show({ frame, isMoved, ...this.#fit(frame, gid, place) })
      last = frame
    }
    const tile = this.#detailsOf(gid)
    const first = tile?.animation?.[0]
    if (!first) return showFrame(this.#idOf(gid))
    const animated = this.#animated.get(tile) ?? { shownId: first.id, places: [] }
    this.#animated.set(tile, animated)
    animated.places.push(showFrame)
    showFrame(animated.shownId)
  }

  viewAt(gid: number, place: TilePlace, timeMs: number): Omit<TileView, 'isMoved'> {
    const { animation = [] } = this.#detailsOf(gid) ?? {}
    const frame = this.#frameOf(animation[tileFrameAt(animation, timeMs).index]?.id ?? this.#idOf(gid))
    return { frame, ...this.#fit(frame, gid, place) }
  }

  showAt(timeMs: number): void {
    for (const [{ animation = [] }, animated] of this.#animated) {
      const id = animation[tileFrameAt(animation, timeMs).index]?.id ?? animated.shownId
      if (id !== animated.shownId) for (const show of animated.places) show(id)
      animated.shownId = id
    }
  }

  #idOf(gid: number): number {
    return (gid & ID_MASK) - this.tileset.firstId
  }

  #detailsOf(gid: number): TileData | undefined {
    return this.#details.get(this.#idOf(gid))
  }

  #frameOf(id: number): Box {
    const { tileWidth, tileHeight, columns, margin, spacing } = this.tileset
    const { width = tileWidth, height = tileHeight } = this.#details.get(id) ?? {}
    return {
      x: margin + (id % columns) * (tileWidth + spacing),
      y: margin + Math.floor(id / columns) * (tileHeight + spacing) + tileHeight - height,
      width,
      height,
    }
  }

  #fit(frame: Box, gid: number, place: TilePlace): Omit<TileView, 'frame' | 'isMoved'> {
    const { fitToGrid, preserveAspect, offsetX = 0, offsetY = 0 } = this.tileset
    const { size = fitToGrid ? cellBox(this.map, 0, 0) : frame, from = { x: 0, y: 0, rotation: 0 } } = place
    let [wide, tall] = [size.width / frame.width, size.height / frame.height]
    if (preserveAspect) wide = tall = Math.min(wide, tall)
    const [signX, signY] = [gid & FLIP_X ? -1 : 1, gid & FLIP_Y ? -1 : 1]
    // A diagonal flip swaps its sides, and comes before the others. A hexagon is turned instead, after them.
    const isHexagon = this.map.orientation === 'hexagonal'
    const isDiagonal = !isHexagon && (gid & FLIP_DIAGONAL) !== 0
    const sixths = isHexagon ? (gid & FLIP_DIAGONAL ? 1 : 0) + (gid & TURN_120 ? 2 : 0) : 0
    const [across, down] = isDiagonal ? [size.height, size.width] : [size.width, size.height]
    const x = place.left + offsetX * wide + across / 2
    const y = ('top' in place ? place.top + down : place.bottom) + offsetY * tall - down / 2
    const [cos, sin] = [Math.cos(from.rotation), Math.sin(from.rotation)]
    return {
      x: from.x + x * cos - y * sin,
      y: from.y + x * sin + y * cos,
      scaleX: (isDiagonal ? signY : signX) * wide,
      scaleY: (isDiagonal ? -signX : signY) * tall,
      rotation: from.rotation + (isDiagonal ? Math.PI / 2 : (sixths * Math.PI) / 3),
    }
  }
}
