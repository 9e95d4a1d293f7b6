import { Matrix, Rectangle, Sprite, Texture } from 'pixi.js'
import type { MapHeader, TileData, TilesetData } from '../../runtime/index.js'

const FLIP_X = 0x8000_0000
const FLIP_Y = 0x4000_0000
const FLIP_DIAGONAL = 0x2000_0000
const ID_MASK = 0x0fff_ffff

/** Makes the sprites for one tileset's tiles, and keeps the animated ones moving. */
export class Tiles {
  readonly #map: MapHeader
  readonly #tileset: TilesetData
  readonly #sheet: Texture
  readonly #details: Map<number, TileData>
  readonly #textures = new Map<number, Texture>()
  /** What shows an animated tile's frame in each of its cells. */
  readonly #animated = new Map<TileData, { shownId: number; cells: ((id: number) => void)[] }>()

  constructor(map: MapHeader, tileset: TilesetData, sheet: Texture) {
    this.#map = map
    this.#tileset = tileset
    this.#sheet = sheet
    this.#details = new Map(tileset.tiles?.map((tile) => [tile.id, tile]))
  }

  has(gid: number): boolean {
    const id = (gid & ID_MASK) - this.#tileset.firstId
    return id >= 0 && id < this.#tileset.tileCount
  }

  /** A tile grows up and right from its cell's bottom left, which is at `left` and `bottom`. */
  createSprite(gid: number, left: number, bottom: number): Sprite {
    const sprite = new Sprite({ anchor: 0.5 })
    const show = (id: number): void => {
      sprite.texture = this.#textureOf(id)
      sprite.setFromMatrix(this.#placement(sprite.texture, gid).translate(left, bottom))
    }
    const id = (gid & ID_MASK) - this.#tileset.firstId
    const tile = this.#details.get(id)
    const shownId = tile?.animation?.[0]?.id ?? id
    show(shownId)
    if (tile?.animation) {
      const animated = this.#animated.get(tile) ?? { shownId, cells: [] }
      animated.cells.push(show)
      this.#animated.set(tile, animated)
    }
    return sprite
  }

  showAt(timeMs: number): void {
    for (const [{ animation = [] }, animated] of this.#animated) {
      let leftMs = timeMs % animation.reduce((sum, { durationMs }) => sum + durationMs, 0)
      const id = animation.find(({ durationMs }) => (leftMs -= durationMs) < 0)?.id ?? animated.shownId
      if (id !== animated.shownId) for (const show of animated.cells) show(id)
      animated.shownId = id
    }
  }

  /** Leaves the image, which other maps may use. */
  destroy(): void {
    for (const texture of this.#textures.values()) texture.destroy()
  }

  #textureOf(id: number): Texture {
    const known = this.#textures.get(id)
    if (known) return known
    const { tileWidth, tileHeight, columns, margin, spacing } = this.#tileset
    const { width = tileWidth, height = tileHeight } = this.#details.get(id) ?? {}
    const x = margin + (id % columns) * (tileWidth + spacing)
    const y = margin + Math.floor(id / columns) * (tileHeight + spacing) + tileHeight - height
    const texture = new Texture({ source: this.#sheet.source, frame: new Rectangle(x, y, width, height) })
    this.#textures.set(id, texture)
    return texture
  }

  /** From the tile's middle to its cell's bottom left. A diagonal flip swaps its sides, and comes before the others. */
  #placement({ width, height }: Texture, gid: number): Matrix {
    const { fitToGrid, offsetX = 0, offsetY = 0 } = this.#tileset
    const [scaleX, scaleY] = fitToGrid ? [this.#map.tileWidth / width, this.#map.tileHeight / height] : [1, 1]
    const matrix = gid & FLIP_DIAGONAL ? new Matrix(0, scaleX, scaleY, 0) : new Matrix(scaleX, 0, 0, scaleY)
    const { a, b, c, d } = matrix
    return matrix
      .scale(gid & FLIP_X ? -1 : 1, gid & FLIP_Y ? -1 : 1)
      .translate(offsetX * scaleX + (a * width + c * height) / 2, offsetY * scaleY - (b * width + d * height) / 2)
  }
}
