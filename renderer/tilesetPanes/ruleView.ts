import { updateRuleSet } from '#shared/map/edits/ruleSets'
import type { GameMap, Tileset } from '#shared/map/model'
import { ruleLayersOf, ruleSetOf, sourceOf } from '#shared/map/ruleLayers'
import type { CellTest, CellValue, Rule, RuleGroup, RuleSet } from '#shared/map/ruleModel'
import { defineView, type Edit } from '../documents/Tab'
import { currentTileset, currentUse, inTileset, type TilesetProps, type TilesetTab } from './view'

/** What a pattern is painted with: a value, a group of values or, with neither, any. */
export type PatternInk = Pick<CellTest, 'value' | 'group'>

/** What is named here may be gone after an undo or a reload: read it through the functions below. */
interface RulesView {
  setId?: string
  /** A group or a rule. */
  itemId?: string
  /** The group or rule that the pointer is over in the list. */
  hoveredId?: string
  closed: string[]
  ink?: PatternInk
  /** The rule for which picked tiles make a stamp, though it has none yet. */
  stampFor?: string
  showsMore: boolean
}

export const rulesView = defineView<GameMap | Tileset, RulesView>(() => ({ closed: [], showsMore: false }))

export type RuleProps = TilesetProps & { set: RuleSet; rule: Rule }

export function currentRuleSet(tab: TilesetTab): RuleSet | undefined {
  const sets = currentTileset(tab)?.ruleSets ?? []
  return sets.find(({ id }) => id === rulesView(tab).getState().setId) ?? sets[0]
}

/** The selected group, or that of the selected rule. */
export function currentGroup(tab: TilesetTab): RuleGroup | undefined {
  const { itemId } = rulesView(tab).getState()
  return currentRuleSet(tab)?.groups.find(({ id, rules }) => id === itemId || rules.some((rule) => rule.id === itemId))
}

export function currentRule(tab: TilesetTab): Rule | undefined {
  return currentGroup(tab)?.rules.find(({ id }) => id === rulesView(tab).getState().itemId)
}

export function currentItem(tab: TilesetTab): Rule | RuleGroup | undefined {
  return currentRule(tab) ?? currentGroup(tab)
}

/** Opens a rule's group, so that it has a row. */
export function selectItem(tab: TilesetTab, itemId: string | undefined): void {
  const around = currentRuleSet(tab)?.groups.find(({ rules }) => rules.some(({ id }) => id === itemId))
  rulesView(tab).setState(({ closed }) => ({ itemId, closed: closed.filter((id) => id !== around?.id) }))
}

export function showRule(tab: TilesetTab, setId: string, itemId?: string): void {
  rulesView(tab).setState({ setId, ink: undefined })
  selectItem(tab, itemId)
}

/** Makes an edit of the current rule set into one of the tab's document. */
export function inRuleSet(tab: TilesetTab, edit: Edit<RuleSet>): Edit<GameMap | Tileset> {
  const id = currentRuleSet(tab)?.id ?? ''
  return inTileset(tab, (tileset) => updateRuleSet(tileset, id, edit))
}

export function editRuleSet(tab: TilesetTab, edit: Edit<RuleSet>): void {
  tab.edit(inRuleSet(tab, edit))
}

/** Those that its patterns name. Undefined for a set that draws another's, where no layer says whose. */
export function valuesSeenBy(tab: TilesetTab, set: RuleSet): CellValue[] | undefined {
  const { content } = tab
  if (content.kind === 'map') {
    const layer = ruleLayersOf(content).find(
      ({ tileset, ruleSet }) => ruleSet === set.id && tileset === currentUse(tab)?.id,
    )
    if (layer) return ruleSetOf(content, sourceOf(content, layer))?.values
  }
  if (set.values.length > 0) return set.values
  const [only, other] = currentTileset(tab)?.ruleSets?.filter(({ values }) => values.length > 0) ?? []
  return other ? undefined : only?.values
}
