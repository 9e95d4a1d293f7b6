// Finds each known picture again: by its pixels, then by its likeness and its order, and only then by its name.

import { groupBy, mostCommon } from '../../base/collections'
import type { Point } from '../../base/geometry'
import { compareNaturally } from '../../base/names'
import type { Drawing } from '../../imaging/likeness'
import { parseSignature } from '../../imaging/signature'
import type { SliceFingerprint, SliceId, Source } from '../model'
import { align } from './alignment'
import { RepaintMatcher, type PlacedPicture } from './matchRepainted'
import { Pairing } from './pairing'

/** By their hashes, the pictures that a source did not have before. */
export type Drawings = ReadonlyMap<string | undefined, Drawing>

export interface SliceMatch {
  /** The id that each fresh fingerprint had before, if it had one. */
  oldIds: Map<SliceFingerprint, SliceId>
  /** The known ones whose match may be wrong. */
  doubted: SliceFingerprint[]
  /** How far each repainted drawing has moved on its canvas, where that can be told. */
  shifts: Map<SliceId, Point>
  /** The fresh fingerprints, sequence by sequence and in order. */
  sequences: SliceFingerprint[][]
}

interface Fingerprints {
  known: SliceFingerprint[]
  /** They may return, but only as they were. */
  lost: SliceFingerprint[]
  fresh: SliceFingerprint[]
}

const SAME_PIXELS = 2 ** 24
/** Only breaks ties. */
const SAME_PLACE = 2 ** -12

export function matchSlices(
  { known, lost, fresh }: Fingerprints,
  kind: Source['kind'],
  drawings: Drawings,
): SliceMatch {
  const [olds, missing, news] = [placedPictures(known, kind), placedPictures(lost, kind), placedPictures(fresh, kind)]
  const oldSequences = groupBy(olds, ({ sequence }) => sequence)
  const newSequences = groupBy(news, ({ sequence }) => sequence)
  const pairing = new Pairing<PlacedPicture>()
  const byPixels = ({ hash }: PlacedPicture): string | undefined => hash
  const successors = [...oldSequences].map(([sequence, pictures]): [PlacedPicture[], PlacedPicture[]] => [
    pictures,
    newSequences.get(sequence) ?? [],
  ])

  for (const [pictures, successor] of successors) matchPixels(pictures, successor, pairing)
  // New sequences are matched last, or a backup copy of a folder would take the metadata from its repainted original.
  const inOldSequences = news.filter(({ sequence }) => oldSequences.has(sequence))
  pairing.addByKey([...olds, ...missing], inOldSequences, byPixels)
  const repainted = new RepaintMatcher(pairing, drawings, successors)
  for (const [pictures, successor] of successors) repainted.match(pictures, successor)

  for (const [sequence, pictures] of oldSequences) {
    if (newSequences.has(sequence)) continue
    // A sequence that is gone was renamed to the new one that holds most of its pictures, in any colours.
    const cluesOf = ({ hash, fingerprint }: PlacedPicture): string[] =>
      [hash ?? [], parseSignature(fingerprint.signature)?.pattern ?? []].flat()
    const clues = new Set(pictures.flatMap(cluesOf))
    const free = news.filter((picture) => !oldSequences.has(picture.sequence) && !pairing.oldOf.has(picture))
    const renamed = mostCommon(
      free.flatMap((picture) => cluesOf(picture).flatMap((clue) => (clues.has(clue) ? picture.sequence : []))),
    )
    const successor = renamed === undefined ? [] : (newSequences.get(renamed) ?? [])
    matchPixels(pictures, successor, pairing)
    repainted.match(pictures, successor)
  }
  pairing.addByKey([...olds, ...missing], news, byPixels).addByKey(missing, news, ({ place }) => place)

  return {
    oldIds: new Map(Array.from(pairing.oldOf, ([picture, old]) => [picture.fingerprint, old.fingerprint.id])),
    doubted: Array.from(repainted.doubted, ({ fingerprint }) => fingerprint),
    shifts: new Map(Array.from(repainted.shifts, ([{ fingerprint }, shift]) => [fingerprint.id, shift])),
    sequences: Array.from(newSequences.values(), (pictures) => pictures.map(({ fingerprint }) => fingerprint)),
  }
}

function placedPictures(fingerprints: SliceFingerprint[], kind: Source['kind']): PlacedPicture[] {
  const pictures = fingerprints.map((fingerprint): PlacedPicture => {
    const { name, index, rect, hash } = fingerprint
    if (index !== undefined) return { fingerprint, hash, place: String(index), sequence: '' }
    if (kind === 'linked' && name !== undefined)
      return { fingerprint, hash, place: name, sequence: sequenceOf(name), isNamed: true }
    return { fingerprint, hash, place: [rect?.y, rect?.x, rect?.width, rect?.height].join(), sequence: '' }
  })
  return pictures.sort((a, b) => compareNaturally(a.place, b.place))
}

function sequenceOf(name: string): string {
  return name.replace(/\d+(\.\d)?[^\d/]*$/, '')
}

/** Identical pictures pair in order, so that each repeat of a held frame keeps its own metadata. */
function matchPixels(olds: PlacedPicture[], news: PlacedPicture[], pairing: Pairing<PlacedPicture>): void {
  const hasSamePixels = (old: PlacedPicture, fresh: PlacedPicture): boolean =>
    old.hash !== undefined && old.hash === fresh.hash
  const isUntouched = olds.length === news.length && olds.every(({ hash }, index) => hash === news[index]?.hash)
  const gainOf = (old: PlacedPicture, fresh: PlacedPicture): number =>
    (hasSamePixels(old, fresh) ? SAME_PIXELS : 1) + (old.place === fresh.place ? SAME_PLACE : 0)
  for (const { old, fresh } of isUntouched ? [] : align(olds, news, gainOf)) {
    if (hasSamePixels(old, fresh)) pairing.add(old, fresh)
  }
  pairing.addByKey(olds, news, ({ hash }) => hash)
}
