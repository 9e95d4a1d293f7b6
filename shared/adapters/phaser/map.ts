import * as Phaser from 'phaser'
import {
  project,
  type ImageLayerData,
  type LayerData,
  type LayerLooks,
  type MapData,
  type TileLayerData,
  type TileMap,
} from '../../runtime/index.js'
import type { ChunkHost } from '../ChunkArt.js'
import { SCENERY, type Scenery } from '../covers.js'
import { layerShade } from '../layerShade.js'
import { hasLayer, layerNamed, type ListLayer, type Made, type MapOptions, spritesPlacedOn } from '../MapArt.js'
import { MapContents, sortChildren } from '../MapContents.js'
import { latest } from '../revisions.js'
import { addImageLayer, type PhaserImageLayer } from './imageLayer.js'
import { loadLater } from './loading.js'
import { loadedMap, type PhaserMap, queuePlacedSprites } from './loadMap.js'
import { makersFor } from './makers.js'
import { sourceImage, stampsOf } from './overlay.js'
import { NativeTiles } from './tilemap.js'

type TileLayer = Phaser.Tilemaps.TilemapLayer
type Layer = TileLayer | PhaserImageLayer
type Image = Phaser.GameObjects.Image
type Container = Phaser.GameObjects.Container
type Actor = Phaser.GameObjects.GameObject &
  Phaser.GameObjects.Components.Transform &
  Phaser.GameObjects.Components.Depth

/** Adds an exported map's layers to the scene. */
export class FramefallMap {
  /** The tile and image layers as Phaser's own, bottom first. One that Phaser would draw wrongly is hidden. */
  readonly layers: Layer[] = []
  /** The object layers, and the tiles that `layers` does not show, as images. Each has its layer's name. */
  readonly containers: Container[] = []

  readonly #scene: Phaser.Scene
  readonly #contents: MapContents<Image>
  /** Where its own 0, 0 lies in the scene. */
  readonly #at: { x: number; y: number }
  #loaded: PhaserMap
  #native: { tiles: NativeTiles; collision: TileLayer } | undefined
  readonly #containerOf = new Map<ListLayer, Container>()
  /** The tile layers that Phaser draws by itself. */
  readonly #nativeOf = new Map<ListLayer, TileLayer>()
  readonly #imageOf = new Map<ImageLayerData, PhaserImageLayer>()
  /** The game's, which `place` has put among its own. */
  readonly #guests = new WeakMap<Phaser.GameObjects.GameObject, Parameters<FramefallMap['place']>>()

  constructor(
    scene: Phaser.Scene,
    key: string,
    { x = 0, y = 0, ...options }: MapOptions & { x?: number; y?: number } = {},
  ) {
    this.#scene = scene
    this.#at = { x, y }
    this.#loaded = latest(loadedMap(scene, key))
    this.#contents = new MapContents(this.#loaded.data, this.#host(), options)
    this.#draw()
    scene.events.on(Phaser.Scenes.Events.UPDATE, this.#update)
    scene.events.once(Phaser.Scenes.Events.SHUTDOWN, this.#stop)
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
  get objects(): Map<string, Image> {
    return this.#contents.objects
  }

  get tilemap(): Phaser.Tilemaps.Tilemap {
    return this.#native?.tiles.tilemap ?? this.#refuseNative()
  }

  /** Hidden, for an Arcade collider: blocked tiles stop from every side, and one-way tiles from above. */
  get collision(): TileLayer {
    return this.#native?.collision ?? this.#refuseNative()
  }

  get [SCENERY](): Scenery {
    return {
      ...this.#contents.scenery(stampsOf),
      tints: this.#scene.renderer.type === Phaser.WEBGL,
      imageOf: (name) => sourceImage(this.#scene, this.#loaded.textureKeys.get(name) ?? name),
      stateOf: (layer) => this.#stateOf(layer),
    }
  }

  /** Of a map in chunks, loads and shows those within `radius` pixels of a body's position, and frees the far ones. */
  loadAround(x: number, y: number, radius: number): Promise<void> {
    return this.#contents.loadAround(x, y, radius)
  }

  /** Stands something of the game's at a body's position, in a layer whose tiles or objects hide it while it is behind them. */
  place(actor: Actor, x: number, y: number, layerName: string): void {
    const layer = layerNamed(this.data, layerName)
    const [container, feet] = [this.#allAsImages(layer), project(this.data, { x, y })]
    const isMoved = actor.parentContainer !== container || actor.depth !== feet.y
    if (actor.parentContainer !== container) container.add(actor)
    this.#guests.set(actor, [actor, x, y, layerName])
    actor.setPosition(feet.x - (layer.offsetX ?? 0), feet.y - (layer.offsetY ?? 0))
    actor.setDepth(feet.y)
    if (isMoved) container.sort('depth')
  }

  /** Removes the layers from the scene. What the game has placed goes back to the scene. */
  destroy(): void {
    this.#stop()
    this.#remove(this.layers, this.containers, this.#native?.tiles)
  }

  readonly #update = (_time: number, deltaMs: number): void => {
    if (latest(this.#loaded) !== this.#loaded) this.#reload()
    this.#contents.advance(deltaMs)
    this.#native?.tiles.showAt(this.#contents.art.timeMs)
  }

  readonly #stop = (): void => {
    this.#scene.events.off(Phaser.Scenes.Events.UPDATE, this.#update).off(Phaser.Scenes.Events.SHUTDOWN, this.#stop)
  }

  /** As the main camera sees it. */
  #stateOf(layer: LayerData): ReturnType<Scenery['stateOf']> {
    const shown =
      layer.type === 'image' ? this.#imageOf.get(layer) : (this.#nativeOf.get(layer) ?? this.#containerOf.get(layer))
    if (!shown?.scene || !shown.visible) return undefined
    const { offsetX = 0, offsetY = 0, parallaxX = 1, parallaxY = 1 } = layer
    const [{ scrollX, scrollY }, shift] = [this.#scene.cameras.main, parallaxShift(this.data, layer, this.#scene)]
    return {
      x: offsetX + shift.x + (1 - parallaxX) * (scrollX - this.#at.x),
      y: offsetY + shift.y + (1 - parallaxY) * (scrollY - this.#at.y),
      alpha: shown.alpha,
    }
  }

  #refuseNative(): never {
    throw new Error(`"${this.data.name}" has no Phaser tilemap. Export it with --format phaser and without --chunk.`)
  }

  /** An object that was kept through a reload moves over from an `old` container, unless the game has taken it out. */
  #draw(old: Container[] = []): void {
    const { tiled, textureKeys } = this.#loaded
    const tiles = tiled && new NativeTiles(this.#scene, tiled)
    let index = 0
    for (const layer of this.data.layers) {
      if (layer.type === 'image') this.#addImage(layer, textureKeys.get(layer.image))
      else if (layer.type === 'tiles' && tiles) this.#addTiles(layer, tiles.createLayer(index++), tiles.misdrawn)
      else this.#addContainer(layer, layer, old)
    }
    tiles?.showAt(this.#contents.art.timeMs)
    this.#native = tiles && { tiles, collision: tiles.createCollision(index, this.#at, this.#native?.collision) }
  }

  #remove(layers: Layer[], containers: Container[], tiles: NativeTiles | undefined): void {
    for (const container of containers) container.remove(container.list.filter((each) => this.#guests.has(each)))
    for (const layer of [...layers, ...containers]) layer.destroy()
    tiles?.tilemap.destroy()
  }

  #reload(): void {
    const [layers, containers, tiles] = [this.layers.splice(0), this.containers.splice(0), this.#native?.tiles]
    this.#containerOf.clear()
    this.#nativeOf.clear()
    this.#imageOf.clear()
    this.#loaded = latest(this.#loaded)
    this.#contents.reload(this.#loaded.data, this.#host())
    this.#draw(containers)
    takePlacesOf(this.#scene, [...layers, ...containers], [...this.layers, ...this.containers])
    for (const child of containers.flatMap(({ list }) => list)) {
      const place = this.#guests.get(child)
      if (place && hasLayer(this.data, place[3])) this.place(...place)
    }
    this.#remove(layers, containers, tiles)
  }

  #addTiles(layer: TileLayerData, native: TileLayer, misdrawn: ReadonlySet<string>): void {
    this.layers.push(this.#applyLooks(native, layer).setTint(layerShade(layer).tint))
    const isDrawnRight = (gid: number): boolean => {
      const tiles = this.#contents.art.tilesOf(gid)
      return !tiles || (tiles.isPlain(gid) && !misdrawn.has(tiles.tileset.name))
    }
    if (this.data.orientation || ![...new Set(layer.data)].every(isDrawnRight)) {
      native.setVisible(false)
      this.#addContainer(layer)
      return
    }
    this.#nativeOf.set(layer, native)
    if (layer.placed) this.#addContainer(layer, { ...layer, data: [] })
  }

  /** Nothing can stand between the tiles of one of Phaser's own layers, so this gives it up. */
  #allAsImages(layer: ListLayer): Container {
    const [native, known] = [this.#nativeOf.get(layer), this.#containerOf.get(layer)]
    if (known && !native) return known
    if (known) this.containers.splice(this.containers.indexOf(known), 1)
    known?.destroy()
    const container = this.#addContainer(layer)
    if (native) takePlacesOf(this.#scene, [native.setVisible(false)], [container])
    this.#nativeOf.delete(layer)
    return container
  }

  #addContainer(layer: ListLayer, shown = layer, old: Container[] = []): Container {
    const container = this.#applyLooks(this.#scene.add.container(layer.offsetX, layer.offsetY), layer)
    this.containers.push(container)
    this.#containerOf.set(layer, container)
    const isOurs = ({ thing, isKept }: Made<Image>): boolean => !isKept || old.includes(thing.parentContainer)
    this.#fill(layer, this.#contents.make(shown).filter(isOurs))
    return container
  }

  #fill(layer: ListLayer, made: Made<Image>[]): void {
    const { tint } = layerShade(layer)
    for (const { thing, depth, object, isKept } of made) {
      if (object?.text === undefined) thing.setTint(tint)
      if (object?.opacity !== undefined && !isKept) thing.alpha = object.opacity
      thing.setDepth(depth)
    }
    this.#containerOf.get(layer)?.add(made.map(({ thing }) => thing))
  }

  #addImage(layer: ImageLayerData, textureKey: string | undefined): void {
    const image = addImageLayer(this.#scene, this.data, layer, textureKey)
    this.#imageOf.set(layer, image)
    this.layers.push(this.#applyLooks(image, layer).setTint(layerShade(layer).tint))
  }

  /** What Phaser does not take from Tiled's JSON by itself. */
  #applyLooks<Of extends Layer | Container>(layer: Of, looks: LayerData): Of {
    const { name, parallaxX = 1, parallaxY = 1 } = looks
    const { x, y } = parallaxShift(this.data, looks, layer.scene)
    layer.setPosition(layer.x + x + parallaxX * this.#at.x, layer.y + y + parallaxY * this.#at.y)
    layer
      .setName(name)
      .setVisible(this.#contents.art.shows(looks))
      .setAlpha(layerShade(looks).alpha)
      .setScrollFactor(parallaxX, parallaxY)
    return layer
  }

  #host(): ChunkHost<Image> {
    const spriteKeys = new Map(this.#loaded.spriteKeys)
    return {
      makers: makersFor(this.#scene, this.#loaded.textureKeys, spriteKeys),
      loadSprites: async (chunk, url) => {
        if (spritesPlacedOn(chunk).every((name) => spriteKeys.has(name))) return
        const keys: [string, string][] = []
        await loadLater(this.#scene.game, (queue) => keys.push(...queuePlacedSprites(queue, chunk, url)))
        for (const [name, key] of keys) spriteKeys.set(name, key)
      },
      add: (layer, made) => this.#fill(layer, made),
      remove(made) {
        for (const { thing } of made) thing.destroy()
      },
      sort: (layer, made) => {
        for (const { thing, depth } of made) thing.setDepth(depth)
        sortChildren((this.#containerOf.get(layer)?.list ?? []) as Image[], made, ({ depth }) => depth)
      },
    }
  }
}

/** Puts layers where the first of the `old` ones is among the scene's objects, at the depths of their namesakes. */
function takePlacesOf({ children }: Phaser.Scene, old: (Layer | Container)[], layers: (Layer | Container)[]): void {
  const indexes = old.map((layer) => children.getIndex(layer)).filter((index) => index >= 0)
  if (indexes.length === 0) return
  let [index, depth] = [Math.min(...indexes), Math.min(...old.map((layer) => layer.depth))]
  for (const layer of layers.sort((a, b) => children.getIndex(a) - children.getIndex(b))) {
    depth = old.find(({ name }) => name === layer.name)?.depth ?? depth
    children.moveTo(layer.setDepth(depth), index++)
  }
}

/** Phaser's parallax is measured from the view's corner, and ours from its middle. */
function parallaxShift(
  { parallaxOrigin = { x: 0, y: 0 } }: MapData,
  { parallaxX = 1, parallaxY = 1 }: LayerLooks,
  scene: Phaser.Scene,
): { x: number; y: number } {
  const { width, height } = scene.cameras.main
  return { x: (1 - parallaxX) * (width / 2 - parallaxOrigin.x), y: (1 - parallaxY) * (height / 2 - parallaxOrigin.y) }
}
