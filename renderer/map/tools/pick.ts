import { intersection, type Rect } from '#shared/base/geometry'
import { collisionKindOf } from '#shared/map/cell'
import { cellAt } from '#shared/map/cellGrid'
import { chunkCount } from '#shared/map/chunks'
import { pickStamp } from '#shared/map/edits/paint'
import { cellsBetween, regionOfRect } from '#shared/map/edits/regions'
import type { Drag } from '../../canvas/drag'
import type { WorldPointer } from '../../canvas/Viewport'
import { chooseStamp, mapHand, mapView, type MapTab } from '../view'
import { cellUnder } from './aim'
import { currentSurface } from './paint'

/** A right-drag: the cells under it become the stamp. */
export function pickDrag(tab: MapTab, start: WorldPointer): Drag<WorldPointer> {
  const from = cellUnder(tab, start)
  const areaTo = (pointer: WorldPointer): Rect | null =>
    intersection(cellsBetween(from, cellUnder(tab, pointer)), tab.content.bounds)
  function move(pointer: WorldPointer): void {
    const area = areaTo(pointer)
    mapHand(tab).setState({ touched: area && regionOfRect(area) })
  }
  move(start)
  return { move, end: (pointer) => pick(tab, areaTo(pointer)) }
}

function pick(tab: MapTab, area: Rect | null): void {
  const surface = currentSurface(tab)
  if (!area || surface === undefined) return
  const stamp = pickStamp(tab.content, surface, area)
  // Picking nothing is how Tiled's users reach for the eraser.
  if (chunkCount(stamp.cells) === 0) return mapView(tab).setState({ toolId: 'eraser' })
  chooseStamp(tab, stamp)
  const isOneKind = stamp.holds === 'collision' && area.width * area.height === 1
  const collisionKind = isOneKind && collisionKindOf(cellAt(stamp.cells, 0, 0))
  if (collisionKind) mapView(tab).setState({ collisionKind, collisionStamp: undefined })
}
