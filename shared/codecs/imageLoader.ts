import { clamp } from 'es-toolkit'
import { LRUCache } from 'lru-cache'
import { areaOf } from '../base/geometry'
import { MEBIBYTE } from '../base/limits'
import { InputError } from '../base/problems'
import type { Host } from '../host/host'
import type { LazyFrame } from '../imaging/lazyFrames'
import { withoutColor, type RgbaImage } from '../imaging/image'
import { cutPicture, imageKey, type ImageRef, type LayerChoice, type Picture } from '../imaging/picture'
import { renderAnimated } from './animated/frames'
import { withLayers } from './aseprite/layers'
import { isAseprite, parseAseprite } from './aseprite/parse'
import { renderAseprite } from './aseprite/render'
import { isGif, parseGif, renderGif } from './gif/decode'
import { isAnimatedStill, parseAnimatedStill, stillFormatOf } from './stillImage'

const CACHED_BYTES = 64 * MEBIBYTE
const OPEN_FILES = 4

/** Reads the artist's images, remembering the latest so that a sheet is decoded once. Do not modify its results. */
export class ImageLoader {
  readonly #images: LRUCache<string, RgbaImage>
  /** So that a file is not read and parsed again for each of its frames. */
  readonly #files = new LRUCache<string, LazyFrame[]>({ max: OPEN_FILES })
  readonly #drawing = new Map<string, Promise<RgbaImage>>()

  constructor(
    private readonly host: Host,
    cachedBytes = CACHED_BYTES,
  ) {
    // A huge image counts as a third of the cache. Left out, it would be decoded again for each of its slices.
    const sizeCalculation = (image: RgbaImage): number => clamp(4 * areaOf(image), 1, Math.ceil(cachedBytes / 3))
    this.#images = new LRUCache({ maxSize: cachedBytes, sizeCalculation })
  }

  async image(ref: ImageRef): Promise<RgbaImage> {
    const key = imageKey(ref)
    const known = this.#images.get(key) ?? this.#drawing.get(key)
    if (known) return known
    const drawing = this.#draw(ref).finally(() => this.#drawing.delete(key))
    this.#drawing.set(key, drawing)
    return drawing
  }

  /** As `image`, but the caller may keep or change it. */
  async take(ref: ImageRef): Promise<RgbaImage> {
    const image = await this.image(ref)
    // Another caller has taken it meanwhile.
    if (this.#images.peek(imageKey(ref)) !== image) return this.take(ref)
    this.#images.delete(imageKey(ref))
    return image
  }

  async picture(picture: Picture): Promise<RgbaImage> {
    return cutPicture(await this.image(picture), picture)
  }

  async #draw(ref: ImageRef): Promise<RgbaImage> {
    const { file, index = 0, colorKey } = ref
    const drawn = await (await this.#framesOf(ref))[index]?.draw()
    if (!drawn) throw new InputError(file, 'files.noSuchFrame', { index })
    const image = colorKey === undefined ? drawn : withoutColor(drawn, colorKey)
    this.#images.set(imageKey(ref), image)
    return image
  }

  async #framesOf({ file, layers }: ImageRef): Promise<LazyFrame[]> {
    const key = imageKey({ file, layers })
    const known = this.#files.get(key)
    if (known) return known
    const bytes = await this.host.read(file)
    // Another of its frames may have opened it meanwhile.
    const frames = this.#files.get(key) ?? openFrames(bytes, file, this.host, layers)
    if (frames.length > 1) this.#files.set(key, frames)
    return frames
  }
}

/** The pictures of an image file, whatever its format. */
export function openFrames(bytes: Uint8Array, file: string, host: Host, layers?: LayerChoice): LazyFrame[] {
  if (isAseprite(bytes)) return renderAseprite(withLayers(parseAseprite(bytes, file), layers), host)
  if (isGif(bytes)) return renderGif(parseGif(bytes, file), file)
  if (isAnimatedStill(bytes)) return renderAnimated(parseAnimatedStill(bytes, file), file, host)
  return [{ durationMs: 0, draw: () => host.decodeImage(bytes, file) }]
}

export function isImage(bytes: Uint8Array): boolean {
  return stillFormatOf(bytes) !== undefined || isAseprite(bytes) || isGif(bytes)
}
