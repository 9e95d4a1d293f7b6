import { groupBy, mostCommon } from '../../base/collections'
import { compareNaturally } from '../../base/names'
import type { SliceFingerprint, SliceId, Source } from '../model'
import { align, Pairing } from './pairing'

/** A picture at a place in its source. A sequence is a row of places that differ only by number, such as one folder. */
interface Entry {
  fingerprint: SliceFingerprint
  hash: string | undefined
  place: string
  sequence: string
}

interface SliceMatch {
  /** The id that each fresh fingerprint had before, if it had one. */
  oldIds: Map<SliceFingerprint, SliceId>
  /** Repainted next to an insertion or a removal, so the neighbour may be the right match. */
  guessed: SliceFingerprint[]
  /** The fresh fingerprints, sequence by sequence and in order. */
  sequences: SliceFingerprint[][]
}

const SAME_PIXELS = 2 ** 24
const SAME_PLACE = 4
/** Once files have been renumbered, a name only breaks ties. */
const SAME_PLACE_AFTER_RENUMBERING = 2 ** -12

/** Finds each known picture again: by pixels, then name, then position. `lost` ones may return, but only as they were. */
export function matchSlices(
  known: SliceFingerprint[],
  lost: SliceFingerprint[],
  fresh: SliceFingerprint[],
  kind: Source['kind'],
): SliceMatch {
  const [olds, missing, news] = [entriesOf(known, kind), entriesOf(lost, kind), entriesOf(fresh, kind)]
  const oldSequences = groupBy(olds, ({ sequence }) => sequence)
  const newSequences = groupBy(news, ({ sequence }) => sequence)
  const pairing = new Pairing<Entry>()
  const byPixels = ({ hash }: Entry): string | undefined => hash

  for (const [sequence, entries] of oldSequences) matchPixels(entries, newSequences.get(sequence) ?? [], pairing)
  // New sequences are matched last, or a backup copy of a folder would take the metadata from its repainted original.
  const inOldSequences = news.filter(({ sequence }) => oldSequences.has(sequence))
  pairing.addByKey([...olds, ...missing], inOldSequences, byPixels)
  const guessed = [...oldSequences].flatMap(([sequence, entries]) =>
    matchRepainted(entries, newSequences.get(sequence) ?? [], pairing),
  )

  for (const [sequence, entries] of oldSequences) {
    if (newSequences.has(sequence)) continue
    // A sequence that is gone was renamed to the new one that holds most of its pictures.
    const hashes = new Set(entries.map(({ hash }) => hash))
    const free = news.filter((entry) => !oldSequences.has(entry.sequence) && !pairing.oldOf.has(entry))
    const renamed = mostCommon(free.flatMap((entry) => (hashes.has(entry.hash) ? entry.sequence : [])))
    if (renamed === undefined) continue
    matchPixels(entries, newSequences.get(renamed) ?? [], pairing)
    guessed.push(...matchRepainted(entries, newSequences.get(renamed) ?? [], pairing))
  }
  pairing.addByKey([...olds, ...missing], news, byPixels).addByKey(missing, news, ({ place }) => place)

  return {
    oldIds: new Map(Array.from(pairing.oldOf, ([entry, old]) => [entry.fingerprint, old.fingerprint.id])),
    guessed: guessed.map(({ fingerprint }) => fingerprint),
    sequences: Array.from(newSequences.values(), (entries) => entries.map(({ fingerprint }) => fingerprint)),
  }
}

function entriesOf(fingerprints: SliceFingerprint[], kind: Source['kind']): Entry[] {
  const entries = fingerprints.map((fingerprint): Entry => {
    const { name, index, rect, hash } = fingerprint
    if (index !== undefined) return { fingerprint, hash, place: String(index), sequence: '' }
    if (kind === 'linked' && name !== undefined) return { fingerprint, hash, place: name, sequence: sequenceOf(name) }
    return { fingerprint, hash, place: [rect?.y, rect?.x, rect?.width, rect?.height].join(), sequence: '' }
  })
  return entries.sort((a, b) => compareNaturally(a.place, b.place))
}

function sequenceOf(name: string): string {
  return name.replace(/\d+(\.\d)?[^\d/]*$/, '')
}

/** Identical pictures pair in order, so that each repeat of a held frame keeps its own metadata. */
function matchPixels(olds: Entry[], news: Entry[], pairing: Pairing<Entry>): void {
  const hasSamePixels = (old: Entry, fresh: Entry): boolean => old.hash !== undefined && old.hash === fresh.hash
  const isUntouched = olds.length === news.length && olds.every(({ hash }, index) => hash === news[index]?.hash)
  const score = (old: Entry, fresh: Entry): number =>
    (hasSamePixels(old, fresh) ? SAME_PIXELS : 1) + (old.place === fresh.place ? SAME_PLACE_AFTER_RENUMBERING : 0)
  for (const [old, fresh] of isUntouched ? [] : align(olds, news, score)) {
    if (hasSamePixels(old, fresh)) pairing.add(old, fresh)
  }
  pairing.addByKey(olds, news, ({ hash }) => hash)
}

/** Pairs what is left between the pictures that were recognised. Returns the pairs that could have gone another way. */
function matchRepainted(olds: Entry[], news: Entry[], pairing: Pairing<Entry>): Entry[] {
  const isUnpaired = (entry?: Entry): boolean => !!entry && !pairing.newOf.has(entry) && !pairing.oldOf.has(entry)
  if (!olds.some(isUnpaired) || !news.some(isUnpaired)) return []
  const wasRenumbered = olds.some((old) => (pairing.newOf.get(old) ?? old).place !== old.place)
  const placeScore = wasRenumbered ? SAME_PLACE_AFTER_RENUMBERING : SAME_PLACE
  const repainted = align(olds, news, (old, fresh) => {
    if (isUnpaired(old) && isUnpaired(fresh)) return 1 + (old.place === fresh.place ? placeScore : 0)
    return pairing.newOf.get(old) === fresh ? SAME_PIXELS : 0
  }).filter(([old]) => isUnpaired(old))
  for (const [old, fresh] of repainted) pairing.add(old, fresh)

  const hasUnpairedNeighbour = (entry: Entry, sequence: Entry[]): boolean =>
    [-1, 1].some((step) => isUnpaired(sequence[sequence.indexOf(entry) + step]))
  const isAmbiguous = ([old, fresh]: [Entry, Entry]): boolean =>
    hasUnpairedNeighbour(old, olds) || hasUnpairedNeighbour(fresh, news)
  return wasRenumbered ? repainted.filter(isAmbiguous).map(([, fresh]) => fresh) : []
}
