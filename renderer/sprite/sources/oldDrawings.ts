// A document keeps only a sketch of each drawing. This machine also keeps a picture of those that have work on them, for
// the review to show once the artist has painted over them.

import { debounce } from 'es-toolkit'
import pLimit from 'p-limit'
import { byId } from '#shared/base/collections'
import { areaOf } from '#shared/base/geometry'
import { unlessFailed } from '#shared/base/problems'
import { hashTrimmed, trim } from '#shared/imaging/trim'
import { sliceOf } from '#shared/sprite/lookup'
import type { Slice, Sprite } from '#shared/sprite/model'
import { openMatches, posesAtStake } from '#shared/sprite/reconcile/reviews'
import { readPicture, toBitmap } from '../../canvas/images'
import type { SpriteTab } from '../view'
import { storedDrawings, storeDrawings, type OldDrawings } from './drawingStore'

const SETTLE_MS = 300
/** The review's pictures, on a dense screen. */
const MOST_SIDE = 192
/** For one sprite, so that huge art is not all read just for this. */
const MOST_PIXELS = 2 ** 24

const oneAtATime = pLimit(1)
/** A document that has no file yet has nothing to be found by later. */
const inMemory = new WeakMap<SpriteTab, OldDrawings>()

export async function oldDrawingsOf(tab: SpriteTab): Promise<OldDrawings> {
  const { file } = tab.document
  return inMemory.get(tab) ?? (file === null ? undefined : await storedDrawings(file)) ?? new Map()
}

/** Until the function that it returns is called. Where it fails, the review has its sketches. */
export function keepOldDrawings(tab: SpriteTab): () => void {
  let storedFor: string | null = null
  async function keep(): Promise<void> {
    const [{ content, document }, before] = [tab, await oldDrawingsOf(tab)]
    const kept: OldDrawings = new Map()
    for (const { was } of openMatches(content)) {
      const picture = before.get(was.signature ?? '')
      if (was.signature && picture) kept.set(was.signature, picture)
    }
    let pixels = 0
    for (const slice of slicesAtStake(content)) {
      if (!slice.signature || (pixels += areaOf(slice)) > MOST_PIXELS) continue
      const picture = before.get(slice.signature) ?? (await unlessFailed(pictureOf(slice)))
      if (picture) kept.set(slice.signature, picture)
    }
    inMemory.set(tab, kept)
    const hasNew = [...kept.keys()].some((signature) => !before.has(signature))
    if (document.file === null || kept.size === 0 || (!hasNew && storedFor === document.file)) return
    await storeDrawings(document.file, kept)
    storedFor = document.file
  }
  const keepSoon = debounce(() => void oneAtATime(() => unlessFailed(keep())), SETTLE_MS)
  const unsubscribe = tab.store.subscribe(keepSoon)
  keepSoon()
  return () => {
    unsubscribe()
    keepSoon.flush()
  }
}

function slicesAtStake(sprite: Sprite): Set<Slice> {
  const bases = byId(sprite.sources.flatMap(({ seen }) => seen?.animations ?? []))
  const poses = sprite.animations.flatMap((animation) => posesAtStake(sprite, animation, bases.get(animation.id)))
  return new Set(poses.map(({ slice }) => sliceOf(sprite, slice)))
}

/** Undefined if its file has been repainted already. */
async function pictureOf({ picture, hash }: Slice): Promise<string | undefined> {
  const trimmed = trim(await readPicture(picture))
  if (hashTrimmed(trimmed) !== hash) return undefined
  const bitmap = await toBitmap(trimmed.image)
  const scale = Math.min(1, MOST_SIDE / Math.max(bitmap.width, bitmap.height))
  const [width, height] = [Math.ceil(bitmap.width * scale), Math.ceil(bitmap.height * scale)]
  const canvas = Object.assign(document.createElement('canvas'), { width, height })
  canvas.getContext('2d', { willReadFrequently: true })?.drawImage(bitmap, 0, 0, width, height)
  bitmap.close()
  return canvas.toDataURL()
}
