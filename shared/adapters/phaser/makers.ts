import * as Phaser from 'phaser'
import type { CanvasPicture } from '../drawText.js'
import type { Makers } from '../MapArt.js'
import type { TileView } from '../Tiles.js'
import { FramefallSprite } from './sprite.js'

export function makersFor(
  scene: Phaser.Scene,
  textureKeys: ReadonlyMap<string, string>,
  spriteKeys: ReadonlyMap<string, string>,
): Makers<Phaser.GameObjects.Image> {
  const { textures, cache } = scene
  return {
    tile(image, alpha, kept) {
      const texture = textures.get(textureKeys.get(image) ?? image)
      const thing = kept ?? new Phaser.GameObjects.Image(scene, 0, 0, texture).setAlpha(alpha)
      return {
        thing,
        show({ frame, isMoved, x, y, scaleX, scaleY, rotation }) {
          if (!thing.scene) return
          thing.setTexture(texture.key, frameOf(texture, frame))
          if (isMoved) thing.setPosition(x, y).setScale(scaleX, scaleY).setRotation(rotation)
        },
      }
    },
    sprite(name, { x, y, rotation }) {
      const key = spriteKeys.get(name)
      // The first release did not export them with the map, so the map does without one that is not there.
      if (key === undefined || !cache.json.has(key)) return undefined
      return new FramefallSprite(scene, x, y, key).setRotation(rotation)
    },
    canvas: (picture, { x, y, rotation }) => imageOf(scene, picture).setPosition(x, y).setRotation(rotation),
  }
}

/** It is not in the scene yet, and frees its texture when it is destroyed. */
export function imageOf(scene: Phaser.Scene, { canvas, pivot }: CanvasPicture): Phaser.GameObjects.Image {
  const [key, { textures }] = [Phaser.Utils.String.UUID(), scene]
  textures.addCanvas(key, canvas)
  const image = new Phaser.GameObjects.Image(scene, 0, 0, key).setDisplayOrigin(...pivot)
  return image.once(Phaser.GameObjects.Events.DESTROY, () => textures.remove(key))
}

/** Adding one would make it the texture's default, in place of the whole image that a tilemap needs. */
function frameOf(texture: Phaser.Textures.Texture, { x, y, width, height }: TileView['frame']): string {
  const [name, { firstFrame }] = [`${x},${y},${width},${height}`, texture]
  texture.add(name, 0, x, y, width, height)
  texture.firstFrame = firstFrame
  return name
}
