import type * as Phaser from 'phaser'
import { checkFormat } from '../../runtime/checks.js'
import type { PoseData, SpriteData } from '../../runtime/index.js'
import { soundsNamedBy, spritesNamedBy, spriteUrl } from '../linkedFiles.js'
import { latest } from '../revisions.js'
import { urlBeside } from '../urlBeside.js'
import { loaded, loadWithImages, withWholeAddresses, type Caches, type CachedJson, type Queue } from './loading.js'

export type PhaserArt = CachedJson<SpriteData>

/** By name, the keys under which what a sprite names is in Phaser's caches. */
interface LinkedKeys {
  sprites: Map<string, string>
  sounds: Map<string, string>
}

const linkedKeys = new WeakMap<SpriteData, LinkedKeys>()

/** Queues an exported `NAME.json` with its pages, sounds, effects and attachments. Call it in `preload`. */
export function loadSprite(scene: Queue, key: string, url: string): void {
  const { load } = scene
  const queued = new Set<string>()

  function queue(spriteKey: string, spriteAddress: string): void {
    loadWithImages<SpriteData>(scene, spriteKey, spriteAddress, (json, address) => {
      const data = checkFormat<SpriteData>(json, 'framefall.sprite')
      withWholeAddresses(scene, () => queueLinked(data, address))
      return data.pages.map(({ image }) => image)
    })
  }

  // A key is an address, so that what several sprites name loads once, and takes no key of the game's.
  function queueLinked(data: SpriteData, address: string): void {
    const keys: LinkedKeys = { sprites: new Map(), sounds: new Map() }
    linkedKeys.set(data, keys)
    for (const name of soundsNamedBy(data)) {
      const sound = urlBeside(address, name)
      keys.sounds.set(name, load.prefix + sound)
      load.audio(sound, sound)
    }
    for (const name of spritesNamedBy(data)) {
      const sprite = spriteUrl(address, name)
      keys.sprites.set(name, load.prefix + sprite)
      if (queued.has(sprite)) continue
      queued.add(sprite)
      queue(sprite, sprite)
    }
  }

  queue(key, url)
}

/** Throws unless it has loaded, and so has every sprite that it names. */
export function loadedArt(scene: Caches, key: string): PhaserArt {
  const art = loaded<SpriteData>(scene, key, 'loadSprite')
  const needed = new Set(linkedKeys.get(art.data)?.sprites.values())
  for (const other of needed) {
    if (!scene.cache.json.has(other)) throw new Error(`"${key}" needs ${other}, which did not load. Export it again.`)
    const { data } = loaded<SpriteData>(scene, other, 'loadSprite')
    for (const further of linkedKeys.get(data)?.sprites.values() ?? []) needed.add(further)
  }
  return art
}

export function linkedArt(scene: Phaser.Scene, { data }: PhaserArt, name: string): PhaserArt | undefined {
  const key = linkedKeys.get(data)?.sprites.get(name)
  return key === undefined ? undefined : latest(loaded<SpriteData>(scene, key, 'loadSprite'))
}

/** Through the game's sound manager, so that its volume and mute hold. */
export function playSound(
  { sound: manager, cache }: Phaser.Scene,
  { data }: PhaserArt,
  name: string,
  lateMs: number,
): void {
  const key = linkedKeys.get(data)?.sounds.get(name)
  // While a browser holds sounds back, they would pile up, and then all play at once.
  if (key === undefined || !cache.audio.has(key) || manager.locked) return
  const sound = manager.add(key)
  if (lateMs / 1000 >= sound.duration) return sound.destroy()
  sound.once('complete', () => sound.destroy()).play({ seek: lateMs / 1000 })
}

/** Cut once, and shared by every sprite that shows it. */
export function frameOf(
  { textures }: Phaser.Scene,
  { data, textureKeys }: PhaserArt,
  pose: PoseData,
): Phaser.Textures.Frame {
  const image = data.images[pose.image]
  if (!image) throw new RangeError(`The sprite "${data.name}" has no image ${pose.image}.`)
  const { x, y, width, height, offsetX, offsetY, sourceWidth, sourceHeight } = image
  const page = textures.get(textureKeys.get(data.pages[image.page]?.image ?? '') ?? '__MISSING')
  const name = [x, y, width, height, offsetX, offsetY, sourceWidth, sourceHeight].join()
  const frame = page.add(name, 0, x, y, width, height)
  if (!frame) return page.get(name)
  // Without this, Phaser flips about the frame's middle.
  frame.customPivot = true
  return frame.setTrim(sourceWidth, sourceHeight, offsetX, offsetY, width, height)
}
