import { ArrowDown, ArrowUp, Copy, FolderPlus, Plus, Trash2 } from 'lucide-react'
import { namesOf } from '#shared/base/collections'
import { newId } from '#shared/base/ids'
import { uniqueName } from '#shared/base/names'
import * as edits from '#shared/map/edits/ruleSets'
import type { RuleGroup, RuleSet } from '#shared/map/ruleModel'
import { t } from '#shared/messages/translate'
import { actionOn, type Action } from '../../actions/action'
import { editTileset, type TilesetTab } from '../view'
import { rowsOf } from './rows'
import {
  currentGroup,
  currentItem,
  currentRuleSet,
  editRuleSet,
  rulesView,
  selectItem,
  valuesSeenBy,
} from '../ruleView'

const freeName = ({ groups }: RuleSet, name: string): string => uniqueName(name, namesOf(groups))

function emptyGroup(set: RuleSet): RuleGroup {
  return { id: newId(), name: freeName(set, t('rules.group')), rules: [] }
}

/** It goes before the selected one, where it wins. */
export const newRule = actionOn(currentRuleSet, { label: 'rules.newRule', icon: Plus }, (tab: TilesetTab, set) => {
  const group = currentGroup(tab) ?? set.groups[0] ?? emptyGroup(set)
  const place = edits.placeOfRule(set, currentItem(tab)?.id ?? '') ?? { group: group.id, index: 0 }
  const ink = rulesView(tab).getState().ink ?? { value: valuesSeenBy(tab, set)?.[0]?.number }
  const rule = edits.createRule({ pattern: [{ x: 0, y: 0, ...ink }] })
  editRuleSet(tab, (before) =>
    edits.addRule(before.groups.length > 0 ? before : edits.addGroup(before, group), rule, place),
  )
  selectItem(tab, rule.id)
})

export const newGroup = actionOn(
  currentRuleSet,
  { label: 'rules.newGroup', icon: FolderPlus },
  (tab: TilesetTab, set) => {
    const [group, index] = [emptyGroup(set), set.groups.findIndex((each) => each === currentGroup(tab))]
    editRuleSet(tab, (before) => edits.addGroup(before, group, Math.max(0, index)))
    selectItem(tab, group.id)
  },
)

export const duplicateItem = actionOn(
  currentItem,
  { label: 'rules.duplicate', icon: Copy, keys: ['Mod+D'], panels: ['rules'] },
  (tab: TilesetTab, { id }) => {
    const copyId = newId()
    editRuleSet(tab, (set) => edits.duplicateItem(set, id, copyId, (name) => freeName(set, name)))
    selectItem(tab, copyId)
  },
)

export const deleteItem = actionOn(
  currentItem,
  { label: 'rules.delete', icon: Trash2, keys: ['Delete', 'Backspace'], panels: ['rules'] },
  (tab: TilesetTab, { id }) => {
    const listed = (): string[] =>
      rowsOf(currentRuleSet(tab)?.groups ?? [], rulesView(tab).getState().closed).map(({ item }) => item.id)
    const index = listed().indexOf(id)
    editRuleSet(tab, (set) => edits.removeItem(set, id))
    selectItem(tab, listed()[index] ?? listed().at(-1))
  },
)

function moveAction(step: 1 | -1, parts: Omit<Action<TilesetTab>, 'run'>): Action<TilesetTab> {
  return actionOn(currentItem, { ...parts, panels: ['rules'] }, (tab, { id }) => {
    editRuleSet(tab, (set) => edits.stepItem(set, id, step))
    selectItem(tab, id)
  })
}

export const ITEM_ACTIONS: Action<TilesetTab>[] = [
  newRule,
  newGroup,
  duplicateItem,
  deleteItem,
  moveAction(-1, { label: 'rules.moveUp', icon: ArrowUp, keys: ['Alt+ArrowUp'], separated: true }),
  moveAction(1, { label: 'rules.moveDown', icon: ArrowDown, keys: ['Alt+ArrowDown'] }),
]

export const deleteRuleSet = actionOn(
  currentRuleSet,
  { label: 'rules.deleteSet', icon: Trash2 },
  (tab: TilesetTab, { id }) => editTileset(tab, (tileset) => edits.removeRuleSet(tileset, id)),
)
