import { Assets, type Texture } from 'pixi.js'
import { noteUrl } from '../revisions.js'
import { urlBeside } from '../urlBeside.js'

/** An image that the JSON at `url` names. PixiJS's cache loads a shared one once. */
export function loadTexture(url: string, image: string): Promise<Texture> {
  // PixiJS would halve an image with `@2x` in its name.
  return Assets.load<Texture>({ src: urlBeside(url, image), data: { resolution: 1 } })
}

export async function loadJson<Data extends object>(url: string): Promise<Data> {
  return noteUrl(await Assets.load<Data>(url), wholeUrl(url))
}

/** With the game's `basePath`, and in place of an alias. */
export function wholeUrl(url: string): string {
  return Assets.resolver.resolve(url).src ?? url
}
