import pLimit from 'p-limit'
import { dirname } from 'pathe'
import { useSyncExternalStore } from 'react'
import { create } from 'zustand'
import { contains, type Point } from '#shared/base/geometry'
import { MEBIBYTE } from '#shared/base/limits'
import { InputError, type Problem } from '#shared/base/problems'
import { boundsOf, colorOfPixel, createImage, isVisible, pixelsOf, type RgbaImage } from '#shared/imaging/image'
import { cutPicture, imageKey, type ImageRef, type Picture } from '#shared/imaging/picture'
import { PictureCache } from './PictureCache'

/** A picture ready to draw. Its `bitmap` is a new object whenever the file has been repainted. */
export interface LoadedPicture {
  pixels: RgbaImage
  bitmap: ImageBitmap
}

const FETCHES_AT_ONCE = 8

const fetching = new Map<string, Promise<RgbaImage>>()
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
): PictureCache<Value> {
  const cache = new PictureCache({ maxBytes: mebibytes * MEBIBYTE, bytesOf, load, onLoaded: announce })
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

/** For code that can wait. A sheet is kept, since its other parts will be wanted too. */
export async function readPicture(picture: Picture): Promise<RgbaImage> {
  const image = imageOf(picture)
  return cutPicture(await (picture.rect || images.has(image) ? images.read(image) : fetchOnce(image)), picture)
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
  for (const cache of caches) cache.reload((file) => isAmong(changed, file))
}

/** Forgets the images outside these paths, since no open document draws them. */
export function keepImagesWithin(paths: string[]): void {
  const kept = new Set(paths)
  for (const cache of caches) cache.keepOnly((file) => isAmong(kept, file))
}

/** Itself, or by a folder above it. */
function isAmong(paths: Set<string>, path: string): boolean {
  return paths.has(path) || (path !== dirname(path) && isAmong(paths, dirname(path)))
}

function imageOf({ file, index, colorKey, layers }: ImageRef): ImageRef {
  return { file, index, colorKey, layers }
}

function fetchOnce(image: ImageRef): Promise<RgbaImage> {
  const key = imageKey(image)
  const pending = fetching.get(key) ?? limitFetches(fetchImage, image).finally(() => fetching.delete(key))
  fetching.set(key, pending)
  return pending
}

function fetchImage({ file, index = 0, colorKey, layers }: ImageRef): Promise<RgbaImage> {
  const query = new URLSearchParams({ file, index: String(index), ...(colorKey !== undefined && { colorKey }) })
  for (const name of layers?.only ?? []) query.append('only', name)
  for (const name of layers?.without ?? []) query.append('without', name)
  return fetchPixels(`/pixels?${query}`)
}

/** From one of our protocol's addresses that serve raw RGBA. */
export async function fetchPixels(address: string): Promise<RgbaImage> {
  const response = await fetch(address)
  const [width = 0, height = 0] = response.headers.get('image-size')?.split('x').map(Number) ?? []
  if (width === 0 || !response.body) {
    const problem = (await response.json()) as Problem
    throw new InputError(problem.file, problem.key, problem.values)
  }
  // Read into place: `arrayBuffer` would gather a second copy first.
  const reader = response.body.getReader({ mode: 'byob' })
  const { data } = createImage(width, height)
  const { value } = await reader.read(data, { min: data.length })
  if (value?.length !== width * height * 4) throw new Error(`${address} was cut short`)
  return { width, height, data: value }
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
