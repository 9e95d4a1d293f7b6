import { Scaling, Shrink } from 'lucide-react'
import type { JSX } from 'react'
import { patched } from '#shared/base/patching'
import { contentBounds, resizeMap } from '#shared/map/edits/resize'
import { RENDER_ORDERS, type GameMap } from '#shared/map/model'
import { t } from '#shared/messages/translate'
import type { Action } from '../../actions/action'
import { ActionButton } from '../../actions/ActionButton'
import type { TabProps } from '../../documents/editor'
import { PropertiesEditor, TypeField } from '../../properties/PropertiesEditor'
import { CaptionedColor, CaptionedSelect } from '../../ui/captioned'
import { showDialog } from '../../ui/Dialog'
import { PointField, SizeField } from '../../ui/NumberField'
import { Field, Section } from '../../ui/Section'
import { useSettledMap, type MapTab } from '../view'
import { ResizeDialog } from './ResizeDialog'

const MAX_TILE_SIDE = 4096

export function MapSettings({ tab }: TabProps<GameMap>): JSX.Element {
  const map = useSettledMap(tab)
  const set = (changes: Partial<GameMap>): void => tab.edit((content) => patched(content, changes))
  return (
    <>
      <Section title={t('tileset.mapSettings')}>
        <Field label={t('tileset.mapSize')}>
          <output aria-label={t('tileset.mapSize')} style={{ flex: 1 }}>
            {t('tileset.cellCount', { width: map.bounds.width, height: map.bounds.height })}
          </output>
          <ActionButton action={resize} tab={tab} />
        </Field>
        <SizeField
          label={t('tileset.tileSize')}
          value={{ width: map.tileWidth, height: map.tileHeight }}
          max={MAX_TILE_SIDE}
          onCommit={({ width, height }) => set({ tileWidth: width, tileHeight: height })}
        />
        <CaptionedColor
          label={t('tileset.background')}
          value={map.background}
          onCommit={(background) => set({ background })}
        />
        <CaptionedSelect
          label={t('tileset.renderOrder')}
          value={map.renderOrder}
          options={RENDER_ORDERS.map((value) => ({ value, label: t(`tileset.order_${value}`) }))}
          onChange={(renderOrder) => set({ renderOrder })}
        />
        <PointField
          label={t('tileset.parallaxOrigin')}
          value={map.parallaxOrigin ?? { x: 0, y: 0 }}
          onCommit={(parallaxOrigin) => set({ parallaxOrigin })}
        />
        <TypeField owners={[map]} onEdit={(edit) => tab.edit(edit)} known={[]} />
      </Section>
      <PropertiesEditor tab={tab} owners={[map]} onEdit={(edit) => tab.edit(edit)} />
    </>
  )
}

export const resize: Action<MapTab> = {
  label: 'tileset.resizeMap',
  icon: Scaling,
  menu: 'editor',
  separated: true,
  run: (tab) => showDialog((close) => <ResizeDialog tab={tab} close={close} />),
}

const fitToContent: Action<MapTab> = {
  label: 'tileset.fitMapToContent',
  icon: Shrink,
  menu: 'editor',
  run: (tab) => tab.edit((map) => resizeMap(map, contentBounds(map) ?? map.bounds)),
}

export const SETTINGS_ACTIONS = [resize, fitToContent]
