import { useEffect, type JSX } from 'react'
import { t } from '#shared/messages/translate'
import type { Sprite } from '#shared/sprite/model'
import { useTabValue, type Editor, type TabProps } from '../../documents/editor'
import { toggleMute } from '../../spriteDrawing/mute'
import { useHomePanel, type PanelId } from '../../ui/focus'
import { InspectorPages } from '../../ui/Segmented'
import { regroupSprites } from '../../packs/PackReview'
import { Split } from '../../ui/Split'
import { ANIMATION_ACTIONS } from '../animations/actions'
import { AnimationList } from '../animations/AnimationList'
import { COMBAT_ACTIONS } from '../combat/actions'
import { FrameData } from '../combat/FrameData'
import { comboNotices } from '../combat/notices'
import { OpponentPane } from '../combat/OpponentPane'
import { showsCombat } from '../combat/view'
import { DIRECTION_ACTIONS } from '../directions/actions'
import { GRAPH_ACTIONS } from '../graph/actions'
import { GraphInspector } from '../graph/GraphInspector'
import { GraphPane } from '../graph/GraphPane'
import { graphNotices } from '../graph/notices'
import { TransitionPickers } from '../graph/TransitionPickers'
import { showsGraph } from '../graph/view'
import { useLiveNotices } from '../liveNotices'
import { PLAYBACK_ACTIONS } from '../playback/actions'
import { EventLog } from '../playback/EventLog'
import { POSE_ACTIONS } from '../pose/actions'
import { followHoles } from '../pose/holes'
import { PoseInspector } from '../pose/PoseInspector'
import { PREVIEW_ACTIONS } from '../preview/actions'
import { previewView } from '../preview/view'
import { newMapFromSheet, SHEET_ACTIONS } from '../sheet/actions'
import { GridSection } from '../sheet/GridSection'
import { SelectionSection } from '../sheet/SelectionSection'
import { SheetPane } from '../sheet/SheetPane'
import { shownSource } from '../sheet/view'
import { keepOldDrawings } from '../sources/oldDrawings'
import { OrphanList } from '../sources/OrphanList'
import { applyOtherSprite } from '../sources/ReskinDialog'
import { LayersSections } from '../sources/LayersSection'
import { PaletteSection } from '../sources/PaletteSection'
import { reviewOffers } from '../sources/ReviewDialog'
import { ReviewList } from '../sources/ReviewList'
import { MissingSources, SourcesSection } from '../sources/SourcesSection'
import { newVariant, VariantSection } from '../sources/variants'
import { TIMELINE_ACTIONS } from '../timeline/actions'
import { BOX_RUN_ACTIONS } from '../timeline/boxRunEdits'
import { Timeline } from '../timeline/Timeline'
import { TimingInspector } from '../timeline/TimingInspector'
import { focusOn, spriteView, type Focus } from '../view'
import { spritePlaces } from './places'
import { Preview } from './Preview'

const PAGES: Focus[] = ['slices', 'timeline', 'pose', 'graph']
const PANEL_OF_PAGE: Record<Focus, PanelId> = { slices: 'sheet', timeline: 'timeline', pose: 'preview', graph: 'graph' }

function Main({ tab }: TabProps<Sprite>): JSX.Element {
  useHomePanel(useTabValue(tab, () => PANEL_OF_PAGE[spriteView(tab).getState().focus]))
  useEffect(() => followHoles(tab), [tab])
  const isEnlarged = useTabValue(tab, () => previewView(tab).getState().isEnlarged)
  const isGraphShown = useTabValue(tab, showsGraph)
  const isCombatShown = useTabValue(tab, showsCombat)
  const Beside = isCombatShown ? OpponentPane : isGraphShown ? GraphPane : SheetPane
  useLiveNotices(tab, 'graph', graphNotices)
  useLiveNotices(tab, 'combos', comboNotices)
  useEffect(() => keepOldDrawings(tab), [tab])
  const preview = (
    <Split
      direction="vertical"
      panes={[
        { id: 'picture', minSize: 168, content: <Preview tab={tab} /> },
        {
          id: 'events',
          size: 156,
          minSize: 56,
          content: isCombatShown ? <FrameData tab={tab} /> : <EventLog tab={tab} />,
        },
      ]}
    />
  )
  const stage = (
    <Split
      direction="horizontal"
      panes={[
        { id: 'sheet', minSize: 200, content: <Beside tab={tab} /> },
        { id: 'preview', size: '45%', minSize: 200, content: preview },
      ]}
    />
  )
  return (
    <Split
      direction="vertical"
      panes={[
        { id: 'stage', minSize: 228, content: isEnlarged ? <Preview tab={tab} /> : stage },
        { id: 'timeline', size: 248, minSize: 144, content: <Timeline tab={tab} /> },
      ]}
    />
  )
}

function Sidebar({ tab }: TabProps<Sprite>): JSX.Element {
  return (
    <>
      <AnimationList tab={tab} />
      <VariantSection tab={tab} />
      <ReviewList tab={tab} />
      <OrphanList tab={tab} />
    </>
  )
}

function Inspector({ tab }: TabProps<Sprite>): JSX.Element {
  const focus = useTabValue(tab, () => spriteView(tab).getState().focus)
  const source = useTabValue(tab, shownSource)
  const hasGraphPage = useTabValue(tab, () => showsGraph(tab) || tab.content.graph !== undefined)
  const options = PAGES.filter((page) => page !== 'graph' || hasGraphPage).map((page) => ({
    value: page,
    label: t(`timeline.page_${page}`),
  }))
  return (
    <>
      <InspectorPages value={focus} options={options} onChange={(page) => focusOn(tab, page)} />
      {focus === 'slices' && source && <GridSection tab={tab} source={source} />}
      {focus === 'slices' && <SelectionSection tab={tab} />}
      {focus === 'slices' ? <SourcesSection tab={tab} /> : <MissingSources tab={tab} />}
      {focus === 'slices' && <LayersSections tab={tab} />}
      {focus === 'slices' && <PaletteSection tab={tab} />}
      {focus === 'timeline' && <TimingInspector tab={tab} />}
      {focus === 'timeline' && <TransitionPickers tab={tab} />}
      {focus === 'graph' && <GraphInspector tab={tab} />}
      {focus === 'pose' && <PoseInspector tab={tab} />}
    </>
  )
}

export const spriteEditor: Editor<Sprite> = {
  Main,
  Sidebar,
  Inspector,
  places: spritePlaces,
  offersFor: reviewOffers,
  actions: [
    ...PLAYBACK_ACTIONS,
    ...BOX_RUN_ACTIONS,
    ...TIMELINE_ACTIONS,
    ...SHEET_ACTIONS,
    ...ANIMATION_ACTIONS,
    ...GRAPH_ACTIONS,
    ...POSE_ACTIONS,
    ...PREVIEW_ACTIONS,
    toggleMute,
    ...COMBAT_ACTIONS,
    ...DIRECTION_ACTIONS,
    applyOtherSprite,
    newVariant,
    regroupSprites,
    newMapFromSheet,
  ],
}
