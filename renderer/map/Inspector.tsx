import type { JSX } from 'react'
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
import { MapSettings } from './settings/MapSettings'
import { Palette } from './tilesets/Palette'

const PAGES = ['layer', 'map'] as const

const inspectorView = defineView<GameMap, { page: (typeof PAGES)[number] }>(() => ({ page: 'layer' }))

/** The settings of what is selected, over the tile palette. */
export function Inspector({ tab }: TabProps<GameMap>): JSX.Element {
  return (
    <Split
      direction="vertical"
      panes={[
        { id: 'settings', size: '38%', minSize: 36, content: <Settings tab={tab} /> },
        { id: 'palette', minSize: 160, content: <Palette tab={tab} /> },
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
          options={PAGES.map((value) => ({ value, label: t(`tileset.page_${value}`) }))}
          onChange={(chosen) => inspectorView(tab).setState({ page: chosen })}
        />
      </Toolbar>
      <div className={css.page}>{page === 'layer' ? <LayerInspector tab={tab} /> : <MapSettings tab={tab} />}</div>
    </>
  )
}
