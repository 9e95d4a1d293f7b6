import { BrickWall, ChevronDown, ChevronRight, Eye, EyeOff, Lock, LockOpen } from 'lucide-react'
import { createElement, useEffect, useRef, type JSX, type PointerEvent } from 'react'
import { setLayer, toggleOtherLayers, type LayerSettings } from '#shared/map/edits/layers'
import type { Layer } from '#shared/map/model'
import { t } from '#shared/messages/translate'
import { bind, bindAll, perform } from '../../actions/action'
import { ActionContextMenu } from '../../actions/ActionMenu'
import { IconButton } from '../../ui/Button'
import { requireName } from '../../ui/fields'
import { ListRow } from '../../ui/ListRow'
import { TextField } from '../../ui/TextField'
import { chooseLayer, type MapTab } from '../view'
import { CURRENT_LAYER_ACTIONS, LAYER_ICONS, layerListView, renameLayer } from './actions'
import css from './LayerList.module.css'
import type { LayerRow } from './rows'

interface Props {
  tab: MapTab
  row: LayerRow
  isCurrent: boolean
  isClosed: boolean
  onPress: (layer: Layer, event: PointerEvent) => void
}

export function LayerItem({ tab, row: { layer, depth }, isCurrent, isClosed, onPress }: Props): JSX.Element {
  const { id, name, visible, locked } = layer
  const set = (settings: LayerSettings): void => tab.edit((map) => setLayer(map, id, settings))
  const fold = (): void =>
    layerListView(tab).setState(({ closed }) => ({
      closed: isClosed ? closed.filter((each) => each !== id) : [...closed, id],
    }))

  const tools = (
    <span className={css.tools}>
      {layer.kind === 'group' && (
        <IconButton
          icon={isClosed ? ChevronRight : ChevronDown}
          label={t('tileset.contentsOf', { name })}
          aria-expanded={!isClosed}
          onClick={fold}
        />
      )}
      {layer.kind === 'tiles' && (
        <IconButton
          icon={BrickWall}
          label={t(layer.collides ? 'tileset.stopColliding' : 'tileset.startColliding', { name })}
          data-faint={!layer.collides}
          onClick={() => set({ collides: !layer.collides })}
        />
      )}
      <IconButton
        icon={locked ? Lock : LockOpen}
        label={t(locked ? 'tileset.unlock' : 'tileset.lock', { name })}
        data-faint={!locked}
        onClick={() => set({ locked: !locked })}
      />
      <IconButton
        icon={visible ? Eye : EyeOff}
        label={t(visible ? 'tileset.hide' : 'tileset.show', { name })}
        onClick={({ altKey }) => (altKey ? tab.edit((map) => toggleOtherLayers(map, id)) : set({ visible: !visible }))}
      />
    </span>
  )
  return (
    <ActionContextMenu actions={() => bindAll(CURRENT_LAYER_ACTIONS, tab)}>
      <ListRow
        label={name || t(`tileset.layer_${layer.kind}`)}
        aria-description={t(`tileset.kind_${layer.kind}`)}
        depth={depth}
        selected={isCurrent}
        leading={createElement(LAYER_ICONS[layer.kind])}
        tools={tools}
        onPointerDown={(event) => onPress(layer, event)}
        onClick={() => chooseLayer(tab, id)}
        onDoubleClick={() => perform(bind(renameLayer, tab))}
      />
    </ActionContextMenu>
  )
}

export function LayerNameEntry({ tab, layer }: { tab: MapTab; layer: Layer }): JSX.Element {
  const input = useRef<HTMLInputElement>(null)
  useEffect(() => input.current?.focus(), [])
  return (
    <div className={css.naming}>
      <TextField
        ref={input}
        label={t('tileset.layerName')}
        value={layer.name}
        validate={requireName}
        onCommit={(text) => tab.edit((map) => setLayer(map, layer.id, { name: text.trim() }))}
        onBlur={() => layerListView(tab).setState({ renaming: undefined })}
      />
    </div>
  )
}
