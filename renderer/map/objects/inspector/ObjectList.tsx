import { EyeOff } from 'lucide-react'
import { createElement, type JSX, type MouseEvent } from 'react'
import { useStore } from 'zustand'
import { centerOf } from '#shared/base/geometry'
import { keyOf } from '#shared/map/cell'
import type { GameMap, MapObject } from '#shared/map/model'
import { tilesetOf } from '#shared/map/tiles'
import { t } from '#shared/messages/translate'
import type { TypeDefinition } from '#shared/types/model'
import { typeOf } from '#shared/types/resolve'
import { TileThumbnail } from '../../../canvas/Thumbnail'
import type { TabProps } from '../../../documents/editor'
import { useLinkedTypes } from '../../../documents/projectTypes'
import { defineView } from '../../../documents/Tab'
import { objectsMatching, placeOf, SHAPE_ICONS, titleOf } from '../../../properties/objectNames'
import { TypePicture } from '../../../spriteDrawing/TypePicture'
import { ListRow } from '../../../ui/ListRow'
import { SearchField } from '../../../ui/SearchField'
import { Hint, Section } from '../../../ui/Section'
import { VirtualRows } from '../../../ui/VirtualRows'
import { bringIntoView } from '../../camera'
import type { SelectionHandler } from '../../tool'
import { mapView, useSettledMap, type MapTab } from '../../view'
import { worldBounds } from '../extent'
import { objectSelection } from '../tools/actions'
import { activateTool, idsOf, objectView, selectedObjects, selectObjects, targetLayer } from '../view'
import css from './inspector.module.css'

const searchView = defineView<GameMap, { typed: string }>(() => ({ typed: '' }))

/** The Edit menu while the list has the focus: "all" is what it shows. */
export const listedSelection: SelectionHandler = {
  ...objectSelection,
  selectAll(tab) {
    selectObjects(
      tab,
      listedObjects(tab).map(({ id }) => id),
    )
    activateTool(tab, 'selectObjects')
  },
}

function listedObjects(tab: MapTab): MapObject[] {
  return objectsMatching(targetLayer(tab)?.layer.objects ?? [], searchView(tab).getState().typed)
}

/** The objects of the layer that is being worked in, the newest or frontmost first. */
export function ObjectList({ tab }: TabProps<GameMap>): JSX.Element {
  const map = useSettledMap(tab)
  useStore(mapView(tab), ({ layerId }) => layerId)
  useStore(objectView(tab), ({ selection }) => selection)
  const types = useLinkedTypes(map)
  const { typed } = useStore(searchView(tab))
  const on = targetLayer(tab)
  const all = on?.layer.objects ?? []
  const rows = listedObjects(tab).toReversed()
  const selected = new Set(idsOf(selectedObjects(tab)))
  const firstSelected = rows.findIndex(({ id }) => selected.has(id))

  function choose(object: MapObject, index: number, { shiftKey, ctrlKey, metaKey }: MouseEvent): void {
    const from = shiftKey && firstSelected >= 0 ? firstSelected : index
    const ids = new Set(ctrlKey || metaKey || shiftKey ? selected : [])
    if (shiftKey || !ids.delete(object.id)) {
      for (const { id } of rows.slice(Math.min(from, index), Math.max(from, index) + 1)) ids.add(id)
    }
    selectObjects(tab, [...ids])
    activateTool(tab, 'selectObjects')
    if (on) bringIntoView(tab, centerOf(worldBounds(tab.content, [{ object, on }])))
  }

  return (
    <Section
      title={on ? t('objects.objectsOf', { name: on.layer.name }) : t('objects.objects')}
      count={rows.length || undefined}
      panel="objects"
      flush
      grow
    >
      {all.length === 0 ? (
        <Hint>{t('objects.emptyLayer')}</Hint>
      ) : (
        <div className={css.find}>
          <SearchField
            label={t('objects.find')}
            value={typed}
            onChange={(text) => searchView(tab).setState({ typed: text })}
            onAccept={() => listedSelection.selectAll(tab)}
          />
        </div>
      )}
      {all.length > 0 && rows.length === 0 && <Hint>{t('objects.noMatch')}</Hint>}
      <VirtualRows label={t('objects.list')} rows={rows} keyOf={({ id }) => id} revealed={firstSelected}>
        {(object, index) => (
          <ListRow
            label={titleOf(object)}
            selected={selected.has(object.id)}
            leading={iconOf(map, object, typeOf(object, types))}
            detail={placeOf(object)}
            onClick={(event) => choose(object, index, event)}
          />
        )}
      </VirtualRows>
    </Section>
  )
}

/** Tile objects seldom have names, so their pictures tell them apart. */
function iconOf(map: GameMap, { shape, visible }: MapObject, type: TypeDefinition | undefined): JSX.Element {
  if (!visible) return <EyeOff />
  const use = shape.kind === 'tile' && tilesetOf(map, shape.cell)
  if (use) return <TileThumbnail tileset={use.tileset} tile={keyOf(shape.cell)} size={16} />
  return type && (type.icon ?? type.art) ? (
    <TypePicture type={type} size={16} />
  ) : (
    createElement(SHAPE_ICONS[shape.kind], { color: type?.color })
  )
}
