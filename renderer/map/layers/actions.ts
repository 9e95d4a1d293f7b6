import {
  ArrowDown,
  ArrowUp,
  Copy,
  Folder,
  Grid2x2,
  Image,
  Pencil,
  Shapes,
  WandSparkles,
  Trash2,
  type LucideIcon,
} from 'lucide-react'
import { idsOf } from '#shared/base/collections'
import { newId } from '#shared/base/ids'
import { stemOf } from '#shared/base/names'
import { createGroupLayer, createImageLayer, createObjectLayer, createTileLayer } from '#shared/map/create'
import * as edits from '#shared/map/edits/layers'
import { addRuleLayer } from '#shared/map/edits/ruleLayers'
import { allLayers } from '#shared/map/layers'
import type { GameMap, Layer, LayerId } from '#shared/map/model'
import { ruleLayersOf } from '#shared/map/ruleLayers'
import { t, type MessageKey } from '#shared/messages/translate'
import { actionOn, type Action } from '../../actions/action'
import { folderNear } from '../../documents/save'
import { defineView } from '../../documents/Tab'
import { showStatus } from '../../notices/notices'
import { chooseImage } from '../../tilesetPanes/source/choose'
import { currentUse } from '../../tilesetPanes/view'
import { refuseIfStaggered } from '../staggered'
import { chooseLayer, currentLayer, type MapTab } from '../view'
import { layerRows } from './rows'

export const LAYER_ICONS: Record<Layer['kind'], LucideIcon> = {
  tiles: Grid2x2,
  rules: WandSparkles,
  objects: Shapes,
  image: Image,
  group: Folder,
}

export const layerListView = defineView<GameMap, { renaming?: LayerId; closed: LayerId[] }>(() => ({ closed: [] }))

const freshName = (tab: MapTab, kind: Layer['kind']): string =>
  edits.freeLayerName(tab.content, t(`tileset.layer_${kind}`))

function adding(kind: Layer['kind'], create: (tab: MapTab, name: string) => Layer | Promise<Layer>): Action<MapTab> {
  return {
    label: `tileset.new_${kind}`,
    icon: LAYER_ICONS[kind],
    menu: 'layer',
    async run(tab) {
      const layer = await create(tab, freshName(tab, kind))
      tab.edit((map) => edits.addLayer(map, layer, edits.placeAbove(map, currentLayer(tab)?.id)))
      chooseLayer(tab, layer.id)
    },
  }
}

export const NEW_LAYER_ACTIONS: Action<MapTab>[] = [
  { ...adding('tiles', (_, name) => createTileLayer({ name })), keys: ['Mod+Shift+N'] },
  {
    label: 'tileset.new_rules',
    icon: LAYER_ICONS.rules,
    menu: 'layer',
    run(tab) {
      refuseIfStaggered(tab, 'orientation.lacksRules')
      const parts = { id: newId(), name: freshName(tab, 'rules') }
      tab.edit((map) => addRuleLayer(map, parts, currentUse(tab)?.id, edits.placeAbove(map, currentLayer(tab)?.id)))
      chooseLayer(tab, parts.id)
    },
  },
  adding('objects', (_, name) => createObjectLayer({ name })),
  adding('image', async (tab) => {
    const image = await chooseImage(folderNear(tab.document))
    return createImageLayer({ name: edits.freeLayerName(tab.content, stemOf(image.file)), image })
  }),
  adding('group', (_, name) => createGroupLayer({ name })),
]

type Parts = Omit<Action<MapTab>, 'run'>

function onLayer(parts: Parts, run: (tab: MapTab, layer: Layer) => void): Action<MapTab> {
  return actionOn(currentLayer, { menu: 'layer', ...parts }, (tab, layer) => {
    // Until one is chosen the current layer is the top editable one, which this action may change.
    chooseLayer(tab, layer.id)
    run(tab, layer)
  })
}

function stepping(direction: 'up' | 'down', parts: Partial<Parts>): Action<MapTab> {
  const enabled = (tab: MapTab): boolean => currentLayer(tab) !== tab.content.layers.at(direction === 'up' ? -1 : 0)
  return onLayer({ label: `tileset.move_${direction}`, ...parts, enabled }, (tab, { id }) =>
    tab.edit((map) => edits.stepLayer(map, id, direction)),
  )
}

export const renameLayer = onLayer(
  { label: 'tileset.renameLayer', icon: Pencil, keys: ['F2'], panels: ['layers', 'canvas'], separated: true },
  (tab, { id }) => layerListView(tab).setState({ renaming: id }),
)

export const duplicateLayer = onLayer(
  { label: 'tileset.duplicateLayer', icon: Copy, keys: ['Mod+Shift+D'] },
  (tab, { id }) => {
    const copyId = newId()
    tab.edit((map) => edits.duplicateLayer(map, id, copyId))
    chooseLayer(tab, copyId)
  },
)

export const deleteLayer = onLayer(
  { label: 'tileset.deleteLayer', icon: Trash2, keys: ['Delete', 'Backspace'], panels: ['layers'] },
  (tab, { id }) => {
    const index = listed(tab).findIndex((layer) => layer.id === id)
    const readers = idsOf(ruleLayersOf(tab.content).filter(({ source }) => source !== undefined))
    tab.edit((map) => edits.removeLayer(map, id))
    const orphan = ruleLayersOf(tab.content).find((layer) => layer.source === undefined && readers.includes(layer.id))
    if (orphan) showStatus(t('values.lostSource', { name: orphan.name }))
    const next = listed(tab)[index] ?? listed(tab).at(-1)
    if (next) chooseLayer(tab, next.id)
  },
)

export const CURRENT_LAYER_ACTIONS: Action<MapTab>[] = [
  renameLayer,
  duplicateLayer,
  deleteLayer,
  stepping('up', { icon: ArrowUp, keys: ['Mod+Shift+ArrowUp'], separated: true }),
  stepping('down', { icon: ArrowDown, keys: ['Mod+Shift+ArrowDown'] }),
  onLayer({ label: 'tileset.groupLayer', icon: Folder, keys: ['Mod+J'] }, (tab, { id }) =>
    tab.edit((map) => edits.groupLayers(map, [id], createGroupLayer({ name: freshName(tab, 'group') }))),
  ),
  onLayer(
    { label: 'tileset.ungroupLayer', keys: ['Mod+Shift+J'], enabled: (tab) => currentLayer(tab)?.kind === 'group' },
    (tab, { id }) => tab.edit((map) => edits.ungroupLayer(map, id)),
  ),
  onLayer({ label: 'tileset.toggleVisible', keys: ['Mod+Shift+H'], separated: true }, (tab, { id, visible }) =>
    tab.edit((map) => edits.setLayer(map, id, { visible: !visible })),
  ),
  onLayer({ label: 'tileset.toggleLocked', keys: ['Mod+Shift+L'] }, (tab, { id, locked }) =>
    tab.edit((map) => edits.setLayer(map, id, { locked: !locked })),
  ),
  onLayer({ label: 'tileset.showAlone' }, (tab, { id }) => tab.edit((map) => edits.toggleOtherLayers(map, id))),
]

function choosing(label: MessageKey, key: string, step: 1 | -1): Action<MapTab> {
  return onLayer({ label, keys: [key], menu: undefined }, (tab, layer) => {
    const next = listed(tab)[listed(tab).indexOf(layer) + step]
    if (next) chooseLayer(tab, next.id)
  })
}

export const LAYER_ACTIONS = [
  ...NEW_LAYER_ACTIONS,
  ...CURRENT_LAYER_ACTIONS,
  choosing('tileset.layerAbove', 'PageUp', -1),
  choosing('tileset.layerBelow', 'PageDown', 1),
]

/** Opens the groups around a layer, so that it has a row. */
export function revealLayer(tab: MapTab, id: LayerId): void {
  const holds = (group: Layer): boolean => group.kind === 'group' && allLayers(group).some((layer) => layer.id === id)
  const around = allLayers(tab.content).filter(holds)
  layerListView(tab).setState(({ closed }) => ({
    closed: closed.filter((each) => !around.some((group) => group.id === each)),
  }))
}

function listed(tab: MapTab): Layer[] {
  return layerRows(tab.content.layers, layerListView(tab).getState().closed).map(({ layer }) => layer)
}
