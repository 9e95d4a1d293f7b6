import { byId } from '../base/collections'

/** One thing three times: as the source had it, as the designer has it, and as the source has it now. */
export interface Versions<Value> {
  base: Value
  ours: Value
  theirs: Value
}

/** Equality of plain data, in which a key that is undefined is not there. */
export function isSame(a: unknown, b: unknown): boolean {
  if (a === b) return true
  if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null) return false
  const [left, right] = [definedEntries(a), new Map(definedEntries(b))]
  const isAlike = Array.isArray(a) === Array.isArray(b) && left.length === right.size
  return isAlike && left.every(([key, value]) => isSame(value, right.get(key)))
}

function definedEntries(value: object): [string, unknown][] {
  return Object.entries(value).filter(([, item]) => item !== undefined)
}

/** The source's value, unless the designer changed it. */
export function mergeValue<Value>({ base, ours, theirs }: Versions<Value>): Value {
  return isSame(base, ours) ? theirs : ours
}

export function mergeFields<Item extends object>({ base, ours, theirs }: Versions<Item>, keys: (keyof Item)[]): Item {
  const merged = { ...ours }
  for (const key of keys) {
    merged[key] = mergeValue({ base: base[key], ours: ours[key], theirs: theirs[key] })
    if (merged[key] === undefined) delete merged[key]
  }
  return merged
}

/** What the source removed goes, unless the designer had changed it. What the designer removed stays away. */
export function mergeList<Item extends { id: string }>(
  lists: Versions<Item[]>,
  mergeItem: (versions: Versions<Item>) => Item = mergeValue,
): Item[] {
  const [bases, ours, theirs] = [byId(lists.base), byId(lists.ours), byId(lists.theirs)]
  return mergeOrder(lists).flatMap((id) => {
    const [base, our, their] = [bases.get(id), ours.get(id), theirs.get(id)]
    if (!base || !our) return our ?? their ?? []
    if (their) return mergeItem({ base, ours: our, theirs: their })
    return isSame(base, our) ? [] : our
  })
}

/** The designer's ids with the source's new ones among them, in the source's order unless the designer chose another. */
export function mergeOrder({ base, ours, theirs }: Versions<{ id: string }[]>): string[] {
  const [baseIds, ourIds, theirIds] = [idsOf(base), idsOf(ours), idsOf(theirs)]
  const isCommon = (id: string): boolean => baseIds.has(id) && ourIds.has(id) && theirIds.has(id)
  const common = (ids: Set<string>): string[] => [...ids].filter(isCommon)
  const queue = mergeValue({ base: common(baseIds), ours: common(ourIds), theirs: common(theirIds) })
  let turn = 0
  const order = Array.from(ourIds, (id) => (isCommon(id) ? (queue[turn++] ?? id) : id))

  const listed = [...theirIds]
  const placed = new Set(order)
  listed.forEach((id, index) => {
    if (baseIds.has(id) || placed.has(id)) return
    const before = listed.findLast((other, at) => at < index && placed.has(other))
    const after = listed.find((other, at) => at > index && placed.has(other))
    order.splice(placeBetween(order, before, after, theirIds), 0, id)
    placed.add(id)
  })
  return order
}

function placeBetween(
  order: string[],
  before: string | undefined,
  after: string | undefined,
  theirs: Set<string>,
): number {
  const afterIndex = after === undefined ? order.length : order.indexOf(after)
  if (before === undefined) return afterIndex
  const beforeIndex = order.indexOf(before)
  const isReversed = afterIndex === beforeIndex - 1
  if (isReversed) return beforeIndex
  // What the designer put after an item, such as its duplicate, stays with it.
  const next = order.findIndex((id, index) => index > beforeIndex && theirs.has(id))
  return next < 0 ? order.length : next
}

function idsOf(items: { id: string }[]): Set<string> {
  return new Set(items.map(({ id }) => id))
}
