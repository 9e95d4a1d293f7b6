import { debounce } from 'es-toolkit'
import { LRUCache } from 'lru-cache'
import { useEffect, useState } from 'react'
import { MEBIBYTE } from '#shared/base/limits'
import { isWithinAny } from '#shared/base/paths'
import { overviewOf } from '#shared/pipeline/thumbnails/overview'
import type { Thumbnail } from '#shared/pipeline/thumbnails/thumbnail'
import type { Content } from '#shared/project/documents'
import { call, onMainEvent } from '../bridge/call'
import { documentStore } from '../documents/Tab'
import { useWorkspace } from '../workspace/workspace'

export interface LoadedThumbnail extends Omit<Thumbnail, 'png'> {
  url: string
}

interface Entry {
  file: string
  /** Null for a file that has nothing to show, or cannot be read. */
  thumbnail: LoadedThumbnail | null
}

/** A thumbnail that is on screen. */
interface Viewer {
  file: string
  side: number
  isWaiting: boolean
  show(thumbnail: LoadedThumbnail | null): void
}

const CACHE_BYTES = 64 * MEBIBYTE
const ENTRY_BYTES = 1024
/** Few, so that what has been scrolled past is never asked for. */
const DRAWN_AT_ONCE = 2
const AFTER_EDIT_MS = 500

const cache = new LRUCache<string, Entry>({
  maxSize: CACHE_BYTES,
  sizeCalculation: ({ thumbnail }) => ENTRY_BYTES + (thumbnail?.url.length ?? 0),
})
const viewers = new Set<Viewer>()
/** Each with the paths that have changed since it was begun. */
const beingDrawn = new Map<string, string[]>()
/** The unsaved work that thumbnails are drawn from, by its file. */
let unsaved = new Map<string, Content>()

const keyOf = ({ file, side }: Pick<Viewer, 'file' | 'side'>): string => `${side} ${file}`

/** Undefined until it is drawn. After a change, the old one stays until the new one is there. */
export function useThumbnail(file: string, side: number): LoadedThumbnail | null | undefined {
  const [thumbnail, show] = useState(() => cache.get(keyOf({ file, side }))?.thumbnail)
  useEffect(() => {
    const viewer = { file, side, show, isWaiting: true }
    viewers.add(viewer)
    serveViewers()
    return () => void viewers.delete(viewer)
  }, [file, side])
  return thumbnail
}

/** From now on, a thumbnail is drawn again when its document is edited, or a file that it was drawn from changes. */
export function followThumbnailSources(): void {
  onMainEvent('filesChanged', ({ paths }) => redraw(paths))
  documentStore.subscribe(debounce(followEdits, AFTER_EDIT_MS))
  // Only the open workspace's files are watched.
  useWorkspace.subscribe(({ folder }, before) => folder !== before.folder && cache.clear())
}

function followEdits(): void {
  const before = unsaved
  unsaved = new Map()
  for (const document of documentStore.documents) {
    const isEdited = documentStore.unsavedWith(document).length > 0
    if (document.file !== null && isEdited) unsaved.set(document.file, documentStore.resolve(document))
  }
  redraw([...before.keys(), ...unsaved.keys()].filter((file) => before.get(file) !== unsaved.get(file)))
}

function redraw(paths: string[]): void {
  if (paths.length === 0) return
  for (const [key, changed] of beingDrawn) beingDrawn.set(key, [...changed, ...paths])
  const isOutdated = outdatedBy(paths)
  for (const [key, entry] of Array.from(cache.entries())) if (isOutdated(entry)) cache.delete(key)
  for (const viewer of viewers) viewer.isWaiting ||= !cache.has(keyOf(viewer))
  serveViewers()
}

function outdatedBy(paths: string[]): (entry: Entry) => boolean {
  const [changed, aroundChanges] = [new Set(paths), new Set(paths.flatMap(withFoldersAbove))]
  const isTouched = (path: string): boolean => aroundChanges.has(path) || isWithinAny(changed, path)
  // What one that failed was missing is not known.
  return ({ file, thumbnail }) => !thumbnail || isTouched(file) || thumbnail.sources.some(isTouched)
}

function withFoldersAbove(path: string): string[] {
  return [...Array.from(path.matchAll(/\//g), ({ index }) => path.slice(0, index)), path]
}

function serveViewers(): void {
  for (const viewer of viewers) {
    if (!viewer.isWaiting) continue
    const entry = cache.get(keyOf(viewer))
    if (entry) {
      viewer.isWaiting = false
      viewer.show(entry.thumbnail)
    } else if (beingDrawn.size < DRAWN_AT_ONCE && !beingDrawn.has(keyOf(viewer))) void draw(viewer)
  }
}

async function draw({ file, side }: Viewer): Promise<void> {
  const [key, content] = [keyOf({ file, side }), unsaved.get(file)]
  beingDrawn.set(key, [])
  // Opening the file says what is wrong with it. Here it only keeps its icon.
  const drawn = await call('thumbnail', { file, side, unsaved: content && overviewOf(content) }).catch(() => null)
  const [entry, changed = []] = [{ file, thumbnail: drawn && withUrl(drawn) }, beingDrawn.get(key)]
  if (changed.length === 0 || !outdatedBy(changed)(entry)) cache.set(key, entry)
  beingDrawn.delete(key)
  serveViewers()
}

export function withUrl({ png, ...thumbnail }: Thumbnail): LoadedThumbnail {
  return { ...thumbnail, url: `data:image/png;base64,${png.toBase64()}` }
}
