import { Assets, type Texture } from 'pixi.js'
import { urlBeside } from '../urlBeside.js'

/** An image that the JSON at `url` names. PixiJS's cache loads a shared one once. */
export function loadTexture(url: string, image: string): Promise<Texture> {
  // PixiJS would halve an image with `@2x` in its name.
  return Assets.load<Texture>({ src: urlBeside(url, image), data: { resolution: 1 } })
}
