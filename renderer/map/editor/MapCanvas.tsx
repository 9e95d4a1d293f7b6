import { Info } from 'lucide-react'
import { useEffect, type JSX, type ReactElement } from 'react'
import { useStore } from 'zustand'
import { contains, type Point } from '#shared/base/geometry'
import { pixelBounds } from '#shared/map/gridGeometry'
import { t } from '#shared/messages/translate'
import { unproject } from '#shared/runtime/projection'
import { bind, type Action } from '../../actions/action'
import { ActionButton, ActionButtons } from '../../actions/ActionButton'
import { ActionContextMenu } from '../../actions/ActionMenu'
import { chained, type Drag, type WorldPointer } from '../../canvas/drag'
import { Viewport } from '../../canvas/Viewport'
import { useTabValue } from '../../documents/editor'
import { useIsRoom } from '../../rooms/membership'
import { Toolbar, ToolbarDivider, ToolbarSpace } from '../../ui/Toolbar'
import { fitMap } from '../camera'
import { STACK_ACTIONS } from '../objects/tools/actions'
import { objectView } from '../objects/view'
import { cellUnder, followGrid } from '../paint/paint'
import { followMovedCells } from '../paint/select'
import { playFromSpawn, stopPlay } from '../play/actions'
import { runningGame } from '../play/Game'
import { PlayHud } from '../play/PlayHud'
import { shownPlay } from '../play/view'
import { stopWatching } from '../play/watchRoute'
import { MapLegend } from '../reach/MapLegend'
import { useShowsReach } from '../reach/view'
import { MapRuleList, useEditedRules } from '../rules/RuleEditor'
import { mapCamera, mapDisplay, mapView, pointerState, useSettledMap, type MapProps, type MapTab } from '../view'
import { showWorld } from '../world/actions'
import { neighbourAt, pressNeighbour } from '../world/neighbours'
import { EDIT_ACTIONS, TRANSFORM_ACTIONS } from './editActions'
import css from './MapCanvas.module.css'
import { Minimap } from './Minimap'
import { gameViewOf, Scene } from './Scene'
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
              isFixed={game !== undefined}
              describe={(point) => describe(tab, point)}
              onPress={(pointer) => press(tab, pointer)}
              onHover={(pointer) =>
                pointerState(tab).setState({ pointer: pointer && isOnOwnRoom(tab, pointer) ? pointer : null })
              }
            >
              {({ camera, visible }) => <Scene tab={tab} zoom={camera.zoom} visible={visible} />}
            </Viewport>
            {note && !game && (
              <p role="note" className={css.note}>
                <Info />
                {note}
              </p>
            )}
            {hasMinimap && !game && <OwnMinimap tab={tab} />}
            <PlayHud tab={tab} />
          </div>
        </ObjectMenu>
      </div>
      {showsReach && <MapLegend tab={tab} hidden={Boolean(game)} />}
    </>
  )
}

function OwnMinimap({ tab }: MapProps): JSX.Element | false {
  return useStore(shownPlay(tab), ({ away }) => away === undefined) && <Minimap tab={tab} />
}

function isInSight(tab: MapTab, point: Point): boolean {
  const view = gameViewOf(tab)
  return !view || contains(view, point)
}

/** Play may be showing another room, or hiding that part of this one. */
function isOnOwnRoom(tab: MapTab, point: Point): boolean {
  return shownPlay(tab).getState().away === undefined && isInSight(tab, point)
}

function cursorOf(tab: MapTab): string | undefined {
  const { pointer, isDragging } = pointerState(tab).getState()
  return !isDragging && neighbourAt(tab, pointer) ? 'pointer' : currentTool(tab).cursor?.(tab, pointer)
}

function press(tab: MapTab, pointer: WorldPointer): Drag<WorldPointer> | undefined {
  const { showing, away } = shownPlay(tab).getState()
  if (!isInSight(tab, pointer)) return undefined
  if (away !== undefined) {
    const entered = showing?.enterShownRoom()
    return entered && entered !== tab ? pressTool(entered, pointer) : undefined
  }
  stopWatching(tab)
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
  if (!isOnOwnRoom(tab, point)) return ''
  const { x: column, y: row } = cellUnder(tab, point)
  const { x, y } = unproject(tab.content, point)
  return t('map.position', { column, row, x: Math.floor(x), y: Math.floor(y) })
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
