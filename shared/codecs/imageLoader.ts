import { sumBy } from 'es-toolkit'
import { LRUCache } from 'lru-cache'
import { areaOf } from '../base/geometry'
import { InputError } from '../base/problems'
import type { Host } from '../host/host'
import { copyImage, withoutColor, type RgbaImage } from '../imaging/image'
import { cutPicture, imageKey, type ImageRef, type LayerChoice, type Picture } from '../imaging/picture'
import { renderAnimated } from './animated/frames'
import { withLayers } from './aseprite/layers'
import { isAseprite, parseAseprite } from './aseprite/parse'
import { renderAseprite } from './aseprite/render'
import { isGif, parseGif, renderGif } from './gif/decode'
import { isAnimatedStill, parseAnimatedStill, stillFormatOf } from './stillImage'

const CACHED_BYTES = 64 * 2 ** 20

/** Reads the artist's images, remembering the latest so that a sheet is decoded once. Do not modify its results. */
export class ImageLoader {
  readonly #decoding = new Map<string, Promise<RgbaImage[]>>()
  readonly #decoded: LRUCache<string, RgbaImage[]>

  constructor(
    private readonly host: Host,
    cachedBytes = CACHED_BYTES,
  ) {
    // A huge file counts as a third of the cache. Left out, it would be decoded again for each of its slices.
    const sizeCalculation = (frames: RgbaImage[]): number =>
      Math.min(4 * sumBy(frames, areaOf), Math.ceil(cachedBytes / 3))
    this.#decoded = new LRUCache({ maxSize: cachedBytes, sizeCalculation })
  }

  async image({ file, index = 0, colorKey, layers }: ImageRef): Promise<RgbaImage> {
    const image = (await this.#frames({ file, colorKey, layers }))[index]
    if (!image) throw new InputError(file, 'files.noSuchFrame', { index })
    return image
  }

  /** As `image`, but the caller may keep or change it. A file's only picture is given away rather than copied. */
  async take(ref: ImageRef): Promise<RgbaImage> {
    const whole = { file: ref.file, colorKey: ref.colorKey, layers: ref.layers }
    const image = await this.image(ref)
    const frames = this.#decoded.get(imageKey(whole))
    // Another caller has taken it meanwhile.
    if (!frames?.includes(image)) return this.take(ref)
    if (frames.length > 1) return copyImage(image)
    this.#decoded.delete(imageKey(whole))
    return image
  }

  async picture(picture: Picture): Promise<RgbaImage> {
    return cutPicture(await this.image(picture), picture)
  }

  async #frames(whole: ImageRef): Promise<RgbaImage[]> {
    const key = imageKey(whole)
    const known = this.#decoded.get(key) ?? this.#decoding.get(key)
    if (known) return known
    const decoding = this.#decode(whole).finally(() => this.#decoding.delete(key))
    this.#decoding.set(key, decoding)
    return decoding
  }

  async #decode({ file, colorKey, layers }: ImageRef): Promise<RgbaImage[]> {
    const frames = await decodeFrames(await this.host.read(file), file, this.host, layers)
    const keyed = colorKey === undefined ? frames : frames.map((frame) => withoutColor(frame, colorKey))
    this.#decoded.set(imageKey({ file, colorKey, layers }), keyed)
    return keyed
  }
}

/** Every picture of an image file, whatever its format. */
export async function decodeFrames(
  bytes: Uint8Array,
  file: string,
  host: Host,
  layers?: LayerChoice,
): Promise<RgbaImage[]> {
  if (isAseprite(bytes))
    return renderAseprite(withLayers(parseAseprite(bytes, file), layers), host).map(({ image }) => image)
  if (isGif(bytes)) return renderGif(parseGif(bytes, file), file).map(({ image }) => image)
  if (!isAnimatedStill(bytes)) return [await host.decodeImage(bytes, file)]
  return (await renderAnimated(parseAnimatedStill(bytes, file), file, host)).map(({ image }) => image)
}

export function isImage(bytes: Uint8Array): boolean {
  return stillFormatOf(bytes) !== undefined || isAseprite(bytes) || isGif(bytes)
}
