import Phaser from 'phaser'
import { checkFormat } from '../../runtime/checks.js'
import type { ImageLayerData, LayerData, LayerLooks, MapData, TileLayerData } from '../../runtime/index.js'
import { imageArea } from '../imageArea.js'
import { layerShade } from '../layerShade.js'
import { Tiles, type TileView } from '../Tiles.js'
import { loaded, loadWithImages } from './loading.js'

type TileLayer = Phaser.Tilemaps.TilemapLayer
type Layer = TileLayer | Phaser.GameObjects.TileSprite

/** As much of `NAME.phaser.json` as says where the images are. */
interface TiledJson {
  tilesets: {
    firstgid: number
    image?: string
    imagewidth: number
    imageheight: number
    tiles?: { image?: string }[]
  }[]
}

const tiledKey = (key: string): string => `${key}.phaser`

const hasPlaced = (layer: LayerData): layer is TileLayerData => layer.type === 'tiles' && layer.placed !== undefined

/** Queues an exported `NAME.json`, the `NAME.phaser.json` beside it, and their images. Call it in `preload`. */
export function loadMap(scene: Phaser.Scene, key: string, url: string): void {
  loadWithImages<MapData>(scene, key, url, (json) => {
    const { layers, tilesets } = checkFormat<MapData>(json, 'framefall.map')
    const holders = [...layers.filter((layer) => layer.type === 'image'), ...(layers.some(hasPlaced) ? tilesets : [])]
    return holders.map(({ image }) => image)
  })
  loadWithImages<TiledJson>(scene, tiledKey(key), url.replace(/\.json(?=\?|$)/, '.phaser.json'), ({ tilesets }) =>
    tilesets.flatMap((tileset) => [tileset, ...(tileset.tiles ?? [])].flatMap(({ image }) => image ?? [])),
  )
}

/** Adds an exported map's tile and image layers to the scene, as Phaser's own. */
export class FramefallMap {
  /** The export, for a `TileMap`, a `Body` and the objects. */
  readonly data: MapData
  readonly tilemap: Phaser.Tilemaps.Tilemap
  /** Bottom first. */
  readonly layers: Layer[]
  /** Hidden, for an Arcade collider: blocked tiles stop from every side, and one-way tiles from above. */
  readonly collision: TileLayer
  /** By the layer that they lie just over: the tiles that stack or are off its grid. */
  readonly placed = new Map<Layer, Phaser.GameObjects.Container>()

  readonly #tilesets: Tiles[]
  #timeMs = 0

  constructor(scene: Phaser.Scene, key: string) {
    const { data, textureKeys } = loaded<MapData>(scene, key, 'loadMap')
    this.data = data
    this.tilemap = createTilemap(scene, tiledKey(key))
    this.#tilesets = data.tilesets.map((tileset) => new Tiles(data, tileset))
    // Phaser numbers the tile layers alone, and the collision comes after them.
    let index = 0
    this.layers = data.layers.flatMap((layer) => {
      if (layer.type === 'objects') return []
      const added =
        layer.type === 'tiles' ? this.#addTiles(index++) : this.#addImage(layer, textureKeys.get(layer.image))
      this.#dress(added, layer)
      if (hasPlaced(layer)) this.placed.set(added, this.#addPlaced(added, layer, textureKeys))
      return added
    })
    scene.events.on(Phaser.Scenes.Events.UPDATE, this.#animate)
    scene.events.once(Phaser.Scenes.Events.SHUTDOWN, () => scene.events.off(Phaser.Scenes.Events.UPDATE, this.#animate))
    this.collision = this.#addTiles(index).setVisible(false)
    this.collision.setCollisionByProperty({ blocked: true })
    this.collision.forEachTile((tile) => {
      if (tile.properties.oneWay) tile.setCollision(false, false, true, false)
    })
  }

  /** Removes the layers from the scene. */
  destroy(): void {
    this.tilemap.scene?.events.off(Phaser.Scenes.Events.UPDATE, this.#animate)
    for (const layer of [...this.layers, ...this.placed.values()]) layer.destroy()
    this.tilemap.destroy()
  }

  #addTiles(index: number): TileLayer {
    const { tilesets, tileWidth, tileHeight } = this.tilemap
    const layer = this.tilemap.createLayer(index, tilesets)
    if (!(layer instanceof Phaser.Tilemaps.TilemapLayer)) {
      throw new Error(`The two files of "${this.data.name}" do not match. Export it again with --format phaser.`)
    }
    // A large tile still shows when its own cell has left the view.
    const reach = Math.max(...tilesets.flatMap((tileset) => [tileset.tileWidth, tileset.tileHeight]))
    return layer.setCullPadding(Math.ceil(reach / tileWidth), Math.ceil(reach / tileHeight))
  }

  readonly #animate = (_time: number, deltaMs: number): void => {
    this.#timeMs += deltaMs
    for (const tiles of this.#tilesets) tiles.showAt(this.#timeMs)
  }

  #addPlaced(
    under: Layer,
    layer: TileLayerData,
    textureKeys: ReadonlyMap<string, string>,
  ): Phaser.GameObjects.Container {
    const { scene, scrollFactorX, scrollFactorY } = under
    const images = (layer.placed ?? []).flatMap(([gid, left, top, alpha = 1]) => {
      const tiles = this.#tilesets.find((each) => each.has(gid))
      if (!tiles) return []
      const { image: file } = tiles.tileset
      const texture = scene.textures.get(textureKeys.get(file) ?? file)
      const image = new Phaser.GameObjects.Image(scene, 0, 0, texture).setTint(layerShade(layer).tint).setAlpha(alpha)
      tiles.place(gid, { left, top }, ({ frame, x, y, scaleX, scaleY, rotation }) => {
        image.setFrame(frameOf(texture, frame)).setPosition(x, y).setScale(scaleX, scaleY).setRotation(rotation)
      })
      return image
    })
    const { x, y } = parallaxShift(this.data, layer, scene)
    const container = scene.add.container(x + (layer.offsetX ?? 0), y + (layer.offsetY ?? 0), images)
    return container
      .setName(under.name)
      .setVisible(under.visible)
      .setAlpha(under.alpha)
      .setScrollFactor(scrollFactorX, scrollFactorY)
  }

  #addImage(layer: ImageLayerData, textureKey = layer.image): Layer {
    const { offsetX = 0, offsetY = 0 } = layer
    const { x, y, width, height } = imageArea(this.data, layer)
    return this.tilemap.scene.add.tileSprite(offsetX + x, offsetY + y, width, height, textureKey).setOrigin(0)
  }

  /** What Phaser does not take from Tiled's JSON by itself. */
  #dress(layer: Layer, looks: LayerLooks): void {
    const { name, visible = true, parallaxX = 1, parallaxY = 1 } = looks
    const { tint, alpha } = layerShade(looks)
    const { x, y } = parallaxShift(this.data, looks, layer.scene)
    layer.setPosition(layer.x + x, layer.y + y)
    layer.setTint(tint)
    layer.setName(name).setVisible(visible).setAlpha(alpha).setScrollFactor(parallaxX, parallaxY)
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

function createTilemap(scene: Phaser.Scene, key: string): Phaser.Tilemaps.Tilemap {
  const { data, textureKeys } = loaded<TiledJson>(scene, key, 'loadMap')
  const { Formats, Parsers, Tilemap } = Phaser.Tilemaps
  const tilemap = new Tilemap(scene, Parsers.Parse(key, Formats.TILED_JSON, data, 0, 0, false))
  for (const tileset of tilemap.tilesets) {
    const written = data.tilesets.find(({ firstgid }) => firstgid === tileset.firstgid)
    // Each tile of a collection has become a tileset that is named after its image.
    const image = written?.image ?? tileset.name
    tileset.setImage(scene.textures.get(textureKeys.get(image) ?? image))
    // Phaser has just counted again, and lost the last tiles of an image that has no margin after them.
    if (written?.image) tileset.updateTileData(written.imagewidth, written.imageheight)
  }
  return tilemap
}
