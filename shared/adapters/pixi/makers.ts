import { type Container, Rectangle, Sprite, Texture, type Ticker } from 'pixi.js'
import type { CanvasPicture } from '../drawText.js'
import type { Makers } from '../MapArt.js'
import type { TileView } from '../Tiles.js'
import type { PixiArt } from './art.js'
import { FramefallSprite } from './sprite.js'

const framesByImage = new WeakMap<Texture, Map<string, Texture>>()

export function makersFor(
  textures: ReadonlyMap<string, Texture>,
  sprites: ReadonlyMap<string, PixiArt>,
  ticker: Ticker,
): Makers<Container> {
  return {
    tile(image, alpha, kept) {
      const thing = kept instanceof Sprite ? kept : new Sprite({ anchor: 0.5, alpha })
      return {
        thing,
        show({ frame, isMoved, ...transform }) {
          if (thing.destroyed) return
          thing.texture = frameOf(textures.get(image) ?? Texture.EMPTY, frame)
          if (isMoved) thing.updateTransform(transform)
        },
      }
    },
    sprite(name, stance) {
      const art = sprites.get(name)
      return art && new FramefallSprite(art, ticker).updateTransform(stance)
    },
    canvas: (picture, stance) => spriteOf(picture).updateTransform(stance),
  }
}

/** It frees its texture when it is destroyed. */
export function spriteOf({ canvas, pivot: [x, y] }: CanvasPicture): Sprite {
  const texture = Texture.from(canvas, true)
  return new Sprite({ texture, pivot: { x, y } }).once('destroyed', () => texture.destroy(true))
}

/** Cut once, and shared by every map that shows it. */
function frameOf(image: Texture, { x, y, width, height }: TileView['frame']): Texture {
  const [key, frames] = [`${x} ${y} ${width} ${height}`, framesByImage.get(image) ?? new Map<string, Texture>()]
  const frame = frames.get(key) ?? new Texture({ source: image.source, frame: new Rectangle(x, y, width, height) })
  framesByImage.set(image, frames.set(key, frame))
  return frame
}
