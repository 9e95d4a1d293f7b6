import * as Phaser from 'phaser'
import { tileFrameAt } from '../../runtime/tileFrames.js'
import { TURN_120 } from '../Tiles.js'
import type { CachedJson } from './loading.js'

type TileLayer = Phaser.Tilemaps.TilemapLayer

/** As much of `NAME.phaser.json` as the adapter reads itself. */
export interface TiledJson {
  orientation: string
  tilesets: {
    name: string
    firstgid: number
    image?: string
    imagewidth: number
    imageheight: number
    tileoffset?: unknown
    tiles?: { id: number; image?: string; width?: number; animation?: { tileid: number; duration: number }[] }[]
  }[]
}

interface AnimatedTile {
  /** Its tileset's `texCoordinates`. */
  corners: object[]
  id: number
  frames: { corner: object | undefined; durationMs: number }[]
}

/** Phaser's own tile map of an export, made to behave alike in every version and renderer. */
export class NativeTiles {
  readonly tilemap: Phaser.Tilemaps.Tilemap
  /** The names of the tilesets that it would draw wrongly. */
  readonly misdrawn = new Set<string>()
  readonly #animated: AnimatedTile[] = []

  constructor(scene: Phaser.Scene, { key, data, textureKeys }: CachedJson<TiledJson>) {
    const { Formats, Parsers, Tilemap } = Phaser.Tilemaps
    const json = data.orientation === 'hexagonal' ? withoutTurns(data) : data
    this.tilemap = new Tilemap(scene, Parsers.Parse(key, Formats.TILED_JSON, json, 0, 0, false))
    for (const tileset of data.tilesets) if (isMisdrawn(scene, tileset)) this.misdrawn.add(tileset.name)

    for (const tileset of this.tilemap.tilesets) {
      const written = data.tilesets.find(({ firstgid }) => firstgid === tileset.firstgid)
      // Each tile of a collection has become a tileset that is named after its image.
      const image = written?.image ?? tileset.name
      const texture = scene.textures.get(textureKeys.get(image) ?? image)
      // Phaser 3.60 gives each the size of the largest, and then warns that its image is not.
      if (!written?.image && !isWebGl4(scene)) tileset.setTileSize(texture.get().width, texture.get().height)
      tileset.setImage(texture)
      if (!written?.image) continue
      // Phaser has just counted again, and lost the last tiles of an image that has no margin after them.
      tileset.updateTileData(written.imagewidth, written.imageheight)
      this.#takeAnimations(tileset, written)
    }
  }

  /** Phaser numbers the tile layers alone. */
  createLayer(index: number): TileLayer {
    const { tilesets, tileWidth, tileHeight, layers } = this.tilemap
    const layer = index < layers.length ? this.tilemap.createLayer(index, tilesets) : undefined
    if (!(layer instanceof Phaser.Tilemaps.TilemapLayer))
      throw new Error('The two files of a map do not match. Export it again with --format phaser.')
    // A large tile still shows when its own cell has left the view.
    const reach = Math.max(...tilesets.flatMap((tileset) => [tileset.tileWidth, tileset.tileHeight]))
    return layer.setCullPadding(Math.ceil(reach / tileWidth), Math.ceil(reach / tileHeight))
  }

  /** With `kept`, an earlier revision's that the game's colliders hold, the two trade their cells and that is returned. */
  createCollision(index: number, { x, y }: { x: number; y: number }, kept?: TileLayer): TileLayer {
    const made = this.createLayer(index).setVisible(false)
    made.setPosition(made.x + x, made.y + y).setCollisionByProperty({ blocked: true })
    made.forEachTile((tile) => {
      if (tile.properties.oneWay) tile.setCollision(false, false, true, false)
    })
    if (!kept?.scene) return made
    const [fresh, stale] = [cellsOf(made), cellsOf(kept)]
    Object.assign(kept, fresh).layer.tilemapLayer = kept
    Object.assign(made, stale).layer.tilemapLayer = made
    return kept
  }

  /** An animated tile is cut from its frame's place, so this costs nothing for each cell, and no `index` changes. */
  showAt(timeMs: number): void {
    for (const { corners, id, frames } of this.#animated) {
      const corner = frames[tileFrameAt(frames, timeMs).index]?.corner
      if (corner) corners[id] = corner
    }
  }

  #takeAnimations(tileset: Phaser.Tilemaps.Tileset, { tiles = [] }: TiledJson['tilesets'][number]): void {
    const corners = tileset.texCoordinates
    for (const { id, animation = [] } of tiles) {
      const frames = animation.map(({ tileid, duration }) => ({ corner: corners[tileid], durationMs: duration }))
      if (frames.length > 0) this.#animated.push({ corners, id, frames })
    }
    // Phaser 4 would play them again, though only in WebGL.
    tileset.getAnimatedTileId = (index) => index
  }
}

/** Phaser 4's WebGL renderer is new, and its canvas renderer is still that of Phaser 3. */
export function isWebGl4({ renderer }: Phaser.Scene): boolean {
  return renderer.type === Phaser.WEBGL && !Phaser.VERSION.startsWith('3.')
}

function isMisdrawn(scene: Phaser.Scene, { image, tileoffset, tiles = [] }: TiledJson['tilesets'][number]): boolean {
  // On a canvas, an offset moves the part of the image that is cut out.
  if (image) return tileoffset !== undefined && scene.renderer.type === Phaser.CANVAS
  return !isWebGl4(scene) || tileoffset !== undefined || tiles.some((tile) => tile.width ?? tile.animation)
}

/** Phaser 3 takes a hexagon's turn for part of its id, and throws. */
function withoutTurns(json: TiledJson): TiledJson {
  const unturned = (key: string, value: unknown): unknown =>
    key === 'data' && Array.isArray(value) ? value.map((gid: number) => (gid & ~TURN_120) >>> 0) : value
  return JSON.parse(JSON.stringify(json), unturned) as TiledJson
}

function cellsOf({ layer, layerIndex, tilemap, tileset, gidMap, x, y, width, height }: TileLayer): Partial<TileLayer> {
  return { layer, layerIndex, tilemap, tileset, gidMap, x, y, width, height }
}
