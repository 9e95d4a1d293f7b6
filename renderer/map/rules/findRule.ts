import { uniq } from 'es-toolkit'
import { LocateFixed } from 'lucide-react'
import { nameOfRule } from '#shared/map/rules/matcher'
import { t } from '#shared/messages/translate'
import { currentRuleSet, rulesView, selectItem } from '../../tilesetPanes/ruleView'
import type { Tool } from '../tool'
import { pointerState } from '../view'
import { tilesUnder } from './firing'
import { ruledLayer } from './view'

/** Says which rules drew what is under the pointer. Each click selects the next of them. */
export const findRule: Tool = {
  id: 'findRule',
  label: 'rules.findRule',
  icon: LocateFixed,
  hidesTransforms: true,
  cursor: () => 'help',
  disabledReason: (tab) => (currentRuleSet(tab) && !ruledLayer(tab) ? t('rules.noLayer') : undefined),
  hint(tab) {
    const [{ pointer }, set] = [pointerState(tab).getState(), currentRuleSet(tab)]
    if (!set) return undefined
    if (!pointer) return t('rules.findHint')
    const names = tilesUnder(tab, pointer).map(({ rule }) => (rule && nameOfRule(set, rule.id)) ?? t('rules.byHand'))
    return names.length > 0 ? t('rules.drawnBy', { names: uniq(names).join(', ') }) : t('rules.drawnByNone')
  },
  press(tab, pointer) {
    const ids = uniq(tilesUnder(tab, pointer).flatMap(({ rule }) => rule?.id ?? []))
    const next = ids[ids.indexOf(rulesView(tab).getState().itemId ?? '') + 1] ?? ids[0]
    if (next !== undefined) selectItem(tab, next)
    return undefined
  },
}
