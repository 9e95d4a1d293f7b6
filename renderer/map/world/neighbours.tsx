// The rooms around a map that is a room of a world.

import type { Context } from 'konva/lib/Context'
import type { JSX } from 'react'
import { Shape } from 'react-konva'
import { useStore } from 'zustand'
import { contains, cornersOf, minus, plus, type Point } from '#shared/base/geometry'
import { roomAt, roomsOnFloor } from '#shared/world/layout'
import { linksIn } from '#shared/world/links'
import type { Room } from '#shared/world/model'
import { areaOfRoom, depthOf, extentOf, isLoaded } from '#shared/world/rooms'
import { visibleRect, type Camera } from '../../canvas/camera'
import { dragDetector, type Drag, type WorldPointer } from '../../canvas/drag'
import { Pen, PEN_COLORS } from '../../canvas/Pen'
import { onScreen, outline } from '../../canvas/screenDrawing'
import { drawActors, drawLinks, drawName, drawPictures, roomsInView } from '../../rooms/drawRooms'
import { enterRoom, roomOf, useWorldOf, worldOf } from '../../rooms/membership'
import { usePicturesRevision } from '../../rooms/pictures'
import { useThemeColors } from '../../ui/theme'
import { fitMap } from '../camera'
import { carryTools } from '../objects/carryTools'
import { askedOf } from '../objects/tools/picking'
import { runningGame } from '../play/Game'
import type { SceneProps } from '../tool'
import { mapCamera, pointerState, type MapTab } from '../view'

const DIMMED_OPACITY = 0.35

/** The others of its floor. None during a game, whose camera stays within one room. */
export function roomsAround(tab: MapTab): Room[] {
  const [world, own] = [worldOf(tab), roomOf(tab)]
  if (!world || !own || runningGame(tab).getState().game) return []
  return roomsOnFloor(world, depthOf(own)).filter((room) => room !== own && isLoaded(room))
}

/** At a point in the map's own pixels. None while a field is asking for a click, which may be on another room's object. */
export function neighbourAt(tab: MapTab, point: Point | null): Room | undefined {
  const own = point && !contains(extentOf(tab.content), point) && !askedOf(tab) && roomOf(tab)
  return own ? roomAt(roomsAround(tab), plus(point, own)) : undefined
}

/** A click goes there. A drag is the tool's after all, since a selection or a rectangle may well begin outside the map. */
export function pressNeighbour(
  tab: MapTab,
  room: Room,
  start: WorldPointer,
  pressTool: () => Drag<WorldPointer> | undefined,
): Drag<WorldPointer> {
  const hasMoved = dragDetector(start)
  let tool: { drag?: Drag<WorldPointer> } | undefined
  return {
    followsEveryMove: true,
    move(pointer) {
      if (hasMoved(pointer)) (tool ??= { drag: pressTool() }).drag?.move(pointer)
    },
    end: (pointer) => (tool ? tool.drag?.end?.(pointer) : goTo(tab, room, true)),
    cancel: () => tool?.drag?.cancel?.(),
  }
}

/** With `keepsView`, nothing moves on the screen, unless that would trade a whole room for the edge of one. */
export function goTo(tab: MapTab, room: Room, keepsView = false): void {
  const [own, { camera: chosen, size }] = [roomOf(tab), mapCamera(tab).getState()]
  const entered = enterRoom(room)
  if (entered) carryTools(tab, entered)
  if (!entered || !own || !size || !keepsView) return
  const before = chosen ?? fitMap(tab.content, size)
  const shift = minus(room, own)
  const camera = { ...before, x: before.x + shift.x * before.zoom, y: before.y + shift.y * before.zoom }
  const showsWhole = (view: Camera, { content }: MapTab): boolean =>
    cornersOf(extentOf(content)).every((corner) => contains(visibleRect(view, size), corner))
  mapCamera(entered).setState({ camera: showsWhole(before, tab) && !showsWhole(camera, entered) ? null : camera })
}

export function NeighbourPictures({ tab, visible }: SceneProps): JSX.Element | null {
  const colors = useThemeColors()
  useWorldOf(tab)
  useStore(runningGame(tab))
  usePicturesRevision()
  const own = roomOf(tab)
  if (!own) return null
  const rooms = roomsInView(roomsAround(tab), { ...visible, ...plus(visible, own) })
  const draw = (context: Context): void => drawPictures(context, rooms, colors, () => DIMMED_OPACITY)
  return <Shape x={-own.x} y={-own.y} sceneFunc={draw} />
}

/** Their names, edges and objects that act, and the references that lead out of this room or into it. */
export function NeighbourGuides({ tab, zoom, visible }: SceneProps): JSX.Element | null {
  const [world, colors] = [useWorldOf(tab), useThemeColors()]
  const { game } = useStore(runningGame(tab))
  const aimed = useStore(pointerState(tab), ({ pointer, isDragging }) => !isDragging && neighbourAt(tab, pointer)?.id)
  const own = roomOf(tab)
  if (!world || !own || game) return null
  const inWorld = { ...visible, ...plus(visible, own) }
  const rooms = roomsInView(roomsAround(tab), inWorld)
  const links = linksIn(world).filter(({ from, to }) => from.room === own || to.room === own)

  const draw = (context: Context): void =>
    Pen.on(context, zoom, (pen) => {
      outline(
        context,
        rooms.map((room) => onScreen(areaOfRoom(room), zoom)),
        colors.line,
      )
      for (const room of rooms) {
        if (room.id === aimed) pen.box(areaOfRoom(room), colors.accent, { fill: 0.08 })
        drawName(pen, room, inWorld, PEN_COLORS.faint)
      }
      drawLinks(pen, links, inWorld, () => true)
      pen.opacity = 2 * DIMMED_OPACITY
      drawActors(pen, rooms, inWorld)
    })
  return <Shape x={-own.x} y={-own.y} sceneFunc={draw} />
}
