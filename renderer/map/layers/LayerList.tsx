import { xor } from 'es-toolkit'
import { BrickWall, ChevronDown, ChevronRight, Eye, EyeOff, Lock, LockOpen, Plus } from 'lucide-react'
import { createElement, useEffect, useRef, useState, type JSX, type PointerEvent } from 'react'
import { useStore } from 'zustand'
import { moveLayer, setLayer, toggleOtherLayers, type LayerSettings } from '#shared/map/edits/layers'
import type { Layer } from '#shared/map/model'
import { t } from '#shared/messages/translate'
import { bind, bindAll, perform } from '../../actions/action'
import { ActionButton } from '../../actions/ActionButton'
import { ActionContextMenu, MenuButton } from '../../actions/ActionMenu'
import { trackDrag } from '../../canvas/drag'
import { useTabValue } from '../../documents/editor'
import { IconButton } from '../../ui/Button'
import { commitTyping, requireName } from '../../ui/fields'
import { ListRow } from '../../ui/ListRow'
import { Hint, Section } from '../../ui/Section'
import { TextField } from '../../ui/TextField'
import { chooseLayer, currentLayer, useSettledMap, type MapProps } from '../view'
import {
  CURRENT_LAYER_ACTIONS,
  deleteLayer,
  duplicateLayer,
  LAYER_ICONS,
  layerListView,
  NEW_LAYER_ACTIONS,
  renameLayer,
  revealLayer,
} from './actions'
import css from './LayerList.module.css'
import { dropAt, layerRows, placeOfDrop, type DropPosition, type LayerRow } from './rows'

const DRAG_SLACK = 5

export function LayerList({ tab }: MapProps): JSX.Element {
  const map = useSettledMap(tab)
  const currentId = useTabValue(tab, () => currentLayer(tab)?.id)
  const { closed, renaming } = useStore(layerListView(tab))
  const [drop, setDrop] = useState<DropPosition>()
  const list = useRef<HTMLUListElement>(null)
  const rows = layerRows(map.layers, closed)

  useEffect(() => {
    if (currentId !== undefined) revealLayer(tab, currentId)
    list.current?.querySelector('[aria-current=true]')?.scrollIntoView({ block: 'nearest' })
  }, [tab, currentId])

  function dropUnder({ id }: Layer, clientY: number): DropPosition | undefined {
    const box = list.current?.getBoundingClientRect()
    const found = box && dropAt(rows, ((clientY - box.top) / box.height) * rows.length)
    return found && placeOfDrop(tab.content, id, found) && found
  }

  function press(layer: Layer, start: PointerEvent): void {
    commitTyping()
    chooseLayer(tab, layer.id)
    if (start.button !== 0) return
    const aim = ({ clientY }: { clientY: number }): DropPosition | undefined =>
      Math.abs(clientY - start.clientY) < DRAG_SLACK ? undefined : dropUnder(layer, clientY)
    trackDrag({
      move: (event) => setDrop(aim(event)),
      end(event) {
        const last = aim(event)
        const place = last && placeOfDrop(tab.content, layer.id, last)
        setDrop(undefined)
        if (place) tab.edit((content) => moveLayer(content, layer.id, place))
      },
      cancel: () => setDrop(undefined),
    })
  }

  const tools = (
    <>
      <MenuButton icon={Plus} label={t('tileset.addLayer')} actions={() => bindAll(NEW_LAYER_ACTIONS, tab)} />
      <ActionButton action={duplicateLayer} tab={tab} />
      <ActionButton action={deleteLayer} tab={tab} />
    </>
  )
  return (
    <Section title={t('tileset.layers')} tools={tools} panel="layers" flush grow>
      <ul ref={list} className={css.list}>
        {rows.map(({ layer, depth, isVisible }) => (
          <li key={layer.id} data-drop={drop?.target === layer.id ? drop.where : undefined} data-hidden={!isVisible}>
            {renaming === layer.id ? (
              <LayerNameEntry tab={tab} layer={layer} />
            ) : (
              <LayerItem tab={tab} layer={layer} depth={depth} isCurrent={layer.id === currentId} onPress={press} />
            )}
          </li>
        ))}
      </ul>
      {rows.length === 0 && <Hint>{t('tileset.noLayers')}</Hint>}
    </Section>
  )
}

interface ItemProps extends MapProps, Omit<LayerRow, 'isVisible'> {
  isCurrent: boolean
  onPress: (layer: Layer, event: PointerEvent) => void
}

function LayerItem({ tab, layer, depth, isCurrent, onPress }: ItemProps): JSX.Element {
  const { id, name, visible, locked } = layer
  const isClosed = useStore(layerListView(tab), ({ closed }) => closed.includes(id))
  const set = (settings: LayerSettings): void => tab.edit((map) => setLayer(map, id, settings))
  const fold = (): void => layerListView(tab).setState(({ closed }) => ({ closed: xor(closed, [id]) }))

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

function LayerNameEntry({ tab, layer }: MapProps & { layer: Layer }): JSX.Element {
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
