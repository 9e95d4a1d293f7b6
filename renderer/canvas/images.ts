import { once } from 'es-toolkit'
import pLimit from 'p-limit'
import { useSyncExternalStore } from 'react'
import { create } from 'zustand'
import { contains, type Point } from '#shared/base/geometry'
import { MEBIBYTE } from '#shared/base/limits'
import { isWithinAny } from '#shared/base/paths'
import { boundsOf, colorOfPixel, isVisible, pixelsOf, type RgbaImage } from '#shared/imaging/image'
import { cutPicture, imageKey, rowsNeededFor, type ImageRef, type Picture } from '#shared/imaging/picture'
import { fetchImage, type OnRows } from './fetchPixels'
import { PictureCache } from './PictureCache'

/** A picture ready to draw. Its `bitmap` is a new object whenever the file has been repainted. */
export interface LoadedPicture {
  pixels: RgbaImage
  bitmap: ImageBitmap
}

const FETCHES_AT_ONCE = 8

const fetching = new Map<string, { whole: Promise<RgbaImage>; listeners: OnRows[] }>()
// Hundreds of requests at once starve the window of frames, and the first one asked for arrives no sooner than the last.
const limitFetches = pLimit(FETCHES_AT_ONCE)
let isAnnouncing = false

/** Each is made from those before it. */
const caches: Pick<PictureCache<object>, 'reload' | 'keepOnly' | 'startDrawing'>[] = []

/** A cache that follows the files, and tells `onImagesChanged`. */
export function cacheOfPictures<Value extends object>(
  mebibytes: number,
  bytesOf: (value: Value) => number,
  load: (picture: Picture) => Promise<Value>,
  onDropped?: (value: Value) => void,
): PictureCache<Value> {
  const cache = new PictureCache({ maxBytes: mebibytes * MEBIBYTE, bytesOf, load, onLoaded: announce, onDropped })
  caches.push(cache)
  return cache
}

const images = cacheOfPictures<RgbaImage>(512, ({ data }) => data.length, fetchOnce)

const pictures = cacheOfPictures<LoadedPicture>(
  1024,
  ({ pixels }) => 2 * pixels.data.length,
  async (picture) => {
    const pixels = cutPicture(await images.read(imageOf(picture)), picture)
    return { pixels, bitmap: await toBitmap(pixels) }
  },
)

/** For drawing code: what there is now. Undefined while it loads, null when it is missing; `onImagesChanged` follows. */
export function pictureNow(picture: Picture): LoadedPicture | null | undefined {
  return pictures.now(picture)
}

/** As `pictureNow`, for code that reads a whole image and does not draw it. */
export function imageNow(image: ImageRef): RgbaImage | null | undefined {
  return images.now(imageOf(image))
}

/** For code that can wait, but has a use for the first rows of a large image. */
export function readImage(image: ImageRef, onRows: OnRows): Promise<RgbaImage> {
  const whole = images.read(image)
  fetching.get(imageKey(image))?.listeners.push(onRows)
  return whole
}

/** A part is cut as soon as its rows have arrived. Its sheet is kept, since the other parts will be wanted too. */
export async function readPicture(picture: Picture): Promise<RgbaImage> {
  const image = imageOf(picture)
  if (!picture.rect && !images.has(image)) return cutPicture(await fetchOnce(image), picture)
  return new Promise((resolve, reject) => {
    const cut = once((sheet: RgbaImage) => resolve(cutPicture(sheet, picture)))
    readImage(image, (sheet, rows) => rows >= rowsNeededFor(picture) && cut(sheet))
      .then(cut)
      .catch(reject)
  })
}

/** A number that changes whenever any image arrives, for a component that draws many. */
export const useImagesRevision = create(() => 0)
export const onImagesChanged: (listener: () => void) => () => void = useImagesRevision.subscribe

export function usePicture(picture: Picture | undefined): LoadedPicture | null | undefined {
  return useSyncExternalStore(onImagesChanged, () => picture && pictureNow(picture))
}

export function useImage(image: ImageRef | undefined): RgbaImage | null | undefined {
  return useSyncExternalStore(onImagesChanged, () => image && imageNow(image))
}

export function reloadImages(paths: string[]): void {
  const changed = new Set(paths)
  fetching.clear()
  for (const cache of caches) cache.reload((file) => isWithinAny(changed, file))
}

/** Forgets the images outside these paths, since no open document draws them. */
export function keepImagesWithin(paths: string[]): void {
  const kept = new Set(paths)
  for (const cache of caches) cache.keepOnly((file) => isWithinAny(kept, file))
}

function imageOf({ file, index, colorKey, layers }: ImageRef): ImageRef {
  return { file, index, colorKey, layers }
}

function fetchOnce(image: ImageRef): Promise<RgbaImage> {
  const key = imageKey(image)
  const pending = fetching.get(key)
  if (pending) return pending.whole
  const listeners: OnRows[] = []
  const onRows: OnRows = (part, rows) => listeners.forEach((listener) => listener(part, rows))
  const whole = limitFetches(fetchImage, image, onRows).finally(() => fetching.delete(key))
  fetching.set(key, { whole, listeners })
  return whole
}

export function toBitmap({ data, width, height }: RgbaImage): Promise<ImageBitmap> {
  return createImageBitmap(
    new ImageData(new Uint8ClampedArray(data.buffer, data.byteOffset, data.length), width, height),
  )
}

// Hundreds of frames can arrive together; one redraw is enough for them all.
function announce(): void {
  if (isAnnouncing) return
  isAnnouncing = true
  requestAnimationFrame(() => {
    isAnnouncing = false
    for (const cache of caches) cache.startDrawing()
    useImagesRevision.setState((revision) => revision + 1)
  })
}

/** The colour that the file has there, whatever key hides it. Undefined where it is transparent. */
export function colorUnder(file: string, point: Point): string | undefined {
  const image = imageNow({ file })
  if (!image || !contains(boundsOf(image), point)) return undefined
  const pixel = pixelsOf(image)[Math.floor(point.y) * image.width + Math.floor(point.x)] ?? 0
  return isVisible(pixel) ? colorOfPixel(pixel) : undefined
}
