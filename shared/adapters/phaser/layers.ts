import * as Phaser from 'phaser'
import { pictureTransform } from '../mount.js'
import type { RigLayer } from '../Rig.js'
import { within, type Transform } from '../transform.js'
import { frameOf, type PhaserArt } from './art.js'

type Image = Phaser.GameObjects.Image
type Render = (renderer: unknown, image: Image, view: unknown, parent?: Transform, ...rest: unknown[]) => void

/** What is at hand while Phaser draws an image. */
interface Drawing {
  /** The camera, except in Phaser 4's WebGL. */
  view: unknown
  drawItself(): void
  /** Measured from the image's `x` and `y`, and with its alpha, tint and blend mode. */
  drawLayers(layers: RigLayer<PhaserArt>[]): void
}

const stamps = new WeakMap<Phaser.Scene, Image>()
const stampMatrix = new Phaser.GameObjects.Components.TransformMatrix()

/** Has every image of a class drawn by `draw`, in WebGL and on a canvas, and so keep its one place among the others. */
export function drawWith<Of extends Image>(prototype: Of, draw: (image: Of, drawing: Drawing) => void): void {
  for (const method of ['renderWebGL', 'renderCanvas']) {
    const render: Render = Reflect.get(Phaser.GameObjects.Image.prototype, method)
    Reflect.set(
      prototype,
      method,
      (renderer: unknown, image: Of, view: unknown, parent?: Transform, ...rest: unknown[]) =>
        draw(image, {
          view,
          drawItself: () => render.call(image, renderer, image, view, parent, ...rest),
          drawLayers(layers) {
            for (const { art, pose, transform } of layers) {
              const stamp = showFrame(stampLike(image), frameOf(image.scene, art, pose))
              const local = within(toParent(image), pictureTransform(pose, transform))
              const { a, b, c, d, tx, ty } = parent ? within(parent, local) : local
              render.call(stamp, renderer, stamp, view, stampMatrix.setTransform(a, b, c, d, tx, ty), ...rest)
            }
          },
        }),
    )
  }
}

/** It keeps its origin. */
export function showFrame(image: Image, { texture, name }: Phaser.Textures.Frame): Image {
  image.texture = texture
  return image.setFrame(name, true, false)
}

export function toParent(image: Image): Transform {
  return image.getLocalTransformMatrix().scale(image.flipX ? -1 : 1, image.flipY ? -1 : 1)
}

/** One image, which is in no display list, draws all of a scene's layers. */
function stampLike(image: Image): Image {
  const { scene, alpha, blendMode, scrollFactorX, scrollFactorY } = image
  const known = stamps.get(scene)
  const stamp = known?.scene ? known : new Phaser.GameObjects.Image(scene, 0, 0, '__DEFAULT').setOrigin(0)
  stamps.set(scene, stamp)
  stamp.setTint(image.tintTopLeft, image.tintTopRight, image.tintBottomLeft, image.tintBottomRight)
  // Phaser 3's name for it, and Phaser 4's.
  for (const mode of ['tintFill', 'tintMode']) Reflect.set(stamp, mode, Reflect.get(image, mode))
  return stamp.setAlpha(alpha).setBlendMode(blendMode).setScrollFactor(scrollFactorX, scrollFactorY)
}
