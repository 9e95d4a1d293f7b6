import { ListTree, X } from 'lucide-react'
import { newId } from '#shared/base/ids'
import { setUpLayout } from '#shared/map/edits/layouts'
import { valuesOf } from '#shared/map/edits/ruleLayers'
import type { LayerId, MapTileset } from '#shared/map/model'
import { ruleLayersOf, ruleSetOf, sourceOf } from '#shared/map/ruleLayers'
import { t } from '#shared/messages/translate'
import { actionOn, onlyWhile, type Action } from '../../actions/action'
import { ITEM_ACTIONS } from '../../tilesetPanes/rules/actions'
import { LAYOUT_ACTION, targetsAmong } from '../../tilesetPanes/rules/layoutAction'
import { LayoutDialog, type LayoutTarget } from '../../tilesetPanes/rules/LayoutDialog'
import { showDialog } from '../../ui/Dialog'
import { stampKeys, valueStamp } from '../stamps'
import { presentUse } from '../tilesets/actions'
import { chooseLayer, chooseStamp, currentRuleLayer, mapView, type MapTab } from '../view'
import { findRule } from './findRule'
import { closeRuleEditor, isEditingRules, openRuleEditor } from './view'

export const layoutInMap = actionOn(
  presentUse,
  { ...LAYOUT_ACTION, menu: 'layer', separated: true },
  (tab: MapTab, use) => {
    const keys = stampKeys(mapView(tab).getState().stamp, use)
    const targets = targetsIn(tab, use)
    showDialog((close) => (
      <LayoutDialog tileset={use.tileset} keys={keys.length > 1 ? keys : []} targets={targets} close={close} />
    ))
  },
)

/** A value of the current rule layer, or else of the top one; or a new layer. Each leaves the brush ready. */
function targetsIn(tab: MapTab, use: MapTileset): LayoutTarget[] {
  const applyOn =
    (layerId: LayerId): LayoutTarget['apply'] =>
    (layout, value) => {
      tab.edit((map) => setUpLayout(map, layerId, use.id, layout, value))
      chooseLayer(tab, layerId)
      chooseStamp(tab, valueStamp(value.number))
    }
  const fresh = { label: t('rules.target_newLayer'), values: [], apply: applyOn(newId()) }
  const [map, layers] = [tab.content, ruleLayersOf(tab.content)]
  const chosen = currentRuleLayer(tab) ?? layers.at(-1)
  const painted = chosen && sourceOf(map, chosen)
  if (!painted || !ruleSetOf(map, painted)) return [fresh]
  const sets = layers.flatMap((layer) => (sourceOf(map, layer) === painted && ruleSetOf(map, layer)) || [])
  return [...targetsAmong(valuesOf(map, painted.id), painted.name, sets, { apply: applyOn(painted.id) }), fresh]
}

export const editRules: Action<MapTab> = {
  label: 'rules.edit',
  icon: ListTree,
  menu: 'layer',
  keys: ['U'],
  enabled: (tab) => presentUse(tab) !== undefined || currentRuleLayer(tab) !== undefined,
  checked: isEditingRules,
  run: (tab) => (isEditingRules(tab) ? closeRuleEditor(tab) : openRuleEditor(tab)),
}

export const closeRules: Action<MapTab> = {
  label: 'rules.close',
  icon: X,
  keys: ['Escape'],
  enabled: isEditingRules,
  run: closeRuleEditor,
}

export const pointAtRules: Action<MapTab> = {
  label: findRule.label,
  icon: findRule.icon,
  keys: ['Shift+U'],
  enabled: isEditingRules,
  checked: (tab) => mapView(tab).getState().toolId === findRule.id,
  run: (tab) => mapView(tab).setState({ toolId: findRule.id, paints: 'tiles' }),
}

export const RULE_ACTIONS: Action<MapTab>[] = [
  layoutInMap,
  editRules,
  pointAtRules,
  closeRules,
  ...onlyWhile(isEditingRules, ITEM_ACTIONS),
]
