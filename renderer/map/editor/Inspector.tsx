import { useEffect, type JSX } from 'react'
import { useStore } from 'zustand'
import { t } from '#shared/messages/translate'
import { isStaggered } from '#shared/runtime/projection'
import { useTabValue } from '../../documents/editor'
import { Hint, Section } from '../../ui/Section'
import { InspectorPages } from '../../ui/Segmented'
import { Split } from '../../ui/Split'
import { TestList } from '../landing/LandingTests'
import { LayerInspector } from '../layers/LayerInspector'
import { ObjectInspector } from '../objects/inspector/ObjectInspector'
import { ObjectsPane } from '../objects/inspector/TypePalette'
import { isPlacing, objectView, worksOnObjects } from '../objects/view'
import { BodySection } from '../play/BodySection'
import { GameSection } from '../play/GameSection'
import { PlayerSection } from '../play/PlaySettings'
import { playView } from '../play/view'
import { editRules, layoutInMap } from '../rules/actions'
import { RuleInspector, useEditedRules } from '../rules/RuleEditor'
import { MapSettings } from '../settings/MapSettings'
import { Palette } from '../tilesets/Palette'
import { ValuePalette } from '../values/ValuePalette'
import { currentRuleLayer, INSPECTOR_PAGES, inspectorView, mapView, type MapProps, type MapTab } from '../view'
import css from './Inspector.module.css'
import { showValues } from './viewActions'

const PAGES = {
  objects: { label: 'objects.objects', Page: ObjectInspector },
  layer: { label: 'tileset.page_layer', Page: LayerInspector },
  map: { label: 'tileset.page_map', Page: MapSettings },
  playtest: { label: 'play.page', Page: PlaytestPageOrReason },
} as const

/** The settings of what is selected, over the tile palette or the list of objects. */
export function Inspector({ tab }: MapProps): JSX.Element {
  const { page } = useStore(inspectorView(tab))
  const needsTiles = useTabValue(tab, () => isPlacing(tab, 'tile')) || page !== 'objects'
  const isOnRules = useTabValue(tab, () => currentRuleLayer(tab) !== undefined)
  const rules = useEditedRules(tab)
  const isLong = page === 'playtest' || page === 'map' || !needsTiles
  useEffect(() => followObjectWork(tab, (on) => inspectorView(tab).setState({ page: on ? 'objects' : 'layer' })), [tab])
  if (rules && page !== 'objects') return <RuleInspector tab={tab} use={rules} />
  const { Page } = PAGES[page]
  const settings = (
    <>
      <InspectorPages
        value={page}
        options={INSPECTOR_PAGES.map((value) => ({ value, label: t(PAGES[value].label) }))}
        onChange={(chosen) => inspectorView(tab).setState({ page: chosen })}
      />
      <div className={css.page}>
        <Page tab={tab} />
      </div>
    </>
  )
  const palette = (
    <ValuePalette tab={tab} actions={[showValues, layoutInMap, editRules]}>
      <Palette tab={tab} actions={isOnRules ? [] : [layoutInMap]} />
    </ValuePalette>
  )
  return (
    <Split
      direction="vertical"
      panes={[
        { id: 'settings', size: isLong ? '62%' : '38%', minSize: 36, content: settings },
        needsTiles
          ? { id: isLong ? 'shortPalette' : 'palette', minSize: 160, content: palette }
          : { id: 'objects', content: <ObjectsPane tab={tab} /> },
      ]}
    />
  )
}

function PlaytestPageOrReason({ tab }: MapProps): JSX.Element {
  if (!useTabValue(tab, () => isStaggered(tab.content))) return <PlaytestPage tab={tab} />
  return (
    <Section title={t('play.page')}>
      <Hint>{t('orientation.cannotBePlayed')}</Hint>
    </Section>
  )
}

/** While it is open, the canvas shows the jump arc and the last game's trail. */
function PlaytestPage({ tab }: MapProps): JSX.Element {
  useEffect(() => {
    playView(tab).setState({ isTuning: true })
    return () => playView(tab).setState({ isTuning: false })
  }, [tab])
  return (
    <>
      <PlayerSection tab={tab} />
      <TestList tab={tab} />
      <BodySection tab={tab} />
      <GameSection tab={tab} />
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
