import { partition } from 'es-toolkit'
import type { Context } from 'konva/lib/Context'
import { useEffect, type JSX } from 'react'
import { Layer, Shape } from 'react-konva'
import { useStore } from 'zustand'
import { inflated, type Point, type Rect, type Size } from '#shared/base/geometry'
import { t } from '#shared/messages/translate'
import { roomAt } from '#shared/world/layout'
import { linksIn } from '#shared/world/links'
import type { Room } from '#shared/world/model'
import { areaOfRoom, depthOf, isLoaded, nameOfRoom, startOf } from '#shared/world/rooms'
import { bindAll } from '../actions/action'
import { ActionButton, ActionButtons } from '../actions/ActionButton'
import { ActionContextMenu } from '../actions/ActionMenu'
import { fitCamera, type Camera } from '../canvas/camera'
import { Pen, PEN_COLORS } from '../canvas/Pen'
import { drawHandles, fill, inScreenPixels, onDevice, onScreen, outline } from '../canvas/screenDrawing'
import { Viewport } from '../canvas/Viewport'
import { zoomActions } from '../canvas/zoomActions'
import { useTabValue } from '../documents/editor'
import { useContent } from '../documents/Tab'
import { showReach } from '../reach/view'
import { drawActors, drawLinks, drawName, drawPictures, roomsInView } from '../rooms/drawRooms'
import { usePicturesRevision } from '../rooms/pictures'
import { Select } from '../ui/Select'
import { useThemeColors, type ThemeColors } from '../ui/theme'
import { Toolbar, ToolbarDivider, ToolbarSpace } from '../ui/Toolbar'
import { addMaps, addRoom, enter, ROOM_ACTIONS, showFloor } from './actions'
import { ADD_BUTTON, addButtons, cursorOf, doubleClick, press, roomWithHandles, targetAt } from './gestures'
import { playWorld } from './play'
import { WorldLegend, WorldReach } from './reach'
import {
  boundsOfWorld,
  currentDepth,
  currentFloor,
  depthsIn,
  selectedRooms,
  worldCamera,
  worldPointer,
  worldView,
  type WorldProps,
  type WorldTab,
} from './view'
import css from './world.module.css'

const OTHER_FLOOR_OPACITY = 0.2
/** In screen pixels. */
const FINEST_GRID = 8
const FIT_MARGIN = 2 * ADD_BUTTON.gap

/** With room for the buttons that add a room. */
function fitWorld(bounds: Rect, viewport: Size): Camera {
  const { zoom } = fitCamera(bounds, viewport, (most) => most)
  return fitCamera(inflated(bounds, FIT_MARGIN / zoom), viewport)
}

export const ZOOM_ACTIONS = zoomActions(worldCamera, (tab: WorldTab, size) =>
  fitWorld(boundsOfWorld(tab.content), size),
)

export function WorldCanvas({ tab }: WorldProps): JSX.Element {
  const world = useContent(tab)
  const cursor = useTabValue(tab, cursorOf)
  const depth = useTabValue(tab, currentDepth)
  const depths = depthsIn(world).toReversed()
  // A canvas that is taken away never hears the pointer leave.
  useEffect(() => () => worldPointer(tab).setState({ pointer: null }), [tab])
  return (
    <>
      <Toolbar label={t('world.tools')}>
        <ActionButton labelled tab={tab} action={playWorld} />
        <ToolbarDivider />
        <ActionButtons labelled tab={tab} actions={[addRoom, enter]} />
        <ActionButton tab={tab} action={addMaps} />
        {depths.length > 1 && (
          <>
            <ToolbarDivider />
            <Select
              compact
              label={t('world.floor')}
              value={depth}
              options={depths.map((value) => ({ value, label: t('world.floorNumber', { depth: value }) }))}
              onChange={(chosen) => showFloor(tab, chosen)}
            />
          </>
        )}
        <ToolbarSpace />
        <ActionButton tab={tab} action={showReach} />
        <ToolbarDivider />
        <ActionButtons tab={tab} actions={ZOOM_ACTIONS.filter(({ icon }) => icon)} />
      </Toolbar>
      <ActionContextMenu actions={() => bindAll([addRoom, addMaps, ...ROOM_ACTIONS], tab)}>
        <div className={css.canvas} onDoubleClick={() => doubleClick(tab)}>
          <Viewport
            label={t('world.canvas')}
            store={worldCamera(tab)}
            content={boundsOfWorld(world)}
            fit={fitWorld}
            cursor={cursor}
            describe={(point) => describe(tab, point)}
            onPress={(pointer) => press(tab, pointer)}
            onHover={(pointer) => worldPointer(tab).setState({ pointer })}
          >
            {({ camera, visible }) => <Scene tab={tab} zoom={camera.zoom} visible={visible} />}
          </Viewport>
        </div>
      </ActionContextMenu>
      <WorldLegend tab={tab} />
    </>
  )
}

function describe(tab: WorldTab, point: Point): string {
  const [room, position] = [roomAt(currentFloor(tab), point), `${Math.floor(point.x)}, ${Math.floor(point.y)}`]
  return room ? `${nameOfRoom(room)} · ${position}` : position
}

function Scene({ tab, zoom, visible }: WorldProps & { zoom: number; visible: Rect }): JSX.Element {
  const world = useContent(tab)
  const colors = useThemeColors()
  const { marquee } = useStore(worldPointer(tab))
  useStore(worldView(tab))
  usePicturesRevision()

  const depth = currentDepth(tab)
  const isOnFloor = (room: Room): boolean => depthOf(room) === depth
  const [floor, elsewhere] = partition(roomsInView(world.rooms, visible), isOnFloor)
  const boxesOf = (rooms: Room[]): Rect[] => rooms.map((room) => onScreen(areaOfRoom(room), zoom))

  function drawRooms(context: Context): void {
    if (world.grid) drawGrid(context, world.grid, visible, colors)
    inScreenPixels(context, zoom, () => outline(context, boxesOf(elsewhere), colors.line))
    drawPictures(context, [...elsewhere, ...floor], colors, (room) => (isOnFloor(room) ? 1 : OTHER_FLOOR_OPACITY))
    Pen.on(context, zoom, (pen) => drawActors(pen, floor, visible))
  }

  function drawGuides(context: Context): void {
    Pen.on(context, zoom, (pen) => {
      fill(context, boxesOf(floor.filter((room) => !isLoaded(room))), colors.panel)
      outline(context, boxesOf(floor), colors.muted)
      const [links, selected] = [
        linksIn(world).filter(({ from, to }) => isOnFloor(from.room) || isOnFloor(to.room)),
        new Set(selectedRooms(tab)),
      ]
      drawLinks(pen, links, visible, (room) => selected.has(room))
      const start = startOf(world)
      for (const room of floor)
        drawName(pen, room, visible, room === start ? PEN_COLORS.good : PEN_COLORS.plain, room === start ? '▶ ' : '')
      drawSelection(pen, tab, colors)
      if (marquee) pen.box(marquee, colors.accent, { fill: 0.1, dashed: true })
    })
  }

  return (
    <Layer imageSmoothingEnabled={false}>
      <Shape sceneFunc={drawRooms} />
      <Shape sceneFunc={drawGuides} />
      <WorldReach tab={tab} zoom={zoom} visible={visible} />
    </Layer>
  )
}

function drawGrid(context: Context, { width, height }: Size, visible: Rect, colors: ThemeColors): void {
  onDevice(context, (canvas, { zoom, xOf, yOf }) => {
    if (Math.min(width, height) * zoom < FINEST_GRID) return
    canvas.fillStyle = colors.grid
    for (let x = Math.ceil(visible.x / width) * width; x < visible.x + visible.width; x += width)
      canvas.fillRect(xOf(x), 0, 1, canvas.canvas.height)
    for (let y = Math.ceil(visible.y / height) * height; y < visible.y + visible.height; y += height)
      canvas.fillRect(0, yOf(y), canvas.canvas.width, 1)
  })
}

function drawSelection(pen: Pen, tab: WorldTab, colors: ThemeColors): void {
  const { zoom, context } = pen
  for (const room of selectedRooms(tab)) pen.box(areaOfRoom(room), colors.accent, { width: 2 })
  const sized = roomWithHandles(tab, zoom)
  if (sized) drawHandles(context, onScreen(areaOfRoom(sized), zoom), colors)

  const { pointer } = worldPointer(tab).getState()
  const aimed = pointer && targetAt(tab, pointer)
  if (aimed?.kind === 'add') pen.box(aimed.area, colors.accent, { fill: 0.1, dashed: true })
  for (const { at } of addButtons(tab, zoom)) {
    pen.handle(at, 'circle', ADD_BUTTON.radius, colors.accent, colors.accent)
    const { x, y } = onScreen({ ...at, width: 0, height: 0 }, zoom)
    const bars = [
      { x: x - 5, y, width: 11, height: 1 },
      { x, y: y - 5, width: 1, height: 11 },
    ]
    fill(context, bars, colors.onAccent)
  }
}
