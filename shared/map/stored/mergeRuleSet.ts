import { mapValues, union } from 'es-toolkit'
import { byId, idsOf } from '../../base/collections'
import {
  addConflict,
  keepUsed,
  mapVersions,
  mergeDeep,
  mergeEntries,
  mergeKeyOrder,
  mergeValue,
  otherSide,
  SIDES,
  unlessDeleted,
  within,
  type Item,
  type MergeContext,
  type Rules,
  type Side,
  type Versions,
} from '../../document/merge'
import { numbered, renumberValues } from '../edits/ruleSets'
import type { Tileset } from '../model'
import type { CellValue, Rule, RuleSet } from '../ruleModel'
import { namedRules } from '../rules/matcher'

/** A rule keeps its id when it is moved to another group, so its group merges as a field of its own. */
type GroupedRule = Rule & { group: string }

/** Half of one side's and half of the other's is nobody's. */
const WHOLES: Rules = { pattern: mergeValue, choices: mergeValue, jitter: mergeValue }

export function mergeRuleSet(versions: Versions<RuleSet>, at: MergeContext): RuleSet {
  const groups = mapVersions(versions, (set?: RuleSet) => set?.groups ?? [])
  const bare = mapVersions(groups, (list) => list.map((group) => ({ ...group, rules: [] })))
  const merged = mergeDeep(
    {
      base: { ...versions.base, groups: bare.base },
      ours: { ...versions.ours, groups: bare.ours },
      theirs: { ...versions.theirs, groups: bare.theirs },
    },
    at,
  )

  const all = namedRules({ groups: [...groups.base, ...groups.theirs, ...groups.ours] })
  const names = new Map(all.map(({ rule, name }) => [rule.id, name]))
  const itemOf = (id: string): Item => ({ id, name: names.get(id) ?? id })
  const grouped = mapVersions(groups, (list) =>
    byId(list.flatMap(({ id, rules }) => rules.map((rule): GroupedRule => ({ ...rule, group: id })))),
  )
  const rules = [
    ...mergeEntries(
      grouped,
      { ...within(at, 'rules'), rules: WHOLES },
      itemOf,
      unlessDeleted<GroupedRule>(mergeDeep),
    ).values(),
  ]

  // A deletion that has been chosen is made, whatever uses it.
  const used = at.choices ? [] : rules
  const kept = keepUsed(
    merged.groups,
    bare,
    used.map(({ group }) => group),
    within(at, 'groups'),
  )
  const filled = kept.map((group) => {
    const members = byId(rules.flatMap(({ group: owner, ...rule }) => (owner === group.id ? rule : [])))
    const keys = mapVersions(groups, (list) =>
      idsOf(list.find(({ id }) => id === group.id)?.rules ?? []).filter((id) => members.has(id)),
    )
    const order = mergeKeyOrder(keys, within(at, 'groups', { id: group.id, name: group.name }, 'rules'), itemOf)
    return { ...group, rules: union(order, [...members.keys()]).flatMap((id) => members.get(id) ?? []) }
  })

  const values = mapVersions(versions, (set?: RuleSet) => set?.values ?? [])
  const named = SIDES.flatMap((side) => {
    const [before, now] = [numbersIn(grouped.base.values()), numbersIn(grouped[side].values())]
    const isNew = ({ number }: CellValue): boolean => now.has(number) && !before.has(number)
    return values[side].filter((value) => isNew(value) && numbersIn(used).has(value.number))
  })
  return { ...merged, values: keepUsed(merged.values, values, idsOf(named), within(at, 'values')), groups: filled }
}

function numbersIn(rules: Iterable<Rule>): Set<number | undefined> {
  return new Set([...rules].flatMap(({ pattern }) => pattern.map(({ value }) => value)))
}

/** Two new values of one set that have the same number, as imported ones may, and the free one that the `moved` side's gets. */
export interface NumberClash extends Record<Side, CellValue> {
  set: RuleSet
  moved: Side
  to: number
}

export function numberClashes({ base, ours, theirs }: Versions<Tileset | undefined>): NumberClash[] {
  return (ours?.ruleSets ?? []).flatMap((set) => {
    const valuesIn = (tileset?: Tileset): CellValue[] =>
      tileset?.ruleSets?.find(({ id }) => id === set.id)?.values ?? []
    const values = mapVersions({ base, ours, theirs }, valuesIn)
    const added = (side: Side): CellValue[] => {
      const known = byId([...values.base, ...values[otherSide(side)]])
      return values[side].filter(({ id }) => !known.has(id)).sort((a, b) => a.number - b.number)
    }
    const taken = [...values.base, ...values.ours, ...values.theirs]
    return added('ours').flatMap((our): NumberClash[] => {
      const their = added('theirs').find(({ number }) => number === our.number)
      if (!their) return []
      // By their ids, so that it does not matter which side is ours.
      const moved = our.id < their.id ? 'theirs' : 'ours'
      const renumbered = numbered(moved === 'ours' ? our : their, taken)
      taken.push(renumbered)
      return [{ set, ours: our, theirs: their, moved, to: renumbered.number }]
    })
  })
}

export function withNumbersApart(versions: Versions<Tileset>, clashes: NumberClash[]): Versions<Tileset> {
  const sides = mapValues({ ours: versions.ours, theirs: versions.theirs }, (tileset, side) =>
    clashes.filter(({ moved }) => moved === side).reduce(withNumberMoved, tileset),
  )
  return { ...versions, ...sides }
}

export function withNumberMoved(tileset: Tileset, { set, ours, to }: NumberClash): Tileset {
  return renumberValues(tileset, set.id, new Map([[ours.number, to]]))
}

/** The cells that hold the number are in other files, so someone has to say which value they meant. */
export function addNumberClash(at: MergeContext, { set, ours, theirs }: NumberClash): void {
  const number = String(ours.number)
  const place = within(at, 'ruleSets', { id: set.id, name: set.name }, 'numbers', { id: number, name: number })
  addConflict(place, { ours: ours.id, theirs: theirs.id, isClash: true })
}

/** Gives a value this number, in exchange for its own. */
export function giveNumber(tileset: Tileset, setId: string, valueId: unknown, number: number): Tileset {
  const from = tileset.ruleSets?.find(({ id }) => id === setId)?.values.find(({ id }) => id === valueId)?.number
  if (from === undefined || from === number) return tileset
  return renumberValues(
    tileset,
    setId,
    new Map([
      [from, number],
      [number, from],
    ]),
  )
}
