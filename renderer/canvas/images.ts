import weakMemoize from '@emotion/weak-memoize'
import { LRUCache } from 'lru-cache'
import pLimit from 'p-limit'
import { dirname } from 'pathe'
import { useSyncExternalStore } from 'react'
import { create } from 'zustand'
import { contains, type Point, type Rect } from '#shared/base/geometry'
import { InputError, type Problem } from '#shared/base/problems'
import { boundsOf, colorOfPixel, isVisible, pixelsOf, visibleBounds, type RgbaImage } from '#shared/imaging/image'
import { cutPicture, imageKey, type ImageRef, type Picture } from '#shared/imaging/picture'

/** A picture ready to draw. Its `bitmap` is a new object whenever the file has been repainted. */
export interface LoadedPicture {
  pixels: RgbaImage
  bitmap: ImageBitmap
}

interface Entry {
  picture: Picture
  /** Undefined while it loads, and null when it cannot be read. */
  loaded: LoadedPicture | null | undefined
}

const CACHE_BYTES = 1024 * 2 ** 20
const FETCHES_AT_ONCE = 8

const entries = new LRUCache<string, Entry>({
  maxSize: CACHE_BYTES,
  // Held twice: as pixels and as a bitmap. The cap lets even the largest image in.
  sizeCalculation: ({ loaded }) => Math.min(1 + 2 * (loaded?.pixels.data.length ?? 0), CACHE_BYTES / 2),
})
const fetching = new Map<string, Promise<RgbaImage>>()
// Hundreds of requests at once starve the window of frames, and the first one asked for arrives no sooner than the last.
const limitFetches = pLimit(FETCHES_AT_ONCE)
let isAnnouncing = false

/** For drawing code: what there is now. Undefined while it loads, null when it is missing; `onImagesChanged` follows. */
export function pictureNow(picture: Picture): LoadedPicture | null | undefined {
  const key = pictureKey(picture)
  const entry = entries.get(key)
  if (entry) return entry.loaded
  entries.set(key, { picture, loaded: undefined })
  void load(picture)
  return undefined
}

/** The pixels of a whole image, for code that can wait. */
export async function readImage(image: ImageRef): Promise<RgbaImage> {
  return entries.get(pictureKey(image))?.loaded?.pixels ?? fetchOnce(image)
}

/** As `readImage`, for a part of one. */
export async function readPicture(picture: Picture, read = readImage): Promise<RgbaImage> {
  const { file, index, colorKey, layers } = picture
  return cutPicture(await read({ file, index, colorKey, layers }), picture)
}

/** A number that changes whenever any image arrives, for a component that draws many. */
export const useImagesRevision = create(() => 0)
export const onImagesChanged: (listener: () => void) => () => void = useImagesRevision.subscribe

export function usePicture(picture: Picture | undefined): LoadedPicture | null | undefined {
  return useSyncExternalStore(onImagesChanged, () => picture && pictureNow(picture))
}

/** The old picture stays until the new one is whole. */
export function reloadImages(paths: string[]): void {
  const changed = new Set(paths)
  const outdated = [...entries.values()].filter(({ picture }) => isAmong(changed, picture.file))
  fetching.clear()
  for (const { picture } of outdated) void load(picture, fetchOnce)
}

/** Forgets the images outside these paths, since no open document draws them. */
export function keepImagesWithin(paths: string[]): void {
  const kept = new Set(paths)
  for (const [key, { picture }] of Array.from(entries.entries())) if (!isAmong(kept, picture.file)) entries.delete(key)
}

/** Itself, or by a folder above it. */
function isAmong(paths: Set<string>, path: string): boolean {
  return paths.has(path) || (path !== dirname(path) && isAmong(paths, dirname(path)))
}

async function load(picture: Picture, read = readImage): Promise<void> {
  const key = pictureKey(picture)
  try {
    const pixels = await readPicture(picture, read)
    const bitmap = await toBitmap(pixels)
    entries.set(key, { picture, loaded: { pixels, bitmap } })
  } catch {
    // The document's own check reports the file; here it only becomes a placeholder.
    entries.set(key, { picture, loaded: entries.get(key)?.loaded ?? null })
  }
  announce()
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
  const width = Number(response.headers.get('image-width'))
  if (width === 0) {
    const problem = (await response.json()) as Problem
    throw new InputError(problem.file, problem.key, problem.values)
  }
  const data = new Uint8Array(await response.arrayBuffer())
  return { width, height: data.length / 4 / width, data }
}

export function toBitmap({ data, width, height }: RgbaImage): Promise<ImageBitmap> {
  return createImageBitmap(
    new ImageData(new Uint8ClampedArray(data.buffer, data.byteOffset, data.length), width, height),
  )
}

function pictureKey(picture: Picture): string {
  return (
    imageKey(picture) +
    JSON.stringify([picture.rect, picture.rotated, picture.frame, picture.overlays, picture.palette])
  )
}

// Hundreds of frames can arrive together; one redraw is enough for them all.
function announce(): void {
  if (isAnnouncing) return
  isAnnouncing = true
  requestAnimationFrame(() => {
    isAnnouncing = false
    useImagesRevision.setState((revision) => revision + 1)
  })
}

/** `visibleBounds`, measured once for each loaded picture. Null when it is blank. */
export const visiblePart = weakMemoize((pixels: RgbaImage): Rect | null => visibleBounds(pixels))

/** The colour that the file has there, whatever key hides it. Undefined where it is transparent. */
export function colorUnder(file: string, point: Point): string | undefined {
  const image = pictureNow({ file })?.pixels
  if (!image || !contains(boundsOf(image), point)) return undefined
  const pixel = pixelsOf(image)[Math.floor(point.y) * image.width + Math.floor(point.x)] ?? 0
  return isVisible(pixel) ? colorOfPixel(pixel) : undefined
}
