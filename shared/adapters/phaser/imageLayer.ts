import * as Phaser from 'phaser'
import type { ImageLayerData, MapData } from '../../runtime/index.js'
import { imageArea } from '../imageArea.js'
import { drawWith } from './layers.js'
import { isWebGl4 } from './tilemap.js'

export type PhaserImageLayer = Phaser.GameObjects.TileSprite | Phaser.GameObjects.Image

export function addImageLayer(
  scene: Phaser.Scene,
  map: MapData,
  layer: ImageLayerData,
  key = layer.image,
): PhaserImageLayer {
  const { offsetX = 0, offsetY = 0 } = layer
  // Elsewhere a `TileSprite` is a canvas of its whole size, which a repeated image would make too large to draw.
  if (!isWebGl4(scene)) return scene.add.existing(new RepeatedImage(scene, layer, key)).setOrigin(0)
  const { x, y, width, height } = imageArea(map, layer)
  return scene.add.tileSprite(offsetX + x, offsetY + y, width, height, key).setOrigin(0)
}

/** Draws as many copies of itself as each camera sees. */
class RepeatedImage extends Phaser.GameObjects.Image {
  readonly #layer: ImageLayerData

  constructor(scene: Phaser.Scene, layer: ImageLayerData, key: string) {
    super(scene, layer.offsetX ?? 0, layer.offsetY ?? 0, key, '__BASE')
    this.#layer = layer
  }

  static {
    drawWith(this.prototype, (image, drawing) => {
      const { x, y, displayWidth: width, displayHeight: height, scrollFactorX, scrollFactorY } = image
      const { worldView, scrollX, scrollY } = drawing.view as Phaser.Cameras.Scene2D.Camera
      // The diagonal, since the camera may be turned.
      const reach = Math.hypot(worldView.width, worldView.height) / 2
      const { repeatX, repeatY } = image.#layer
      const lefts = repeatX ? copies(x, width, worldView.centerX - scrollX * (1 - scrollFactorX), reach) : [x]
      const tops = repeatY ? copies(y, height, worldView.centerY - scrollY * (1 - scrollFactorY), reach) : [y]
      for (const top of tops) {
        for (const left of lefts) {
          image.setPosition(left, top)
          drawing.drawItself()
        }
      }
      image.setPosition(x, y)
    })
  }
}

/** Where each copy starts that comes within `reach` of `middle`. */
function copies(start: number, step: number, middle: number, reach: number): number[] {
  const first = start + Math.floor((middle - reach - start) / step) * step
  return Array.from({ length: step > 0 ? Math.ceil((2 * reach) / step) + 1 : 0 }, (_, at) => first + at * step)
}
