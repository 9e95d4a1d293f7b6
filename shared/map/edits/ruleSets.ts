// A tileset's rule sets, and their groups and rules.

import { derivedId, newId } from '../../base/ids'
import { changeById, mapKeeping, patched } from '../../base/patching'
import type { Point } from '../../base/geometry'
import type { TileKey } from '../cell'
import type { Tileset } from '../model'
import {
  MAX_VALUE,
  type CellTest,
  type CellValue,
  type NewValue,
  type Rule,
  type RuleGroup,
  type RuleSet,
} from '../ruleModel'

/** `index` counts from the first rule of the group. */
export interface RulePlace {
  group: string
  index: number
}

export type RuleSettings = Partial<Omit<Rule, 'id'>>
export type GroupSettings = Partial<Omit<RuleGroup, 'id' | 'rules'>>

const SEEDS = 9_999_999

/** Each has a seed of its own, or two with one chance would pick the same cells. */
export function createRule(settings: RuleSettings = {}, id = newId()): Rule {
  return { pattern: [], choices: [], ...settings, id, seed: parseInt(id.slice(-6), 36) % SEEDS }
}

export function addRuleSet(tileset: Tileset, set: RuleSet): Tileset {
  return { ...tileset, ruleSets: [...(tileset.ruleSets ?? []), set] }
}

export function removeRuleSet(tileset: Tileset, id: string): Tileset {
  const ruleSets = tileset.ruleSets?.filter((set) => set.id !== id)
  return { ...tileset, ruleSets: ruleSets?.length ? ruleSets : undefined }
}

export function updateRuleSet(tileset: Tileset, id: string, edit: (set: RuleSet) => RuleSet): Tileset {
  return patched(tileset, { ruleSets: tileset.ruleSets && changeById(tileset.ruleSets, id, edit) })
}

/**
 * A value's number is drawn from its id. The next free one would be the same on two branches, or be a deleted value's,
 * which closed maps may still hold.
 */
export function numbered(value: NewValue, others: CellValue[]): CellValue {
  for (let tries = 0; ; tries++) {
    // `MAX_VALUE` itself stands for no value in imported patterns.
    const number = 1 + (parseInt(derivedId(value.id, tries), 36) % (MAX_VALUE - 1))
    if (others.every((other) => other.number !== number)) return { ...value, number }
  }
}

export function addGroup(set: RuleSet, group: RuleGroup, index = 0): RuleSet {
  return { ...set, groups: set.groups.toSpliced(index, 0, group) }
}

export function setGroup(set: RuleSet, id: string, settings: GroupSettings): RuleSet {
  return patched(set, { groups: changeById(set.groups, id, (group) => patched(group, settings)) })
}

/** The index counts with the group already taken out. */
export function moveGroup(set: RuleSet, id: string, index: number): RuleSet {
  const group = set.groups.find((each) => each.id === id)
  if (!group || set.groups[index] === group || !(index in set.groups)) return set
  return addGroup(removeItem(set, id), group, index)
}

export function placeOfRule({ groups }: RuleSet, id: string): RulePlace | undefined {
  const group = groups.find(({ rules }) => rules.some((rule) => rule.id === id))
  return group && { group: group.id, index: group.rules.findIndex((rule) => rule.id === id) }
}

export function addRule(set: RuleSet, rule: Rule, { group: id, index }: RulePlace): RuleSet {
  const groups = changeById(set.groups, id, (group) => ({ ...group, rules: group.rules.toSpliced(index, 0, rule) }))
  return patched(set, { groups })
}

function mapRules(set: RuleSet, change: (rule: Rule) => Rule): RuleSet {
  const groups = mapKeeping(set.groups, (group) => patched(group, { rules: mapKeeping(group.rules, change) }))
  return patched(set, { groups })
}

/** An undefined value clears that setting. */
export function setRule(set: RuleSet, id: string, settings: RuleSettings): RuleSet {
  return mapRules(set, (rule) => (rule.id === id ? patched(rule, settings) : rule))
}

/** The index counts with the rule already taken out. */
export function moveRule(set: RuleSet, id: string, to: RulePlace): RuleSet {
  const from = placeOfRule(set, id)
  const rule = from && set.groups.find((group) => group.id === from.group)?.rules[from.index]
  if (!rule || (from.group === to.group && from.index === to.index)) return set
  const without = removeItem(set, id)
  const moved = addRule(without, rule, to)
  return moved === without ? set : moved
}

/** A group or a rule, one place earlier or later. A rule at the end of its group goes into the next. */
export function stepItem(set: RuleSet, id: string, step: 1 | -1): RuleSet {
  const place = placeOfRule(set, id)
  const at = set.groups.findIndex((group) => group.id === (place?.group ?? id))
  if (!place) return moveGroup(set, id, at + step)
  if (set.groups[at]?.rules[place.index + step]) return moveRule(set, id, { ...place, index: place.index + step })
  const next = set.groups[at + step]
  return next ? moveRule(set, id, { group: next.id, index: step > 0 ? 0 : next.rules.length }) : set
}

/** A group or a rule. The copy goes directly after it, as `copyId`. */
export function duplicateItem(set: RuleSet, id: string, copyId: string, name: (name: string) => string): RuleSet {
  const groups = set.groups.flatMap((group) => {
    if (group.id === id)
      return [
        group,
        { ...group, id: copyId, name: name(group.name), rules: group.rules.map((rule) => createRule(rule)) },
      ]
    if (!group.rules.some((rule) => rule.id === id)) return group
    return {
      ...group,
      rules: group.rules.flatMap((rule) => (rule.id === id ? [rule, createRule(rule, copyId)] : rule)),
    }
  })
  return { ...set, groups }
}

/** A group or a rule. */
export function removeItem(set: RuleSet, id: string): RuleSet {
  const groups = set.groups.flatMap((group) => {
    const rules = group.rules.filter((rule) => rule.id !== id)
    return group.id === id ? [] : rules.length === group.rules.length ? group : { ...group, rules }
  })
  return { ...set, groups }
}

/** With no `test`, that cell may hold anything. */
export function withTest(pattern: CellTest[], { x, y }: Point, test?: Omit<CellTest, 'x' | 'y'>): CellTest[] {
  const others = pattern.filter((each) => each.x !== x || each.y !== y)
  return test ? [...others, { x, y, ...test }].sort((a, b) => a.y - b.y || a.x - b.x) : others
}

export function withRuleTiles(set: RuleSet, moved: (key: TileKey) => TileKey): RuleSet {
  const drawing = mapRules(set, (rule) => ({ ...rule, choices: rule.choices.map((keys) => keys.map(moved)) }))
  return patched(drawing, { opaqueTiles: set.opaqueTiles?.map(moved) })
}

/** Gives values other numbers. Patterns follow, and so do those of sets that can only be drawing this one's values. */
export function renumberValues(tileset: Tileset, id: string, moves: ReadonlyMap<number, number>): Tileset {
  const moved = (number: number): number => moves.get(number) ?? number
  const isAlone = tileset.ruleSets?.every((set) => set.id === id || set.values.length === 0)
  const ruleSets = tileset.ruleSets?.map((set) => {
    if (set.id !== id && !isAlone) return set
    const values = set.values.map((value) => ({ ...value, number: moved(value.number) }))
    return withPatternValues({ ...set, values }, moved)
  })
  return moves.size === 0 ? tileset : { ...tileset, ruleSets }
}

function withPatternValues(set: RuleSet, moved: (number: number) => number): RuleSet {
  return mapRules(set, (rule) =>
    patched(rule, {
      pattern: mapKeeping(rule.pattern, (test) => patched(test, { value: test.value && moved(test.value) })),
      outside: typeof rule.outside === 'number' ? moved(rule.outside) : rule.outside,
    }),
  )
}
