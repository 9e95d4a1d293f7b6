import Phaser from 'phaser'
import { checkFormat } from '../../runtime/checks.js'
import type { ImageLayerData, LayerLooks, MapData } from '../../runtime/index.js'
import { imageArea } from '../imageArea.js'
import { layerShade } from '../layerShade.js'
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

/** Queues an exported `NAME.json`, the `NAME.phaser.json` beside it, and their images. Call it in `preload`. */
export function loadMap(scene: Phaser.Scene, key: string, url: string): void {
  loadWithImages<MapData>(scene, key, url, (json) =>
    checkFormat<MapData>(json, 'framefall.map').layers.flatMap((layer) => (layer.type === 'image' ? layer.image : [])),
  )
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

  constructor(scene: Phaser.Scene, key: string) {
    const { data, textureKeys } = loaded<MapData>(scene, key, 'loadMap')
    this.data = data
    this.tilemap = createTilemap(scene, tiledKey(key))
    // Phaser numbers the tile layers alone, and the collision comes after them.
    let index = 0
    this.layers = data.layers.flatMap((layer) => {
      if (layer.type === 'objects') return []
      const added =
        layer.type === 'tiles' ? this.#addTiles(index++) : this.#addImage(layer, textureKeys.get(layer.image))
      return this.#dress(added, layer)
    })
    this.collision = this.#addTiles(index).setVisible(false)
    this.collision.setCollisionByProperty({ blocked: true })
    this.collision.forEachTile((tile) => {
      if (tile.properties.oneWay) tile.setCollision(false, false, true, false)
    })
  }

  /** Removes the layers from the scene. */
  destroy(): void {
    for (const layer of this.layers) layer.destroy()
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

  #addImage(layer: ImageLayerData, textureKey = layer.image): Layer {
    const { offsetX = 0, offsetY = 0 } = layer
    const { x, y, width, height } = imageArea(this.data, layer)
    return this.tilemap.scene.add.tileSprite(offsetX + x, offsetY + y, width, height, textureKey).setOrigin(0)
  }

  /** What Phaser does not take from Tiled's JSON by itself. */
  #dress(layer: Layer, looks: LayerLooks): Layer {
    const { name, visible = true, parallaxX = 1, parallaxY = 1 } = looks
    const { parallaxOrigin = { x: 0, y: 0 } } = this.data
    const { tint, alpha } = layerShade(looks)
    // Phaser's parallax is measured from the view's corner, and ours from its middle.
    const { width, height } = layer.scene.cameras.main
    layer.x += (1 - parallaxX) * (width / 2 - parallaxOrigin.x)
    layer.y += (1 - parallaxY) * (height / 2 - parallaxOrigin.y)
    layer.setTint(tint)
    return layer.setName(name).setVisible(visible).setAlpha(alpha).setScrollFactor(parallaxX, parallaxY)
  }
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
