import { once, range } from 'es-toolkit'
import type { LegendEntry } from '../../runtime/cellKinds'
import { isNamedKind, kindOfPart, partOf } from '../cellParts'
import { COLLISION_CHARACTERS, legendEntryOf } from '../collisionKinds'
import { COLLISION_KINDS, type CollisionKind } from '../model'

/**
 * What parts of cells are spelled with: letters, then ideographs. Each is one UTF-16 unit that needs no escape in JSON,
 * C# or C++, and that normalising leaves alone.
 */
const spareCharacters = once(() =>
  [
    ...Array.from('ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz'),
    ...range(0x4e00, 0x9fa6).map((code) => String.fromCharCode(code)),
  ].filter((character) => !Object.values(COLLISION_CHARACTERS).includes(character)),
)

export interface Legend {
  characters: Map<CollisionKind, string>
  entries: Record<string, LegendEntry>
}

/** Spells the kinds that an area uses. If they outnumber the characters, parts grow to ever coarser steps until they fit. */
export function legendFor(used: ReadonlySet<CollisionKind>): Legend {
  const parts = [...used].filter((kind) => !isNamedKind(kind))
  let spelled: CollisionKind[] = parts
  for (let steps = 256; parts.length > 0 && new Set(spelled).size > spareCharacters().length; steps /= 2)
    spelled = parts.map((kind) => coarsened(kind, steps))

  const distinct = new Set(spelled)
  const named = COLLISION_KINDS.filter((kind) => used.has(kind) || distinct.has(kind))
  const characters = new Map<CollisionKind, string>([
    ...named.map((kind) => [kind, COLLISION_CHARACTERS[kind]] as const),
    ...[...distinct]
      .filter((kind) => !isNamedKind(kind))
      .map((kind, at) => [kind, spareCharacters()[at] ?? ''] as const),
  ])
  const entries = [...characters].flatMap(([kind, character]) => {
    const entry = legendEntryOf(kind)
    return entry ? [[character, entry] as const] : []
  })
  parts.forEach((kind, at) => characters.set(kind, characters.get(spelled[at] ?? kind) ?? ''))
  return { characters, entries: Object.fromEntries(entries) }
}

function coarsened(kind: CollisionKind, steps: number): CollisionKind {
  const part = partOf(kind)
  if (!part) return kind
  const down = (share: number): number => Math.floor(share * steps) / steps
  const up = (share: number): number => Math.ceil(share * steps) / steps
  if ('floor' in part) return kindOfPart({ ...part, floor: [up(part.floor[0]), up(part.floor[1])] })
  const [left, top, right, bottom] = part.rect
  return kindOfPart({ ...part, rect: [down(left), down(top), up(right), up(bottom)] })
}
