import { pictureTransform } from '../../adapters/mount'
import type { Art } from '../../adapters/Rig'
import { findNamed } from '../../base/names'
import { ImageLoader } from '../../codecs/imageLoader'
import type { Host } from '../../host/host'
import { boundsOf, createImage, refuseHugeImage, type RgbaImage } from '../../imaging/image'
import { forEachCell } from '../../map/cellGrid'
import type { Picture } from '../../imaging/picture'
import {
  forEachTileBlit,
  imageBlits,
  objectBlit,
  objectsInDrawOrder,
  placedBlit,
  type Blit,
} from '../../map/drawing/blits'
import { compose, placement, type Matrix } from '../../map/drawing/matrix'
import { objectTransform, projection } from '../../map/drawing/objectSpace'
import { pictureArea, placedLayers, type PlacedLayer } from '../../map/drawing/placedLayers'
import { groundOf } from '../../map/gridGeometry'
import type { GameMap, MapObject, SizedImage } from '../../map/model'
import { geometryOfLayer, ruleSetOf } from '../../map/ruleLayers'
import type { RuleLayer } from '../../map/ruleModel'
import { drawnValues } from '../../map/rules/looks'
import { RuleTiles } from '../../map/rules/RuleTiles'
import { imagesOf } from '../../map/tiles'
import { readDocument } from '../../project/readDocument'
import { compileSprite, spriteDataOf } from '../../sprite/compile'
import type { Slice, Sprite } from '../../sprite/model'
import { stillLayers } from '../../sprite/stillLayers'
import { drawImage, shadeOf, type Shade } from '../../map/drawing/drawImage'
import { tiledRounding } from './oddCells'

const BLITS_A_REPORT = 1024

interface Options {
  scale?: number
  /** As the editor draws it, not as Tiled or LDtk export it: with a background image, entities, and values that have no art. */
  showsValues?: boolean
  /** By their files. Any other is read as it was saved. */
  sprites?: ReadonlyMap<string, Sprite> | undefined
}

/** The visible art at time zero, without parallax, the background, or the outlines and text of objects. */
export async function renderMap(
  map: GameMap,
  file: string,
  host: Host,
  { scale = 1, showsValues = false, sprites }: Options = {},
): Promise<RgbaImage> {
  const area = pictureArea(map)
  const size = { width: Math.ceil(area.width * scale), height: Math.ceil(area.height * scale) }
  refuseHugeImage(size, file)
  const picture = createImage(size.width, size.height)
  const loader = new ImageLoader(host)
  const arts = new SpriteArts(async (sprite) => sprites?.get(sprite) ?? readDocument('sprite', sprite, host))
  const pixels = new Map<SizedImage, RgbaImage>()
  for (const image of map.tilesets.flatMap(({ tileset }) => imagesOf(tileset)))
    pixels.set(image, await loader.picture(image))

  async function drawLayer(placed: PlacedLayer, report: (share: number) => void): Promise<void> {
    let drawn = 0
    const { layer, offset } = placed
    const view = { ...area, x: area.x - offset.x, y: area.y - offset.y }
    const toPicture: Matrix = [scale, 0, 0, scale, -view.x * scale, -view.y * scale]
    const shade = shadeOf(placed)
    const shadeAt = (opacity = 1): Shade =>
      opacity === 1 ? shade : shadeOf({ ...placed, opacity: placed.opacity * opacity })
    const draw = (blit: Blit | undefined, opacity?: number): void => {
      if (++drawn % BLITS_A_REPORT === 0) report(Math.min(1, drawn / (map.bounds.width * map.bounds.height)))
      const source = blit && pixels.get(blit.image)
      if (source) drawImage(picture, source, blit.rect, compose(toPicture, blit.transform), shadeAt(opacity))
    }
    if (layer.kind === 'tiles') {
      const rounding = !showsValues && tiledRounding(map, layer.cells)
      forEachTileBlit(map, layer.cells, view, 0, (blit, column, row) =>
        draw(rounding ? { ...blit, transform: compose(placement(rounding(column, row)), blit.transform) } : blit),
      )
    }
    if (layer.kind === 'rules') {
      if (showsValues) drawBareValues(picture, map, { ...placed, layer }, toPicture)
      const tiles = new RuleTiles(map, layer)
      for (const tile of tiles.within(tiles.area)) draw(placedBlit(map, tile.cell, tile, 0), tile.opacity)
    }
    if (layer.kind === 'image' && layer.image) {
      pixels.set(layer.image, await loader.image(layer.image))
      for (const blit of imageBlits(layer, view)) draw(blit)
    }
    // Tiled's window sorts an isometric map's objects by depth, but its pictures sort them by their own y.
    for (const object of layer.kind === 'objects' ? objectsInDrawOrder(layer, showsValues ? map : undefined) : []) {
      if (!showsValues && object.shape.kind === 'tile' && object.shape.ofType?.isLeftOutOfPng) continue
      draw(objectBlit(map, object, 0), object.opacity)
      for (const part of await picturesOf(map, object, arts)) {
        const image = await loader.picture(part.picture)
        drawImage(picture, image, boundsOf(image), compose(toPicture, part.transform), shadeAt(object.opacity))
      }
    }
  }

  const visible = placedLayers(map).filter((placed) => placed.visible && (showsValues || !placed.layer.isBackground))
  for (const [done, placed] of visible.entries()) {
    host.progress(done, visible.length)
    await drawLayer(placed, (share) => host.progress(done + share, visible.length))
  }
  return picture
}

const WHITE_PIXEL: RgbaImage = { width: 1, height: 1, data: Uint8Array.of(255, 255, 255, 255) }

function drawBareValues(
  picture: RgbaImage,
  map: GameMap,
  { layer, opacity }: PlacedLayer<RuleLayer>,
  toPicture: Matrix,
): void {
  const [drawn, ground] = [drawnValues(map, layer), groundOf(geometryOfLayer(map, layer).grid)]
  const fromGround = compose(toPicture, projection(map))
  const bare = ruleSetOf(map, layer)?.values.filter(({ number }) => !drawn.includes(number)) ?? []
  const shades = new Map(bare.map(({ number, color }) => [number, shadeOf({ tint: color, opacity })]))
  forEachCell(layer.values, (value, column, row) => {
    const shade = shades.get(value)
    if (!shade) return
    const { x, y, width, height } = ground.boundsOf({ x: column, y: row, width: 1, height: 1 })
    drawImage(picture, WHITE_PIXEL, boundsOf(WHITE_PIXEL), compose(fromGround, [width, 0, 0, height, x, y]), shade)
  })
}

/** A placed sprite's first frame with what it holds, bottom first. */
async function picturesOf(
  map: GameMap,
  object: MapObject,
  arts: SpriteArts,
): Promise<{ picture: Picture; transform: Matrix }[]> {
  if (object.shape.kind !== 'sprite') return []
  const { file, animation: name = '', flipX } = object.shape
  const art = await arts.load(file)
  const animation = findNamed(art.data.animations, name) ?? art.data.animations[0]
  const direction = animation?.directions[0]
  if (!direction) return []
  const shown = { animation, direction, frame: animation.reverse ? animation.durations.length - 1 : 0 }
  return stillLayers(art, shown, { find: (held) => arts.loaded.get(held), flipX }).flatMap((layer) => {
    const { a, b, c, d, tx, ty } = pictureTransform(layer.pose, layer.transform)
    const picture = layer.art.slices[layer.pose.image]?.picture
    return picture ? { picture, transform: compose(objectTransform(map, object), [a, b, c, d, tx, ty]) } : []
  })
}

interface SpriteArt extends Art {
  slices: Slice[]
}

/** Compiles each sprite once. */
class SpriteArts {
  readonly loaded = new Map<string, SpriteArt>()

  constructor(private readonly read: (file: string) => Promise<Sprite>) {}

  /** With all that it holds. */
  async load(file: string): Promise<SpriteArt> {
    const known = this.loaded.get(file)
    if (known) return known
    const compiled = compileSprite(await this.read(file))
    const art = { data: spriteDataOf(compiled, file), slices: compiled.slices }
    this.loaded.set(file, art)
    for (const { sprite } of compiled.attachments ?? []) await this.load(sprite)
    return art
  }
}
