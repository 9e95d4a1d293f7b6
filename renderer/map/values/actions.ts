import { Eraser, Pin, PinOff, Plus, SquareOff, Trash2 } from 'lucide-react'
import { namesOf } from '#shared/base/collections'
import { newId } from '#shared/base/ids'
import { uniqueName } from '#shared/base/names'
import { addValue, removeValue, valuesOf } from '#shared/map/edits/ruleLayers'
import { releaseLoosePins } from '#shared/map/edits/values'
import { sourceOf, tilesetOfLayer } from '#shared/map/ruleLayers'
import type { CellValue } from '#shared/map/ruleModel'
import { t } from '#shared/messages/translate'
import { actionOn, type Action } from '../../actions/action'
import { freeHue } from '../../ui/ColorField'
import { cellsIn, valueStamp } from '../stamps'
import {
  chooseStamp,
  currentLayer,
  currentRuleLayer,
  currentValues,
  mapView,
  stampingTool,
  type MapTab,
  type MapView,
} from '../view'

/** Undefined while the brush holds several. */
export function currentValue(tab: MapTab): CellValue | undefined {
  const stamp = currentValues(tab)
  const numbers = stamp ? cellsIn(stamp) : []
  const values = numbers.length === 1 ? valuesOf(tab.content, currentLayer(tab)?.id ?? '') : []
  return values.find(({ number }) => number === numbers[0])
}

/** False while the tileset that has the current layer's values is missing. */
export function hasValuesAtHand(tab: MapTab): boolean {
  const layer = currentRuleLayer(tab)
  const use = layer && tilesetOfLayer(tab.content, sourceOf(tab.content, layer))
  return use !== undefined && !use.shared?.isMissing
}

export const newValue = actionOn(
  currentRuleLayer,
  { label: 'values.add', icon: Plus, enabled: hasValuesAtHand },
  (tab, { id }) => {
    const values = valuesOf(tab.content, id)
    const color = freeHue(values)
    tab.edit((map) => addValue(map, id, { id: newId(), name: uniqueName(t('values.value'), namesOf(values)), color }))
    const added = valuesOf(tab.content, id).at(-1)
    if (added) chooseStamp(tab, valueStamp(added.number))
  },
)

export const deleteValue = actionOn(
  currentValue,
  { label: 'values.delete', icon: Trash2, keys: ['Delete', 'Backspace'], panels: ['values'] },
  (tab, { id }) => tab.edit((map) => removeValue(map, currentLayer(tab)?.id ?? '', id)),
)

const viewOf = (tab: MapTab): MapView => mapView(tab).getState()
const isErasing = (tab: MapTab): boolean => viewOf(tab).toolId === 'eraser'
const isPinning = (tab: MapTab): boolean => viewOf(tab).onRules !== 'values'

function pinning(parts: Omit<Action<MapTab>, 'run'>, choice: (tab: MapTab) => Partial<MapView>): Action<MapTab> {
  return actionOn(currentRuleLayer, parts, (tab) => mapView(tab).setState({ paints: 'tiles', ...choice(tab) }))
}

const togglePins = pinning({ label: 'values.pinTiles', icon: Pin, keys: ['Shift+P'], checked: isPinning }, (tab) => ({
  onRules: isPinning(tab) ? 'values' : 'pins',
  ...(viewOf(tab).toolId === 'findRule' && { toolId: 'brush' }),
}))

const pinsBare = (tab: MapTab): boolean => viewOf(tab).onRules === 'barePins' && !isErasing(tab)

export const PIN_ACTIONS: Action<MapTab>[] = [
  pinning({ label: 'values.pinBare', icon: SquareOff, checked: pinsBare }, (tab) => ({
    onRules: pinsBare(tab) ? 'pins' : 'barePins',
    toolId: stampingTool(viewOf(tab)),
  })),
  pinning({ label: 'values.unpin', icon: Eraser, checked: (tab) => isPinning(tab) && isErasing(tab) }, () => ({
    onRules: 'pins',
    toolId: 'eraser',
  })),
]

export const releaseImported = actionOn(
  currentRuleLayer,
  {
    label: 'values.releaseImported',
    icon: PinOff,
    enabled: (tab) => currentRuleLayer(tab)?.pins?.some(({ loose }) => loose) ?? false,
  },
  (tab, { id }) => tab.edit((map) => releaseLoosePins(map, id)),
)

export const VALUE_ACTIONS = [newValue, deleteValue, togglePins, ...PIN_ACTIONS, releaseImported]
