import { LRUCache } from 'lru-cache'
import { withoutColor, type RgbaImage } from '../imaging/image'
import { cutPicture, imageKey, type ImageRef, type Picture } from '../imaging/picture'
import { InputError } from '../problems'
import type { Host } from './host'

const CACHED_FILES = 16

/** Reads the artist's images, remembering the last few so that a sheet is decoded once. Do not modify its results. */
export class ImageLoader {
  readonly #files: LRUCache<string, Promise<RgbaImage[]>>

  constructor(private readonly host: Host) {
    this.#files = new LRUCache({ max: CACHED_FILES })
  }

  async image({ file, index = 0, colorKey }: ImageRef): Promise<RgbaImage> {
    const key = imageKey({ file, colorKey })
    const frames = this.#files.get(key) ?? this.#decode(file, colorKey)
    this.#files.set(key, frames)
    const image = (await frames)[index]
    if (!image) throw new InputError(file, 'files.noSuchFrame', { index })
    return image
  }

  async picture(picture: Picture): Promise<RgbaImage> {
    return cutPicture(await this.image(picture), picture)
  }

  async #decode(file: string, colorKey: string | undefined): Promise<RgbaImage[]> {
    const frames = await decodeFrames(await this.host.read(file), file, this.host)
    return colorKey === undefined ? frames : frames.map((frame) => withoutColor(frame, colorKey))
  }
}

async function decodeFrames(bytes: Uint8Array, file: string, host: Host): Promise<RgbaImage[]> {
  return [await host.decodeImage(bytes, file)]
}
