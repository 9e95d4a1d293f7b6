import { Container, Matrix, Sprite } from 'pixi.js'
import { pictureTransform } from '../mount.js'
import type { RigLayer } from '../Rig.js'
import { textureOf, type PixiArt } from './art.js'

const matrix = new Matrix()

/** Shows the layers that a function gives, whenever it is drawn. */
export class RigContainer extends Container<Sprite> {
  constructor(layersNow: () => RigLayer<PixiArt>[]) {
    super()
    this.onRender = () => this.#show(layersNow())
  }

  #show(layers: RigLayer<PixiArt>[]): void {
    while (this.children.length < layers.length) this.addChild(new Sprite())
    this.children.forEach((picture, index) => {
      const layer = layers[index]
      picture.visible = layer !== undefined
      if (!layer) return
      const { a, b, c, d, tx, ty } = pictureTransform(layer.pose, layer.transform)
      picture.texture = textureOf(layer.art, layer.pose)
      picture.setFromMatrix(matrix.set(a, b, c, d, tx, ty))
    })
  }
}
