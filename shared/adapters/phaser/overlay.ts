import * as Phaser from 'phaser'
import { ACTOR } from '../Actor.js'
import type { CoverPicture } from '../CoverPainter.js'
import { type ImageStamp, spriteStamps } from '../stamps.js'
import { shifted } from '../transform.js'
import { toParent } from './layers.js'
import { FramefallSprite } from './sprite.js'

type Image = Phaser.GameObjects.Image

/** Shows what `paint` gives, just before each frame is drawn, right over the image that it names. */
export function addOverlay(
  scene: Phaser.Scene,
  paint: () => (CoverPicture & { over: Image }) | undefined,
): { destroy(): void } {
  const { textures, children, events } = scene
  const { PRE_RENDER, SHUTDOWN } = Phaser.Scenes.Events
  const image = scene.add.image(0, 0, '__DEFAULT').setOrigin(0).setVisible(false)
  let texture: Phaser.Textures.CanvasTexture | null = null

  function show(): void {
    const patch = paint()
    image.setVisible(patch !== undefined)
    if (!patch) return
    const { canvas, x, y, over } = patch
    if (texture?.canvas === canvas) texture.refresh()
    else {
      if (texture) textures.remove(texture)
      const key = Phaser.Utils.String.UUID()
      texture = textures.addCanvas(key, canvas)
      image.setTexture(key)
    }
    image.setPosition(x, y).cameraFilter = over.cameraFilter
    if (image.depth !== over.depth) image.setDepth(over.depth)
    if (children.exists(over)) children.moveAbove(image, over)
  }

  function destroy(): void {
    events.off(PRE_RENDER, show).off(SHUTDOWN, destroy)
    image.destroy()
    if (texture) textures.remove(texture)
    texture = null
  }

  events.on(PRE_RENDER, show).once(SHUTDOWN, destroy)
  return { destroy }
}

/** In its parent. Nothing, if it is hidden or destroyed. */
export function stampsOf(thing: Image): ImageStamp[] {
  if (!thing.scene || !thing.visible) return []
  const shade = { alpha: thing.alpha, tint: thing.tintTopLeft }
  if (thing instanceof FramefallSprite) {
    return spriteStamps(thing[ACTOR], shade, ({ data, textureKeys }, page) =>
      sourceImage(thing.scene, textureKeys.get(data.pages[page]?.image ?? '')),
    )
  }
  const { cutX: x, cutY: y, cutWidth: width, cutHeight: height } = thing.frame
  const image = sourceImage(thing.scene, thing.texture.key)
  const transform = shifted(toParent(thing), -thing.displayOriginX, -thing.displayOriginY)
  return image ? [{ image, frame: { x, y, width, height }, transform, ...shade }] : []
}

export function sourceImage({ textures }: Phaser.Scene, key = '__MISSING'): CanvasImageSource | undefined {
  const image = textures.get(key).getSourceImage()
  return image instanceof Phaser.GameObjects.RenderTexture ? undefined : image
}
