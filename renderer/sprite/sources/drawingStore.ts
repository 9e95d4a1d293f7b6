// The old drawings that this machine keeps, for the sprites that were open last.

import { sumBy } from 'es-toolkit'
import { delMany, get, keys, set } from 'idb-keyval'
import { MEBIBYTE } from '#shared/base/limits'

/** What is visible of each drawing, as a `data:` address, by its signature. */
export type OldDrawings = Map<string, string>

/** Latest first. */
type Index = { key: string; bytes: number }[]

const INDEX_KEY = 'index'
const MOST_BYTES = 64 * MEBIBYTE

const keyOf = (file: string): string => `drawings ${file}`

export function storedDrawings(file: string): Promise<OldDrawings | undefined> {
  return get<OldDrawings>(keyOf(file))
}

/** Those that were stored longest ago make room. Call it for one sprite at a time. */
export async function storeDrawings(file: string, drawings: OldDrawings): Promise<void> {
  const latest = { key: keyOf(file), bytes: sumBy([...drawings].flat(), (text) => text.length) }
  const others = ((await get<Index>(INDEX_KEY)) ?? []).filter(({ key }) => key !== latest.key)
  let total = latest.bytes
  const index = [latest, ...others.filter(({ bytes }) => (total += bytes) <= MOST_BYTES)]
  await set(INDEX_KEY, index)
  const wanted = new Set([INDEX_KEY, ...index.map(({ key }) => key)])
  await delMany((await keys<string>()).filter((key) => !wanted.has(key)))
  await set(latest.key, drawings)
}
