import { Assets, Container, type DestroyOptions, Rectangle, Sprite, Texture, Ticker, TilingSprite } from 'pixi.js'
import { checkFormat } from '../../runtime/checks.js'
import type { ImageLayerData, LayerLooks, MapData, TileLayerData } from '../../runtime/index.js'
import { imageArea } from '../imageArea.js'
import { layerShade } from '../layerShade.js'
import { Tiles, type TilePlace } from '../Tiles.js'
import { loadTexture } from './loadTexture.js'
import { tickWhileAlive } from './tickWhileAlive.js'

export interface LoadedMap {
  data: MapData
  /** By the name that a tileset or an image layer has for it. */
  textures: ReadonlyMap<string, Texture>
}

/** Loads an exported `NAME.json` and its images, through PixiJS's `Assets`. */
export async function loadMap(url: string): Promise<LoadedMap> {
  const data = checkFormat<MapData>(await Assets.load(url), 'framefall.map')
  const holders = [...data.tilesets, ...data.layers.filter((layer) => layer.type === 'image')]
  const textures = holders.map(async ({ image }) => [image, await loadTexture(url, image)] as const)
  return { data, textures: new Map(await Promise.all(textures)) }
}

/** An exported map's tile and image layers, in world pixels. Each is a child container, labelled with the layer's name. */
export class FramefallMap extends Container {
  /** The export, for a `TileMap`, a `Body` and the objects. */
  readonly data: MapData
  readonly #tilesets: { tiles: Tiles; sheet: Texture; textures: Map<number, Texture> }[]
  readonly #layers = new Map<LayerLooks, Container>()

  constructor({ data, textures }: LoadedMap, ticker: Ticker = Ticker.shared) {
    super()
    this.data = data
    const textureOf = ({ image }: { image: string }): Texture => textures.get(image) ?? Texture.EMPTY
    this.#tilesets = data.tilesets.map((tileset) => ({
      tiles: new Tiles(data, tileset),
      sheet: textureOf(tileset),
      textures: new Map(),
    }))
    for (const layer of data.layers) {
      if (layer.type === 'tiles') this.#addTiles(layer)
      if (layer.type === 'image') this.#addImage(layer, textureOf(layer))
    }
    let timeMs = 0
    tickWhileAlive(this, ticker, (deltaMs) => {
      timeMs += deltaMs
      for (const { tiles } of this.#tilesets) tiles.showAt(timeMs)
    })
  }

  /** Shifts the layers that have parallax, for a view whose middle is at this point of the world. */
  lookAt(x: number, y: number): void {
    const { parallaxOrigin = { x: 0, y: 0 } } = this.data
    for (const [{ offsetX = 0, offsetY = 0, parallaxX = 1, parallaxY = 1 }, container] of this.#layers) {
      container.x = offsetX + (1 - parallaxX) * (x - parallaxOrigin.x)
      container.y = offsetY + (1 - parallaxY) * (y - parallaxOrigin.y)
    }
  }

  /** The images stay loaded for other maps. */
  override destroy(options?: DestroyOptions): void {
    if (this.destroyed) return
    for (const container of this.#layers.values()) container.destroy({ children: true })
    for (const { textures } of this.#tilesets) for (const texture of textures.values()) texture.destroy()
    super.destroy(options)
  }

  #addLayer(layer: LayerLooks): Container {
    const { name: label, visible = true, offsetX: x = 0, offsetY: y = 0 } = layer
    // As a render group, a layer is moved whole, at no cost for each tile.
    const container = new Container({ label, visible, x, y, ...layerShade(layer), isRenderGroup: true })
    this.#layers.set(layer, container)
    return this.addChild(container)
  }

  #addImage(layer: ImageLayerData, texture: Texture): void {
    this.#addLayer(layer).addChild(new TilingSprite({ texture, ...imageArea(this.data, layer) }))
  }

  #addTiles(layer: TileLayerData): void {
    const container = this.#addLayer(layer)
    const { width, height, tileWidth, tileHeight, originColumn = 0, originRow = 0, renderOrder } = this.data
    const [leftward, upward] = [renderOrder?.startsWith('left'), renderOrder?.endsWith('up')]
    for (let down = 0; down < height; down++) {
      for (let across = 0; across < width; across++) {
        const [column, row] = [leftward ? width - 1 - across : across, upward ? height - 1 - down : down]
        const gid = layer.data[row * width + column]
        const place = { left: (originColumn + column) * tileWidth, bottom: (originRow + row + 1) * tileHeight }
        if (gid) this.#addTile(container, gid, place)
      }
    }
    for (const [gid, left, top, alpha] of layer.placed ?? []) this.#addTile(container, gid, { left, top }, alpha)
  }

  #addTile(layer: Container, gid: number, place: TilePlace, alpha = 1): void {
    const tileset = this.#tilesets.find(({ tiles }) => tiles.has(gid))
    if (!tileset) return
    const { tiles, sheet, textures } = tileset
    const sprite = layer.addChild(new Sprite({ anchor: 0.5, alpha }))
    tiles.place(gid, place, ({ id, frame: { x, y, width, height }, ...transform }) => {
      sprite.texture =
        textures.get(id) ?? new Texture({ source: sheet.source, frame: new Rectangle(x, y, width, height) })
      textures.set(id, sprite.texture)
      sprite.updateTransform(transform)
    })
  }
}
