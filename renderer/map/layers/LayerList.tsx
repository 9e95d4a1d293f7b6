import { Plus } from 'lucide-react'
import { useEffect, useRef, useState, type JSX, type PointerEvent } from 'react'
import { useStore } from 'zustand'
import { moveLayer } from '#shared/map/edits/layers'
import type { GameMap, Layer } from '#shared/map/model'
import { t } from '#shared/messages/translate'
import { bindAll } from '../../actions/action'
import { ActionButton } from '../../actions/ActionButton'
import { MenuButton } from '../../actions/ActionMenu'
import { trackDrag } from '../../canvas/drag'
import { useTabValue, type TabProps } from '../../documents/editor'
import { commitTyping } from '../../ui/fields'
import { Hint, Section } from '../../ui/Section'
import { chooseLayer, currentLayer, useSettledMap } from '../view'
import { deleteLayer, duplicateLayer, layerListView, NEW_LAYER_ACTIONS, revealLayer } from './actions'
import { LayerItem, LayerNameEntry } from './LayerItem'
import css from './LayerList.module.css'
import { dropAt, layerRows, placeOfDrop, type DropPosition } from './rows'

const DRAG_SLACK = 5

export function LayerList({ tab }: TabProps<GameMap>): JSX.Element {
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
    <Section title={t('tileset.layers')} tools={tools} flush grow>
      <ul ref={list} className={css.list}>
        {rows.map((row) => {
          const { id } = row.layer
          return (
            <li key={id} data-drop={drop?.target === id ? drop.where : undefined} data-hidden={!row.isVisible}>
              {renaming === id ? (
                <LayerNameEntry tab={tab} layer={row.layer} />
              ) : (
                <LayerItem
                  tab={tab}
                  row={row}
                  isCurrent={id === currentId}
                  isClosed={closed.includes(id)}
                  onPress={press}
                />
              )}
            </li>
          )
        })}
      </ul>
      {rows.length === 0 && <Hint>{t('tileset.noLayers')}</Hint>}
    </Section>
  )
}
