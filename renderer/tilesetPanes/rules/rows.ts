import { moveGroup, moveRule, placeOfRule } from '#shared/map/edits/ruleSets'
import type { Rule, RuleGroup, RuleSet } from '#shared/map/ruleModel'
import { namedRules } from '#shared/map/rules/matcher'

export type RuleRow = { group: RuleGroup; name: string } & (
  { kind: 'group'; item: RuleGroup } | { kind: 'rule'; item: Rule }
)

export function rowsOf(groups: RuleGroup[], closed: string[]): RuleRow[] {
  return groups.flatMap((group): RuleRow[] => {
    const rules = closed.includes(group.id) ? [] : namedRules({ groups: [group] })
    return [
      { kind: 'group', item: group, group, name: group.name },
      ...rules.map(({ rule, name }): RuleRow => ({ kind: 'rule', item: rule, group, name })),
    ]
  })
}

/** What is dragged takes the place of the row that it is dropped on, and a rule dropped on a group goes first in it. */
export function dropOn(set: RuleSet, { kind, item }: RuleRow, target: RuleRow): RuleSet {
  if (kind === 'group')
    return moveGroup(
      set,
      item.id,
      set.groups.findIndex(({ id }) => id === target.group.id),
    )
  return moveRule(set, item.id, placeOfRule(set, target.item.id) ?? { group: target.group.id, index: 0 })
}
