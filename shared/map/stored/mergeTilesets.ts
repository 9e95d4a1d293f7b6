import { isRecord } from '../../base/text/parseJson'
import type { Tileset } from '../model'
import { withImageSizes } from '../references'
import { tilesetCodec } from './kinds'

/** Whether two say the same. The sizes of their images are not the user's work, so they do not count. */
export function isSameTileset(a: Tileset, b: Tileset, file: string): boolean {
  const textOf = (tileset: Tileset): string =>
    tilesetCodec.serialize(
      withImageSizes(tileset, () => ({ width: 1, height: 1 })),
      file,
    )
  return textOf(a) === textOf(b)
}

/** The changes that both made to `base`, setting by setting and tile by tile. Where they clash, `ours` holds. */
export function mergeTilesets(base: Tileset, ours: Tileset, theirs: Tileset, file: string): Tileset {
  // Stored and read again, equal values have their keys in one order.
  const stored = (tileset: Tileset): Tileset => tilesetCodec.parse(tilesetCodec.serialize(tileset, file), file)
  const keyed = (tileset: Tileset): unknown => {
    const { terrainSets, ...rest } = stored(tileset)
    return { ...rest, terrainSets: new Map(terrainSets.map((set) => [set.id, set])) }
  }
  // Every part of the result is the same part of one of the three.
  const merged = merge(keyed(base), keyed(ours), keyed(theirs)) as Omit<Tileset, 'terrainSets'> & {
    terrainSets: Map<string, Tileset['terrainSets'][number]>
  }
  return { ...merged, terrainSets: [...merged.terrainSets.values()] }
}

function merge(base: unknown, ours: unknown, theirs: unknown): unknown {
  if (isEqual(base, ours)) return theirs
  const [was, mine, other] = [partsOf(base), partsOf(ours), partsOf(theirs)]
  if (!mine || !other) return ours
  const keys = [...new Set([...mine.keys(), ...other.keys()])]
  const parts = keys.map((key) => [key, merge(was?.get(key), mine.get(key), other.get(key))] as const)
  const kept = parts.filter(([, value]) => value !== undefined)
  return ours instanceof Map ? new Map(kept) : Object.fromEntries(kept)
}

function partsOf(value: unknown): Map<unknown, unknown> | undefined {
  if (value instanceof Map) return value
  return isRecord(value) ? new Map(Object.entries(value)) : undefined
}

function isEqual(a: unknown, b: unknown): boolean {
  const textOf = (whole: unknown): string =>
    JSON.stringify(whole, (_, value: unknown) => (value instanceof Map ? [...value] : value))
  return textOf(a) === textOf(b)
}
