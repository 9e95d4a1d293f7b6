import { addLayout } from '#shared/map/edits/layouts'
import * as rules from '#shared/map/edits/ruleSets'
import { blockLayout } from '#shared/map/layouts/orders'
import type { Tileset } from '#shared/map/model'
import { rulesOf } from '#shared/map/rules/matcher'
import { tileKeys } from '#shared/map/tiles'
import type { Dice } from './dice'

/** The edits that the rule editor could offer now, by name. */
export function ruleEdits(dice: Dice, tileset: Tileset) {
  const set = dice.pick(tileset.ruleSets ?? [])
  const [group, rule] = [dice.pick(set?.groups ?? []), set && dice.pick(rulesOf(set))]
  const item = dice.pick([group, rule ?? group])
  const number = 1 + Math.max(0, ...(set?.values ?? []).map((value) => value.number))
  const keys = tileKeys(tileset).slice(0, 3)
  const edit = (change) => () => rules.updateRuleSet(tileset, set.id, change)
  const place = () => ({ group: group.id, index: dice.int(0, 3) })
  const test = () => dice.maybe({ value: dice.pick(set.values)?.number, not: dice.maybe(true) })
  return {
    addLayout: () =>
      addLayout(tileset, set?.id ?? dice.id(), blockLayout([keys]), {
        id: dice.id(),
        number,
        name: dice.name(),
        color: '#336699',
      }),
    ...(set && {
      removeRuleSet: () => rules.removeRuleSet(tileset, set.id),
      addRuleGroup: edit((each) => rules.addGroup(each, { id: dice.id(), name: dice.name(), rules: [] })),
    }),
    ...(group && {
      setRuleGroup: edit((each) =>
        rules.setGroup(each, group.id, { optional: dice.maybe(true), biomes: dice.maybe([dice.name()]) }),
      ),
      addRule: edit((each) => rules.addRule(each, rules.createRule({}, dice.id()), place())),
      stepRule: edit((each) => rules.stepItem(each, item.id, dice.pick([1, -1]))),
      duplicateRule: edit((each) => rules.duplicateItem(each, item.id, dice.id(), dice.name)),
      removeRule: edit((each) => rules.removeItem(each, item.id)),
    }),
    ...(rule && {
      moveRule: edit((each) => rules.moveRule(each, rule.id, place())),
      paintPattern: edit((each) =>
        rules.setRule(each, rule.id, { pattern: rules.withTest(rule.pattern, dice.point(4), test()) }),
      ),
      setRule: edit((each) =>
        rules.setRule(each, rule.id, { choices: [dice.some(keys)], chance: dice.maybe(dice.int(0, 4) / 4) }),
      ),
    }),
  }
}
