import { Container, type DestroyOptions, Texture, Ticker, TilingSprite } from 'pixi.js'
import { type LayerData, type MapData, project, type TileMap } from '../../runtime/index.js'
import type { ChunkHost } from '../ChunkArt.js'
import { SCENERY, type Scenery } from '../covers.js'
import { imageArea } from '../imageArea.js'
import { layerShade } from '../layerShade.js'
import { hasLayer, layerNamed, type Made, type MapOptions } from '../MapArt.js'
import { MapContents, sortChildren } from '../MapContents.js'
import { latest } from '../revisions.js'
import { type LoadedMap, loadPlacedSprites } from './loadMap.js'
import { makersFor } from './makers.js'
import { sourceImage, stampsOf } from './overlay.js'
import { tickWhileAlive } from './tickWhileAlive.js'

/** An exported map's layers, in the pixels of its picture. Each is a child container, labelled with the layer's name. */
export class FramefallMap extends Container {
  readonly #contents: MapContents<Container>
  readonly #ticker: Ticker
  #loaded: LoadedMap
  #layers = new Map<LayerData, Container>()
  #lookedAt: [x: number, y: number] | undefined
  /** The game's, which `place` has put among its own. */
  readonly #guests = new WeakMap<Container, [x: number, y: number, layerName: string]>()

  constructor(loaded: LoadedMap, ticker: Ticker = Ticker.shared, options: MapOptions = {}) {
    super()
    this.#ticker = ticker
    this.#loaded = latest(loaded)
    this.#contents = new MapContents(this.#loaded.data, this.#host(), options)
    for (const layer of this.data.layers) this.#addLayer(layer)
    tickWhileAlive(this, ticker, (deltaMs) => {
      if (latest(this.#loaded) !== this.#loaded) this.#reload()
      this.#contents.advance(deltaMs)
    })
  }

  /** The export, for its spawn, body and objects. */
  get data(): MapData {
    return this.#contents.data
  }

  /** Its collision, for a `Body`. */
  get terrain(): TileMap {
    return this.#contents.terrain
  }

  /** What shows each tile, sprite and text object, by the object's `id`. */
  get objects(): Map<string, Container> {
    return this.#contents.objects
  }

  get [SCENERY](): Scenery {
    return {
      ...this.#contents.scenery(stampsOf),
      tints: true,
      imageOf: (name) => sourceImage(this.#loaded.textures.get(name)),
      stateOf: (layer) => {
        const container = this.#layers.get(layer)
        return container?.visible && !container.destroyed ? container : undefined
      },
    }
  }

  /** Of a map in chunks, loads and shows those within `radius` pixels of a body's position, and frees the far ones. */
  loadAround(x: number, y: number, radius: number): Promise<void> {
    return this.#contents.loadAround(x, y, radius)
  }

  /** Shifts the layers that have parallax, for a view whose middle is at this point of the picture. */
  lookAt(x: number, y: number): void {
    const { parallaxOrigin = { x: 0, y: 0 } } = this.data
    this.#lookedAt = [x, y]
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
    this.#guests.set(actor, [x, y, layerName])
    actor.position.set(feet.x - (layer.offsetX ?? 0), feet.y - (layer.offsetY ?? 0))
    actor.zIndex = feet.y
  }

  /** The images stay loaded for other maps, and what the game has placed is only taken out. */
  override destroy(options?: DestroyOptions): void {
    if (this.destroyed) return
    for (const container of this.#layers.values()) this.#destroyLayer(container)
    super.destroy(options)
  }

  #reload(): void {
    const old = [...this.#layers.values()]
    const first = Math.max(
      0,
      this.children.findIndex((child) => old.includes(child)),
    )
    this.#loaded = latest(this.#loaded)
    this.#contents.reload(this.#loaded.data, this.#host())
    this.#layers = new Map()
    for (const [at, layer] of this.data.layers.entries()) this.setChildIndex(this.#addLayer(layer, old), first + at)
    for (const child of old.flatMap(({ children }) => children)) {
      const place = this.#guests.get(child)
      if (place && hasLayer(this.data, place[2])) this.place(child, ...place)
    }
    for (const container of old) this.#destroyLayer(container)
    if (this.#lookedAt) this.lookAt(...this.#lookedAt)
  }

  #destroyLayer(container: Container): void {
    for (const guest of container.children.filter((child) => this.#guests.has(child))) guest.removeFromParent()
    container.destroy({ children: true })
  }

  /** An object that was kept through a reload moves over from an `old` layer, unless the game has taken it out. */
  #addLayer(layer: LayerData, old: Container[] = []): Container {
    const { name: label, offsetX: x = 0, offsetY: y = 0 } = layer
    const visible = this.#contents.art.shows(layer)
    const { tint, alpha } = layerShade(layer)
    // As a render group, a layer is moved whole, at no cost for each tile.
    const container = this.addChild(new Container({ label, visible, x, y, alpha, isRenderGroup: true }))
    this.#layers.set(layer, container)
    if (layer.type === 'image') {
      const texture = this.#loaded.textures.get(layer.image) ?? Texture.EMPTY
      container.addChild(new TilingSprite({ texture, tint, ...imageArea(this.data, layer) }))
    } else {
      const isOurs = ({ thing, isKept }: Made<Container>): boolean =>
        !isKept || old.some((each) => each === thing.parent)
      this.#fill(layer, this.#contents.make(layer).filter(isOurs))
    }
    return container
  }

  #fill(layer: LayerData, made: Made<Container>[]): void {
    const [container, { tint }] = [this.#layers.get(layer), layerShade(layer)]
    for (const { thing, depth, object, isKept } of made) {
      if (object?.text === undefined) thing.tint = tint
      if (object?.opacity !== undefined && !isKept) thing.alpha = object.opacity
      container?.addChild(thing)
      thing.zIndex = depth
    }
  }

  #host(): ChunkHost<Container> {
    const sprites = new Map(this.#loaded.sprites)
    return {
      makers: makersFor(this.#loaded.textures, sprites, this.#ticker),
      loadSprites: (chunk, url) => loadPlacedSprites(chunk, url, sprites),
      add: (layer, made) => this.#fill(layer, made),
      remove(made) {
        for (const { thing } of made) if (!thing.destroyed) thing.destroy()
      },
      sort: (layer, made) => {
        for (const { thing, depth } of made) if (!thing.destroyed) thing.zIndex = depth
        sortChildren(this.#layers.get(layer)?.children ?? [], made, ({ zIndex }) => zIndex)
      },
    }
  }
}
