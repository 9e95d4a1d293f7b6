import Phaser from 'phaser'
import {
  project,
  type ImageLayerData,
  type LayerData,
  type LayerLooks,
  type MapData,
  type TileLayerData,
} from '../../runtime/index.js'
import { imageArea } from '../imageArea.js'
import { layerShade } from '../layerShade.js'
import { layerNamed, MapArt, type ListLayer, type Makers, type MapOptions } from '../MapArt.js'
import type { TileView } from '../Tiles.js'
import { loadedMap, type PhaserMap } from './loadMap.js'
import { FramefallSprite } from './sprite.js'

type TileLayer = Phaser.Tilemaps.TilemapLayer
type Layer = TileLayer | Phaser.GameObjects.TileSprite
type Image = Phaser.GameObjects.Image
type Container = Phaser.GameObjects.Container
type Actor = Phaser.GameObjects.GameObject &
  Phaser.GameObjects.Components.Transform &
  Phaser.GameObjects.Components.Depth

/** Adds an exported map's layers to the scene. */
export class FramefallMap {
  /** The export, for a `TileMap`, a `Body` and the objects. */
  readonly data: MapData
  readonly tilemap: Phaser.Tilemaps.Tilemap
  /** The tile and image layers as Phaser's own, bottom first. One that Phaser would draw wrongly is hidden. */
  readonly layers: Layer[] = []
  /** The object layers, and the tiles that `layers` does not show, as images. Each has its layer's name. */
  readonly containers: Container[] = []
  /** What shows each tile, sprite and text object, by the object's `id`. */
  readonly objects = new Map<string, Image>()
  /** Hidden, for an Arcade collider: blocked tiles stop from every side, and one-way tiles from above. */
  readonly collision: TileLayer

  readonly #scene: Phaser.Scene
  readonly #art: MapArt<Image>
  /** Where its own 0, 0 lies in the scene. */
  readonly #at: { x: number; y: number }
  readonly #containerOf = new Map<ListLayer, Container>()
  /** The tile layers that Phaser draws by itself. */
  readonly #native = new Map<ListLayer, TileLayer>()
  /** The game's, which `place` has put among its own. */
  readonly #guests = new WeakSet<Phaser.GameObjects.GameObject>()

  constructor(
    scene: Phaser.Scene,
    key: string,
    { x = 0, y = 0, ...options }: MapOptions & { x?: number; y?: number } = {},
  ) {
    const loaded = loadedMap(scene, key)
    this.#scene = scene
    this.#at = { x, y }
    this.data = loaded.data
    this.tilemap = loaded.tilemap
    this.#art = new MapArt(this.data, makers(scene, loaded), options)
    // Phaser numbers the tile layers alone, and the collision comes after them.
    let index = 0
    for (const layer of this.data.layers) {
      if (layer.type === 'image') this.#addImage(layer, loaded.textureKeys.get(layer.image))
      else if (layer.type === 'objects') this.#addContainer(layer)
      else this.#addTiles(layer, this.#createLayer(index++), loaded)
    }
    scene.events.on(Phaser.Scenes.Events.UPDATE, this.#animate)
    scene.events.once(Phaser.Scenes.Events.SHUTDOWN, this.#stop)
    this.collision = this.#createLayer(index).setVisible(false)
    this.collision.setPosition(this.collision.x + x, this.collision.y + y)
    this.collision.setCollisionByProperty({ blocked: true })
    this.collision.forEachTile((tile) => {
      if (tile.properties.oneWay) tile.setCollision(false, false, true, false)
    })
  }

  /** Stands something of the game's at a body's position, in a layer whose tiles or objects hide it while it is behind them. */
  place(actor: Actor, x: number, y: number, layerName: string): void {
    const layer = layerNamed(this.data, layerName)
    const [container, feet] = [this.#allAsImages(layer), project(this.data, { x, y })]
    const isMoved = actor.parentContainer !== container || actor.depth !== feet.y
    if (actor.parentContainer !== container) container.add(actor)
    this.#guests.add(actor)
    actor.setPosition(feet.x - (layer.offsetX ?? 0), feet.y - (layer.offsetY ?? 0))
    actor.setDepth(feet.y)
    if (isMoved) container.sort('depth')
  }

  /** Removes the layers from the scene. What the game has placed goes back to the scene. */
  destroy(): void {
    this.#stop()
    for (const container of this.containers) container.remove(container.list.filter((each) => this.#guests.has(each)))
    for (const layer of [...this.layers, ...this.containers]) layer.destroy()
    this.tilemap.destroy()
  }

  readonly #animate = (_time: number, deltaMs: number): void => this.#art.advance(deltaMs)

  readonly #stop = (): void => {
    this.#scene.events.off(Phaser.Scenes.Events.UPDATE, this.#animate).off(Phaser.Scenes.Events.SHUTDOWN, this.#stop)
  }

  #createLayer(index: number): TileLayer {
    const { tilesets, tileWidth, tileHeight } = this.tilemap
    const layer = this.tilemap.createLayer(index, tilesets)
    if (!(layer instanceof Phaser.Tilemaps.TilemapLayer)) {
      throw new Error(`The two files of "${this.data.name}" do not match. Export it again with --format phaser.`)
    }
    // A large tile still shows when its own cell has left the view.
    const reach = Math.max(...tilesets.flatMap((tileset) => [tileset.tileWidth, tileset.tileHeight]))
    return layer.setCullPadding(Math.ceil(reach / tileWidth), Math.ceil(reach / tileHeight))
  }

  #addTiles(layer: TileLayerData, native: TileLayer, { misdrawn }: PhaserMap): void {
    this.layers.push(this.#dress(native, layer).setTint(layerShade(layer).tint))
    const isDrawnRight = (gid: number): boolean => {
      const tiles = this.#art.tilesOf(gid)
      return !tiles || (tiles.isPlain(gid) && !misdrawn.has(tiles.tileset))
    }
    if (this.data.orientation || ![...new Set(layer.data)].every(isDrawnRight)) {
      native.setVisible(false)
      this.#addContainer(layer)
      return
    }
    this.#native.set(layer, native)
    if (layer.placed) this.#addContainer(layer, { ...layer, data: [] })
  }

  /** Nothing can stand between the tiles of one of Phaser's own layers, so this gives it up. */
  #allAsImages(layer: ListLayer): Container {
    const [native, known] = [this.#native.get(layer), this.#containerOf.get(layer)]
    if (known && !native) return known
    if (known) this.containers.splice(this.containers.indexOf(known), 1)
    known?.destroy()
    const container = this.#addContainer(layer)
    if (native) this.#scene.children.moveAbove(container.setDepth(native.depth), native.setVisible(false))
    this.#native.delete(layer)
    return container
  }

  #addContainer(layer: ListLayer, shown = layer): Container {
    const { tint } = layerShade(layer)
    const images = this.#art.make(shown).map(({ thing, depth, object }) => {
      if (object?.text === undefined) thing.setTint(tint)
      if (object?.id !== undefined) this.objects.set(object.id, thing)
      return thing.setDepth(depth)
    })
    const container = this.#dress(this.#scene.add.container(layer.offsetX, layer.offsetY, images), layer)
    this.containers.push(container)
    this.#containerOf.set(layer, container)
    return container
  }

  #addImage(layer: ImageLayerData, textureKey = layer.image): void {
    const { offsetX = 0, offsetY = 0 } = layer
    const { x, y, width, height } = imageArea(this.data, layer)
    const image = this.#scene.add.tileSprite(offsetX + x, offsetY + y, width, height, textureKey).setOrigin(0)
    this.layers.push(this.#dress(image, layer).setTint(layerShade(layer).tint))
  }

  /** What Phaser does not take from Tiled's JSON by itself. */
  #dress<Of extends Layer | Container>(layer: Of, looks: LayerData): Of {
    const { name, parallaxX = 1, parallaxY = 1 } = looks
    const { x, y } = parallaxShift(this.data, looks, layer.scene)
    layer.setPosition(layer.x + x + parallaxX * this.#at.x, layer.y + y + parallaxY * this.#at.y)
    layer
      .setName(name)
      .setVisible(this.#art.shows(looks))
      .setAlpha(layerShade(looks).alpha)
      .setScrollFactor(parallaxX, parallaxY)
    return layer
  }
}

function makers(scene: Phaser.Scene, { textureKeys, spriteKeys }: PhaserMap): Makers<Image> {
  const { textures } = scene
  return {
    tile(image, alpha) {
      const texture = textures.get(textureKeys.get(image) ?? image)
      const thing = new Phaser.GameObjects.Image(scene, 0, 0, texture).setAlpha(alpha)
      return {
        thing,
        show({ frame, isMoved, x, y, scaleX, scaleY, rotation }) {
          if (!thing.scene) return
          thing.setFrame(frameOf(texture, frame))
          if (isMoved) thing.setPosition(x, y).setScale(scaleX, scaleY).setRotation(rotation)
        },
      }
    },
    sprite(name, { x, y, rotation }) {
      const key = spriteKeys.get(name)
      return key === undefined ? undefined : new FramefallSprite(scene, x, y, key).setRotation(rotation)
    },
    text({ canvas, pivot }, { x, y, rotation }) {
      const key = Phaser.Utils.String.UUID()
      textures.addCanvas(key, canvas)
      const image = new Phaser.GameObjects.Image(scene, x, y, key).setDisplayOrigin(...pivot).setRotation(rotation)
      return image.once(Phaser.GameObjects.Events.DESTROY, () => textures.remove(key))
    },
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

/** Adding one would make it the texture's default, in place of the whole image that a tilemap needs. */
function frameOf(texture: Phaser.Textures.Texture, { x, y, width, height }: TileView['frame']): string {
  const [name, { firstFrame }] = [`${x},${y},${width},${height}`, texture]
  texture.add(name, 0, x, y, width, height)
  texture.firstFrame = firstFrame
  return name
}
