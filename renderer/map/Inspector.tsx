import { useEffect, useSyncExternalStore, type JSX } from 'react'
import { useStore } from 'zustand'
import type { GameMap } from '#shared/map/model'
import { t } from '#shared/messages/translate'
import type { TabProps } from '../documents/editor'
import { defineView } from '../documents/Tab'
import { Segmented } from '../ui/Segmented'
import { Split } from '../ui/Split'
import { Toolbar } from '../ui/Toolbar'
import css from './Inspector.module.css'
import { LayerInspector } from './layers/LayerInspector'
import { followObjectWork } from './objects/inspector/followWork'
import { ObjectInspector } from './objects/inspector/ObjectInspector'
import { ObjectList } from './objects/inspector/ObjectList'
import { isPlacing } from './objects/view'
import { PlaytestPage } from './play/PlaytestPage'
import { MapSettings } from './settings/MapSettings'
import { Palette } from './tilesets/Palette'

const PAGES = ['objects', 'layer', 'map', 'playtest'] as const
const PAGE_LABELS = {
  objects: 'objects.objects',
  layer: 'tileset.page_layer',
  map: 'tileset.page_map',
  playtest: 'play.page',
} as const

const inspectorView = defineView<GameMap, { page: (typeof PAGES)[number] }>(() => ({ page: 'layer' }))

/** The settings of what is selected, over the tile palette or the list of objects. */
export function Inspector({ tab }: TabProps<GameMap>): JSX.Element {
  const { page } = useStore(inspectorView(tab))
  const needsTiles = useSyncExternalStore(tab.subscribe, () => isPlacing(tab, 'tile')) || page !== 'objects'
  const isLong = page === 'playtest' || !needsTiles
  useEffect(() => followObjectWork(tab, (on) => inspectorView(tab).setState({ page: on ? 'objects' : 'layer' })), [tab])
  return (
    <Split
      direction="vertical"
      panes={[
        { id: 'settings', size: isLong ? '62%' : '38%', minSize: 36, content: <Settings tab={tab} /> },
        needsTiles
          ? { id: isLong ? 'shortPalette' : 'palette', minSize: 160, content: <Palette tab={tab} /> }
          : { id: 'objects', content: <ObjectList tab={tab} /> },
      ]}
    />
  )
}

function Settings({ tab }: TabProps<GameMap>): JSX.Element {
  const { page } = useStore(inspectorView(tab))
  return (
    <>
      <Toolbar label={t('app.inspector')}>
        <Segmented
          label={t('app.inspector')}
          value={page}
          options={PAGES.map((value) => ({ value, label: t(PAGE_LABELS[value]) }))}
          onChange={(chosen) => inspectorView(tab).setState({ page: chosen })}
        />
      </Toolbar>
      <div className={css.page}>
        {page === 'objects' && <ObjectInspector tab={tab} />}
        {page === 'layer' && <LayerInspector tab={tab} />}
        {page === 'map' && <MapSettings tab={tab} />}
        {page === 'playtest' && <PlaytestPage tab={tab} />}
      </div>
    </>
  )
}
