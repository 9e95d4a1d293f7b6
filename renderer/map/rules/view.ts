import type { GameMap } from '#shared/map/model'
import { ruleLayersOf } from '#shared/map/ruleLayers'
import type { RuleLayer } from '#shared/map/ruleModel'
import { defineView } from '../../documents/Tab'
import { currentRuleSet, showRule } from '../../tilesetPanes/ruleView'
import { currentUse, showTileset } from '../../tilesetPanes/view'
import { currentRuleLayer, mapView, type MapTab } from '../view'

const ruleEditor = defineView<GameMap, { isOpen: boolean }>(() => ({ isOpen: false }))

/** Pins are chosen from the palette, which the rules would hide. */
export const isEditingRules = (tab: MapTab): boolean =>
  ruleEditor(tab).getState().isOpen && mapView(tab).getState().onRules === 'values' && currentUse(tab) !== undefined

export function openRuleEditor(tab: MapTab): void {
  showRulesOfLayer(tab)
  ruleEditor(tab).setState({ isOpen: true })
  mapView(tab).setState({ toolId: 'findRule', paints: 'tiles', onRules: 'values' })
}

export function closeRuleEditor(tab: MapTab): void {
  ruleEditor(tab).setState({ isOpen: false })
  if (mapView(tab).getState().toolId === 'findRule') mapView(tab).setState({ toolId: 'brush' })
}

export function showRulesOfLayer(tab: MapTab): void {
  const layer = currentRuleLayer(tab)
  if (!layer) return
  showTileset(tab, layer.tileset)
  if (layer.ruleSet !== undefined && layer.ruleSet !== currentRuleSet(tab)?.id) showRule(tab, layer.ruleSet)
}

/** The layer that the rules being edited draw: the current one, if they do. */
export function ruledLayer(tab: MapTab): RuleLayer | undefined {
  const [use, set] = [currentUse(tab), currentRuleSet(tab)]
  const drawn = ruleLayersOf(tab.content).filter(
    ({ tileset, ruleSet }) => set && tileset === use?.id && ruleSet === set.id,
  )
  return drawn.find((layer) => layer === currentRuleLayer(tab)) ?? drawn[0]
}
