// The lines that surfaces are drawn with, which are the legend's entries.

import weakMemoize from '@emotion/weak-memoize'
import { uniqBy } from 'es-toolkit'
import { groupBy } from '#shared/base/collections'
import { t } from '#shared/messages/translate'
import { innerSurfaces, listItems, surfacesOf, type Proof } from '#shared/playtest/reach/proof'
import type { FloorSpan } from '#shared/playtest/reach/reach'
import { MARK_COLORS } from '../canvas/Badge'

/** They differ by their dashes or their symbols too, so that they can be told apart without their colours. */
export interface LegendEntry {
  kind: 'reachable' | 'deadEnd' | 'noRoute'
  label: string
  color: string
  /** In widths of the line. */
  dash: number[]
  /** An SVG path round 0, 0, in screen pixels. */
  symbol?: string
  surfaces: FloorSpan[]
}

// 5 colours and 7 symbols, so that a pair repeats only after 35 sets of items.
const ITEM_COLORS = ['#5eb8ff', '#ee8fff', '#ff9d4d', '#f2f2f2', '#9484ff']
const ITEM_SYMBOLS = [
  'M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0z',
  'M0-5.5L5 3.5H-5z',
  'M-3.5-3.5h7v7h-7z',
  'M0-5.5L5.5 0L0 5.5L-5.5 0z',
  'M0 5.5L5-3.5H-5z',
  'M-1.5-5.5h3v11h-3z',
  'M-4.5-5h9L-4.5 5h9z',
]

/** One for each set of items, the smallest first. A dead end is in one of those as well as in its own. */
const entriesOfWorld = weakMemoize((proof: Proof): LegendEntry[] => {
  const surfaces = innerSurfaces(surfacesOf(proof))
  const reached = surfaces.filter(({ verdict }) => verdict !== 'noRoute')
  const bySet = groupBy(reached, ({ needs }) => nameOfSet(needs))
  const lastFound = (needs: string[]): number =>
    Math.max(...needs.map((item) => proof.reach.pickups.findIndex(({ gives }) => gives === item)))
  const sets = uniqBy(
    reached.flatMap(({ needs }) => (needs.length > 0 ? [needs] : [])),
    nameOfSet,
  ).sort((a, b) => a.length - b.length || lastFound(a) - lastFound(b))

  const plain = t(sets.length > 0 ? 'reach.key_noItems' : 'reach.key_reachable')
  const withVerdict = (kind: 'deadEnd' | 'noRoute', color: string, dash: number[]): LegendEntry => {
    const own = surfaces.filter(({ verdict }) => verdict === kind)
    return { kind, label: t(`reach.key_${kind}`), color, dash, surfaces: own }
  }
  return [
    { kind: 'reachable', label: plain, color: MARK_COLORS.good, dash: [], surfaces: bySet.get(nameOfSet([])) ?? [] },
    ...sets.map((needs, index): LegendEntry => ({
      kind: 'reachable',
      label: t('reach.key_needs', { items: listItems(needs) }),
      color: ITEM_COLORS[index % ITEM_COLORS.length] ?? MARK_COLORS.plain,
      dash: [],
      symbol: ITEM_SYMBOLS[index % ITEM_SYMBOLS.length],
      surfaces: bySet.get(nameOfSet(needs)) ?? [],
    })),
    withVerdict('deadEnd', MARK_COLORS.caution, [3, 1.5]),
    withVerdict('noRoute', MARK_COLORS.bad, [1, 1]),
  ]
})

const entriesByRoom = weakMemoize<Proof, Map<string, LegendEntry[]>>(() => new Map())

/** With the surfaces of one room, or of them all. A set of items looks the same in every room. */
export function legendEntriesOf(proof: Proof, room?: string): LegendEntry[] {
  if (room === undefined) return entriesOfWorld(proof)
  const entries =
    entriesByRoom(proof).get(room) ??
    entriesOfWorld(proof).map((entry) => ({
      ...entry,
      surfaces: entry.surfaces.filter((surface) => surface.room === room),
    }))
  entriesByRoom(proof).set(room, entries)
  return entries
}

function nameOfSet(items: string[]): string {
  return JSON.stringify(items.toSorted())
}
