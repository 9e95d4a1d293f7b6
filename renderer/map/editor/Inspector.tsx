import { useEffect, type JSX } from 'react'
import { useStore } from 'zustand'
import type { GameMap } from '#shared/map/model'
import { t } from '#shared/messages/translate'
import { useTabValue, type TabProps } from '../../documents/editor'
import { defineView } from '../../documents/Tab'
import { InspectorPages } from '../../ui/Segmented'
import { Split } from '../../ui/Split'
import { TestList } from '../landing/LandingTests'
import { LayerInspector } from '../layers/LayerInspector'
import { ObjectInspector } from '../objects/inspector/ObjectInspector'
import { ObjectList } from '../objects/inspector/ObjectList'
import { isPlacing, objectView, worksOnObjects } from '../objects/view'
import { BodySection } from '../play/settings/BodySection'
import { PlayerSection } from '../play/settings/PlayerSection'
import { playView } from '../play/view'
import { MapSettings } from '../settings/MapSettings'
import { Palette } from '../tilesets/Palette'
import { mapView, type MapTab } from '../view'
import css from './Inspector.module.css'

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
  const needsTiles = useTabValue(tab, () => isPlacing(tab, 'tile')) || page !== 'objects'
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
      <InspectorPages
        value={page}
        options={PAGES.map((value) => ({ value, label: t(PAGE_LABELS[value]) }))}
        onChange={(chosen) => inspectorView(tab).setState({ page: chosen })}
      />
      <div className={css.page}>
        {page === 'objects' && <ObjectInspector tab={tab} />}
        {page === 'layer' && <LayerInspector tab={tab} />}
        {page === 'map' && <MapSettings tab={tab} />}
        {page === 'playtest' && <PlaytestPage tab={tab} />}
      </div>
    </>
  )
}

/** While it is open, the canvas shows the jump arc and the last game's trail. */
function PlaytestPage({ tab }: TabProps<GameMap>): JSX.Element {
  useEffect(() => {
    playView(tab).setState({ isTuning: true })
    return () => playView(tab).setState({ isTuning: false })
  }, [tab])
  return (
    <>
      <TestList tab={tab} />
      <BodySection tab={tab} />
      <PlayerSection tab={tab} />
    </>
  )
}

/** Calls back when the user chooses an object tool or selects objects, and when they go back to another tool. */
function followObjectWork(tab: MapTab, listener: (isOnObjects: boolean) => void): () => void {
  let wasOnObjects = worksOnObjects(tab)
  const stops = [
    mapView(tab).subscribe(() => {
      if (wasOnObjects !== worksOnObjects(tab)) listener((wasOnObjects = !wasOnObjects))
    }),
    objectView(tab).subscribe(({ selection }, before) => {
      if (selection !== before.selection && (selection.kind === 'spawn' || selection.ids.length > 0)) listener(true)
    }),
  ]
  return () => stops.forEach((stop) => stop())
}
