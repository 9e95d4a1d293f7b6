// These draw in the world's pixels.

import weakMemoize from '@emotion/weak-memoize'
import { clamp, partition } from 'es-toolkit'
import type { Context } from 'konva/lib/Context'
import { contains, inflated, intersection, plus, rectBetween, type Rect } from '#shared/base/geometry'
import { ellipsize } from '#shared/base/names'
import { behaviorOfObject, looksOf } from '#shared/map/behaviors'
import { isArt } from '#shared/map/drawing/typeArt'
import type { GameMap } from '#shared/map/model'
import type { ProjectTypes } from '#shared/types/model'
import { locatedIn, type RoomLink } from '#shared/world/links'
import type { Room } from '#shared/world/model'
import { areaOfRoom, isLoaded, nameOfRoom } from '#shared/world/rooms'
import { PEN_COLORS, type Pen } from '../canvas/Pen'
import { onDevice } from '../canvas/screenDrawing'
import { linkedTypes } from '../documents/projectTypes'
import type { ThemeColors } from '../ui/theme'
import { picturesNow } from './pictures'

const LINK_COLOR = '#ffd166'
const FAINT_LINK_COLOR = '#ffd16690'
const MOST_BOLD_LINKS = 24
/** In screen pixels. */
const NAME = { inset: 4, middle: 14, leastWidth: 64, leastHeight: 32, letterWidth: 7 }
const BADGE_SIDE = { least: 12, most: 18 }
const MOST_BADGES = 200

export function roomsInView(rooms: Room[], visible: Rect): Room[] {
  return rooms.filter((room) => intersection(areaOfRoom(room), visible))
}

/** Redraw on `usePicturesRevision`. */
export function drawPictures(
  context: Context,
  rooms: Room[],
  colors: ThemeColors,
  opacityOf: (room: Room) => number,
): void {
  const loaded = rooms.filter(isLoaded)
  onDevice(context, (canvas, { zoom, rectOf }) => {
    const pictures = picturesNow(loaded, zoom)
    loaded.forEach((room, index) => {
      const area = areaOfRoom(room)
      canvas.globalAlpha = opacityOf(room)
      canvas.fillStyle = room.map.background ?? colors.checkerA
      canvas.fillRect(...rectOf(area))
      const { bitmap, extent } = pictures[index] ?? {}
      if (!bitmap || !extent) return
      const covered = { ...extent, ...plus(room, extent) }
      const shown = intersection(covered, area)
      if (!shown) return
      const [across, down] = [bitmap.width / extent.width, bitmap.height / extent.height]
      const [left, top] = [(shown.x - covered.x) * across, (shown.y - covered.y) * down]
      canvas.drawImage(bitmap, left, top, shown.width * across, shown.height * down, ...rectOf(shown))
    })
  })
}

const badgesOn = weakMemoize((types: ProjectTypes) =>
  weakMemoize((map: GameMap) =>
    [...locatedIn(map).values()].flatMap(({ object, middle }) => {
      const looks = object.visible && behaviorOfObject(object, types) && looksOf(object, types)
      return looks && !isArt(object, types) ? { looks, middle } : []
    }),
  ),
)

/** The icons of objects that act and that a room's picture leaves out. A crowd of them would hide the rooms. */
export function drawActors(pen: Pen, rooms: Room[], visible: Rect): void {
  const badges = rooms.filter(isLoaded).flatMap((room) => {
    const side = clamp(Math.round(room.map.tileHeight * pen.zoom), BADGE_SIDE.least, BADGE_SIDE.most)
    return badgesOn(linkedTypes(room.map))(room.map)
      .map(({ looks, middle }) => ({ looks, at: plus(room, middle), side }))
      .filter(({ at }) => contains(visible, at))
  })
  if (badges.length <= MOST_BADGES) for (const { looks, at, side } of badges) pen.badge(looks, at, side)
}

/** In the top left of as much of it as is in view, where there is room. */
export function drawName(pen: Pen, room: Room, visible: Rect, color: string, prefix = ''): void {
  const seen = intersection(areaOfRoom(room), visible)
  if (!seen || seen.width * pen.zoom < NAME.leastWidth || seen.height * pen.zoom < NAME.leastHeight) return
  const most = Math.floor((seen.width * pen.zoom - 4 * NAME.inset) / NAME.letterWidth)
  const text = ellipsize(prefix + nameOfRoom(room), most - 1)
  const at = { x: seen.x + NAME.inset / pen.zoom, y: seen.y + NAME.middle / pen.zoom }
  pen.caption(text, at, isLoaded(room) ? color : PEN_COLORS.faint, 'left')
}

/** Among many, only those that `standOut` are drawn in full, or they would hide the rooms. */
export function drawLinks(pen: Pen, links: RoomLink[], visible: Rect, standOut: (room: Room) => boolean): void {
  const seen = links.filter(({ from, to }) => intersection(inflated(rectBetween(from.at, to.at), 1), visible))
  const [bold, faint] = partition(
    seen,
    ({ from, to }) => seen.length <= MOST_BOLD_LINKS || standOut(from.room) || standOut(to.room),
  )
  for (const { from, to } of [...faint, ...bold.splice(MOST_BOLD_LINKS)])
    pen.quickArrow(from.at, to.at, FAINT_LINK_COLOR)
  for (const { from, to } of bold) pen.arrow(from.at, to.at, LINK_COLOR)
}
