import type { Annotated, CollisionKind, Property } from '../../../map/model'
import { meaningOf, namesASetting, type Meaning } from './vocabulary'

/** Where a thing says several, the first counts: a tile is often `solid` as well as `oneway`, or a slope. */
const STRONGEST_FIRST: Meaning[] = ['hazard', 'ladder', 'slope', 'oneWay', 'collision', 'passable', 'wall', 'platform']
const STOOD_ON = new Set<Meaning | undefined>(['oneWay', 'collision', 'platform'])

const KINDS: Partial<Record<Meaning, CollisionKind>> = {
  oneWay: 'oneWay',
  // Engines that give a tile or an object this class mean one that can be jumped through.
  platform: 'oneWay',
  collision: 'blocked',
  wall: 'blocked',
  // Until its shape is known: a stair is a poor slope, but nothing falls through it.
  slope: 'blocked',
  passable: 'empty',
  ladder: 'ladder',
  hazard: 'hazard',
}

/** All that a tile, a layer or an object says by its class and its properties. */
export function meaningsOf({ type = '', properties = [] }: Annotated): Meaning[] {
  return [meaningOf(type), ...properties.flatMap(meaningsOfProperty)].filter((meaning) => meaning !== undefined)
}

export function strongest(meanings: (Meaning | undefined)[]): Meaning | undefined {
  return STRONGEST_FIRST.find((meaning) => meanings.includes(meaning))
}

export function kindFor(meanings: (Meaning | undefined)[]): CollisionKind | undefined {
  const meaning = strongest(meanings)
  if (meaning === 'ladder' && meanings.some((each) => STOOD_ON.has(each))) return 'ladderTop'
  return meaning && KINDS[meaning]
}

function meaningsOfProperty(property: Property): (Meaning | undefined)[] {
  if (property.type === 'class') return meaningsOf({ type: property.customType, properties: property.value })
  if (namesASetting(property.name)) return []
  const named = meaningOf(property.name)
  const value = String(property.value).trim()
  if (/^(false|0|no|none|off)$/i.test(value)) {
    if (/^(is_?)?(walk|pass)able$/i.test(property.name)) return ['collision']
    return named === 'collision' ? ['passable'] : []
  }
  if (/^(true|1|yes|on|full|all)?$/i.test(value)) return [named]
  if (named === 'slope' || named === 'hazard') return [named]
  const isKind = named === 'collision' || /^(type|kind|class|tag|종류|타입)$/i.test(property.name)
  return isKind ? [meaningOf(value)] : []
}
