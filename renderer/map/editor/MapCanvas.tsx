import { Info } from 'lucide-react'
import { useEffect, useMemo, type JSX, type ReactElement } from 'react'
import { Group, Layer } from 'react-konva'
import { useStore } from 'zustand'
import type { Point } from '#shared/base/geometry'
import { pixelBounds } from '#shared/map/gridGeometry'
import { t } from '#shared/messages/translate'
import { unproject } from '#shared/runtime/projection'
import { bind, type Action } from '../../actions/action'
import { ActionButton, ActionButtons } from '../../actions/ActionButton'
import { ActionContextMenu } from '../../actions/ActionMenu'
import { chained, type Drag, type WorldPointer } from '../../canvas/drag'
import { useImagesRevision } from '../../canvas/images'
import { Viewport } from '../../canvas/Viewport'
import { useTabValue } from '../../documents/editor'
import { useContent } from '../../documents/Tab'
import { useSidePreview } from '../../merging/conflicts'
import { useIsRoom } from '../../rooms/membership'
import { Toolbar, ToolbarDivider, ToolbarSpace } from '../../ui/Toolbar'
import { fitMap } from '../camera'
import { CollisionOverlay } from '../canvas/CollisionOverlay'
import { ConflictOverlay } from '../canvas/ConflictOverlay'
import { Backdrop, Border, Grid, Marquee, TouchedCells } from '../canvas/Guides'
import { PinMarks } from '../canvas/PinMarks'
import { TestOverlay } from '../landing/LandingTests'
import { ObjectGuides } from '../objects/drawing/ObjectGuides'
import { STACK_ACTIONS } from '../objects/tools/actions'
import { objectView } from '../objects/view'
import { cellUnder, followGrid, gridOrigin, paintedLayout } from '../paint/paint'
import { followMovedCells } from '../paint/select'
import { playFromSpawn, runningGame, stopPlay } from '../play/Game'
import { PlayHud } from '../play/PlayHud'
import { PlayLayer } from '../play/PlayLayer'
import { ReachLegend } from '../reach/ReachLegend'
import { ReachOverlay } from '../reach/ReachOverlay'
import { useShowsReach } from '../reach/view'
import { FiringOverlay } from '../rules/FiringOverlay'
import { MapRuleList, useEditedRules } from '../rules/RuleEditor'
import type { Preview, SceneProps } from '../tool'
import {
  mapCamera,
  mapDisplay,
  mapView,
  parallaxCenter,
  pointerState,
  useSettledMap,
  type MapProps,
  type MapTab,
} from '../view'
import { showWorld } from '../world/actions'
import { neighbourAt, NeighbourGuides, NeighbourPictures, pressNeighbour } from '../world/neighbours'
import { EDIT_ACTIONS, TRANSFORM_ACTIONS } from './editActions'
import { Layers, seenFrom, ValuesOverlay } from './Layers'
import css from './MapCanvas.module.css'
import { Minimap } from './Minimap'
import { currentTool, TOOL_ACTIONS } from './tools'
import { OVERLAY_ACTIONS, ZOOM_ACTIONS } from './viewActions'

/** The map with its tools around it. */
export function MapCanvas({ tab }: MapProps): JSX.Element {
  const map = useSettledMap(tab)
  const { game } = useStore(runningGame(tab))
  const hasMinimap = useStore(mapDisplay(tab), ({ minimap }) => minimap)
  const rules = useEditedRules(tab)
  const showsReach = useShowsReach(tab)
  const note = useTabValue(tab, () => currentTool(tab).disabledReason?.(tab) ?? currentTool(tab).hint?.(tab))
  const cursor = useTabValue(tab, cursorOf)
  useEffect(() => followMovedCells(tab), [tab])
  useEffect(() => followGrid(tab), [tab])
  // A canvas that is taken away never hears the pointer leave.
  useEffect(() => () => pointerState(tab).setState({ pointer: null }), [tab])
  return (
    <>
      <MapToolbar tab={tab} />
      <div className={css.workArea}>
        {rules && <MapRuleList tab={tab} use={rules} />}
        <Toolbar label={t('map.tools')} vertical>
          <ActionButtons divided tab={tab} actions={TOOL_ACTIONS} />
        </Toolbar>
        <ObjectMenu tab={tab}>
          <div className={css.canvas}>
            <Viewport
              label={t('map.canvas')}
              store={mapCamera(tab)}
              content={pixelBounds(map)}
              fit={(_, size) => fitMap(map, size)}
              cursor={cursor}
              describe={(point) => describe(tab, point)}
              onPress={(pointer) => press(tab, pointer)}
              onHover={(pointer) => pointerState(tab).setState({ pointer })}
            >
              {({ camera, visible }) => <Scene tab={tab} zoom={camera.zoom} visible={visible} />}
            </Viewport>
            {note && !game && (
              <p role="note" className={css.note}>
                <Info />
                {note}
              </p>
            )}
            {hasMinimap && !game && <Minimap tab={tab} />}
            <PlayHud tab={tab} />
            {showsReach && <ReachLegend tab={tab} hidden={Boolean(game)} />}
          </div>
        </ObjectMenu>
      </div>
    </>
  )
}

/** The art is on one canvas and the guides on another, so that a tool's overlay never has the art drawn again. */
function Scene({ tab, zoom, visible }: Omit<SceneProps, 'map'>): JSX.Element {
  const content = useContent(tab)
  const preview = usePreview(tab)
  const { selection, paints } = useStore(mapView(tab))
  const display = useStore(mapDisplay(tab))
  const touched = useStore(pointerState(tab), (state) => state.touched) ?? preview?.touched
  const { Overlay } = currentTool(tab)
  const side = useSidePreview(tab)
  const isPlaying = useStore(runningGame(tab), ({ game }) => game !== undefined)
  const scene = { tab, map: preview?.map ?? side ?? content, zoom, visible }
  const origin = gridOrigin(tab)
  const onGrid = { ...paintedLayout(tab), zoom, visible: seenFrom(origin, visible) }
  return (
    <>
      <Layer imageSmoothingEnabled={false}>
        <NeighbourPictures {...scene} />
        <Backdrop {...scene} />
        <Layers {...scene} center={parallaxCenter(tab)} />
      </Layer>
      <Layer imageSmoothingEnabled={false}>
        {display.values && <ValuesOverlay {...scene} center={parallaxCenter(tab)} />}
        {(display.collision || paints === 'collision') && <CollisionOverlay {...scene} />}
        {!isPlaying && <PinMarks {...scene} />}
        <Border {...scene} />
        <Group {...origin}>
          {display.grid && <Grid {...onGrid} />}
          {touched && <TouchedCells {...onGrid} region={touched} />}
          {selection && <Marquee {...onGrid} area={selection} />}
        </Group>
        {!isPlaying && <FiringOverlay {...scene} />}
        {!side && <ConflictOverlay {...scene} />}
        <ObjectGuides {...scene} />
        <NeighbourGuides {...scene} />
        <ReachOverlay {...scene} />
        <TestOverlay {...scene} />
        {Overlay && <Overlay {...scene} />}
      </Layer>
      <PlayLayer tab={tab} zoom={zoom} />
    </>
  )
}

function cursorOf(tab: MapTab): string | undefined {
  const { pointer, isDragging } = pointerState(tab).getState()
  return !isDragging && neighbourAt(tab, pointer) ? 'pointer' : currentTool(tab).cursor?.(tab, pointer)
}

function press(tab: MapTab, pointer: WorldPointer): Drag<WorldPointer> | undefined {
  const room = pointer.button === 'left' && neighbourAt(tab, pointer)
  return room ? pressNeighbour(tab, room, pointer, () => pressTool(tab, pointer)) : pressTool(tab, pointer)
}

function pressTool(tab: MapTab, pointer: WorldPointer): Drag<WorldPointer> | undefined {
  const drag = currentTool(tab).press(tab, pointer)
  if (!drag) return undefined
  const release = (): void => pointerState(tab).setState({ isDragging: false, touched: null })
  pointerState(tab).setState({ isDragging: true })
  return chained(drag, { end: release, cancel: release })
}

function describe(tab: MapTab, point: Point): string {
  const { x: column, y: row } = cellUnder(tab, point)
  const { x, y } = unproject(tab.content, point)
  return t('map.position', { column, row, x: Math.floor(x), y: Math.floor(y) })
}

/** What a click would do now. Undefined off the canvas, during a drag, and for tools that show nothing. */
function usePreview(tab: MapTab): Preview | undefined {
  const map = useContent(tab)
  const view = useStore(mapView(tab))
  const revision = useImagesRevision()
  const { hover } = currentTool(tab)
  // As text, so that moving within one cell changes nothing.
  const aimed = useStore(pointerState(tab), ({ pointer, isDragging }) =>
    hover && pointer && !isDragging ? JSON.stringify([hover.aim(tab, pointer), pointer.mod]) : undefined,
  )
  return useMemo(() => {
    const { pointer } = pointerState(tab).getState()
    return aimed && pointer ? hover?.preview(tab, hover.aim(tab, pointer), pointer) : undefined
    // oxlint-disable-next-line react/exhaustive-deps -- the tool reads the map, the view and its stamp through the tab
  }, [tab, hover, aimed, map, view, revision])
}

/** Gives the canvas a menu while objects are being selected. The other tools have their own use for the right button. */
function ObjectMenu({ tab, children }: MapProps & { children: ReactElement }): JSX.Element {
  const isSelecting = useStore(mapView(tab), ({ toolId }) => toolId === 'selectObjects')
  const actions = [...EDIT_ACTIONS.filter(({ menu, icon }) => menu && icon), ...STACK_ACTIONS]
  return (
    <ActionContextMenu disabled={!isSelecting} actions={() => actions.map((action) => bind(whereOpened(action), tab))}>
      {children}
    </ActionContextMenu>
  )
}

/** The pointer has left the canvas for the menu, but a paste belongs where it was. */
function whereOpened(action: Action<MapTab>): Action<MapTab> {
  return {
    ...action,
    run(tab) {
      pointerState(tab).setState({ pointer: objectView(tab).getState().menuAt ?? null })
      return action.run(tab)
    },
  }
}

/** The options of the active tool, and the view's. */
function MapToolbar({ tab }: MapProps): JSX.Element {
  const { game } = useStore(runningGame(tab))
  const isRoom = useIsRoom(tab)
  const { Options, hidesTransforms } = useStore(mapView(tab), () => currentTool(tab))
  return (
    <Toolbar label={t('map.options')}>
      <ActionButton action={game ? stopPlay : playFromSpawn} tab={tab} />
      {!hidesTransforms && (
        <>
          <ToolbarDivider />
          <ActionButtons divided tab={tab} actions={TRANSFORM_ACTIONS} />
        </>
      )}
      {Options && (
        <>
          <ToolbarDivider />
          <Options tab={tab} />
        </>
      )}
      <ToolbarSpace />
      {isRoom && <ActionButton action={showWorld} tab={tab} />}
      <ActionButtons divided tab={tab} actions={[...OVERLAY_ACTIONS, ...ZOOM_ACTIONS.filter(({ icon }) => icon)]} />
    </Toolbar>
  )
}
