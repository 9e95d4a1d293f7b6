import { WandSparkles } from 'lucide-react'
import { newId } from '#shared/base/ids'
import { addLayout } from '#shared/map/edits/layouts'
import type { CellValue, RuleSet } from '#shared/map/ruleModel'
import { rulesOf } from '#shared/map/rules/matcher'
import { t } from '#shared/messages/translate'
import { actionOn } from '../../actions/action'
import { showDialog } from '../../ui/Dialog'
import { chooseTool, currentTileset, editTileset, selectedKeys, type TilesetTab } from '../view'
import { LayoutDialog, type LayoutTarget } from './LayoutDialog'
import { currentRuleSet, showRule } from '../ruleView'

export const LAYOUT_ACTION = {
  label: 'rules.fromLayout',
  icon: WandSparkles,
  enabled: (tab: TilesetTab): boolean => currentTileset(tab)?.image !== undefined,
} as const

/** The values that no rule names yet, then a new one, then the others. */
export function targetsAmong(
  values: CellValue[],
  name: string,
  sets: RuleSet[],
  parts: Pick<LayoutTarget, 'apply' | 'into'>,
): LayoutTarget[] {
  const named = new Set(sets.flatMap(rulesOf).flatMap(({ pattern }) => pattern.map(({ value }) => value)))
  const targetsFor = (hasArt: boolean): LayoutTarget[] =>
    values
      .filter(({ number }) => named.has(number) === hasArt)
      .map((value) => ({ ...parts, values, value, label: t('rules.target_value', { name: value.name }) }))
  return [...targetsFor(false), { ...parts, values, label: t('rules.target_newValue', { name }) }, ...targetsFor(true)]
}

/** In the tileset editor, where there is no layer to make. */
export const layoutInTileset = actionOn(
  currentTileset,
  { ...LAYOUT_ACTION, menu: 'tileset' },
  (tab: TilesetTab, tileset) => {
    const applyIn =
      (setId: string): LayoutTarget['apply'] =>
      (layout, value) => {
        editTileset(tab, (before) => addLayout(before, setId, layout, value))
        chooseTool(tab, 'rule')
        showRule(tab, setId)
      }
    const set = currentRuleSet(tab)
    const targets = [
      ...(set?.values.length ? targetsAmong(set.values, set.name, [set], { into: set, apply: applyIn(set.id) }) : []),
      { label: t('rules.target_newSet'), values: [], apply: applyIn(newId()) },
    ]
    showDialog((close) => <LayoutDialog tileset={tileset} keys={selectedKeys(tab)} targets={targets} close={close} />)
  },
)
