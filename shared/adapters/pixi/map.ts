import { Assets, Container, type DestroyOptions, Rectangle, Sprite, Texture, Ticker, TilingSprite } from 'pixi.js'
import { checkFormat } from '../../runtime/checks.js'
import { type LayerData, type MapData, project } from '../../runtime/index.js'
import { imageArea } from '../imageArea.js'
import { layerShade } from '../layerShade.js'
import { spriteUrl } from '../linkedFiles.js'
import { layerNamed, type Makers, MapArt, type MapOptions, spritesPlacedOn } from '../MapArt.js'
import type { TileView } from '../Tiles.js'
import { loadSprite, type PixiArt } from './art.js'
import { loadTexture } from './loadTexture.js'
import { FramefallSprite } from './sprite.js'
import { tickWhileAlive } from './tickWhileAlive.js'

export interface LoadedMap {
  data: MapData
  /** By the name that a tileset or an image layer has for it. */
  textures: ReadonlyMap<string, Texture>
  /** By the name that its objects have for them. One that is not among them is not drawn. */
  sprites?: ReadonlyMap<string, PixiArt>
}

/** Loads an exported `NAME.json` with its images and placed sprites, through PixiJS's `Assets`. */
export async function loadMap(url: string): Promise<LoadedMap> {
  const data = checkFormat<MapData>(await Assets.load(url), 'framefall.map')
  const holders = [...data.tilesets, ...data.layers.filter((layer) => layer.type === 'image')]
  const textures = holders.map(async ({ image }) => [image, await loadTexture(url, image)] as const)
  const sprites = new Map<string, PixiArt>()
  // The first release did not export them with the map, so the map does without one that is not there.
  const loading = spritesPlacedOn(data).map(async (name) => sprites.set(name, await loadSprite(spriteUrl(url, name))))
  const [images] = await Promise.all([Promise.all(textures), ...loading.map(async (each) => each.catch(console.warn))])
  return { data, textures: new Map(images), sprites }
}

/** An exported map's layers, in the pixels of its picture. Each is a child container, labelled with the layer's name. */
export class FramefallMap extends Container {
  /** The export, for a `TileMap`, a `Body` and the objects. */
  readonly data: MapData
  /** What shows each tile, sprite and text object, by the object's `id`. */
  readonly objects = new Map<string, Container>()

  readonly #art: MapArt<Container>
  readonly #layers = new Map<LayerData, Container>()
  /** Those that it has cut or drawn itself. */
  readonly #frames = new Map<string, Texture>()
  readonly #texts: Texture[] = []
  /** The game's, which `place` has put among its own. */
  readonly #guests = new WeakSet<Container>()

  constructor(loaded: LoadedMap, ticker: Ticker = Ticker.shared, options: MapOptions = {}) {
    super()
    this.data = loaded.data
    this.#art = new MapArt(this.data, this.#makers(loaded, ticker), options)
    for (const layer of this.data.layers) this.#addLayer(layer, loaded)
    tickWhileAlive(this, ticker, (deltaMs) => this.#art.advance(deltaMs))
  }

  /** Shifts the layers that have parallax, for a view whose middle is at this point of the picture. */
  lookAt(x: number, y: number): void {
    const { parallaxOrigin = { x: 0, y: 0 } } = this.data
    for (const [{ offsetX = 0, offsetY = 0, parallaxX = 1, parallaxY = 1 }, container] of this.#layers) {
      container.x = offsetX + (1 - parallaxX) * (x - parallaxOrigin.x)
      container.y = offsetY + (1 - parallaxY) * (y - parallaxOrigin.y)
    }
  }

  /** Stands something of the game's at a body's position, in a layer whose tiles or objects hide it while it is behind them. */
  place(actor: Container, x: number, y: number, layerName: string): void {
    const layer = layerNamed(this.data, layerName)
    const [container, feet] = [this.#layers.get(layer), project(this.data, { x, y })]
    if (actor.parent !== container) container?.addChild(actor)
    this.#guests.add(actor)
    actor.position.set(feet.x - (layer.offsetX ?? 0), feet.y - (layer.offsetY ?? 0))
    actor.zIndex = feet.y
  }

  /** The images stay loaded for other maps, and what the game has placed is only taken out. */
  override destroy(options?: DestroyOptions): void {
    if (this.destroyed) return
    for (const container of this.#layers.values()) {
      for (const guest of container.children.filter((child) => this.#guests.has(child))) guest.removeFromParent()
      container.destroy({ children: true })
    }
    for (const frame of this.#frames.values()) frame.destroy()
    for (const text of this.#texts) text.destroy(true)
    super.destroy(options)
  }

  #addLayer(layer: LayerData, { textures }: LoadedMap): void {
    const { name: label, offsetX: x = 0, offsetY: y = 0 } = layer
    const visible = this.#art.shows(layer)
    const { tint, alpha } = layerShade(layer)
    // As a render group, a layer is moved whole, at no cost for each tile.
    const container = this.addChild(new Container({ label, visible, x, y, alpha, isRenderGroup: true }))
    this.#layers.set(layer, container)
    if (layer.type === 'image') {
      const texture = textures.get(layer.image) ?? Texture.EMPTY
      container.addChild(new TilingSprite({ texture, tint, ...imageArea(this.data, layer) }))
      return
    }
    for (const { thing, depth, object } of this.#art.make(layer)) {
      if (object?.text === undefined) thing.tint = tint
      if (object?.id !== undefined) this.objects.set(object.id, thing)
      container.addChild(thing).zIndex = depth
    }
  }

  #makers({ textures, sprites }: LoadedMap, ticker: Ticker): Makers<Container> {
    const frameOf = (image: string, { x, y, width, height }: TileView['frame']): Texture => {
      const [key, { source }] = [`${x} ${y} ${width} ${height} ${image}`, textures.get(image) ?? Texture.EMPTY]
      const frame = this.#frames.get(key) ?? new Texture({ source, frame: new Rectangle(x, y, width, height) })
      this.#frames.set(key, frame)
      return frame
    }
    return {
      tile(image, alpha) {
        const thing = new Sprite({ anchor: 0.5, alpha })
        return {
          thing,
          show({ frame, isMoved, ...transform }) {
            if (thing.destroyed) return
            thing.texture = frameOf(image, frame)
            if (isMoved) thing.updateTransform(transform)
          },
        }
      },
      sprite(name, stance) {
        const art = sprites?.get(name)
        return art && new FramefallSprite(art, ticker).updateTransform(stance)
      },
      text: ({ canvas, pivot: [x, y] }, stance) => {
        const texture = Texture.from(canvas, true)
        this.#texts.push(texture)
        return new Sprite({ texture, pivot: { x, y }, ...stance })
      },
    }
  }
}
