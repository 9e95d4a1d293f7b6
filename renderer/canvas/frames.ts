// A sprite's frames may not all fit in memory, so they are streamed: read a little ahead of the playhead, and dropped behind it.

import pLimit from 'p-limit'
import { useEffect, useSyncExternalStore } from 'react'
import { areaOf, type Rect, type Size } from '#shared/base/geometry'
import { MEBIBYTE } from '#shared/base/limits'
import { boundsOf, visibleBounds, type RgbaImage } from '#shared/imaging/image'
import { pictureKey, type Picture } from '#shared/imaging/picture'
import type { Slice } from '#shared/sprite/model'
import { cacheOfPictures, onImagesChanged, readPicture, toBitmap } from './images'

export interface LoadedFrame {
  /** Closed, which leaves it no width, once it has gone undrawn and been dropped. */
  bitmap: ImageBitmap
  /** Null when it is blank. */
  visible: Rect | null
}

const HELD_MEBIBYTES = 96
/** Well under what is held, so that reading ahead never drops what is on screen. */
const AHEAD_MEBIBYTES = 40
const READS_AT_ONCE = 4
/** The largest thumbnail, on a dense screen. */
const MINIATURE_SIDE = 192

const bytesOf = (size: Size): number => 4 * areaOf(size)
const isMiniatureSized = (size: Size): boolean => areaOf(size) <= MINIATURE_SIDE ** 2

const frames = cacheOfPictures<LoadedFrame>(
  HELD_MEBIBYTES,
  ({ bitmap }) => bytesOf(bitmap),
  async (picture) => {
    const pixels = await readPicture(picture)
    const visible = visibleBounds(pixels)
    return { bitmap: await toBitmap(picture.rect ? movedToScratch(pixels) : pixels), visible }
  },
  // The garbage collector would let dozens pile up. The delay lets a pending `read` use it first.
  ({ bitmap }) => isMiniatureSized(bitmap) || setTimeout(() => bitmap.close()),
)

let scratch: WeakRef<Uint8Array<ArrayBuffer>> | undefined

/**
 * Frees a cut's memory at once, and gives its pixels in one buffer that the next call overwrites. Memory that the browser
 * has been shown is freed only by the collector, too late when a large frame is cut ten times a second.
 */
function movedToScratch({ data, width, height }: RgbaImage): RgbaImage {
  const { length } = data
  let memory = scratch?.deref()
  if (!memory || memory.length < length) scratch = new WeakRef((memory = new Uint8Array(length)))
  memory.set(data)
  data.buffer.transfer(0)
  return { width, height, data: memory.subarray(0, length) }
}

/** As `pictureNow`. */
export function frameNow(picture: Picture): LoadedFrame | null | undefined {
  return frames.now(picture)
}

const limitReadingAhead = pLimit(READS_AT_ONCE)

/** Reads as many of these as there is room for, in order, instead of those of the last call. Returns whether that is all. */
export function readAhead(slices: Iterable<Slice>): boolean {
  limitReadingAhead.clearQueue()
  const taken = new Set<Slice>()
  let bytes = 0
  for (const slice of slices) {
    if (taken.has(slice)) continue
    taken.add(slice)
    if ((bytes += bytesOf(slice)) > AHEAD_MEBIBYTES * MEBIBYTE) return false
    if (frames.ifLoaded(slice.picture) === undefined) void limitReadingAhead(() => loaded(frames.read(slice.picture)))
  }
  return true
}

/** What a thumbnail needs of a picture. Hundreds can be in sight at once, whatever the size of the art. */
export interface Miniature {
  bitmap: ImageBitmap
  /** The part of `bitmap` to show. */
  area: Rect
  /** Of the picture itself, and of what is visible of it. */
  whole: Size
  visible: Size
}

const miniatures = cacheOfPictures<Miniature>(
  128,
  ({ bitmap }) => bytesOf(bitmap),
  async (picture) => {
    const { bitmap, visible } = await frames.read(picture)
    const [whole, area] = [{ width: bitmap.width, height: bitmap.height }, visible ?? boundsOf(bitmap)]
    if (isMiniatureSized(whole)) return { bitmap, area, whole, visible: area }
    const scale = Math.min(1, MINIATURE_SIDE / Math.max(area.width, area.height))
    const size = { resizeWidth: Math.ceil(area.width * scale), resizeHeight: Math.ceil(area.height * scale) }
    const small = await createImageBitmap(bitmap, area.x, area.y, area.width, area.height, size)
    return { bitmap: small, area: boundsOf(small), whole, visible: area }
  },
)

// Fewer than the playhead's, which matter more.
const limitMiniatures = pLimit(READS_AT_ONCE / 2)

/** As `usePicture`. One that goes out of sight before its turn is never read. */
export function useMiniature(picture: Picture | undefined): Miniature | null | undefined {
  const miniature = useSyncExternalStore(onImagesChanged, () => picture && miniatures.ifLoaded(picture))
  const missingKey = picture && miniature === undefined ? pictureKey(picture) : undefined
  useEffect(() => {
    let isInSight = true
    if (picture && missingKey) void limitMiniatures(() => isInSight && loaded(miniatures.read(picture)))
    return () => void (isInSight = false)
    // oxlint-disable-next-line react/exhaustive-deps -- the key stands for the picture, which may be a new object at each render
  }, [missingKey])
  return miniature
}

/** The cache keeps a failure, as null. */
const loaded = (reading: Promise<unknown>): Promise<unknown> => Promise.allSettled([reading])
