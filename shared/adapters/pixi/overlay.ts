import { Container, Sprite, Texture } from 'pixi.js'
import { ACTOR } from '../Actor.js'
import type { CoverPicture } from '../CoverPainter.js'
import { type ImageStamp, spriteStamps } from '../stamps.js'
import { shifted } from '../transform.js'
import { FramefallSprite } from './sprite.js'

/** Shows what `paint` gives, just before each frame is drawn, right over the child of `view` that it names. */
export function addOverlay(view: Container, paint: () => (CoverPicture & { over: Container }) | undefined): Container {
  const sprite = new Sprite()
  const holder = view.addChild(new Container({ children: [sprite] }))
  let texture: Texture | undefined
  holder.onRender = () => {
    const patch = paint()
    sprite.visible = patch !== undefined
    if (!patch) return
    const { canvas, x, y, over } = patch
    if (texture?.source.resource === canvas) texture.source.update()
    else {
      const old = texture
      sprite.texture = texture = Texture.from(canvas, true)
      old?.destroy(true)
    }
    sprite.position.set(x, y)
    holder.zIndex = over.zIndex
    const index = view.children.indexOf(over)
    if (view.getChildIndex(holder) < index) view.addChildAt(holder, index)
  }
  return holder.once('destroyed', () => {
    sprite.destroy()
    texture?.destroy(true)
  })
}

/** In its parent. Nothing, if it is hidden or destroyed. */
export function stampsOf(thing: Container): ImageStamp[] {
  if (thing.destroyed || !thing.visible) return []
  const shade = { alpha: thing.alpha, tint: thing.tint }
  if (thing instanceof FramefallSprite)
    return spriteStamps(thing[ACTOR], shade, ({ textures }, page) => sourceImage(textures[page]))
  if (!(thing instanceof Sprite)) return []
  const { texture, anchor } = thing
  const [image, { frame }] = [sourceImage(texture), texture]
  thing.updateLocalTransform()
  const transform = shifted(thing.localTransform, -anchor.x * frame.width, -anchor.y * frame.height)
  return image ? [{ image, frame, transform, ...shade }] : []
}

export function sourceImage(texture: Texture | undefined): CanvasImageSource | undefined {
  return texture?.source.resource
}
