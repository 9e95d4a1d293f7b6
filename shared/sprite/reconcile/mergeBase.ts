import { omit } from 'es-toolkit'
import { idsOf } from '../../base/collections'
import { intersection, type Rect } from '../../base/geometry'
import { compareCodes } from '../../base/names'
import { isCellOf } from '../../imaging/grid'
import { slicesFrom } from '../arrangement'
import type { MergeBase, Slice, SliceFingerprint, Source, Sprite } from '../model'

export function fingerprintOf({ id, name, hash, signature, picture: { index, rect } }: Slice): SliceFingerprint {
  return {
    id,
    ...(name !== undefined && { name }),
    ...(hash && { hash }),
    ...(index !== undefined && { index }),
    ...(rect && { rect }),
    ...(signature && { signature }),
  }
}

export function mergeBaseOf(content: Pick<Sprite, 'directions' | 'pivot' | 'animations' | 'slices'>): MergeBase {
  const { directions, pivot, slices } = content
  // Sounds and effects are the designer's alone, and a path in the merge base would not follow its file.
  const animations = content.animations.map((animation) => ({
    ...animation,
    notifies: animation.notifies.map((notify) => omit(notify, ['sound', 'effect'])),
  }))
  return { directions, ...(pivot && { pivot }), animations, slices: sortedById(slices.map(fingerprintOf)) }
}

/** Records a freshly imported sprite as the merge base, so that later edits are known to be the designer's. */
export function recordMergeBase(sprite: Sprite): Sprite {
  const [source, ...others] = sprite.sources
  if (!source || source.seen || others.length > 0) return sprite
  // A sheet says nothing about animations: all of them are the designer's.
  const seen = mergeBaseOf(source.kind === 'sheet' ? { directions: [], animations: [], slices: sprite.slices } : sprite)
  return { ...sprite, sources: [{ ...source, seen }] }
}

/** Every picture of the source that the sprite knows: those it has, and those that the designer left out. */
export function knownFingerprints(sprite: Sprite, source: Source): SliceFingerprint[] {
  const kept = slicesFrom(sprite, source.id).map(fingerprintOf)
  return sortedById([...kept, ...leftOutFingerprints(sprite, source)])
}

/** For saving: drops the fingerprints that can be rebuilt from the sprite's own slices. */
export function withoutImpliedFingerprints(sprite: Sprite): Sprite {
  return withFingerprints(sprite, leftOutFingerprints)
}

/** Call it before deleting slices that were cut in the editor, or the next refresh takes them for new ones. */
export function withAllFingerprints(sprite: Sprite): Sprite {
  return withFingerprints(sprite, knownFingerprints)
}

function withFingerprints(sprite: Sprite, fingerprintsOf: typeof knownFingerprints): Sprite {
  const sources = sprite.sources.map((source) =>
    source.seen ? { ...source, seen: { ...source.seen, slices: fingerprintsOf(sprite, source) } } : source,
  )
  return { ...sprite, sources }
}

function leftOutFingerprints(sprite: Sprite, source: Source): SliceFingerprint[] {
  const own = slicesFrom(sprite, source.id)
  const kept = new Set(idsOf(own))
  const fingerprints = source.seen?.slices.filter(({ id }) => !kept.has(id)) ?? []
  if (source.kind === 'linked') return fingerprints
  // Cells of an earlier slicing were replaced, not left out.
  const { grid } = source
  const isCovered = (rect: Rect): boolean => own.some(({ picture }) => picture.rect && intersection(picture.rect, rect))
  return fingerprints.filter(({ rect }) => rect && (!grid || isCellOf(grid, rect)) && !isCovered(rect))
}

function sortedById(fingerprints: SliceFingerprint[]): SliceFingerprint[] {
  return fingerprints.toSorted((a, b) => compareCodes(a.id, b.id))
}
