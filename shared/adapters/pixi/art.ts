import { Rectangle, Texture } from 'pixi.js'
import { checkFormat } from '../../runtime/checks.js'
import type { ImageData, LoadedSprite, PoseData, SpriteData } from '../../runtime/index.js'
import { soundsNamedBy, spritesNamedBy, spriteUrl } from '../linkedFiles.js'
import { decodeSound, Speaker } from '../Speaker.js'
import { urlBeside } from '../urlBeside.js'
import { loadJson, loadTexture } from './loading.js'

/** With what it names, by those names. What is not among them is not played. */
export interface PixiArt extends LoadedSprite<Texture> {
  sprites?: ReadonlyMap<string, PixiArt>
  sounds?: ReadonlyMap<string, AudioBuffer>
}

/** Plays every sprite's sounds, since PixiJS has none of its own. */
export const speaker = new Speaker()

const soundsByUrl = new Map<string, Promise<AudioBuffer>>()

/** Loads an exported `NAME.json` with its pages, sounds, effects and attachments. */
export async function loadSprite(url: string): Promise<PixiArt> {
  const loading = new Map<string, Promise<PixiArt>>()
  const linking: Promise<unknown>[] = []

  // No sprite waits for those that it names, which may name it in turn.
  async function load(address: string): Promise<PixiArt> {
    const data = checkFormat<SpriteData>(await loadJson<SpriteData>(address), 'framefall.sprite')
    const [textures, sounds] = await Promise.all([
      Promise.all(data.pages.map(({ image }) => loadTexture(address, image))),
      Promise.all(soundsNamedBy(data).map(async (name) => [name, await loadSound(urlBeside(address, name))] as const)),
    ])
    const sprites = new Map<string, PixiArt>()
    for (const name of spritesNamedBy(data))
      linking.push(loadOnce(spriteUrl(address, name)).then((art) => sprites.set(name, art)))
    return { data, textures, sprites, sounds: new Map(sounds) }
  }

  function loadOnce(address: string): Promise<PixiArt> {
    const art = loading.get(address) ?? load(address)
    loading.set(address, art)
    return art
  }

  const art = await loadOnce(url)
  while (linking.length > 0) await Promise.all(linking.splice(0))
  return art
}

function loadSound(url: string): Promise<AudioBuffer> {
  speaker.open()
  const sound =
    soundsByUrl.get(url) ??
    fetch(url)
      .then(async (response) => decodeSound(await response.arrayBuffer()))
      .catch((cause: unknown) => {
        soundsByUrl.delete(url)
        throw new Error(`The sound ${url} did not load, or this browser cannot play it.`, { cause })
      })
  soundsByUrl.set(url, sound)
  return sound
}

const texturesByPage = new WeakMap<Texture, WeakMap<ImageData, Texture>>()

/** Cut once, and shared by every sprite that shows it. */
export function textureOf({ data, textures: pages }: PixiArt, pose: PoseData): Texture {
  const image = data.images[pose.image]
  if (!image) throw new RangeError(`The sprite "${data.name}" has no image ${pose.image}.`)
  const page = pages[image.page]
  if (!page) throw new RangeError(`The sprite's page ${image.page} is not among its textures.`)
  const known = texturesByPage.get(page)?.get(image)
  if (known) return known
  const { x, y, width, height, offsetX, offsetY, sourceWidth, sourceHeight } = image
  const texture = new Texture({
    source: page.source,
    frame: new Rectangle(x, y, width, height),
    orig: new Rectangle(0, 0, sourceWidth, sourceHeight),
    trim: new Rectangle(offsetX, offsetY, width, height),
  })
  texturesByPage.set(page, (texturesByPage.get(page) ?? new WeakMap<ImageData, Texture>()).set(image, texture))
  return texture
}
