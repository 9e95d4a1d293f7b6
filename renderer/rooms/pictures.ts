// Each room's picture is painted by a worker, as its PNG export is, so drawing a world only ever copies bitmaps.

import { clamp, debounce, once } from 'es-toolkit'
import { LRUCache } from 'lru-cache'
import { extname } from 'pathe'
import { create } from 'zustand'
import { ANIMATION_EXTENSIONS, hasExtension, IMAGE_EXTENSIONS } from '#shared/base/extensions'
import type { Rect } from '#shared/base/geometry'
import { MEBIBYTE } from '#shared/base/limits'
import type { GameMap } from '#shared/map/model'
import { documentKindOf } from '#shared/project/documents'
import { withResolvedValues } from '#shared/project/instances'
import type { LoadedRoom } from '#shared/world/model'
import { extentOf } from '#shared/world/rooms'
import { call, onMainEvent } from '../bridge/call'
import { typesNow } from '../documents/referredDocuments'
import { documentStore } from '../documents/Tab'

export interface RoomPicture {
  /** Null where its art cannot be read, which the room's own tab reports. */
  bitmap: ImageBitmap | null
  /** What it shows, in the map's pixels. The room may have been resized since. */
  extent: Rect
}

interface Entry extends RoomPicture {
  map: GameMap
  artRevision: number
}

/** A picture is halved `level` times. */
const LEVELS = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]
const MOST_PIXELS = 2048 ** 2
const CACHE_BYTES = 256 * MEBIBYTE
const AFTER_EDIT_MS = 120

const cache = new LRUCache<string, Entry>({
  maxSize: CACHE_BYTES,
  sizeCalculation: ({ bitmap }) => 1 + (bitmap ? 4 * bitmap.width * bitmap.height : 0),
})
/** What the last frame lacked. What has been panned past is never painted. */
let wanted: { room: LoadedRoom; level: number }[] = []
let artRevision = 0
let isPainting = false
let isBeingEdited = false

/** Changes whenever there is something new to draw. */
export const usePicturesRevision = create(() => 0)

const keyOf = ({ file }: LoadedRoom, level: number): string => `${level} ${file}`

/** For each room, the best that there is now for this many device pixels to a pixel. Better ones follow. */
export function picturesNow(rooms: LoadedRoom[], zoom: number): (RoomPicture | undefined)[] {
  followChanges()
  wanted = []
  const pictures = rooms.map((room) => {
    const level = levelFor(room.map, zoom)
    const exact = cache.get(keyOf(room, level))
    if (isCurrent(exact, room)) return exact
    wanted.push({ room, level })
    const others = LEVELS.flatMap((other) => cache.peek(keyOf(room, other)) ?? [])
    return others.find((entry) => isCurrent(entry, room)) ?? exact ?? others[0]
  })
  void paintWanted()
  return pictures
}

function isCurrent(entry: Entry | undefined, { map }: LoadedRoom): boolean {
  return entry?.map === map && entry.artRevision === artRevision
}

function levelFor(map: GameMap, zoom: number): number {
  const { width, height } = extentOf(map)
  const level = Math.max(Math.floor(-Math.log2(zoom)), Math.ceil(Math.log2((width * height) / MOST_PIXELS) / 2))
  return clamp(level, 0, LEVELS.length - 1)
}

async function paintWanted(): Promise<void> {
  if (isPainting || isBeingEdited) return
  const next = wanted.find(({ room, level }) => !isCurrent(cache.peek(keyOf(room, level)), room))
  if (!next) return
  const { file, map } = next.room
  const entry = { map, extent: extentOf(map), artRevision }
  isPainting = true
  const withTypeArt = withResolvedValues(map, (types) => typesNow(types) ?? undefined)
  const bitmap = await call('roomPicture', { file, map: withTypeArt, scale: 2 ** -next.level })
    .then((png) => createImageBitmap(new Blob([png as Uint8Array<ArrayBuffer>])))
    .catch(() => null)
  isPainting = false
  cache.set(keyOf(next.room, next.level), { ...entry, bitmap })
  announce()
  return paintWanted()
}

function announce(): void {
  usePicturesRevision.setState((revision) => revision + 1, true)
}

const followChanges = once(() => {
  // Not at each step of a stroke, which would send the room and its neighbours to the worker every time.
  const resumeSoon = debounce(() => {
    isBeingEdited = false
    void paintWanted()
  }, AFTER_EDIT_MS)
  documentStore.subscribe((changed) => {
    isBeingEdited ||= changed.some((document) => documentStore.isInGesture(document))
    if (isBeingEdited) resumeSoon()
    if (changed.some(({ content }) => content.kind === 'types')) repaintAll()
  })
  onMainEvent('filesChanged', ({ paths }) => {
    if (paths.some(mayBeArt)) repaintAll()
  })
})

/** The worker reads these from the disk. A path with no extension may be a folder of them. */
function mayBeArt(path: string): boolean {
  return (
    documentKindOf(path) === 'sprite' ||
    hasExtension(path, [...IMAGE_EXTENSIONS, ...ANIMATION_EXTENSIONS]) ||
    extname(path) === ''
  )
}

function repaintAll(): void {
  artRevision++
  announce()
}
